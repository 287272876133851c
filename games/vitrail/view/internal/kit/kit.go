// Package kit holds Vitrail's art, baked for the window and the colour mode, and draws what the field and the menus
// share: scenery, lettering and glass panels.
package kit

import (
	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/art"
)

// keepSpareFrames is how long a scenery is kept once another has taken its place.
const keepSpareFrames = 300

// Kit is the baked art. A new Cast replaces the old when the window or the colour mode changes, so keep no sprite
// beyond the Cast that it came from.
type Kit struct {
	*art.Cast
	Options *Options
	Palette art.Palette

	seats       [state.Seats]gfx.Color
	fitted      fit
	sheet       *atlas.Sheet
	sceneries   [2]baked // the latest first: a stage, and what is behind the menus
	spareFrames int
	baking      chan baked // nil unless Ready has a scenery under way
}

// fit is all that the baked art depends on.
type fit struct {
	cast, scenery float32 // pixels to a unit
	colours       ColourMode
}

type baked struct {
	theme   state.Theme
	sheet   *atlas.Sheet
	scenery art.Scenery
}

// New returns a kit baked for a canvas.
func New(options *Options, c *gfx.Canvas) *Kit {
	k := &Kit{Options: options}
	k.Fit(c)
	return k
}

// Fit bakes the art anew if the window has crossed into another class of size, or the colour mode has changed.
// Call it once a frame, before anything is drawn.
func (k *Kit) Fit(c *gfx.Canvas) {
	want := fit{cast: 1.9, scenery: 1.25, colours: k.Options.Colours}
	if scale := c.PixelsPerUnit(); scale < 0.76 {
		want.cast, want.scenery = 0.9, 0.63 // each just fits a texture of 2048 by 1024
	} else if scale < 1.3 {
		want.cast, want.scenery = 1.3, 0.95
	}
	k.spareFrames++
	if k.spareFrames > keepSpareFrames {
		k.sceneries[1].free()
	}
	if want == k.fitted {
		return
	}
	if want.scenery != k.fitted.scenery {
		k.sceneries[0].free()
		k.sceneries[1].free()
		k.baking = nil
	}
	if k.sheet != nil {
		k.sheet.Free()
	}
	k.fitted, k.sheet, k.Palette = want, atlas.NewSheet(want.cast), want.colours.Palette()
	k.Cast = art.NewCast(k.sheet, k.Palette)
	k.sheet.Bake()
	for seat, plumage := range k.Palette.Seats {
		k.seats[seat] = gfx.RGB(uint32(plumage[1]))
	}
}

// Scenery returns a theme's background, baking it on first use. Ask anew in each frame.
func (k *Kit) Scenery(theme state.Theme) *art.Scenery {
	latest := &k.sceneries[0]
	if !latest.holds(theme) {
		k.sceneries[0], k.sceneries[1] = k.sceneries[1], k.sceneries[0]
		k.spareFrames = 0
	}
	if !latest.holds(theme) {
		latest.free()
		*latest = bake(theme, k.fitted.scenery)
	}
	return &latest.scenery
}

// Ready reports whether a theme's background is baked. If not, it bakes it behind the frames: ask again.
func (k *Kit) Ready(theme state.Theme) bool {
	select {
	case done := <-k.baking:
		k.sceneries[1].free()
		k.sceneries[1], k.baking = done, nil
	default:
	}
	k.spareFrames = 0
	ready := k.sceneries[0].holds(theme) || k.sceneries[1].holds(theme)
	if !ready && k.baking == nil {
		k.baking = make(chan baked, 1)
		go func(done chan<- baked, density float32) { done <- bake(theme, density) }(k.baking, k.fitted.scenery)
	}
	return ready
}

func bake(theme state.Theme, density float32) baked {
	sheet := atlas.NewSheet(density)
	scenery := art.NewScenery(sheet, theme)
	sheet.Bake()
	return baked{theme, sheet, scenery}
}

func (b *baked) holds(theme state.Theme) bool { return b.sheet != nil && b.theme == theme }

func (b *baked) free() {
	if b.sheet != nil {
		b.sheet.Free()
	}
	*b = baked{}
}

// Seat returns the colour of a seat.
func (k *Kit) Seat(seat uint8) gfx.Color { return k.seats[seat%state.Seats] }

// Danger returns the colour of enemy shots and of warnings.
func (k *Kit) Danger() gfx.Color { return gfx.RGB(uint32(k.Palette.Danger)) }

// Light adds a soft round light.
func (k *Kit) Light(c *gfx.Canvas, x, y, radius float32, colour gfx.Color) {
	k.Glow.Draw(c, At(x, y, radius/art.LightRadius), colour.Light())
}

// At places a sprite upright, at a scale.
func At(x, y, scale float32) gfx.Placement {
	scale = max(scale, 1e-3) // to a Placement, 0 means 1
	return gfx.Placement{X: x, Y: y, ScaleX: scale, ScaleY: scale}
}

// Turned is At with an angle in radians.
func Turned(x, y, scale, angle float32) gfx.Placement {
	at := At(x, y, scale)
	at.Angle = angle
	return at
}

// Shadow returns black of an opacity.
func Shadow(opacity float32) gfx.Color { return gfx.Color{A: opacity} }

// Gold is the colour of scores, headings and the thread.
func Gold() gfx.Color { return gfx.RGB(0xffd873) }

// Ember is the colour of the Tarnish's weak points.
func Ember() gfx.Color { return gfx.RGB(0xff7a1c) }
