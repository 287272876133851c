// Bumpers is the client of the game of that name. Its server is mullion serve.
package main

import (
	"bytes"
	_ "embed"
	"image/png"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/games/bumpers"
	"github.com/mullion/mullion/games/bumpers/view"
	"github.com/mullion/mullion/net/screens"
)

//go:embed icon.png
var iconPNG []byte

func main() {
	icon, _ := png.Decode(bytes.NewReader(iconPNG)) // it is whole, being embedded
	screens.Main(screens.Config{
		Game:     bumpers.Game{},
		Icon:     icon,
		Controls: input.Movement(input.Button("Dash", bumpers.Dash, input.KeySpace, input.KeyShiftRight, input.PadSouth)),
		Backends: []gfx.Backend{ebiten.Backend()},
		NewView:  func(c *screens.Client, feed *engine.Feed) screens.View { return view.New(feed, c.UI.Theme) },
	})
}
