// Vitrail is a co-op shooter in stained glass, for one to four players. Run it with --help for its flags.
package main

import (
	"runtime/debug"

	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/gfx/sdl2"
	"github.com/mullion/mullion/games/vitrail/view"
	"github.com/mullion/mullion/net/screens"
)

func main() {
	// Baking the art leaves much garbage, and frames leave next to none: collecting early costs little and keeps the
	// program small.
	debug.SetGCPercent(15)
	screens.Main(view.Config(ebiten.Backend(), sdl2.Backend()))
}
