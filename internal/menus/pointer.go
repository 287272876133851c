package menus

import (
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
)

// TalkAction is the name of the action that voice chat adds to a game's controls.
const TalkAction = "Push to talk"

// MouseOnly reports whether a game gives nothing to the keyboard or a gamepad.
func MouseOnly(controls input.Controls) bool {
	isKey := func(k input.Key) bool { return k != input.NoKey && k < input.MouseLeft }
	return !slices.ContainsFunc(controls, func(a input.Action) bool {
		return a.Name != TalkAction && (slices.ContainsFunc(a.Keys[:], isKey) || a.Pad != [2]input.PadButton{})
	})
}

// menuButton is where a match that is played by mouse has the way into its menu.
func menuButton() gfx.Rect { return gfx.Rect{X: 20, Y: 20, W: 60, H: 60} }

// PressesMenuButton reports whether e is a press on what [Kit.DrawMenuButton] draws.
func PressesMenuButton(e input.Event) bool {
	mouse, ok := e.(input.MouseEvent)
	return ok && mouse.Button == input.MouseLeft && mouse.Down && menuButton().Contains(mouse.X, mouse.Y)
}

// DrawMenuButton draws a button in the top left corner of a match.
func (kit Kit) DrawMenuButton(canvas *gfx.Canvas) {
	area := menuButton()
	kit.UI.Theme.Box(canvas, ui.PartButton, area, ui.State{Hovered: area.Contains(kit.App.Input.Mouse())})
	x, y := area.Center()
	for _, down := range [...]float32{-11, 0, 11} {
		canvas.Line(x-14, y+down, x+14, y+down, 4, kit.UI.Theme.Text)
	}
}
