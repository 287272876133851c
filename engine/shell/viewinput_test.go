package shell_test

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/shell"
)

// idle is a game in which nothing happens.
type idle struct{}

func (idle) Info() engine.Info                                   { return engine.Info{Name: "idle", MaxPlayers: 4} }
func (idle) Setup(*ecs.World, *ecs.Schedule, engine.Match) error { return nil }

// table is a view that notes its events. It draws nothing, with center in the middle of the canvas, at twice the size.
type table struct {
	center gfx.Point
	turn   float32
	heard  []input.Event
}

func (*table) Update(time.Duration) {}

func (v *table) Draw(c *gfx.Canvas) {
	c.Translate(gfx.Screen().Center())
	c.Scale(2, 2)
	c.Rotate(v.turn)
	c.Translate(-v.center.X, -v.center.Y)
}

func (v *table) HandleInput(e input.Event) {
	if mouse, ok := e.(input.MouseEvent); ok {
		mouse.X, mouse.Y = float32(math.Round(float64(mouse.X))), float32(math.Round(float64(mouse.Y)))
		e = mouse
	}
	v.heard = append(v.heard, e)
}

func (v *table) expect(t *testing.T, when string, want ...input.Event) {
	t.Helper()
	if !slices.Equal(v.heard, want) {
		t.Errorf("%s, the view heard %+v, want %+v", when, v.heard, want)
	}
	v.heard = nil
}

func openTable(t *testing.T, controls input.Controls) (*desk, *table) {
	t.Helper()
	view := &table{center: gfx.Point{X: 500, Y: 300}}
	return openDesk(t, shell.Config{Game: idle{}, Controls: controls, NewView: func(*shell.Client, *engine.Feed) shell.View { return view }}), view
}

func TestViewHearsTheMouseInItsOwnCoordinates(t *testing.T) {
	d, view := openTable(t, nil)
	d.play(1)
	view.expect(t, "before the pointer is seen")

	d.do(leftButton(1160, 440, true), leftButton(1160, 440, false))
	view.expect(t, "at a click", input.MouseEvent{X: 600, Y: 250},
		input.MouseEvent{X: 600, Y: 250, Button: input.MouseLeft, Down: true}, input.MouseEvent{X: 600, Y: 250, Button: input.MouseLeft})
	d.frames(3)
	view.expect(t, "with everything still")

	view.center.X, view.turn = 700, math.Pi/2
	d.frames(2)
	view.expect(t, "under a camera that moved and turned", input.MouseEvent{X: 650, Y: 200})
}

func TestViewHearsOnlyWhatNothingElseUsed(t *testing.T) {
	d, view := openTable(t, nil)
	d.play(1)
	d.keys(input.KeyF3, input.KeyF11, input.KeyF1, input.KeyPageDown, input.KeyF1, input.KeyC)
	view.expect(t, "among the client's keys", down(input.KeyC), up(input.KeyC))

	d.do(leftButton(960, 540, true))
	view.heard = nil
	d.keys(input.KeyEscape)
	d.do(mouseAt(20, 20))
	view.expect(t, "when a menu opens in a drag", input.FocusEvent{})

	d.do(down(input.KeyEnter))
	d.frames(60)
	d.do(up(input.KeyEnter), leftButton(20, 20, false))
	view.expect(t, "when Enter closes it", input.FocusEvent{Focused: true}, input.MouseEvent{X: 30, Y: 40})

	d.Gamepads = []input.Pad{{}}
	for _, button := range []input.PadButton{input.PadStart, input.PadSouth, input.PadWest, input.NoPadButton} {
		d.Gamepads[0] = input.Pad{}
		d.Gamepads[0].Values[button] = 1
		d.frames(2)
	}
	view.expect(t, "when a gamepad opens and closes it", input.PlugEvent{Connected: true}, input.FocusEvent{}, input.FocusEvent{Focused: true},
		input.PadEvent{Button: input.PadWest, Down: true}, input.PadEvent{Button: input.PadWest})
}

func TestGameWithoutControlsHasNoPageAndNoWarnings(t *testing.T) {
	talk := input.Action{Name: "Push to talk", Binding: input.Binding{Keys: [2]input.Key{input.KeyV}}}
	for _, c := range []struct {
		controls    input.Controls
		page, warns bool
	}{{nil, false, false}, {input.Controls{talk}, true, false}, {input.Movement(), true, true}} {
		d, _ := openTable(t, c.controls)
		d.press("Settings")
		if page := strings.Contains(d.text(), "Controls"); page != c.page {
			t.Errorf("with %d actions the settings say: %s", len(c.controls), d.text())
		}
		d.keys(input.KeyEscape)
		d.press("Play")
		d.focus("Players")
		d.keys(input.KeyArrowRight, input.KeyArrowRight)
		if warns := strings.Contains(d.text(), "no controls"); warns != c.warns {
			t.Errorf("with %d actions the dialog says: %s", len(c.controls), d.text())
		}
		d.press("Start")
		if banner := d.drawsAnything(); banner != c.warns {
			t.Errorf("with %d actions, a banner over the match: %t", len(c.controls), banner)
		}
	}
}

// drawsAnything reports whether the next frame is other than black, but for the
// left edge, where a game that is played by mouse has its menu button.
func (d *desk) drawsAnything() bool {
	black, frame := d.Capture(func() {}), d.Capture(func() { d.frames(1) })
	draw.Draw(frame, image.Rect(0, 0, frame.Rect.Dx()/20, frame.Rect.Dy()), black, image.Point{}, draw.Src)
	return !slices.Equal(black.Pix, frame.Pix)
}
