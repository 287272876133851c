package screens

import (
	"strings"

	"github.com/mullion/mullion/engine/gfx"
)

// drawHints draws a line of key caps, each with what it does. Hints are written "Enter=Choose|Esc=Back".
func (c *Client) drawHints(canvas *gfx.Canvas, area gfx.Rect, align gfx.Align, hints string) {
	const capPadding, capHeight, textGap, hintGap = 11, 36, 12, 34
	theme := c.UI.Theme
	keyStyle := gfx.TextStyle{Font: theme.StrongFont, Size: 20, Color: theme.Text.Fade(0.85)}
	textStyle := gfx.TextStyle{Font: theme.Font, Size: 24, Color: theme.Muted}
	width := float32(-hintGap)
	for hint := range strings.SplitSeq(hints, "|") {
		key, text, _ := strings.Cut(hint, "=")
		width += canvas.TextWidth(key, keyStyle) + 2*capPadding + textGap + canvas.TextWidth(text, textStyle) + hintGap
	}
	x, y := area.X+(area.W-width)*float32(align)/2, area.Y+area.H/2
	for hint := range strings.SplitSeq(hints, "|") {
		key, text, _ := strings.Cut(hint, "=")
		keyCap := gfx.Rect{X: x, Y: y - capHeight/2, W: canvas.TextWidth(key, keyStyle) + 2*capPadding, H: capHeight}
		canvas.RoundRect(keyCap, 7, gfx.Color{A: 0.35}, gfx.Color{A: 0.5})
		canvas.StrokeRoundRect(keyCap, 7, 1.5, theme.Muted.Fade(0.6))
		canvas.Text(key, x+capPadding, y, keyStyle)
		x += keyCap.W + textGap
		x += canvas.Text(text, x, y, textStyle) + hintGap
	}
}
