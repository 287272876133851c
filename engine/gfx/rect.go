package gfx

// The size of the canvas, whatever the size of the window.
const (
	Width  = 1920
	Height = 1080
)

// Point is a place on the canvas. Y grows downwards.
type Point struct{ X, Y float32 }

// Rect is a rectangle, from its top left corner.
type Rect struct{ X, Y, W, H float32 }

// Screen returns the whole canvas.
func Screen() Rect { return Rect{W: Width, H: Height} }

// Contains reports whether the point is inside r.
func (r Rect) Contains(x, y float32) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Center returns the middle of r.
func (r Rect) Center() (x, y float32) { return r.X + r.W/2, r.Y + r.H/2 }

// Inset returns r with x taken off its left and right, and y off its top and bottom. Negative amounts grow it.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }
