package kit_test

import (
	"testing"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

// surfaceWindow counts the textures that it holds.
type surfaceWindow struct {
	*headless.Window
	held, tallest int
}

type countedSurface struct {
	gfx.Surface
	held *int
}

func (w *surfaceWindow) NewSurface(width, height int) gfx.Surface {
	w.held, w.tallest = w.held+1, max(w.tallest, height)
	return countedSurface{w.Window.NewSurface(width, height), &w.held}
}

func (s countedSurface) Free() { *s.held-- }

func TestNoFrameWaitsForArtWhichComesInTheEndAndIsFreed(t *testing.T) {
	window := &surfaceWindow{Window: headless.New(640, 360)}
	c, options := gfx.NewCanvas(window), &kit.Options{}
	k := kit.New(kit.Bake(c.PixelsPerUnit()), options, language.English(), c)
	frame := func(theme state.Theme, elapsed time.Duration) (triangles int) {
		c.Begin()
		k.Update(c, elapsed)
		k.DrawWindow(c, &kit.Window{Theme: theme})
		c.Flush()
		return c.Stats().Triangles
	}
	const dusk = 2 // triangles
	for _, theme := range []state.Theme{state.Organ, state.Foundry} {
		// The first frame asks for it, and the second starts the bake.
		if got := frame(theme, 0) + frame(theme, 0); got != 2*dusk {
			t.Errorf("%v had %d triangles at once", theme, got)
		}
		for frame(theme, 0) == dusk {
			time.Sleep(time.Millisecond)
		}
	}
	held := window.held
	for range 8 {
		frame(state.Foundry, time.Second)
	}
	if window.held != held-1 {
		t.Errorf("of %d textures, %d are left", held, window.held)
	}

	cast, swift := k.Cast, k.Swifts[1]
	options.Colours = kit.Deuteranopia
	frame(state.Foundry, 0)
	if k.Cast != cast || k.Swifts[1] == swift {
		t.Error("a colour mode is not there at once, in the same cast")
	}

	window.Width, window.Height = 1600, 900
	for frames := 0; k.Cast == cast; frames++ {
		if frame(state.Foundry, 0) == dusk || frames == 0 && k.Cast != cast {
			t.Fatal("a larger window lost its background, or waited for its cast")
		}
		time.Sleep(time.Millisecond)
	}
}

// A graphics card rounds a texture up to a power of two, and some take none above 4096.
func TestTheCastFitsItsTexture(t *testing.T) {
	for windowHeight, most := range map[int]int{720: 1024, 1080: 2048, 2160: 4096} {
		window := &surfaceWindow{Window: headless.New(windowHeight*16/9, windowHeight)}
		c := gfx.NewCanvas(window)
		kit.New(kit.Bake(c.PixelsPerUnit()), &kit.Options{}, language.English(), c).Light(c, 0, 0, 1, gfx.White())
		if window.tallest > most || window.tallest < most/2 {
			t.Errorf("in a window %d high, the cast is %d high", windowHeight, window.tallest)
		}
	}
}
