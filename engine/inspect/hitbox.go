package inspect

import (
	"math/bits"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/motion"
)

// pickMargin makes a small box easy to click.
const pickMargin = 8

// hitBoxes shows the boxes of engine/collision.
type hitBoxes struct {
	query *ecs.Query2[motion.Position, collision.Box]
	// origin is where the world's origin lies on the canvas, and right and down are a unit along each of its axes.
	origin, right, down gfx.Point
}

func newHitBoxes(w *ecs.World) *hitBoxes {
	return &hitBoxes{query: ecs.NewQuery2[motion.Position, collision.Box](w), right: gfx.Point{X: 1}, down: gfx.Point{Y: 1}}
}

func (b *hitBoxes) follow(c *gfx.Canvas) {
	const span = 1024 // a step of one unit would lose most of a float32's digits to the origin
	b.origin.X, b.origin.Y = c.Locate(0, 0)
	unit := func(x, y float32) gfx.Point { return gfx.Point{X: (x - b.origin.X) / span, Y: (y - b.origin.Y) / span} }
	b.right, b.down = unit(c.Locate(span, 0)), unit(c.Locate(0, span))
}

// area returns the upright rectangle around a box, on the canvas.
func (b *hitBoxes) area(row ecs.Row2[motion.Position, collision.Box]) gfx.Rect {
	x, y := row.A.Float()
	w, h := row.B.Half.Float()
	center := gfx.Rect{X: b.origin.X + x*b.right.X + y*b.down.X, Y: b.origin.Y + x*b.right.Y + y*b.down.Y}
	return center.Inset(-abs(w*b.right.X)-abs(h*b.down.X), -abs(w*b.right.Y)-abs(h*b.down.Y))
}

func abs(x float32) float32 { return max(x, -x) }

// at returns the smallest box under a point, or zero.
func (b *hitBoxes) at(x, y float32) (found ecs.Entity) {
	var smallest float32
	for e, row := range b.query.All() {
		if r := b.area(row); r.Inset(-pickMargin, -pickMargin).Contains(x, y) && (found == 0 || r.W*r.H < smallest) {
			found, smallest = e, r.W*r.H
		}
	}
	return found
}

func (b *hitBoxes) draw(c *gfx.Canvas, selected ecs.Entity) {
	byLayer := [...]uint32{0x5ef38c, 0x5ec8ff, 0xffd84d, 0xff7a7a, 0xd08cff, 0xff9f45}
	for e, row := range b.query.All() {
		r, color := b.area(row), gfx.RGB(byLayer[bits.TrailingZeros16(uint16(row.B.Layer))%len(byLayer)])
		c.StrokeRoundRect(r, 0, 2, color)
		if e == selected {
			c.StrokeRoundRect(r.Inset(-pickMargin, -pickMargin), 4, 3, gfx.White())
		}
	}
}
