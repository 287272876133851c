package gfx

import (
	"image"
	"math"
)

// Resolution is a game's own size of screen, such as 320 by 180. It is enlarged by the largest whole number that fits
// the window, and centred. In a smaller window it shrinks to fit. The zero value is the canvas's own size.
type Resolution struct {
	Width, Height int
	// Fill enlarges it by any amount, so that it reaches two sides of the window. Its pixels may then differ in size.
	Fill bool
}

// FromCanvas turns a place on the canvas, such as the mouse's, into the resolution's units.
func (r Resolution) FromCanvas(c *Canvas, canvasX, canvasY float32) (x, y float32) {
	area, scale := r.orCanvas().place(c.window)
	corner := c.view.Min.Sub(area.Min)
	return (canvasX*c.viewScale + float32(corner.X)) / scale, (canvasY*c.viewScale + float32(corner.Y)) / scale
}

func (r Resolution) orCanvas() Resolution {
	if r.Width == 0 && r.Height == 0 {
		return Resolution{Width: Width, Height: Height, Fill: true}
	}
	if r.Width < 1 || r.Height < 1 {
		panic("gfx: a Resolution needs a Width and a Height above 0")
	}
	return r
}

// place returns the pixels that r covers, and how many of them make a unit.
func (r Resolution) place(window Window) (area image.Rectangle, scale float32) {
	w, h := window.Size()
	scale = min(float32(max(w, 1))/float32(r.Width), float32(max(h, 1))/float32(r.Height))
	if !r.Fill && scale > 1 {
		scale = float32(math.Floor(float64(scale)))
	}
	size := image.Pt(int(round(float32(r.Width)*scale)), int(round(float32(r.Height)*scale)))
	return image.Rectangle{Max: size}.Add(image.Pt(w, h).Sub(size).Div(2)), scale
}

// Fit draws what comes next in the units of a resolution, from its top left corner. It replaces the transform and the
// clip until [Canvas.Restore]. A screen of another shape than the canvas's may reach into the bars, and what lies over
// it in this frame, such as a menu's shade, may then do so too.
func (c *Canvas) Fit(r Resolution) {
	r = r.orCanvas()
	area, scale := r.place(c.window)
	wider := c.reach.Union(area)
	for i := range c.saved {
		if c.saved[i].clip == c.reach {
			c.saved[i].clip = wider
		}
	}
	c.setClip(area)
	c.reach, c.scale, c.screen = wider, scale, Rect{W: float32(r.Width), H: float32(r.Height)}
	c.matrix = matrix{a: scale, d: scale, x: float32(area.Min.X), y: float32(area.Min.Y)}
}

// Screen returns the whole screen in the units of the last [Canvas.Fit], or of the canvas if there is none.
func (c *Canvas) Screen() Rect { return c.screen }
