package geom

import "math"

// MaxPoints is the most corners that a shape has.
const MaxPoints = 8

// Shape is all that lies within Radius of a convex core: a point (a circle), two points (a capsule, or a segment if
// Radius is 0) or a polygon.
type Shape struct {
	// Count is the number of Points in use.
	Count  int32
	Radius float32
	// Points go clockwise on the screen, so that the cross product of one edge and the next is positive.
	Points [MaxPoints]Vec
	// normals is unexported because physics.Shape has these fields too.
	normals [MaxPoints]Vec
}

// Normals holds, for each of the Points, the outward unit normal of the edge from it to the next. A circle has none.
func (s *Shape) Normals() *[MaxPoints]Vec { return &s.normals }

// NewShape returns the shape with the given core, which must be convex, in order and free of repeats.
func NewShape(radius float32, points ...Vec) Shape {
	s := Shape{Count: int32(len(points)), Radius: radius}
	copy(s.Points[:], points)
	for i, p := range points {
		s.normals[i] = Outward(points[(i+1)%len(points)].Sub(p)).Unit()
	}
	return s
}

// Place sets s to the shape from, transformed. Points past Count are left as they were.
func (s *Shape) Place(from *Shape, t Transform) {
	s.Count, s.Radius = from.Count, from.Radius
	for i := range from.Count {
		s.Points[i], s.normals[i] = t.Apply(from.Points[i]), t.R.Apply(from.normals[i])
	}
}

// Bounds returns the box round the shape when it is placed by t.
func (s *Shape) Bounds(t Transform) Box {
	lo := t.R.Apply(s.Points[0])
	hi := lo
	for _, p := range s.Points[1:max(s.Count, 1)] {
		p = t.R.Apply(p)
		lo, hi = Vec{Min(lo.X, p.X), Min(lo.Y, p.Y)}, Vec{Max(hi.X, p.X), Max(hi.Y, p.Y)}
	}
	return Box{lo, hi}.Grow(s.Radius).Move(t.P)
}

// Extent returns the box round the shape as it lies.
func (s *Shape) Extent() Box {
	lo, hi := s.Points[0], s.Points[0]
	for _, p := range s.Points[1:s.Count] {
		lo, hi = Vec{Min(lo.X, p.X), Min(lo.Y, p.Y)}, Vec{Max(hi.X, p.X), Max(hi.Y, p.Y)}
	}
	return Box{lo, hi}.Grow(s.Radius)
}

// Support returns the index of the core's point that lies farthest along d.
func (s *Shape) Support(d Vec) int {
	best, reach := 0, s.Points[0].Dot(d)
	for i := 1; i < int(s.Count); i++ {
		if r := s.Points[i].Dot(d); r > reach {
			best, reach = i, r
		}
	}
	return best
}

// Extents returns how near to a point inside the shape its outline comes, and how far from it the outline goes.
func (s *Shape) Extents(center Vec) (nearest, farthest float32) {
	for i, p := range s.Points[:s.Count] {
		if d := s.normals[i].Dot(p.Sub(center)); i == 0 || d < nearest {
			nearest = d
		}
		farthest = Max(farthest, p.Sub(center).Len())
	}
	return nearest + s.Radius, farthest + s.Radius
}

// Mass is how a shape's matter lies, at a density of one.
type Mass struct {
	Area   float32
	Center Vec
	// Inertia is the second moment of the area about Center.
	Inertia float32
}

// Mass returns the shape's exact area, centroid and moment. A segment has no area, and its middle as the centroid.
func (s *Shape) Mass() Mass {
	// The parts are the core's triangles, a strip on each edge and a sector at each corner, summed about the mean
	// of the points, where little is lost to rounding.
	origin := s.Middle()
	r, rr := s.Radius, float32(s.Radius*s.Radius)
	var area, second float32
	var first Vec
	for i := range s.Count {
		j := (i + 1) % s.Count
		a, b, n, next := s.Points[i].Sub(origin), s.Points[j].Sub(origin), s.normals[i], s.normals[j]

		triangle := float32(a.Cross(b) / 2)
		area += triangle
		first = MulAdd(first, triangle/3, a.Add(b))
		second += float32(triangle*(a.Dot(a)+a.Dot(b)+b.Dot(b))) / 6
		if r == 0 {
			continue
		}

		edge := b.Sub(a)
		strip, middle := float32(edge.Len()*r), MulAdd(a.Add(b), r, n).Mul(0.5)
		area += strip
		first = MulAdd(first, strip, middle)
		second += float32(strip * ((edge.Dot(edge)+rr)/12 + middle.Dot(middle)))

		angle := Abs(Atan2(n.Cross(next), n.Dot(next)))
		if s.Count == 1 {
			angle = 2 * math.Pi
		}
		sector, moment := float32(float32(angle*rr)/2), Outward(next.Sub(n)).Mul(float32(rr*r)/3)
		area += sector
		first = MulAdd(first, sector, b).Add(moment)
		second += float32(sector*(float32(rr/2)+b.Dot(b))) + float32(2*b.Dot(moment))
	}
	if area <= 0 {
		return Mass{Center: origin}
	}
	center := Vec{first.X / area, first.Y / area}
	return Mass{area, origin.Add(center), second - float32(area*center.Dot(center))}
}

// Middle returns the mean of the core's points, which is inside the shape.
func (s *Shape) Middle() (mean Vec) {
	for _, p := range s.Points[:s.Count] {
		mean = mean.Add(p)
	}
	return Vec{mean.X / float32(s.Count), mean.Y / float32(s.Count)}
}
