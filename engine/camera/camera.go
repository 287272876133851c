// Package camera follows a player through a world, shakes and flashes the picture within limits that the player sets,
// and scrolls repeating layers.
package camera

import (
	"math"
	"time"

	"github.com/mullion/mullion/engine/gfx"
)

const (
	// MaxShake is the furthest that a shake moves the picture, in canvas units. Backgrounds need this much margin.
	// On a screen of another [gfx.Resolution] it is the same share of the height.
	MaxShake = 22
	// FlashGap is the least time between two flashes. It keeps them under three a second, above which they can
	// bring on seizures.
	FlashGap = 400 * time.Millisecond

	calmPerSecond  = 1.5
	flashHalfLife  = 90 * time.Millisecond
	faintestFlash  = 1.0 / 255
	shakeRadiansHz = 2 * math.Pi * 9
)

// Camera says which part of a world is on the screen, and holds the picture's shake and flash. The zero value shows the
// world from its origin, and neither shakes nor flashes until Shakes or Flashes is set. Fields may change at any time.
type Camera struct {
	// Shakes and Flashes are the player's settings, from 0 (none) to 1 (full).
	Shakes, Flashes float32

	// Zoom is the length of a unit of the world on the screen. Zero means 1.
	Zoom float32
	// DeadZone is how far what it follows may stray, along each axis of the world, before the camera moves.
	DeadZone gfx.Point
	// Lag is the time in which it makes up half of its distance. With zero it keeps up.
	Lag time.Duration
	// Bounds is the part of the world that it may show, but for a shake. Bounds smaller than the screen are centred on
	// it. A width or a height of zero leaves that axis free.
	Bounds gfx.Rect
	// Snap moves the picture only by whole units of the screen, which keeps pixel art on its grid.
	Snap bool

	screen gfx.Rect
	// x and y are the middle of the picture. They trail goal, which was at chased, within the bounds, in the last update.
	x, y           float64
	goal, chased   gfx.Point
	following, cut bool

	clock, nextFlash time.Duration
	unrest           float32
	flash            gfx.Color
}

// Shake adds to the camera's unrest, which is at most 1 and drains within a second. The picture moves by its
// square, so small shakes are barely felt until they pile up.
func (c *Camera) Shake(amount float32) { c.unrest = min(c.unrest+amount, 1) }

// Flash washes the picture with a light that fades quickly. It does nothing within [FlashGap] of the last.
func (c *Camera) Flash(colour gfx.Color) {
	if c.clock >= c.nextFlash {
		c.flash, c.nextFlash = colour, c.clock+FlashGap
	}
}

// Update moves the camera after what it follows, and lets the shake and the flash die down.
func (c *Camera) Update(elapsed time.Duration) {
	c.trail(elapsed)
	c.clock += elapsed
	c.unrest = max(c.unrest-calmPerSecond*float32(elapsed.Seconds()), 0)
	c.flash = c.flash.Fade(float32(math.Exp2(-float64(elapsed) / float64(flashHalfLife))))
	if c.flash.A < faintestFlash {
		c.flash = gfx.Color{}
	}
}

// Offset returns how far the shake moves the picture in this frame. [Camera.Apply] includes it.
func (c *Camera) Offset() (x, y float32) {
	t, reach := c.clock.Seconds()*shakeRadiansHz, float64(MaxShake*c.unrest*c.unrest*c.Shakes*(c.size().H/gfx.Height))
	return float32(reach * math.Sin(t) * math.Cos(0.37*t)), float32(reach * math.Cos(1.31*t) * math.Sin(0.29*t+1))
}

// DrawFlash draws what is left of the flash over the whole screen. Call it outside [Camera.Apply].
func (c *Camera) DrawFlash(canvas *gfx.Canvas) {
	if light := c.flash.Fade(c.Flashes); light.A > 0 {
		canvas.Rect(canvas.Screen(), light.Light())
	}
}

// Parallax returns where on the canvas to draw something that stands at x in a layer which repeats every period,
// once that layer has scrolled left. Of all its copies, this is the one nearest the middle of the canvas.
func Parallax(x float32, scrolled float64, period float32) float32 {
	return gfx.Width/2 + float32(math.Remainder(float64(x)-scrolled-gfx.Width/2, float64(period)))
}
