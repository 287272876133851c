package menus

import (
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
)

// PanelGap is the space between panels, in canvas units.
const PanelGap = 44

// Page is the frame that full screens share: a title above the body, and a way back with hints below it.
type Page struct {
	*ui.Screen
	Heading *ui.Heading
	// Aside is a note opposite the title.
	Aside *ui.Label
	Back  *ui.Button
	// Hints name what else can be pressed here. One for Enter or A takes the place of "Choose", and one for Esc or B
	// that of "Back".
	Hints Hints

	column *ui.Group
}

// Widen narrows the page's margins, for a body with many columns.
func (p *Page) Widen() { p.Root = ui.Pad(50, 36, p.column) }

// PushPage pushes a page that Esc, B and its Back button close.
func (kit Kit) PushPage(title string, body ui.Widget) *Page {
	p := &Page{
		Heading: &ui.Heading{Text: title},
		Aside:   ui.Width(620, &ui.Label{Tone: ui.Muted, Size: 26, Align: gfx.Right}),
		Back:    ui.Width(240, &ui.Button{Text: kit.Text("Back")}),
	}
	var shown []Hint
	hints := ui.Height(60, &ui.Custom{Paint: func(canvas *gfx.Canvas, area gfx.Rect) {
		if kit.UI.UsingTouch() {
			kit.drawHints(canvas, area, gfx.Right, p.Hints.Touch)
			return
		}
		own, accept, back := p.Hints.Keyboard, "Enter", "Esc"
		if kit.UI.UsingPad() {
			own, accept, back = p.Hints.Gamepad, "A", "B"
		}
		shown = append(shown[:0], own...)
		for _, usual := range [...]Hint{{accept, "Choose"}, {back, "Back"}} {
			if !slices.ContainsFunc(own, func(h Hint) bool { return h.Press == usual.Press }) {
				shown = append(shown, usual)
			}
		}
		kit.drawHints(canvas, area, gfx.Right, shown)
	}})
	p.column = ui.Column(ui.Height(84, ui.Row(p.Heading, p.Aside)), ui.Grow(ui.Pad(0, 0, body)), ui.Height(60, ui.Row(p.Back, hints)))
	p.column.Gap = 32
	p.Screen = kit.UI.Screen(ui.Pad(130, 36, p.column))
	p.OnBack = p.Close
	p.Back.OnClick = func() { p.OnBack() }
	kit.App.Scenes.Push(p.Screen)
	return p
}
