// Package camera shakes and flashes the picture, within limits that a player sets, and scrolls repeating layers.
package camera

import (
	"math"
	"time"

	"github.com/mullion/mullion/engine/gfx"
)

const (
	// MaxShake is the furthest that a shake moves the picture, in canvas units. Backgrounds need this much margin.
	MaxShake = 22
	// FlashGap is the least time between two flashes. It keeps them under three a second, above which they can
	// bring on seizures.
	FlashGap = 400 * time.Millisecond

	calmPerSecond  = 1.5
	flashHalfLife  = 90 * time.Millisecond
	faintestFlash  = 1.0 / 255
	shakeRadiansHz = 2 * math.Pi * 9
)

// Camera holds the shake and the flash of the picture. The zero value is still, and stays so until Shakes or
// Flashes is set.
type Camera struct {
	// Shakes and Flashes are the player's settings, from 0 (none) to 1 (full).
	Shakes, Flashes float32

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

// Update lets the shake and the flash die down.
func (c *Camera) Update(elapsed time.Duration) {
	c.clock += elapsed
	c.unrest = max(c.unrest-calmPerSecond*float32(elapsed.Seconds()), 0)
	c.flash = c.flash.Fade(float32(math.Exp2(-float64(elapsed) / float64(flashHalfLife))))
	if c.flash.A < faintestFlash {
		c.flash = gfx.Color{}
	}
}

// Offset returns how far to move the picture in this frame.
func (c *Camera) Offset() (x, y float32) {
	t, reach := c.clock.Seconds()*shakeRadiansHz, float64(MaxShake*c.unrest*c.unrest*c.Shakes)
	return float32(reach * math.Sin(t) * math.Cos(0.37*t)), float32(reach * math.Cos(1.31*t) * math.Sin(0.29*t+1))
}

// DrawFlash draws what is left of the flash over the whole canvas.
func (c *Camera) DrawFlash(canvas *gfx.Canvas) {
	if light := c.flash.Fade(c.Flashes); light.A > 0 {
		canvas.Rect(gfx.Screen(), light.Light())
	}
}

// Parallax returns where on the canvas to draw something that stands at x in a layer which repeats every period,
// once that layer has scrolled left. Of all its copies, this is the one nearest the middle of the canvas.
func Parallax(x float32, scrolled float64, period float32) float32 {
	return gfx.Width/2 + float32(math.Remainder(float64(x)-scrolled-gfx.Width/2, float64(period)))
}
