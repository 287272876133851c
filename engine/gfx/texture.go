package gfx

import (
	"image"
	"math"
)

// Texture is a picture to draw from. It belongs to the first canvas that draws it.
type Texture struct {
	size     image.Point
	pending  *image.RGBA
	surface  Surface
	owner    *Canvas
	white    Point
	hasWhite bool
}

// NewTexture returns a texture of img. It needs no window: the pixels are sent, and let go of, when first drawn, so
// img must not change until then. Sizes that are powers of two waste no memory. Leave a transparent texel around
// each sprite, since filtering reads its neighbours.
func NewTexture(img *image.RGBA) *Texture { return &Texture{size: img.Rect.Size(), pending: img} }

// Size returns the texture's size in texels.
func (t *Texture) Size() (width, height int) { return t.size.X, t.size.Y }

// MarkWhite names a texel that is opaque white, as are its eight neighbours. Shapes drawn between this texture's
// sprites then use it, and cost no draw call of their own.
func (t *Texture) MarkWhite(x, y int) {
	t.white, t.hasWhite = Point{float32(x) + 0.5, float32(y) + 0.5}, true
}

// Free releases the texture, which must not be drawn again.
func (t *Texture) Free() {
	if t.surface != nil {
		if t.owner.texture == t {
			t.owner.Flush()
			t.owner.texture = nil
		}
		t.surface.Free()
	}
	t.surface, t.pending = nil, nil
}

func (t *Texture) upload(c *Canvas) {
	img := t.pending
	if img == nil {
		panic("gfx: this Texture was freed or belongs to another Canvas; make a new one with NewTexture")
	}
	t.surface, t.owner, t.pending = c.window.NewSurface(t.size.X, t.size.Y), c, nil
	rowBytes := 4 * t.size.X
	if img.Stride == rowBytes {
		t.surface.Write(image.Rectangle{Max: t.size}, img.Pix[:rowBytes*t.size.Y])
		return
	}
	for y := range t.size.Y {
		t.surface.Write(image.Rect(0, y, t.size.X, y+1), img.Pix[y*img.Stride:][:rowBytes])
	}
}

// Sprite is a part of a texture with a size and a pivot.
type Sprite struct {
	Texture *Texture
	// Source is the part of the texture, in texels.
	Source Rect
	// Bounds is what the sprite covers, in canvas units, when its pivot is at the origin.
	Bounds Rect
}

// Placement says where and how to draw a sprite.
type Placement struct {
	X, Y float32
	// Angle turns the sprite clockwise about its pivot, in radians.
	Angle float32
	// ScaleX and ScaleY stretch it, or mirror it if negative. Zero means 1.
	ScaleX, ScaleY float32
}

// Sprite draws s multiplied by tint.
func (c *Canvas) Sprite(s *Sprite, at Placement, tint Color) {
	m := matrix{a: 1, d: 1, x: at.X, y: at.Y}
	if at.Angle != 0 {
		sin, cos := math.Sincos(float64(at.Angle))
		m.a, m.b, m.c, m.d = float32(cos), float32(sin), float32(-sin), float32(cos)
	}
	if at.ScaleX != 0 {
		m.a, m.b = m.a*at.ScaleX, m.b*at.ScaleX
	}
	if at.ScaleY != 0 {
		m.c, m.d = m.c*at.ScaleY, m.d*at.ScaleY
	}
	m = c.matrix.times(m)
	c.use(s.Texture)
	c.quad(&m, s.Bounds, s.Source, tint)
}

// Image stretches the source part of a texture over the area, multiplied by tint.
func (c *Canvas) Image(t *Texture, source, area Rect, tint Color) {
	c.use(t)
	c.quad(&c.matrix, area, source, tint)
}

// Triangles draws a triangle for every three indices into vertices. With a nil texture they are plain colour.
func (c *Canvas) Triangles(t *Texture, vertices []Vertex, indices []uint32) {
	var white Point
	if t == nil {
		white = c.useWhite()
	} else {
		c.use(t)
	}
	base := uint32(len(c.vertices))
	for _, v := range vertices {
		v.X, v.Y = c.matrix.apply(v.X, v.Y)
		v.Color = v.Color.Fade(c.opacity)
		if t == nil {
			v.U, v.V = white.X, white.Y
		}
		c.vertices = append(c.vertices, v)
	}
	for _, i := range indices {
		c.indices = append(c.indices, base+i)
	}
}
