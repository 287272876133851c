package gfx

import "math"

// Shapes are smoothed by a rim of triangles one pixel wide that fades to nothing, so that every back end draws the
// same edge and none needs multisampling.

// Rect fills a rectangle, with hard edges.
func (c *Canvas) Rect(area Rect, color Color) {
	white := c.useWhite()
	c.quad(&c.matrix, area, Rect{X: white.X, Y: white.Y}, color)
}

// Gradient fills a rectangle with a blend from top to bottom.
func (c *Canvas) Gradient(area Rect, top, bottom Color) {
	c.Rect(area, top)
	lower := c.vertices[len(c.vertices)-2:]
	lower[0].Color, lower[1].Color = bottom.Fade(c.opacity), bottom.Fade(c.opacity)
}

// RoundRect fills a rectangle that has round corners with a blend from top to bottom.
func (c *Canvas) RoundRect(area Rect, radius float32, top, bottom Color) {
	c.traceRoundRect(area, radius)
	c.fill(top, bottom)
}

// StrokeRoundRect draws a line of the given width along a rectangle that has round corners.
func (c *Canvas) StrokeRoundRect(area Rect, radius, width float32, color Color) {
	c.traceRoundRect(area, radius)
	c.stroke(width, true, color)
}

// Circle fills a circle.
func (c *Canvas) Circle(x, y, radius float32, color Color) {
	c.traceCircle(x, y, radius)
	c.fill(color, color)
}

// Ring draws a line of the given width along a circle.
func (c *Canvas) Ring(x, y, radius, width float32, color Color) {
	c.traceCircle(x, y, radius)
	c.stroke(width, true, color)
}

// Arc draws part of a ring, clockwise between two angles in radians, where 0 points right.
func (c *Canvas) Arc(x, y, radius, from, to, width float32, color Color) {
	c.outline = c.outline[:0]
	c.traceArc(x, y, radius, from, to)
	c.stroke(width, false, color)
}

// Glow draws a disc that fades softly from color at its centre to nothing at its edge.
func (c *Canvas) Glow(x, y, radius float32, color Color) {
	const spokes, rings = 32, 6
	white := c.useWhite()
	base := uint32(len(c.vertices))
	for spoke := range uint32(spokes) {
		sin, cos := math.Sincos(2 * math.Pi * float64(spoke) / spokes)
		for ring := range rings {
			t := float32(ring) / (rings - 1)
			px, py := c.matrix.apply(x+float32(cos)*radius*t, y+float32(sin)*radius*t)
			c.vertices = append(c.vertices, Vertex{px, py, white.X, white.Y, color.Fade(c.opacity * (1 - t) * (1 - t))})
		}
		c.bridge(base+spoke*rings, base+(spoke+1)%spokes*rings, rings)
	}
}

// Polygon fills a convex polygon with a blend from top to bottom.
func (c *Canvas) Polygon(points []Point, top, bottom Color) {
	c.trace(points)
	c.fill(top, bottom)
}

// Line draws a straight line of the given width.
func (c *Canvas) Line(x0, y0, x1, y1, width float32, color Color) {
	c.Polyline([]Point{{x0, y0}, {x1, y1}}, width, color)
}

// Polyline draws a line of the given width through the points.
func (c *Canvas) Polyline(points []Point, width float32, color Color) {
	c.trace(points)
	c.stroke(width, false, color)
}

// StrokePolygon draws a line of the given width through the points and back to the first.
func (c *Canvas) StrokePolygon(points []Point, width float32, color Color) {
	c.trace(points)
	c.stroke(width, true, color)
}

func (c *Canvas) trace(points []Point) {
	c.outline = c.outline[:0]
	for _, p := range points {
		c.tracePoint(p.X, p.Y)
	}
}

// tracePoint extends the outline, which is kept in pixels and without repeated points.
func (c *Canvas) tracePoint(x, y float32) {
	x, y = c.matrix.apply(x, y)
	if n := len(c.outline); n == 0 || apart(c.outline[n-1], Point{x, y}) {
		c.outline = append(c.outline, Point{x, y})
	}
}

func apart(p, q Point) bool { return abs(p.X-q.X)+abs(p.Y-q.Y) > 0.01 }

func (c *Canvas) traceArc(x, y, radius, from, to float32) {
	// A chord then strays from its circle by under a quarter of a pixel.
	steps := 1 + int(min(abs(to-from)*sqrt(abs(radius)*c.matrix.scale())*0.75, 256))
	for i := range steps + 1 {
		sin, cos := math.Sincos(float64(from + (to-from)*float32(i)/float32(steps)))
		c.tracePoint(x+float32(cos)*radius, y+float32(sin)*radius)
	}
}

func (c *Canvas) traceCircle(x, y, radius float32) {
	c.outline = c.outline[:0]
	c.traceArc(x, y, radius, 0, 2*math.Pi)
}

func (c *Canvas) traceRoundRect(area Rect, radius float32) {
	radius = max(min(radius, area.W/2, area.H/2), 0)
	in := area.Inset(radius, radius)
	c.outline = c.outline[:0]
	for i, p := range [...]Point{{in.X + in.W, in.Y + in.H}, {in.X, in.Y + in.H}, {in.X, in.Y}, {in.X + in.W, in.Y}} {
		c.traceArc(p.X, p.Y, radius, float32(i)*math.Pi/2, float32(i+1)*math.Pi/2)
	}
}

func (c *Canvas) closeOutline() {
	if last := len(c.outline) - 1; last > 0 && !apart(c.outline[0], c.outline[last]) {
		c.outline = c.outline[:last]
	}
}

// miter returns how point i of the outline moves when the edges at it move one pixel to their left.
func (c *Canvas) miter(i int, closed bool) Point {
	n := len(c.outline)
	before, after := leftOf(c.outline[(i+n-1)%n], c.outline[i]), leftOf(c.outline[i], c.outline[(i+1)%n])
	switch {
	case !closed && i == 0:
		return after
	case !closed && i == n-1:
		return before
	}
	x, y := (before.X+after.X)/2, (before.Y+after.Y)/2
	stretch := 1 / max(x*x+y*y, 0.1) // bounded, or a hairpin would grow a spike
	return Point{x * stretch, y * stretch}
}

func leftOf(from, to Point) Point {
	x, y := to.X-from.X, to.Y-from.Y
	length := max(sqrt(x*x+y*y), 1e-6)
	return Point{y / length, -x / length}
}

func (c *Canvas) fill(top, bottom Color) {
	c.closeOutline()
	n := uint32(len(c.outline))
	if n < 3 {
		return
	}
	var area float32
	first := c.outline[0]
	minY, maxY := first.Y, first.Y
	for i, p := range c.outline {
		q := c.outline[uint32(i+1)%n]
		area += (p.X-first.X)*(q.Y-first.Y) - (q.X-first.X)*(p.Y-first.Y)
		minY, maxY = min(minY, p.Y), max(maxY, p.Y)
	}
	outward := float32(math.Copysign(0.5, float64(area)))
	white := c.useWhite()
	base := uint32(len(c.vertices))
	for i := range n {
		p, m := c.outline[i], c.miter(int(i), true)
		color := top.Mix(bottom, (p.Y-minY)/max(maxY-minY, 1)).Fade(c.opacity)
		c.vertices = append(c.vertices,
			Vertex{p.X - m.X*outward, p.Y - m.Y*outward, white.X, white.Y, color},
			Vertex{p.X + m.X*outward, p.Y + m.Y*outward, white.X, white.Y, Color{}})
		c.bridge(base+2*i, base+2*((i+1)%n), 2)
		if i >= 2 {
			c.indices = append(c.indices, base, base+2*(i-1), base+2*i)
		}
	}
}

func (c *Canvas) stroke(width float32, closed bool, color Color) {
	if closed {
		c.closeOutline()
	}
	n := uint32(len(c.outline))
	if n < 2 {
		return
	}
	pixels := width * c.matrix.scale()
	solid := max(pixels-1, 0) / 2
	color = color.Fade(c.opacity * min(pixels, 1))
	white := c.useWhite()
	base := uint32(len(c.vertices))
	for i := range n {
		p, m := c.outline[i], c.miter(int(i), closed)
		at := func(offset float32, color Color) Vertex {
			return Vertex{p.X + m.X*offset, p.Y + m.Y*offset, white.X, white.Y, color}
		}
		c.vertices = append(c.vertices, at(solid+1, Color{}), at(solid, color), at(-solid, color), at(-solid-1, Color{}))
		if closed || i+1 < n {
			c.bridge(base+4*i, base+4*((i+1)%n), 4)
		}
	}
}

// bridge joins the count vertices from a to the count vertices from b with a strip of quads.
func (c *Canvas) bridge(a, b, count uint32) {
	for i := range count - 1 {
		c.indices = append(c.indices, a+i, b+i, b+i+1, a+i, b+i+1, a+i+1)
	}
}
