package manifold

import (
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/level"
)

const (
	// sameSine is the sine of the angle within which two normals count as one.
	sameSine = 0.002
	// OneWayCosine keeps the end of a one-way edge from stopping what comes at it sideways.
	OneWayCosine = 0.5
)

// Edge returns the manifold of an edge of the level and a shape, which is placed in a frame at origin and has its
// middle at center. The edge's neighbors decide which normals its ends may have, so that nothing trips on a join.
func (f Finder) Edge(e *level.Edge, origin geom.Vec, s *geom.Shape, center geom.Vec) Manifold {
	var segment geom.Shape
	e.Segment(&segment, origin)
	if e.Normal.Dot(center.Sub(segment.Points[0])) < 0 {
		return None()
	}
	m := f.Shapes(&segment, s)
	if m.Gap() > f.Margin || m.Normal == e.Normal {
		return m
	}
	convex, beyond := e.ConvexB, e.After.Cross(m.Normal) > sameSine
	if e.Normal.Cross(m.Normal) < 0 {
		convex, beyond = e.ConvexA, m.Normal.Cross(e.Before) > sameSine
	}
	switch {
	case !convex:
		return f.clip(&segment, 0, s)
	case beyond || e.OneWay && m.Normal.Dot(e.Normal) < OneWayCosine:
		return None()
	}
	return m
}
