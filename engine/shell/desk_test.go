package shell_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/shell"
	"github.com/mullion/mullion/engine/ui"
)

// frameTime is a little over a tick, so that every frame runs one.
const frameTime = time.Second/engine.TickRate + time.Microsecond

// desk is a client in a window without a display. The window is 960 by 740 pixels, so a pixel is two canvas units,
// below a bar of 100 pixels.
type desk struct {
	*headless.Window
	*shell.Client
	t *testing.T
}

func openDesk(t *testing.T, config shell.Config) *desk {
	t.Helper()
	if config.Storage == nil {
		config.Storage = settings.Memory{}
	}
	d := &desk{Window: headless.New(960, 740), t: t}
	var err error
	d.Client, err = shell.Start(app.New(d.Window), config, shell.Flags{})
	if err != nil {
		t.Fatal(err)
	}
	d.frames(1)
	return d
}

func (d *desk) play(humans int) {
	d.t.Helper()
	if err := d.PlayLocal(engine.Match{Players: humans}, humans); err != nil {
		d.t.Fatal(err)
	}
	d.frames(2)
}

func (d *desk) frames(count int) {
	for range count {
		d.App.Frame(frameTime)
	}
}

// do runs one frame with the events.
func (d *desk) do(events ...input.Event) {
	d.Send(events...)
	d.frames(1)
}

func (d *desk) keys(keys ...input.Key) {
	for _, k := range keys {
		d.do(down(k), up(k))
	}
}

func down(k input.Key) input.Event { return input.KeyEvent{Key: k, Down: true} }
func up(k input.Key) input.Event   { return input.KeyEvent{Key: k} }

// mouseAt is a move to a place on the canvas.
func mouseAt(x, y float32) input.MouseEvent { return input.MouseEvent{X: x / 2, Y: y/2 + 100} }

// leftButton is a press or a release at a place on the canvas.
func leftButton(x, y float32, down bool) input.MouseEvent {
	e := mouseAt(x, y)
	e.Button, e.Down = input.MouseLeft, down
	return e
}

func (d *desk) screen() *ui.Screen {
	d.t.Helper()
	screen, ok := d.App.Scenes.Top().(*ui.Screen)
	if !ok {
		d.t.Fatal("no menu is open")
	}
	return screen
}

// text returns the toasts, and the words on the open menu.
func (d *desk) text() string {
	words := d.UI.Toasts()
	if screen, ok := d.App.Scenes.Top().(*ui.Screen); ok {
		for _, w := range screen.Widgets() {
			words = append(words, wordsOn(w)...)
		}
	}
	return strings.Join(words, " | ")
}

func wordsOn(w ui.Widget) []string {
	switch w := w.(type) {
	case *ui.Label:
		return []string{w.Text}
	case *ui.Button:
		return []string{w.Text}
	case *ui.Toggle:
		return []string{w.Label}
	case *ui.Choice:
		return []string{w.Label}
	case *ui.Tabs:
		return w.Titles
	}
	return nil
}

// focus moves the focus to the first control with those words.
func (d *desk) focus(words string) {
	d.t.Helper()
	for _, w := range d.screen().Widgets() {
		if _, label := w.(*ui.Label); !label && slices.Contains(wordsOn(w), words) {
			d.screen().Focus(w)
			return
		}
	}
	d.t.Fatalf("no %q in %s", words, d.text())
}

func (d *desk) press(words string) {
	d.t.Helper()
	d.focus(words)
	d.keys(input.KeyEnter)
}
