// Package projection remembers the transform that a view leaves on the canvas, so that places can be turned from the
// view's coordinates into canvas units, and back, after the drawing is over.
package projection

import (
	"math"

	"github.com/mullion/mullion/engine/gfx"
)

// Projection is a view's camera. The zero value has seen no view, and leaves every place as it is.
type Projection struct {
	// origin is where the view's origin lies on the canvas, and right and down are a unit along each of its axes.
	origin, right, down vector
	// least and most are the corners of the view's screen, on the canvas.
	least, most gfx.Point
}

type vector struct{ x, y float64 }

// Follow takes the canvas's present transform. It ignores one that flattens the view, which has no way back.
func (p *Projection) Follow(c *gfx.Canvas) {
	const span = 1 << 15 // a step of one unit would lose most of a float32's digits to the origin
	locate := func(x, y float32) vector {
		x, y = c.Locate(x, y)
		return vector{float64(x), float64(y)}
	}
	origin := locate(0, 0)
	unit := func(v vector) vector { return vector{(v.x - origin.x) / span, (v.y - origin.y) / span} }
	next := *p
	next.origin, next.right, next.down = origin, unit(locate(span, 0)), unit(locate(0, span))
	if area := math.Abs(next.area()); area > 0 && !math.IsInf(area, 0) {
		*p = next
	}
}

// Frame takes the place of the view's screen from a canvas that has no transform yet but that of [gfx.Canvas.Fit].
func (p *Projection) Frame(c *gfx.Canvas) {
	p.least.X, p.least.Y = c.Locate(0, 0)
	p.most.X, p.most.Y = c.Locate(c.Screen().W, c.Screen().H)
}

// OnScreen returns the nearest place on the canvas that the view's screen covers.
func (p *Projection) OnScreen(at gfx.Point) gfx.Point {
	return gfx.Point{X: min(max(at.X, p.least.X), p.most.X), Y: min(max(at.Y, p.least.Y), p.most.Y)}
}

// Known reports whether a view has been followed.
func (p *Projection) Known() bool { return p.area() != 0 }

// area is that of the view's unit square on the canvas. It is negative in a mirror.
func (p *Projection) area() float64 { return p.right.x*p.down.y - p.right.y*p.down.x }

// ToCanvas returns where a place in the view is drawn.
func (p *Projection) ToCanvas(at gfx.Point) gfx.Point {
	step := p.DirectionOnCanvas(at)
	return gfx.Point{X: float32(p.origin.x) + step.X, Y: float32(p.origin.y) + step.Y}
}

// DirectionOnCanvas is like [Projection.ToCanvas] for a step, which the camera turns and scales but does not move.
func (p *Projection) DirectionOnCanvas(step gfx.Point) gfx.Point {
	if !p.Known() {
		return step
	}
	x, y := float64(step.X), float64(step.Y)
	return gfx.Point{X: float32(x*p.right.x + y*p.down.x), Y: float32(x*p.right.y + y*p.down.y)}
}

// ToView returns the place in the view that is drawn at a place on the canvas.
func (p *Projection) ToView(at gfx.Point) gfx.Point {
	return p.DirectionInView(gfx.Point{X: float32(float64(at.X) - p.origin.x), Y: float32(float64(at.Y) - p.origin.y)})
}

// DirectionInView undoes [Projection.DirectionOnCanvas].
func (p *Projection) DirectionInView(step gfx.Point) gfx.Point {
	if !p.Known() {
		return step
	}
	x, y := float64(step.X)/p.area(), float64(step.Y)/p.area()
	return gfx.Point{X: float32(x*p.down.y - y*p.down.x), Y: float32(y*p.right.x - x*p.right.y)}
}
