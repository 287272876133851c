// Package kit holds Vitrail's art, baked for the window, and draws what the field and the menus share: scenery,
// lettering and glass panels.
package kit

import (
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/art"
)

// Kit is the baked art. A new Cast replaces the old some time after the window has changed its size, so keep no
// sprite beyond the Cast that it came from.
type Kit struct {
	*art.Cast
	// Livery is that of the colour mode.
	*art.Livery
	Options *Options
	// Say translates what is written on the field.
	Say *language.Catalog
	// OnPhone says that a canvas unit is about a third of a CSS pixel, so that small text must be larger.
	OnPhone bool
	// OnWrite, if set, hears of each line in glass capitals, so that a test can read them.
	OnWrite func(text string, area gfx.Rect)

	seats [state.Seats]gfx.Color
	oven  oven
}

// FirstCast is the art that a kit cannot begin without.
type FirstCast struct{ cast baked[art.Cast] }

// Bake bakes the first cast for a canvas of some scale. It is slow, and may run on any goroutine.
func Bake(pixelsPerUnit float32) *FirstCast {
	return &FirstCast{bakeCast(densitiesFor(pixelsPerUnit).cast)}
}

// New returns a kit that draws on a canvas. All later baking is done behind the frames.
func New(first *FirstCast, options *Options, say *language.Catalog, c *gfx.Canvas) *Kit {
	screen, canTouch := c.Window().(gfx.TouchScreen)
	k := &Kit{Options: options, Say: say, OnPhone: canTouch && screen.MadeForTouch()}
	k.oven.cast.take(c, first.cast)
	k.Update(c, 0)
	return k
}

// Update follows the window's size and the colour mode, and takes in what has been baked. Call it once a frame,
// before anything is drawn.
func (k *Kit) Update(c *gfx.Canvas, elapsed time.Duration) {
	k.oven.update(c, elapsed)
	k.Cast = k.oven.cast.art
	k.Livery = k.Liveries[k.Options.Colours.Palette()]
	for seat, plumage := range k.Palette.Seats {
		k.seats[seat] = gfx.RGB(uint32(plumage[1]))
	}
}

// Ready reports whether a theme's background is baked. To have it baked and kept, ask in each frame.
func (k *Kit) Ready(theme state.Theme) bool { return k.oven.ask(theme, soon).art != nil }

// Sized returns one length on a desktop, and another on a phone.
func (k *Kit) Sized(desktop, phone float32) float32 {
	if k.OnPhone {
		return phone
	}
	return desktop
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
