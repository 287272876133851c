// Package manifold finds where two convex shapes touch: one normal and up to two points.
package manifold

import "github.com/mullion/mullion/engine/physics/internal/geom"

// Apart is the gap of a point that does not exist.
const Apart = 1e9

// A Manifold is where two shapes touch, or are about to.
type Manifold struct {
	// Normal points from the first shape to the second.
	Normal geom.Vec
	// Points lie midway between the outlines, in order along Perp(Normal).
	Points [2]geom.Vec
	// Gaps are the distances between the outlines at the points, negative where they overlap.
	Gaps [2]float32
}

// None returns the manifold of shapes that are far apart.
func None() Manifold { return Manifold{Gaps: [2]float32{Apart, Apart}} }

// Gap returns the smaller gap.
func (m *Manifold) Gap() float32 { return geom.Min(m.Gaps[0], m.Gaps[1]) }

// Middle returns the middle of the points whose gaps are within slop of the smaller one.
func (m *Manifold) Middle(slop float32) geom.Vec {
	switch {
	case m.Gaps[0]+slop < m.Gaps[1]:
		return m.Points[0]
	case m.Gaps[1]+slop < m.Gaps[0]:
		return m.Points[1]
	}
	return geom.Lerp(m.Points[0], m.Points[1], 0.5)
}

func (m Manifold) flipped() Manifold {
	return Manifold{m.Normal.Neg(), [2]geom.Vec{m.Points[1], m.Points[0]}, [2]float32{m.Gaps[1], m.Gaps[0]}}
}

// A Finder holds the tolerances.
type Finder struct {
	// Slop is a distance too small to matter. Shapes more than Margin apart may be given no points.
	Slop, Margin float32
}

// Shapes returns the manifold of two shapes that are placed in one frame.
func (f Finder) Shapes(a, b *geom.Shape) Manifold {
	switch {
	case a.Count == 1 && b.Count == 1:
		return between(a.Points[0], b.Points[0], a.Radius, b.Radius)
	case b.Count == 1:
		return withCircle(a, b.Points[0], b.Radius)
	case a.Count == 1:
		return withCircle(b, a.Points[0], a.Radius).flipped()
	}
	reach := a.Radius + b.Radius + f.Margin
	faceA, gapA := widestGap(a, b)
	if gapA > reach {
		return None()
	}
	faceB, gapB := widestGap(b, a)
	switch {
	case gapB > reach:
		return None()
	case gapB > gapA+f.Slop/10:
		return f.onFace(b, faceB, a, gapB).flipped()
	}
	return f.onFace(a, faceA, b, gapA)
}

// between returns the manifold of two circles.
func between(a, b geom.Vec, radiusA, radiusB float32) Manifold {
	offset := b.Sub(a)
	normal := offset.Unit()
	if normal == (geom.Vec{}) {
		normal = geom.Vec{Y: -1}
	}
	return single(b, normal, offset.Dot(normal), radiusA, radiusB)
}

// single returns the manifold of a point of the second shape's core that is at a distance from the first's.
func single(at, normal geom.Vec, distance, radiusA, radiusB float32) Manifold {
	gap := distance - radiusA - radiusB
	point := geom.MulAdd(at, -radiusB-float32(gap/2), normal)
	return Manifold{normal, [2]geom.Vec{point, point}, [2]float32{gap, Apart}}
}

func withCircle(s *geom.Shape, center geom.Vec, radius float32) Manifold {
	face, distance := int32(0), s.Normals()[0].Dot(center.Sub(s.Points[0]))
	for i := int32(1); i < s.Count; i++ {
		if d := s.Normals()[i].Dot(center.Sub(s.Points[i])); d > distance {
			face, distance = i, d
		}
	}
	if from, to := ends(s, face); distance > 0 || s.Count == 2 {
		switch edge := to.Sub(from); {
		case edge.Dot(center.Sub(from)) < 0:
			return between(from, center, s.Radius, radius)
		case edge.Dot(center.Sub(to)) > 0:
			return between(to, center, s.Radius, radius)
		}
	}
	return single(center, s.Normals()[face], distance, s.Radius, radius)
}

func ends(s *geom.Shape, face int32) (from, to geom.Vec) {
	if face+1 >= s.Count {
		return s.Points[face], s.Points[0]
	}
	return s.Points[face], s.Points[face+1]
}

// widestGap returns the face of a's core that b's core is farthest outside, and how far.
func widestGap(a, b *geom.Shape) (face int32, gap float32) {
	others := b.Points[1:b.Count]
	for i, normal := range a.Normals()[:a.Count] {
		least := normal.Dot(b.Points[0])
		for _, p := range others {
			least = geom.Min(least, normal.Dot(p))
		}
		if d := least - normal.Dot(a.Points[i]); i == 0 || d > gap {
			face, gap = int32(i), d
		}
	}
	return face, gap
}

// facing returns the ends of the edge of s that most nearly faces against normal. They run against the face's.
func facing(s *geom.Shape, normal geom.Vec) (from, to geom.Vec) {
	face, least := int32(0), normal.Dot(s.Normals()[0])
	for i := int32(1); i < s.Count; i++ {
		if d := normal.Dot(s.Normals()[i]); d < least {
			face, least = i, d
		}
	}
	return ends(s, face)
}

// onFace returns the manifold of other against the face of s from which its core is farthest, by gap.
func (f Finder) onFace(s *geom.Shape, face int32, other *geom.Shape, gap float32) Manifold {
	m := f.clip(s, face, other)
	if s.Radius+other.Radius == 0 || gap < -f.Slop {
		return m
	}
	// Round shapes can meet corner to corner, along a normal that no face has.
	from, to := ends(s, face)
	p, q := facing(other, s.Normals()[face])
	const parallel = 0.9999
	for _, corner := range [2][2]geom.Vec{{from, to}, {to, from}} {
		for _, tip := range [2][2]geom.Vec{{p, q}, {q, p}} {
			offset := tip[0].Sub(corner[0])
			if offset.Dot(corner[1].Sub(corner[0])) < 0 && offset.Dot(tip[1].Sub(tip[0])) > 0 {
				round := between(corner[0], tip[0], s.Radius, other.Radius)
				if round.Gap() < m.Gap()-f.Slop/10 || round.Normal.Dot(m.Normal) < parallel {
					return round
				}
			}
		}
	}
	return m
}

// clip cuts the nearest edge of other to the width of a face of s.
func (f Finder) clip(s *geom.Shape, face int32, other *geom.Shape) Manifold {
	from, to := ends(s, face)
	normal := s.Normals()[face]
	high, low := facing(other, normal)
	width, start, end := normal.Cross(to.Sub(from)), normal.Cross(low.Sub(from)), normal.Cross(high.Sub(from))
	if geom.Max(start, end) < 0 || geom.Min(start, end) > width {
		return None()
	}
	// Corners that barely meet make no contact, or a box would trip on the join between two that it slides over.
	if least := geom.Min(f.Slop, float32(geom.Min(width, end-start)/2)); s.Radius+other.Radius == 0 && (end < least || start > width-least) {
		return None()
	}
	points := [2]geom.Vec{low, high}
	if end > start && start < 0 {
		points[0] = geom.Lerp(low, high, -start/(end-start))
	}
	if end > start && end > width {
		points[1] = geom.Lerp(low, high, (width-start)/(end-start))
	}
	m := Manifold{Normal: normal}
	for i, p := range points {
		one := single(p, normal, normal.Dot(p.Sub(from)), s.Radius, other.Radius)
		m.Points[i], m.Gaps[i] = one.Points[0], one.Gaps[0]
	}
	if other.Count == 1 {
		m.Gaps[1] = Apart
	}
	return m
}
