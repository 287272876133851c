package gfx

import "math"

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

// Sprite draws s multiplied by tint. Sprites whose edges meet leave no crack between them, under any transform.
func (c *Canvas) Sprite(s *Sprite, at Placement, tint Color) {
	m := matrix{a: 1, d: 1, x: at.X, y: at.Y}
	if at.Angle != 0 {
		sin, cos := sincos(at.Angle)
		m.a, m.b, m.c, m.d = cos, sin, -sin, cos
	}
	if at.ScaleX != 0 {
		m.a, m.b = m.a*at.ScaleX, m.b*at.ScaleX
	}
	if at.ScaleY != 0 {
		m.c, m.d = m.c*at.ScaleY, m.d*at.ScaleY
	}
	// Placing comes before the canvas's transform, so that a corner which two sprites share is rounded alike in both.
	corners := cornersOf(s.Bounds)
	corners.transform(&m)
	corners.transform(&c.matrix)
	c.use(s.Texture)
	c.addQuad(&corners, s.Source, tint)
}

// Draw is [Canvas.Sprite].
func (s *Sprite) Draw(c *Canvas, at Placement, tint Color) { c.Sprite(s, at, tint) }

// Image stretches the source part of a texture over the area, multiplied by tint.
func (c *Canvas) Image(t *Texture, source, area Rect, tint Color) {
	c.use(t)
	c.quad(&c.matrix, area, source, tint)
}

func (c *Canvas) quad(m *matrix, area, source Rect, tint Color) {
	corners := cornersOf(area)
	corners.transform(m)
	c.addQuad(&corners, source, tint)
}

// addQuad takes corners in pixels.
func (c *Canvas) addQuad(p *corners, source Rect, tint Color) {
	if c.texture.filter == Nearest && p.upright() {
		p.snap()
		source.X += tieBreak(source.W, p[0], p[1])
		source.Y += tieBreak(source.H, p[0], p[3])
	}
	tint = tint.Fade(c.opacity)
	u, v := source.X+source.W, source.Y+source.H
	base := uint32(len(c.vertices))
	c.vertices = append(c.vertices,
		Vertex{p[0].X, p[0].Y, source.X, source.Y, tint}, Vertex{p[1].X, p[1].Y, u, source.Y, tint},
		Vertex{p[2].X, p[2].Y, u, v, tint}, Vertex{p[3].X, p[3].Y, source.X, v, tint})
	c.indices = append(c.indices, base, base+1, base+2, base, base+2, base+3)
}

// tieBreak returns how far to move a source whose texels stretch between two whole pixels. A pixel's centre that lies
// just between two texels then reads the second on every back end, and no other centre reads another texel.
func tieBreak(texels float32, from, to Point) float32 {
	return min(abs(texels), 1) / (4 * max(abs(to.X-from.X)+abs(to.Y-from.Y), 1))
}

// corners are those of a rectangle, clockwise from its top left.
type corners [4]Point

func cornersOf(r Rect) corners {
	right, bottom := r.X+r.W, r.Y+r.H
	return corners{{r.X, r.Y}, {right, r.Y}, {right, bottom}, {r.X, bottom}}
}

func (p *corners) transform(m *matrix) {
	for i := range p {
		p[i].X, p[i].Y = m.apply(p[i].X, p[i].Y)
	}
}

// upright reports whether the sides run along the axes.
func (p *corners) upright() bool {
	return p[0].Y == p[1].Y && p[0].X == p[3].X || p[0].X == p[1].X && p[0].Y == p[3].Y
}

// snap moves the corners to whole pixels. No pixel's centre then lies on an edge, where it could read a neighbour.
func (p *corners) snap() {
	const slack = 1.0 / 128 // halves are common, and must all go the same way in spite of rounding errors
	for i := range p {
		p[i] = Point{round(p[i].X + slack), round(p[i].Y + slack)}
	}
}

// sincos is exact for quarter turns.
func sincos(radians float32) (sin, cos float32) {
	s, c := math.Sincos(float64(radians))
	if math.Abs(s*c) < 1e-6 {
		s, c = math.Round(s), math.Round(c)
	}
	return float32(s), float32(c)
}
