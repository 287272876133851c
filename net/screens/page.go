package screens

import (
	"strings"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
)

const panelGap = 44

// page is the frame that full screens share: a title above the body, and a way back with hints below it.
type page struct {
	*ui.Screen
	heading *ui.Heading
	// aside is a note opposite the title.
	aside *ui.Label
	back  *ui.Button
	// keyHints and padHints name what else the keyboard and a gamepad do here.
	keyHints, padHints string
	// refresh copies data into the widgets, each frame.
	refresh func()
}

// Page pushes a screen in the style of the built-in ones, with a title, a Back button and hints around the body.
func (c *Client) Page(title string, body ui.Widget) *ui.Screen { return c.pushPage(title, body).Screen }

func (c *Client) pushPage(title string, body ui.Widget) *page {
	p := &page{
		heading: &ui.Heading{Text: title},
		aside:   ui.Width(620, &ui.Label{Tone: ui.Muted, Size: 26, Align: gfx.Right}),
		back:    ui.Width(240, &ui.Button{Text: "Back"}),
	}
	hints := ui.Height(60, &ui.Custom{Paint: func(canvas *gfx.Canvas, area gfx.Rect) {
		hints, accept, back := p.keyHints, "Enter=", "Esc=Back"
		if c.UI.UsingPad() {
			hints, accept, back = p.padHints, "A=", "B=Back"
		}
		if !strings.Contains(hints, accept) {
			hints += accept + "Choose|"
		}
		c.drawHints(canvas, area, gfx.Right, hints+back)
	}})
	column := ui.Column(ui.Row(p.heading, p.aside), ui.Grow(ui.Pad(0, 0, body)), ui.Height(60, ui.Row(p.back, hints)))
	column.Gap = 32
	p.Screen = c.UI.Screen(ui.Pad(130, 36, column))
	p.OnBack = p.Close
	p.back.OnClick = func() { p.OnBack() }
	p.OnUpdate = func(time.Duration) {
		if p.refresh != nil {
			p.refresh()
		}
	}
	c.App.Scenes.Push(p.Screen)
	return p
}

// pushMenu pushes a narrow dialog of buttons.
func (c *Client) pushMenu(title string, content ...ui.Widget) *ui.Screen {
	heading := ui.Height(68, &ui.Heading{Text: title, Align: gfx.Center})
	s := c.UI.Screen(ui.Center(680, ui.Panel(heading, ui.Column(content...))))
	s.Overlay, s.OnBack = true, s.Close
	c.App.Scenes.Push(s)
	return s
}

// pushBusy holds the screen under a spinner.
func (c *Client) pushBusy() *ui.Screen {
	s := c.UI.Screen(&ui.Spinner{})
	s.Overlay = true
	c.App.Scenes.Push(s)
	return s
}

func centered(text string, tone ui.Tone) *ui.Label {
	return &ui.Label{Text: text, Tone: tone, Size: 26, Align: gfx.Center}
}

func button(text string, onClick func()) *ui.Button { return &ui.Button{Text: text, OnClick: onClick} }

func primary(text string, onClick func()) *ui.Button {
	return &ui.Button{Text: text, Primary: true, OnClick: onClick}
}

func subheading(text string) *ui.Label { return &ui.Label{Text: text, Strong: true, Size: 36} }

// labelled sets a caption above a widget.
func labelled(caption string, w ui.Widget) *ui.Group {
	group := ui.Column(ui.Note(caption), w)
	group.Gap = 4
	return group
}

func (c *Client) toastError(err error) {
	if err != nil {
		c.UI.Toast(sentence(err))
	}
}
