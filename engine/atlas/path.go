package atlas

import (
	"math"
	"slices"
)

// Point is a place in a figure, in the figure's own units. Y grows downwards.
type Point struct{ X, Y float32 }

// Path is a set of polylines. As an outline, each one is closed and filled; as cuts or paint, each is drawn as it is.
// No method changes its receiver.
type Path [][]Point

// Join returns the lines of all the paths as one path.
func Join(paths ...Path) Path { return slices.Concat(paths...) }

// Map returns the path with f applied to every point.
func (p Path) Map(f func(Point) Point) Path {
	out := make(Path, len(p))
	for i, line := range p {
		out[i] = make([]Point, len(line))
		for j, pt := range line {
			out[i][j] = f(pt)
		}
	}
	return out
}

// Move returns the path shifted by dx, dy.
func (p Path) Move(dx, dy float32) Path {
	return p.Map(func(pt Point) Point { return Point{pt.X + dx, pt.Y + dy} })
}

// Scale returns the path stretched about the origin. A negative factor mirrors it.
func (p Path) Scale(sx, sy float32) Path {
	return p.Map(func(pt Point) Point { return Point{pt.X * sx, pt.Y * sy} })
}

// Turn returns the path turned clockwise about the origin.
func (p Path) Turn(degrees float32) Path {
	d := Polar(1, degrees)
	return p.Map(func(pt Point) Point { return Point{pt.X*d.X - pt.Y*d.Y, pt.X*d.Y + pt.Y*d.X} })
}

// Around returns n copies of the path, turned evenly about the origin.
func (p Path) Around(n int) Path {
	var out Path
	for i := range n {
		out = append(out, p.Turn(360*float32(i)/float32(n))...)
	}
	return out
}

// Repeat returns n copies of the path, each dx, dy on from the last.
func (p Path) Repeat(n int, dx, dy float32) Path {
	var out Path
	for i := range n {
		out = append(out, p.Move(dx*float32(i), dy*float32(i))...)
	}
	return out
}

// Mirror completes half an outline: each line goes on through its own reflection in the line x = 0.
func (p Path) Mirror() Path {
	out := p.Scale(-1, 1)
	for i, line := range p {
		slices.Reverse(out[i])
		out[i] = slices.Concat(line, out[i])
	}
	return out
}

// Bounds returns the top left and bottom right corners of the box around the path, or zeros for an empty one.
func (p Path) Bounds() (lo, hi Point) {
	first := true
	for _, line := range p {
		for _, pt := range line {
			if first {
				lo, hi, first = pt, pt, false
			}
			lo, hi = Point{min(lo.X, pt.X), min(lo.Y, pt.Y)}, Point{max(hi.X, pt.X), max(hi.Y, pt.Y)}
		}
	}
	return lo, hi
}

// Polar returns the point at a distance from the origin, clockwise from the x axis.
func Polar(radius, degrees float32) Point {
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
	return Point{radius * float32(cos), radius * float32(sin)}
}

// Circle returns a circle about x, y.
func Circle(x, y, radius float32) Path { return Ellipse(x, y, radius, radius) }

// Ellipse returns an ellipse about x, y.
func Ellipse(x, y, rx, ry float32) Path {
	return Polygon(12+int(6*sqrt(max(rx, ry))), 1).Scale(rx, ry).Move(x, y)
}

// Polygon returns a closed polygon about the origin, with its first corner on the x axis. The corners take the radii
// in turn, so two radii make a star.
func Polygon(corners int, radii ...float32) Path {
	line := make([]Point, corners+1)
	for i := range line {
		line[i] = Polar(radii[i%corners%len(radii)], 360*float32(i)/float32(corners))
	}
	return Path{line}
}

// Ribbon returns the outline of a band along each line of the path. Its width passes evenly through the given widths
// from one end to the other, so 0, 8, 0 makes a leaf.
func (p Path) Ribbon(widths ...float32) Path {
	out := make(Path, len(p))
	for i, line := range p {
		line = resample(line, 24)
		n := len(line)
		out[i] = make([]Point, 2*n)
		for j, pt := range line {
			before, after := line[max(j-1, 0)], line[min(j+1, n-1)]
			dx, dy := after.X-before.X, after.Y-before.Y
			k := spline(widths, float32(j)/float32(n-1)) / 2 / max(hypot(dx, dy), 1e-6)
			out[i][j], out[i][2*n-1-j] = Point{pt.X + dy*k, pt.Y - dx*k}, Point{pt.X - dy*k, pt.Y + dx*k}
		}
	}
	return out
}

// resample returns evenly spaced points along a line: as many as it has, and at least the given number.
func resample(line []Point, least int) []Point {
	along := make([]float32, len(line))
	for i := 1; i < len(line); i++ {
		along[i] = along[i-1] + hypot(line[i].X-line[i-1].X, line[i].Y-line[i-1].Y)
	}
	out := make([]Point, max(least, len(line)))
	for i := range out {
		at := along[len(line)-1] * float32(i) / float32(len(out)-1)
		j, _ := slices.BinarySearch(along, at)
		j = min(j, len(line)-1)
		before := max(j-1, 0)
		t := (at - along[before]) / max(along[j]-along[before], 1e-6)
		out[i] = Point{lerp(line[before].X, line[j].X, t), lerp(line[before].Y, line[j].Y, t)}
	}
	return out
}

// spline is the Catmull-Rom curve through the values, for t from 0 to 1.
func spline(values []float32, t float32) float32 {
	last := len(values) - 1
	i := min(int(t*float32(last)), max(last-1, 0))
	t = t*float32(last) - float32(i)
	b, c := values[i], values[min(i+1, last)]
	a, d := 2*b-c, 2*c-b
	if i > 0 {
		a = values[i-1]
	}
	if i+2 <= last {
		d = values[i+2]
	}
	return max(0, b+t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a))))
}

func lerp(a, b, t float32) float32 { return a + (b-a)*t }
func sqrt(x float32) float32       { return float32(math.Sqrt(float64(x))) }
func hypot(x, y float32) float32   { return sqrt(x*x + y*y) }

// unit clamps x to between 0 and 1. The built-in min and max are slower, as they must order NaN and signed zeros.
func unit(x float32) float32 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}
