package inspect

import (
	"math/bits"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/internal/projection"
	"github.com/mullion/mullion/engine/motion"
)

// pickMargin makes a small box easy to click.
const pickMargin = 8

// hitBoxes shows the boxes of engine/collision.
type hitBoxes struct {
	query  *ecs.Query2[motion.Position, collision.Box]
	camera projection.Projection
}

func newHitBoxes(w *ecs.World) *hitBoxes {
	return &hitBoxes{query: ecs.NewQuery2[motion.Position, collision.Box](w)}
}

// area returns the upright rectangle around a box, on the canvas.
func (b *hitBoxes) area(row ecs.Row2[motion.Position, collision.Box]) gfx.Rect {
	x, y := row.A.Float()
	w, h := row.B.Half.Float()
	center := b.camera.ToCanvas(gfx.Point{X: x, Y: y})
	right, down := b.camera.DirectionOnCanvas(gfx.Point{X: w}), b.camera.DirectionOnCanvas(gfx.Point{Y: h})
	return gfx.Rect{X: center.X, Y: center.Y}.Inset(-abs(right.X)-abs(down.X), -abs(right.Y)-abs(down.Y))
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
