package touchlayer

import (
	"math"

	"github.com/mullion/mullion/engine/gfx"
)

// Disc is a round control, in a layer's units.
type Disc struct {
	gfx.Point
	Radius float32
}

// Corner is where a finger goes back from a screen, or opens the menu of a match.
func Corner() Disc { return Disc{gfx.Point{X: 92, Y: 88}, 62} }

// Beyond returns how far outside the rim a point lies. It is negative inside.
func (d Disc) Beyond(p gfx.Point) float32 {
	return float32(math.Hypot(float64(p.X-d.X), float64(p.Y-d.Y))) - d.Radius
}

// Reaches reports whether a finger at p is near enough to mean the disc.
func (d Disc) Reaches(p gfx.Point) bool {
	const slack = 28
	return d.Beyond(p) <= slack
}

// Bounds returns the square around the disc.
func (d Disc) Bounds() gfx.Rect { return gfx.Rect{X: d.X, Y: d.Y}.Inset(-d.Radius, -d.Radius) }

// DrawGlass draws an area with round ends as smoked glass, through which a match shows and on which text can be read.
// It takes the accent as lit goes from 0 to 1.
func DrawGlass(c *gfx.Canvas, area gfx.Rect, rim, accent gfx.Color, lit float32) {
	radius, tint := area.H/2, rim.Mix(accent, lit)
	c.StrokeRoundRect(area.Inset(-2, -2), radius+2, 7, gfx.Color{A: 0.3})
	if lit > 0 {
		c.StrokeRoundRect(area.Inset(-6, -6), radius+6, 14, accent.Light().Fade(0.22*lit))
	}
	c.RoundRect(area, radius, tint.Shade(0.3+0.3*lit).Fade(0.55+0.2*lit), tint.Shade(0.08+0.25*lit).Fade(0.62+0.2*lit))
	c.StrokeRoundRect(area, radius, 4, tint.Fade(0.7+0.3*lit))
	c.StrokeRoundRect(area.Inset(9, 9), radius-9, 1.5, tint.Fade(0.28))
}

// DrawChevron draws the head of an arrow about a point. It points along the unit vector.
func DrawChevron(c *gfx.Canvas, at, along gfx.Point, size float32, color gfx.Color) {
	x, y := along.X*size, along.Y*size
	c.Polyline([]gfx.Point{
		{X: at.X - x/2 - y, Y: at.Y - y/2 + x}, {X: at.X + x/2, Y: at.Y + y/2}, {X: at.X - x/2 + y, Y: at.Y - y/2 - x},
	}, size/3, color)
}

// DrawBack draws the arrow that leads back, in the [Corner].
func DrawBack(c *gfx.Canvas, arrow, rim, accent gfx.Color, lit float32) {
	c.Save()
	defer c.Restore()
	Of(c).Enter()
	DrawGlass(c, Corner().Bounds(), rim, accent, lit)
	DrawChevron(c, gfx.Point{X: Corner().X - 3, Y: Corner().Y}, gfx.Point{X: -1}, 23, arrow)
}
