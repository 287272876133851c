package mapview

import (
	"image"
	"image/color"
	"math"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/tilemap/internal/tiled"
)

type point = tiled.Point

func toPoint(p point) gfx.Point { return gfx.Point{X: float32(p.X), Y: float32(p.Y)} }

func toColor(c color.NRGBA) gfx.Color {
	return gfx.RGB(uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B)).Fade(float32(c.A) / 255)
}

// toOpacity rounds down to the levels that Tiled draws with.
func toOpacity(opacity float64) float32 { return float32(255*int(256*opacity)>>8) / 255 }

func milliseconds(tick uint32) int64 { return int64(tick) * 1000 / engine.TickRate }

type box struct{ least, most point }

// boxOf returns the box round some points, of which there is at least one.
func boxOf(points []point) box {
	b := box{points[0], points[0]}
	for _, p := range points[1:] {
		b = b.with(p)
	}
	return b
}

func (b box) with(p point) box {
	return box{point{X: min(b.least.X, p.X), Y: min(b.least.Y, p.Y)}, point{X: max(b.most.X, p.X), Y: max(b.most.Y, p.Y)}}
}

func (b box) center() point { return b.least.Add(b.most).Times(point{X: 0.5, Y: 0.5}) }

func (b box) grown(by float64) box {
	return box{b.least.Sub(point{X: by, Y: by}), b.most.Add(point{X: by, Y: by})}
}

// corners returns where m puts the corners, clockwise from the top left.
func (b box) corners(m tiled.Matrix) (corners [4]point) {
	for i, p := range b.most.Sub(b.least).Corners() {
		corners[i] = m.Apply(p.Add(b.least))
	}
	return corners
}

// under returns the box round b once m has moved it.
func (b box) under(m tiled.Matrix) box {
	corners := b.corners(m)
	return boxOf(corners[:])
}

// A frame is what one layer is being drawn with.
type frame struct {
	canvas       *gfx.Canvas
	milliseconds int64
	tint         gfx.Color
	opacity      float32
	outlines     bool
	// toPixels and fromPixels convert between the layer and the window, of which screen is the part in use.
	toPixels, fromPixels tiled.Matrix
	screen, visible      box
	pen                  pen
}

// begin works out the canvas's transform, and reports whether anything can be seen under it.
func (f *frame) begin(c *gfx.Canvas, tick uint32) bool {
	const far = 1 << 24 // so that the scale is not lost in the rounding of a distant origin
	locate := func(x, y float32) point {
		x, y = c.ToPixels(c.Locate(x, y))
		return point{X: float64(x), Y: float64(y)}
	}
	origin := locate(0, 0)
	across, down := locate(far, 0).Sub(origin), locate(0, far).Sub(origin)
	f.toPixels = tiled.Matrix{A: across.X / far, B: across.Y / far, C: down.X / far, D: down.Y / far, X: origin.X, Y: origin.Y}
	if area := math.Abs(f.toPixels.Determinant()); !(area > 0 && area < math.MaxFloat32) {
		return false
	}
	f.canvas, f.milliseconds, f.screen = c, milliseconds(tick), screenOf(c)
	f.findVisible()
	return true
}

// screenOf returns the pixels of the screen, which after [gfx.Canvas.Fit] are not the viewport's.
func screenOf(c *gfx.Canvas) box {
	w, h := c.Window().Size()
	screen, scale := c.Screen(), float64(c.PixelsPerUnit())
	size := image.Pt(int(math.Round(float64(screen.W)*scale)), int(math.Round(float64(screen.H)*scale)))
	corner := image.Pt(w, h).Sub(size).Div(2)
	return box{tiled.PointOf(corner), tiled.PointOf(corner.Add(size))}
}

func (f *frame) findVisible() {
	f.fromPixels = f.toPixels.Inverse()
	f.visible = f.screen.grown(1).under(f.fromPixels)
}

// move puts the origin at a layer's offset. It adds a sliver of a pixel, so that a picture which lies just between
// two pixels goes to the second, as in Tiled, and rounding errors do not decide for each texel.
func (f *frame) move(offset point) {
	const sliver = 1.0 / 256
	back := f.fromPixels
	f.canvas.Translate(float32(offset.X), float32(offset.Y))
	f.canvas.Translate(float32((back.A+back.C)*sliver), float32((back.B+back.D)*sliver))
	f.toPixels = tiled.Move(offset).Then(f.toPixels)
	f.findVisible()
}

// A quad is where a picture's corners go, clockwise from its top left.
type quad [4]gfx.Point

func quadOf(corners [4]point) (q quad) {
	for i, p := range corners {
		q[i] = toPoint(p)
	}
	return q
}

// stamp draws a piece on a quad that is moved by x and y. Neighbours get the very same corners, which leaves no crack.
func (f *frame) stamp(p *piece, q *quad, x, y float32, tint gfx.Color) {
	s := p.source
	vertices := [4]gfx.Vertex{
		{X: q[0].X + x, Y: q[0].Y + y, U: s.X, V: s.Y, Color: tint},
		{X: q[1].X + x, Y: q[1].Y + y, U: s.X + s.W, V: s.Y, Color: tint},
		{X: q[2].X + x, Y: q[2].Y + y, U: s.X + s.W, V: s.Y + s.H, Color: tint},
		{X: q[3].X + x, Y: q[3].Y + y, U: s.X, V: s.Y + s.H, Color: tint},
	}
	f.canvas.Triangles(p.page, vertices[:], []uint32{0, 1, 2, 0, 2, 3})
}
