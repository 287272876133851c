package shell_test

import (
	"fmt"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/shell"
	"github.com/mullion/mullion/engine/ui"
)

// clicker scores a point for each press of a button.
type clicker struct{}

func (clicker) Info() engine.Info { return engine.Info{Name: "clicker", MaxPlayers: 1} }

func (clicker) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	frame, outcome := ecs.Resource[engine.Frame](w), ecs.Resource[engine.Outcome](w)
	s.Add("count", ecs.SystemFunc(func(*ecs.World) {
		if frame.Pressed(0, 1) {
			outcome.Score++
		}
	}))
	return nil
}

// Start runs a client in a window without a display. A real one passes the same Config to [shell.Main].
func ExampleStart() {
	config := shell.Config{
		Game:     clicker{},
		Controls: input.Movement(input.Button("Click", 1, input.KeySpace, input.NoKey, input.PadSouth)),
		Storage:  settings.Memory{},
		NewView: func(*shell.Client, *engine.Feed) shell.View {
			return shell.ViewFunc(func(c *gfx.Canvas) { c.Rect(gfx.Screen(), gfx.RGB(0x14323c)) })
		},
	}
	window := headless.New(1280, 720)
	client, err := shell.Start(app.New(window), config, shell.Flags{})
	if err != nil {
		panic(err)
	}
	client.App.Frame(0)
	for _, w := range client.App.Scenes.Top().(*ui.Screen).Widgets() {
		if button, ok := w.(*ui.Button); ok {
			fmt.Println(button.Text)
		}
	}
	for _, key := range []input.Key{input.KeyEnter, input.KeyEnter, input.KeySpace} { // Play, Start, click
		client.App.Frame(time.Second / 60)
		window.Tap(key)
		client.App.Frame(time.Second / 60)
	}
	fmt.Println("score", client.Playing().Feed().Runner().Outcome().Score)
	// Output:
	// Play
	// Settings
	// Quit
	// score 1
}
