package geom

// Box is a rectangle along the axes. Its border belongs to it.
type Box struct{ Min, Max Vec }

// Span returns the smallest box that holds two points.
func Span(a, b Vec) Box {
	return Box{Vec{min(a.X, b.X), min(a.Y, b.Y)}, Vec{max(a.X, b.X), max(a.Y, b.Y)}}
}

// Overlaps reports whether the boxes share a point.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Overlap returns 1 if two boxes share a point, and otherwise 0. It has no branch, for loops where no guess would be good.
func Overlap(a, b *Box) int {
	return One(a.Min.X <= b.Max.X) & One(b.Min.X <= a.Max.X) & One(a.Min.Y <= b.Max.Y) & One(b.Min.Y <= a.Max.Y)
}

// One returns 1 for true, and 0 for false. The compiler makes it no branch.
func One(condition bool) (n int) {
	if condition {
		n = 1
	}
	return n
}

// Contains reports whether all of c is in b.
func (b Box) Contains(c Box) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X && b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y
}

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box {
	return Box{Vec{Min(b.Min.X, c.Min.X), Min(b.Min.Y, c.Min.Y)}, Vec{Max(b.Max.X, c.Max.X), Max(b.Max.Y, c.Max.Y)}}
}

// Grow returns the box with a margin on every side.
func (b Box) Grow(margin float32) Box {
	return Box{Vec{b.Min.X - margin, b.Min.Y - margin}, Vec{b.Max.X + margin, b.Max.Y + margin}}
}

// Move returns the box moved by d.
func (b Box) Move(d Vec) Box { return Box{b.Min.Add(d), b.Max.Add(d)} }

// Sweep returns all that the box covers as it moves by d.
func (b Box) Sweep(d Vec) Box { return b.Union(b.Move(d)) }

// Center returns the middle.
func (b Box) Center() Vec { return b.Min.Add(b.Max).Mul(0.5) }
