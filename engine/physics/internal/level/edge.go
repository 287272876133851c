// Package level holds the geometry of a space that never moves. It turns solids and chains into the outline of their
// union, so that nothing can catch on a seam between two of them, and finds the parts of it that are near a place.
package level

import "github.com/mullion/mullion/engine/physics/internal/geom"

// Surface is what a part of the level is made of.
type Surface struct {
	// Layers is never zero.
	Layers                uint32
	Friction, Restitution float32
	// OneWay is set for an edge that stops only what comes from the side of its normal, and never pushes out what
	// is already across it.
	OneWay bool
}

// Edge is a straight piece of the outline. It is solid only from the side of its normal: a thin wall is two edges.
type Edge struct {
	A, B geom.Vec
	// Normal is the unit vector Outward(B - A).
	Normal geom.Vec
	// Before and After are the normals of the edges that end at A and start at B. At a free end they are -Normal.
	Before, After geom.Vec
	// ConvexA and ConvexB tell whether the corner sticks out, as a free end does. Only such a corner can be touched,
	// and only with a normal that lies between those of its two edges.
	ConvexA, ConvexB bool
	Surface
}

// Segment sets s to the edge as a shape, seen from origin. Points past Count are left as they were.
func (e *Edge) Segment(s *geom.Shape, origin geom.Vec) {
	s.Count, s.Radius = 2, 0
	s.Points[0], s.Points[1] = e.A.Sub(origin), e.B.Sub(origin)
	s.Normals()[0], s.Normals()[1] = e.Normal, e.Normal.Neg()
}
