// Bumpers with a login, a room, a pause menu and results of its own. The title, the menus, the queue and reconnection
// are the built-in ones. Run it with --host to see them all.
package main

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/games/bumpers"
	"github.com/mullion/mullion/games/bumpers/view"
	"github.com/mullion/mullion/net/screens"
)

func main() {
	screens.Main(screens.Config{
		Game:     bumpers.Game{},
		Controls: input.Movement(input.Button("Dash", bumpers.Dash, input.KeySpace, input.KeyShiftRight, input.PadSouth)),
		Backends: []gfx.Backend{ebiten.Backend()},
		NewView:  func(c *screens.Client, feed *engine.Feed) screens.View { return view.New(feed, c.UI.Theme) },

		Login: loginScreen, Room: roomScreen, Pause: pauseScreen, Results: resultsScreen,
	})
}
