package mapview

import (
	"image/color"
	"math"
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/tilemap/internal/tiled"
)

const (
	// lineRadius and dotRadius are in the window's pixels.
	lineRadius = 1
	dotRadius  = 4
	// pinRadius is that of a point's pin, and half the side of a shape without a size, in the map's pixels.
	pinRadius = 10
	// markReach is how far beyond its object an outline can reach.
	markReach = 3*pinRadius + 2
	fillAlpha = 50
	arcSteps  = 96
)

// An outline draws one object that has no picture, as Tiled does: a line over its shadow, round a faint fill.
type outline struct {
	*frame
	// place maps the object's own coordinates to the window.
	place tiled.Matrix
	// shadowShift and lineShift are in the window's pixels.
	shadowShift, lineShift point
	shadow, line, inside   gfx.Color
}

func drawOutline(f *frame, m *tiled.Map, o *tiled.Object, layerColor color.NRGBA) {
	if layerColor.A == 0 {
		layerColor = color.NRGBA{R: 0xa0, G: 0xa0, B: 0xa4, A: 0xff}
	}
	opacity, turn := f.opacity*float32(o.Opacity), tiled.Turn(o.Degrees)
	d := outline{
		frame: f, place: m.PlaceBox(o, o.Size).Then(f.toPixels), shadowShift: turn.Apply(point{X: 1, Y: 1}),
		shadow: gfx.Color{A: opacity}, line: toColor(layerColor).Fade(opacity),
	}
	faint := func(level uint8) float32 { return float32((int(level)*fillAlpha+127)/255) / 255 }
	d.inside = gfx.Color{R: faint(layerColor.R), G: faint(layerColor.G), B: faint(layerColor.B), A: faint(255)}.Fade(opacity)
	area, lies := box{most: o.Size}, m.Orientation == tiled.Isometric && o.Shape != tiled.Dot
	if lies {
		d.shadowShift, d.lineShift = point{}, turn.Apply(point{Y: -2})
	} else if o.Size == (point{}) {
		area = area.grown(pinRadius)
	}
	f.pen.path = f.pen.path[:0]
	switch {
	case o.Shape == tiled.Dot:
		d.place = turn.Then(tiled.Move(m.Projection().Apply(o.Position))).Then(f.toPixels)
		d.drawPin()
	case o.Shape == tiled.Polygon || o.Shape == tiled.Polyline:
		d.drawPoints(o.Points, o.Shape == tiled.Polygon)
	case o.Shape == tiled.Rectangle || area.least.X == area.most.X || area.least.Y == area.most.Y:
		d.addBox(area)
		d.drawClosed()
	case o.Shape == tiled.Capsule:
		d.addCapsule(area)
		d.drawClosed()
	default:
		d.drawEllipse(area, lies)
	}
}

func (d *outline) add(p point) {
	d.pen.path = append(d.pen.path, d.place.Apply(p))
}

func (d *outline) addBox(area box) {
	corners := area.corners(d.place)
	d.pen.path = append(d.pen.path, corners[:]...)
}

func (d *outline) addArc(center, radii point, from, sweep float64) {
	for step := range arcSteps + 1 {
		d.add(center.Add(polar(1, from+sweep*float64(step)/arcSteps).Times(radii)))
	}
}

func (d *outline) addCapsule(area box) {
	size := area.most.Sub(area.least)
	radius, from := min(size.X, size.Y)/2, math.Pi/2
	if size.Y > size.X {
		from = math.Pi
	}
	ends := area.grown(-radius)
	d.addArc(ends.least, point{X: radius, Y: radius}, from, math.Pi)
	d.addArc(ends.most, point{X: radius, Y: radius}, from+math.Pi, math.Pi)
}

// close drops points that repeat, which would give a line no direction.
func (d *outline) close() {
	near := func(a, b point) bool { return math.Abs(a.X-b.X)+math.Abs(a.Y-b.Y) < 1e-6 }
	path := slices.CompactFunc(d.pen.path, near)
	if len(path) > 1 && near(path[0], path[len(path)-1]) {
		path = path[:len(path)-1]
	}
	d.pen.path = path
}

func (d *outline) drawClosed() {
	d.close()
	d.pen.stroke(d.frame, d.shadowShift, true, lineRadius, d.shadow)
	d.pen.fill(d.frame, d.lineShift, d.inside)
	d.pen.stroke(d.frame, d.lineShift, true, lineRadius, d.line)
}

// drawEllipse also draws the box of one that lies on an isometric grid.
func (d *outline) drawEllipse(area box, withBox bool) {
	if withBox {
		d.addBox(area)
		d.pen.stroke(d.frame, d.shadowShift, true, lineRadius, d.shadow)
		d.pen.stroke(d.frame, d.lineShift, true, lineRadius, d.line)
		d.pen.path = d.pen.path[:0]
	}
	d.addArc(area.center(), area.most.Sub(area.center()), 0, 2*math.Pi)
	d.drawClosed()
}

func (d *outline) drawPoints(points []point, closed bool) {
	if len(points) == 0 {
		return
	}
	for _, p := range points {
		d.add(p)
	}
	if closed {
		d.close()
	}
	d.pen.stroke(d.frame, d.shadowShift, closed, lineRadius, d.shadow)
	d.drawDot(d.shadowShift, d.shadow)
	if closed {
		d.pen.fill(d.frame, d.lineShift, d.inside)
	}
	d.pen.stroke(d.frame, d.lineShift, closed, lineRadius, d.line)
	d.drawDot(d.lineShift, d.line)
}

// drawDot marks where the path starts.
func (d *outline) drawDot(shift point, color gfx.Color) {
	d.pen.sector(d.pen.path[0].Add(shift), dotRadius, 0, 2*math.Pi, d.screen)
	d.pen.paint(d.frame, color, false)
}

func (d *outline) drawPin() {
	const sweep = 235 * math.Pi / 180
	head := point{Y: -2 * pinRadius}
	d.addArc(head, point{X: pinRadius, Y: pinRadius}, -math.Pi/2-sweep/2, sweep)
	d.add(point{})
	d.drawClosed()
	d.pen.path = d.pen.path[:0]
	d.addArc(head, point{X: pinRadius / 3.0, Y: pinRadius / 3.0}, 0, 2*math.Pi)
	d.close()
	d.pen.fill(d.frame, point{}, d.line)
	d.pen.stroke(d.frame, point{}, true, lineRadius, d.line)
}
