package inspect

import (
	"math"
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/internal/overlay"
	"github.com/mullion/mullion/engine/internal/projection"
)

// drawLayers draws what packages of rules have added to the world, such as paths.
func (i *Inspector) drawLayers(c *gfx.Canvas) {
	i.pen.canvas, i.pen.camera = c, &i.boxes.camera
	for _, layer := range overlay.Layers(i.feed.World()) {
		layer.Draw(&i.pen, i.selected)
	}
}

// pick returns the entity under a place on the canvas, or zero. What is drawn on top comes first.
func (i *Inspector) pick(x, y float32) ecs.Entity {
	if e := i.boxes.at(x, y); e != 0 {
		return e
	}
	at := overlay.Point(i.boxes.camera.ToView(gfx.Point{X: x, Y: y}))
	for _, layer := range slices.Backward(overlay.Layers(i.feed.World())) {
		if e := layer.Pick(at); e != 0 {
			return e
		}
	}
	return 0
}

// pen is an [overlay.Pen] on a canvas.
type pen struct {
	canvas *gfx.Canvas
	camera *projection.Projection
	points []gfx.Point
}

func (p *pen) Bounds() (least, most overlay.Point) {
	least = overlay.Point(p.camera.ToView(gfx.Point{}))
	most = least
	for _, corner := range [...]gfx.Point{{X: gfx.Width}, {Y: gfx.Height}, {X: gfx.Width, Y: gfx.Height}} {
		at := p.camera.ToView(corner)
		least = overlay.Point{X: min(least.X, at.X), Y: min(least.Y, at.Y)}
		most = overlay.Point{X: max(most.X, at.X), Y: max(most.Y, at.Y)}
	}
	return least, most
}

func (p *pen) Line(from, to overlay.Point, width float32, color overlay.Color) {
	p.canvas.Polyline(p.project(from, to), width, paint(color))
}

func (p *pen) Outline(corners []overlay.Point, width float32, color overlay.Color) {
	p.canvas.StrokePolygon(p.project(corners...), width, paint(color))
}

func (p *pen) Fill(corners []overlay.Point, color overlay.Color) {
	p.canvas.Polygon(p.project(corners...), paint(color), paint(color))
}

func (p *pen) Circle(center overlay.Point, radius, width float32, color overlay.Color) {
	at, edge := p.camera.ToCanvas(gfx.Point(center)), p.camera.DirectionOnCanvas(gfx.Point{X: radius})
	p.canvas.Ring(at.X, at.Y, float32(math.Hypot(float64(edge.X), float64(edge.Y))), width, paint(color))
}

func (p *pen) Dot(at overlay.Point, width float32, color overlay.Color) {
	center := p.camera.ToCanvas(gfx.Point(at))
	p.canvas.Circle(center.X, center.Y, width/2, paint(color))
}

func (p *pen) project(points ...overlay.Point) []gfx.Point {
	p.points = p.points[:0]
	for _, at := range points {
		p.points = append(p.points, p.camera.ToCanvas(gfx.Point(at)))
	}
	return p.points
}

func paint(color overlay.Color) gfx.Color {
	return gfx.RGB(uint32(color >> 8)).Fade(float32(color&0xff) / 0xff)
}
