package atlas

import (
	"image"
	"math"

	"github.com/mullion/mullion/engine/gfx"
)

// Sprite is a baked figure. Draw it only after its sheet has been baked.
type Sprite struct {
	Min, Max Point   // the box around its outlines, in the figure's units
	Panes    []Pane  // every pane that shows
	Halo     *Sprite // a blurred copy, to draw behind it as glow or shadow; nil unless Figure.Halo was set

	layout
	sheet  *Sheet
	corner image.Point
	whole  gfx.Sprite
}

// Pane is one area of a sprite, with its share of the lead around it.
type Pane struct {
	Centre Point   // in the figure's units
	Radius float32 // half the side of a square of the same area
	Chance float32 // a fixed random number from 0 to 1, for picking panes in a scattered order
	Finish Finish

	sprite *Sprite
	slabs  []slab
}

func (s *Sprite) region() image.Rectangle { return image.Rect(0, 0, s.width, s.height).Add(s.corner) }

func (s *Sprite) bind(texture *gfx.Texture) {
	w, h := float32(s.width), float32(s.height)
	s.whole = gfx.Sprite{
		Texture: texture,
		Source:  gfx.Rect{X: float32(s.corner.X), Y: float32(s.corner.Y), W: w, H: h},
		Bounds:  gfx.Rect{X: -s.origin.X / s.density, Y: -s.origin.Y / s.density, W: w / s.density, H: h / s.density},
	}
}

// Draw draws the whole sprite, multiplied by tint.
func (s *Sprite) Draw(c *gfx.Canvas, at gfx.Placement, tint gfx.Color) { c.Sprite(&s.whole, at, tint) }

// Texel returns the sheet's texture, and where in it a point of the figure lies. It is for [gfx.Canvas.Triangles].
func (s *Sprite) Texel(x, y float32) (texture *gfx.Texture, u, v float32) {
	return s.whole.Texture, s.whole.Source.X + s.origin.X + x*s.density, s.whole.Source.Y + s.origin.Y + y*s.density
}

// DrawPanes draws the sprite a pane at a time. It gives tint each pane and the place where its centre lands, and
// leaves out those for which tint returns the zero colour. Panes overlap along their lead, so tints should be opaque.
// Nothing is drawn over the sprite's empty parts, which makes this the cheaper way to draw a large, open figure.
func (s *Sprite) DrawPanes(c *gfx.Canvas, at gfx.Placement, tint func(p *Pane, x, y float32) gfx.Color) {
	t := newTransform(at)
	for i := range s.Panes {
		p := &s.Panes[i]
		x, y := t.apply(p.Centre)
		if colour := tint(p, x, y); colour != (gfx.Color{}) {
			p.gather(t, colour)
		}
	}
	s.sheet.flush(c)
}

// Draw draws the pane alone, as a shard whose pivot is its centre.
func (p *Pane) Draw(c *gfx.Canvas, at gfx.Placement, tint gfx.Color) {
	t := newTransform(at)
	t.x, t.y = t.apply(Point{-p.Centre.X, -p.Centre.Y})
	p.gather(t, tint)
	p.sprite.sheet.flush(c)
}

// Place returns where a point of a figure lands when its sprite is drawn with a placement.
func Place(at gfx.Placement, p Point) (x, y float32) { return newTransform(at).apply(p) }

func (p *Pane) gather(t transform, tint gfx.Color) {
	s, sheet := p.sprite, p.sprite.sheet
	t.x, t.y = t.apply(Point{s.whole.Bounds.X, s.whole.Bounds.Y})
	k := 1 / s.density
	t.a, t.b, t.c, t.d = t.a*k, t.b*k, t.c*k, t.d*k
	u, v := s.whole.Source.X, s.whole.Source.Y
	for i := range p.slabs {
		slab, base := &p.slabs[i], uint32(len(sheet.vertices))
		for _, corner := range [4]Point{{slab.topLeft, slab.top}, {slab.topRight, slab.top}, {slab.bottomRight, slab.bottom}, {slab.bottomLeft, slab.bottom}} {
			x, y := t.apply(corner)
			sheet.vertices = append(sheet.vertices, gfx.Vertex{X: x, Y: y, U: u + corner.X, V: v + corner.Y, Color: tint})
		}
		sheet.indices = append(sheet.indices, base, base+1, base+2, base, base+2, base+3)
	}
}

func (s *Sheet) flush(c *gfx.Canvas) {
	if len(s.indices) > 0 {
		c.Triangles(s.texture, s.vertices, s.indices)
		s.vertices, s.indices = s.vertices[:0], s.indices[:0]
	}
}

type transform struct{ a, b, c, d, x, y float32 }

func newTransform(at gfx.Placement) transform {
	sin, cos := math.Sincos(float64(at.Angle))
	sx, sy := at.ScaleX, at.ScaleY
	if sx == 0 {
		sx = 1
	}
	if sy == 0 {
		sy = 1
	}
	return transform{float32(cos) * sx, float32(sin) * sx, -float32(sin) * sy, float32(cos) * sy, at.X, at.Y}
}

func (t transform) apply(p Point) (x, y float32) {
	return t.a*p.X + t.c*p.Y + t.x, t.b*p.X + t.d*p.Y + t.y
}
