// Package menus holds the frames, dialogs and key hints that the offline and the online screens share.
package menus

import (
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
)

// Kit pushes screens on one app.
type Kit struct {
	App *app.App
	UI  *ui.UI
}

// MenuWidth is that of a menu of buttons, in canvas units.
const MenuWidth = 680

// PushMenu pushes a narrow dialog of buttons.
func (kit Kit) PushMenu(title string, content ...ui.Widget) *ui.Screen {
	return kit.PushWideMenu(title, MenuWidth, content...)
}

// PushWideMenu is [Kit.PushMenu] at another width.
func (kit Kit) PushWideMenu(title string, width float32, content ...ui.Widget) *ui.Screen {
	heading := ui.Height(68, &ui.Heading{Text: title, Align: gfx.Center})
	s := kit.UI.Screen(ui.Center(width, ui.Panel(heading, ui.Column(content...))))
	s.Overlay, s.OnBack = true, s.Close
	kit.App.Scenes.Push(s)
	return s
}

// PushBusy holds the screen under a spinner.
func (kit Kit) PushBusy() *ui.Screen {
	s := kit.UI.Screen(&ui.Spinner{})
	s.Overlay = true
	kit.App.Scenes.Push(s)
	return s
}

// Centered returns a line of small text in the middle of its row.
func Centered(text string, tone ui.Tone) *ui.Label {
	return &ui.Label{Text: text, Tone: tone, Size: 26, Align: gfx.Center}
}

// Button returns a plain button.
func Button(text string, onClick func()) *ui.Button { return &ui.Button{Text: text, OnClick: onClick} }

// Primary returns the button of a screen's main action.
func Primary(text string, onClick func()) *ui.Button {
	return &ui.Button{Text: text, Primary: true, OnClick: onClick}
}

// Subheading returns the title of a panel.
func Subheading(text string) *ui.Label { return &ui.Label{Text: text, Strong: true, Size: 36} }

// Labelled sets a caption above a widget.
func Labelled(caption string, w ui.Widget) *ui.Group {
	group := ui.Column(ui.Note(caption), w)
	group.Gap = 4
	return group
}

// ToastError shows an error as a passing notice. It ignores nil.
func (kit Kit) ToastError(err error) {
	if err != nil {
		kit.UI.Toast(kit.Sentence(err))
	}
}

// PushPause pushes a menu that Escape and Start close again.
func (kit Kit) PushPause(title string, content ...ui.Widget) *ui.Screen {
	resume := Primary(kit.Text("Resume"), nil)
	s := kit.PushMenu(title, append([]ui.Widget{resume}, content...)...)
	resume.OnClick = s.Close
	s.OnEvent = func(e input.Event) bool {
		if _, pad := PressOf(e); pad == input.PadStart {
			s.Close()
		}
		return false
	}
	return s
}

// DrawBanner shows a line across the top of a match.
func (kit Kit) DrawBanner(canvas *gfx.Canvas, text string, color gfx.Color) {
	style := gfx.TextStyle{Font: kit.UI.Theme.StrongFont, Size: kit.UI.Theme.Scaled(28), Color: color, Align: gfx.Center}
	area := gfx.Rect{X: gfx.Width / 2, Y: 170}.Inset(-min(canvas.TextWidth(text, style), gfx.Width-240)/2, -34)
	kit.UI.Theme.Box(canvas, ui.PartPanel, area.Inset(-36, 0), ui.State{})
	canvas.TextIn(text, area, style)
}
