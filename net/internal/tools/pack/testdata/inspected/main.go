// This client presses F1 and F5 in a local match, and prints its version and whether that paused the match.
package main

import (
	"fmt"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/shell"
	"github.com/mullion/mullion/internal/stamp"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

func main() { fmt.Println(stamp.Version(""), stamp.Version("own"), pauses(false), pauses(true)) }

func pauses(asks bool) bool {
	window := headless.New(640, 360)
	c, err := shell.Start(app.New(window), shell.Config{
		Game: testgame.Game{}, Storage: settings.Memory{}, Inspector: asks,
		NewView: func(*shell.Client, *engine.Feed) shell.View { return shell.ViewFunc(func(*gfx.Canvas) {}) },
	}, shell.Flags{Stage: "1"})
	if err != nil {
		panic(err)
	}
	window.Tap(input.KeyF1, input.KeyF5)
	for range 10 {
		c.App.Frame(time.Second / 60)
	}
	return c.Playing().Feed().Tick() == 0
}
