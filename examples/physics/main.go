// A playground of rigid bodies: a stack, joints, bullets, a character, and a firefly that finds its way.
// F1 shows the shapes, contacts, joints and paths.
package main

import (
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/gfx/sdl2"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/shell"
)

func main() {
	shell.Main(shell.Config{
		Game: game{},
		Controls: input.Movement(
			input.Button("Jump", jump, input.KeySpace, input.KeyShiftRight, input.PadSouth),
			input.Button("Shoot", shoot, input.KeyF, input.KeyControlRight, input.PadWest)),
		Backends: []gfx.Backend{ebiten.Backend(), sdl2.Backend()},
		NewView:  newView,
	})
}
