// Package touchlayer is the surface of what is there for thumbs. It covers the whole window, black bars included, and
// its units keep their size when a phone is turned upright.
package touchlayer

import "github.com/mullion/mullion/engine/gfx"

// A layer is at least this many units across its short and its long side. On a phone, three make a CSS pixel.
const shortSide, longSide = 1080, 2100

// Layer is the window as it is in one frame.
type Layer struct {
	// W and H are the window's size, in the layer's units.
	W, H float32

	canvas *gfx.Canvas
	// pixels is how many make a unit.
	pixels float32
}

// Of returns the layer over a canvas.
func Of(canvas *gfx.Canvas) Layer {
	width, height := canvas.Window().Size()
	w, h := float32(max(width, 1)), float32(max(height, 1))
	pixels := min(min(w, h)/shortSide, max(w, h)/longSide)
	return Layer{W: w / pixels, H: h / pixels, canvas: canvas, pixels: pixels}
}

// Enter has the canvas draw in the layer's units, until the caller restores it.
func (l Layer) Enter() {
	width, height := l.canvas.Window().Size()
	l.canvas.Fit(gfx.Resolution{Width: max(width, 1), Height: max(height, 1)})
	l.canvas.Scale(l.pixels, l.pixels)
}

// FromCanvas turns a place on the canvas into one on the layer.
func (l Layer) FromCanvas(x, y float32) gfx.Point {
	left, top := l.canvas.FromPixels(0, 0)
	right, _ := l.canvas.FromPixels(l.W*l.pixels, 0)
	scale := l.W / (right - left)
	return gfx.Point{X: (x - left) * scale, Y: (y - top) * scale}
}

// Upright reports whether the window is higher than it is wide.
func (l Layer) Upright() bool { return l.H > l.W }

// Bar returns the height of the black bar above the canvas.
func (l Layer) Bar() float32 { return l.FromCanvas(0, 0).Y }
