package screens_test

import (
	"fmt"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/screens"
)

// Start runs a client in a window without a display. A real one passes the same Config to [screens.Main].
func ExampleStart() {
	config := screens.Config{
		Game:     testgame.Game{},
		Controls: input.Movement(input.Button("Fire", testgame.Fire, input.KeySpace, input.NoKey, input.PadSouth)),
		Storage:  settings.Memory{},
		NewView: func(_ *screens.Client, feed *engine.Feed) screens.View {
			return screens.ViewFunc(func(c *gfx.Canvas) {
				c.Text(fmt.Sprint("Tick ", feed.Tick()), 80, 80, gfx.TextStyle{Size: 48, Color: gfx.White()})
			})
		},
	}
	window := headless.New(1280, 720)
	client, err := screens.Start(app.New(window), config, screens.Flags{})
	if err != nil {
		panic(err)
	}
	for _, key := range []input.Key{input.KeyEnter, input.KeyEnter, input.KeySpace} { // Play, Start, fire
		client.App.Frame(time.Second / 60)
		window.Tap(key)
		client.App.Frame(time.Second / 60)
	}
	fmt.Println("score", client.Playing().Feed().Runner().Outcome().Score)
	// Output: score 1
}
