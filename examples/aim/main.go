// A twin-stick shooter: one control aims an angle, a second stick and a point,
// by mouse, gamepad or keys, through a camera that follows and zooms.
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
		Controls: append(input.Movement(input.Aim("Aim", gun, orb, target)...),
			input.Button("Fire", fire, input.MouseLeft, input.KeyShiftRight, input.PadRightTrigger),
			input.Button("Burst", burst, input.MouseRight, input.KeyControlRight, input.PadLeftTrigger)),
		Backends: []gfx.Backend{ebiten.Backend(), sdl2.Backend()},
		NewView:  newView,
	})
}
