// Probe is Vitrail with one addition for the browser tests: the page's object "probe", which tells what is on the
// screen. It draws only if the page has set "wantsPictures".
package main

import (
	"encoding/json"
	"fmt"
	"image"
	"strings"
	"sync/atomic"
	"syscall/js"
	"time"

	library "github.com/hajimehoshi/ebiten/v2" //nolint:depguard // to see what a game that asks it would

	"github.com/mullion/mullion/cmd/internal/browsertest" //nolint:depguard // it is no program, but the tests that this one answers
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/gfx/sdl2"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/scene"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/games/vitrail/view"
	"github.com/mullion/mullion/net/screens"
)

func main() {
	config := view.Config(ebiten.Backend(), sdl2.Backend())
	if !js.Global().Get("wantsPictures").Truthy() {
		config.Backends[0] = withoutDrawing(config.Backends[0])
	}
	if server := js.Global().Get("defaultServer"); server.Truthy() {
		config.Server = server.String()
	}
	title := config.Title
	config.Title = func(c *screens.Client) scene.Scene {
		attach(c)
		return title(c)
	}
	screens.Main(config)
}

// withoutDrawing drops the triangles, which take most of a test's time where they are drawn in software.
func withoutDrawing(backend gfx.Backend) gfx.Backend {
	return gfx.Backend{Name: backend.Name, Run: func(config gfx.WindowConfig, frame func(gfx.Window) bool) error {
		return backend.Run(config, func(w gfx.Window) bool {
			return frame(blankWindow{w, w.(gfx.KeyCapturer), w.(gfx.TextEntry), w.(gfx.TouchScreen)})
		})
	}}
}

type blankWindow struct {
	gfx.Window
	gfx.KeyCapturer
	gfx.TextEntry
	gfx.TouchScreen
}

func (blankWindow) Draw(gfx.Surface, []gfx.Vertex, []uint32, image.Rectangle) {}

type probe struct {
	client  *screens.Client
	frames  int
	notches float32
	mixed   atomic.Int64
}

func attach(c *screens.Client) {
	p := &probe{client: c}
	c.Mixer.Attach(audio.Effects, p)
	c.App.OnPoll(func(time.Duration) { p.frames++ })
	app.Subscribe(c.App, func(e input.WheelEvent) { p.notches += e.Notches })
	js.Global().Set("probe", map[string]any{
		"read": js.FuncOf(func(js.Value, []js.Value) any {
			text, _ := json.Marshal(p.read()) // it holds nothing that can fail
			return string(text)
		}),
		"lose": js.FuncOf(func(js.Value, []js.Value) any {
			p.lose()
			return nil
		}),
		"focus":    js.FuncOf(func(_ js.Value, args []js.Value) any { return p.focus(args[0].String()) }),
		"drawText": js.FuncOf(drawText),
	})
}

// lose plays the match at once up to its closing seconds, with a Swift that only fires.
func (p *probe) lose() {
	runner := p.client.Playing().Feed().Runner()
	for !runner.Game().(engine.Decider).Decided(runner.World()) {
		runner.StepMoves(engine.Moves{Inputs: []engine.Input{{Buttons: 1, Present: true}}})
	}
}

func (p *probe) Mix(out []audio.Frame) { p.mixed.Add(int64(len(out))) }

func (p *probe) read() browsertest.Reading {
	c := p.client
	r := browsertest.Reading{Frames: p.frames, Notches: p.notches, Mixed: time.Duration(p.mixed.Load()) * time.Second / audio.SampleRate}
	r.LibraryHoldsQ = library.IsKeyPressed(library.KeyQ)
	for _, pad := range c.App.Window.Pads(nil) {
		for button, depth := range pad.Values {
			if depth > 0 {
				r.Pad += fmt.Sprintf("%s %.2f; ", input.PadButton(button), depth)
			}
		}
	}
	words := c.UI.Toasts()
	if screen, ok := c.App.Scenes.Top().(*ui.Screen); ok {
		for _, w := range screen.Widgets() {
			words = append(words, wordsOf(w))
		}
		if w, ok := screen.Focused().(*ui.TextInput); ok {
			r.Field = w.Text
		}
		if w, ok := screen.Focused().(interface{ Bounds() gfx.Rect }); ok {
			r.X, r.Y = w.Bounds().Center()
		}
	} else {
		r.InMatch = c.Playing() != nil
	}
	r.Screen = strings.Join(words, " | ")
	if play := c.Playing(); play != nil {
		r.Tick, r.Seats = int(play.Feed().Tick()), play.Feed().Seats()
	}
	return r
}

// focus gives the focus to the first control whose words begin with text, and reports whether there is one.
func (p *probe) focus(text string) bool {
	screen, ok := p.client.App.Scenes.Top().(*ui.Screen)
	if !ok {
		return false
	}
	before := screen.Focused()
	for _, w := range screen.Widgets() {
		if strings.HasPrefix(wordsOf(w), text) {
			screen.Focus(w)
			if screen.Focused() == w {
				return true
			}
		}
	}
	screen.Focus(before)
	return false
}

func wordsOf(w ui.Widget) string {
	switch w := w.(type) {
	case *ui.Heading:
		return w.Text
	case *ui.Label:
		return w.Text
	case *ui.Button:
		return w.Text
	case *ui.Toggle:
		return w.Label + map[bool]string{false: " is off", true: " is on"}[w.On]
	case *ui.Choice:
		return w.Label
	case *ui.Slider:
		return fmt.Sprintf("%s at %.2f", w.Label, w.Value)
	case *ui.Tabs:
		return "Tab " + w.Titles[w.Selected]
	case *ui.TextInput:
		return "Field " + w.Placeholder
	}
	return ""
}
