package menus

import "github.com/mullion/mullion/engine/gfx"

// Hint is a key or a gamepad button as the player reads it, and what pressing it does.
type Hint struct{ Press, Does string }

// Hints are a screen's hints for each kind of device.
type Hints struct{ Keyboard, Gamepad []Hint }

// DrawHints draws a line of key caps for the device that the player last used, each with what it does.
func (kit Kit) DrawHints(canvas *gfx.Canvas, area gfx.Rect, align gfx.Align, hints Hints) {
	if kit.UI.UsingPad() {
		kit.drawHints(canvas, area, align, hints.Gamepad)
	} else {
		kit.drawHints(canvas, area, align, hints.Keyboard)
	}
}

func (kit Kit) drawHints(canvas *gfx.Canvas, area gfx.Rect, align gfx.Align, hints []Hint) {
	const capPadding, capHeight, textGap, hintGap = 11, 36, 12, 34
	theme := kit.UI.Theme
	keyStyle := gfx.TextStyle{Font: theme.StrongFont, Size: 20, Color: theme.Text.Fade(0.85)}
	textStyle := gfx.TextStyle{Font: theme.Font, Size: 24, Color: theme.Muted}
	width := float32(-hintGap)
	for _, hint := range hints {
		width += canvas.TextWidth(hint.Press, keyStyle) + 2*capPadding + textGap + canvas.TextWidth(hint.Does, textStyle) + hintGap
	}
	x, y := area.X+(area.W-width)*float32(align)/2, area.Y+area.H/2
	for _, hint := range hints {
		keyCap := gfx.Rect{X: x, Y: y - capHeight/2, W: canvas.TextWidth(hint.Press, keyStyle) + 2*capPadding, H: capHeight}
		canvas.RoundRect(keyCap, 7, gfx.Color{A: 0.35}, gfx.Color{A: 0.5})
		canvas.StrokeRoundRect(keyCap, 7, 1.5, theme.Muted.Fade(0.6))
		canvas.Text(hint.Press, x+capPadding, y, keyStyle)
		x += keyCap.W + textGap
		x += canvas.Text(hint.Does, x, y, textStyle) + hintGap
	}
}
