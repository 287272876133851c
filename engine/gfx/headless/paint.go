package headless

import (
	"image"
	"image/draw"
	"math"

	"github.com/mullion/mullion/engine/gfx"
)

// subpixels is the grid that corners snap to, so that triangles which share an edge cover each pixel once.
const subpixels = 256

type surface struct {
	texels *image.RGBA
	filter gfx.Filter
}

func (s *surface) SetFilter(f gfx.Filter) { s.filter = f }

func (s *surface) Write(area image.Rectangle, pixels []byte) {
	draw.Draw(s.texels, area, &image.RGBA{Pix: pixels, Stride: 4 * area.Dx(), Rect: area}, area.Min, draw.Src)
}

func (s *surface) Free() { s.texels = nil }

// sample returns components from 0 to 255.
func (s *surface) sample(u, v float64) gfx.Color {
	if s.filter == gfx.Nearest {
		return s.at(int(math.Floor(u)), int(math.Floor(v)))
	}
	left, top := math.Floor(u-0.5), math.Floor(v-0.5)
	x, y, across, down := int(left), int(top), float32(u-0.5-left), float32(v-0.5-top)
	return s.at(x, y).Mix(s.at(x+1, y), across).Mix(s.at(x, y+1).Mix(s.at(x+1, y+1), across), down)
}

func (s *surface) at(x, y int) gfx.Color {
	size := s.texels.Rect.Max
	p := s.texels.Pix[min(max(y, 0), size.Y-1)*s.texels.Stride+4*min(max(x, 0), size.X-1):][:4]
	return gfx.Color{R: float32(p[0]), G: float32(p[1]), B: float32(p[2]), A: float32(p[3])}
}

// edge measures how far a pixel's centre lies inside one side of a triangle.
type edge struct{ perX, perY, origin, least int64 }

func newEdge(from, to *gfx.Vertex) edge {
	x, y := int64(from.X*subpixels), int64(from.Y*subpixels)
	dx, dy := int64(to.X*subpixels)-x, int64(to.Y*subpixels)-y
	e := edge{perX: -dy * subpixels, perY: dx * subpixels, origin: dx*(subpixels/2-y) - dy*(subpixels/2-x), least: 1}
	if dy < 0 || dy == 0 && dx > 0 { // left and top sides own the centres that lie on them
		e.least = 0
	}
	return e
}

func (e edge) at(x, y int) int64 { return e.origin + e.perX*int64(x) + e.perY*int64(y) }

func paint(picture *image.RGBA, clip image.Rectangle, texture *surface, a, b, c *gfx.Vertex) {
	area := newEdge(b, c).origin + newEdge(c, a).origin + newEdge(a, b).origin
	if area == 0 {
		return
	}
	if area < 0 {
		b, c, area = c, b, -area
	}
	ea, eb, ec := newEdge(b, c), newEdge(c, a), newEdge(a, b)
	box := clip.Intersect(image.Rect(
		int(min(a.X, b.X, c.X)), int(min(a.Y, b.Y, c.Y)), int(max(a.X, b.X, c.X))+1, int(max(a.Y, b.Y, c.Y))+1))
	plain := a.U == b.U && a.U == c.U && a.V == b.V && a.V == c.V
	texel := texture.sample(float64(a.U), float64(a.V))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if ea.at(x, y) < ea.least || eb.at(x, y) < eb.least || ec.at(x, y) < ec.least {
				continue
			}
			wb, wc := float64(eb.at(x, y))/float64(area), float64(ec.at(x, y))/float64(area)
			exact := func(a, b, c float32) float64 { return float64(a) + float64(b-a)*wb + float64(c-a)*wc }
			mix := func(a, b, c float32) float32 { return float32(exact(a, b, c)) }
			if !plain {
				texel = texture.sample(exact(a.U, b.U, c.U), exact(a.V, b.V, c.V))
			}
			kept := 1 - texel.A*mix(a.Color.A, b.Color.A, c.Color.A)/255
			p := picture.Pix[picture.PixOffset(x, y):][:4]
			p[0] = toByte(texel.R*mix(a.Color.R, b.Color.R, c.Color.R) + float32(p[0])*kept)
			p[1] = toByte(texel.G*mix(a.Color.G, b.Color.G, c.Color.G) + float32(p[1])*kept)
			p[2] = toByte(texel.B*mix(a.Color.B, b.Color.B, c.Color.B) + float32(p[2])*kept)
			p[3] = toByte(255 - float32(255-p[3])*kept)
		}
	}
}

func toByte(level float32) byte { return byte(min(max(int(level+0.5), 0), 255)) }
