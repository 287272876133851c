package physics_test

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/mullion/mullion/engine/physics"
)

// This file is slow, plain geometry in float64, which shares nothing with the package. A point is a complex number.

// A blob is all within radius of a convex polygon, a segment or a point.
type blob struct {
	core   []complex128
	radius float64
}

func plane(v physics.Vec) complex128 { return complex(float64(v.X), float64(v.Y)) }

func blobOf(s physics.Shape, at complex128, angle float32) blob {
	b := blob{radius: float64(s.Radius)}
	for _, p := range s.Points[:s.Count] {
		b.core = append(b.core, at+plane(p)*cmplx.Rect(1, float64(angle)))
	}
	return b
}

func polygonBlob(points []physics.Vec) (b blob) {
	for _, p := range points {
		b.core = append(b.core, plane(p))
	}
	return b
}

func dot(a, b complex128) float64 { return real(a)*real(b) + imag(a)*imag(b) }

// gap returns the distance between two blobs, or minus the depth of their overlap: the widest gap between their
// shadows on any line that could part them.
func (a blob) gap(b blob) float64 {
	widest := math.Inf(-1)
	try := func(axis complex128) {
		if axis == 0 {
			return
		}
		loA, hiA, loB, hiB := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
		for _, p := range a.core {
			loA, hiA = min(loA, dot(p, axis)), max(hiA, dot(p, axis))
		}
		for _, p := range b.core {
			loB, hiB = min(loB, dot(p, axis)), max(hiB, dot(p, axis))
		}
		widest = max(widest, max(loB-hiA, loA-hiB)/math.Sqrt(dot(axis, axis)))
	}
	try(1)
	for _, core := range [][]complex128{a.core, b.core} {
		for i, p := range core {
			try((core[(i+1)%len(core)] - p) * 1i)
		}
	}
	for _, p := range a.core {
		for _, q := range b.core {
			try(q - p)
		}
	}
	return widest - a.radius - b.radius
}

// depth returns how deep a hero is in the level, whose solids must be convex, or minus its distance from it, up to 32.
func (c *course) depth(h hero) float64 { return c.depthAt(h, h.at()) }

func (c *course) depthAt(h hero, at physics.Vec) float64 {
	self, depth := blobOf(c.colliders.Get(h.entity).Shape, plane(at), 0), -32.0
	for _, outline := range c.outlines {
		lo, hi := outline[0], outline[0]
		for _, p := range outline {
			lo, hi = physics.V(min(lo.X, p.X), min(lo.Y, p.Y)), physics.V(max(hi.X, p.X), max(hi.Y, p.Y))
		}
		if at.X > lo.X-20 && at.X < hi.X+20 && at.Y > lo.Y-20 && at.Y < hi.Y+20 {
			depth = max(depth, -self.gap(polygonBlob(outline)))
		}
	}
	return depth
}

// sweptBy returns all that a blob covers as it moves. The core is then no polygon, but it has the outline's points
// and the direction of each of its edges, which is all that gap needs.
func (a blob) sweptBy(way complex128) blob {
	core := append(slices.Clone(a.core), a.core[0])
	for _, p := range a.core {
		core = append(core, p+way)
	}
	return blob{core, a.radius}
}
