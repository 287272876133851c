// Package impact decides where a shape that moves far in one step must stop, so that the next step finds a contact.
package impact

import "github.com/mullion/mullion/engine/physics/internal/geom"

// A Moving is a shape on its way through a step. It may also be still.
type Moving struct {
	Shape *geom.Shape
	Sweep geom.Sweep
	// Center is the middle of the shape. Core and Reach are how near to it the outline comes, and how far it goes.
	Center      geom.Vec
	Core, Reach float32
}

// New returns a shape, whose middle is center, on a sweep.
func New(shape *geom.Shape, center geom.Vec, sweep geom.Sweep) Moving {
	core, reach := shape.Extents(center)
	return Moving{shape, sweep, center, core, reach}
}

// Path returns where the middle starts and ends, and how far the shape can be from the line between the two.
func (m *Moving) Path() (from, to geom.Vec, radius float32) {
	from = m.Sweep.From.Apply(m.Center)
	radius = m.Reach
	if m.Center != m.Sweep.Pivot {
		radius += float32(geom.Min(geom.Abs(m.Sweep.Turn), 2) * m.Center.Sub(m.Sweep.Pivot).Len())
	}
	return from, from.Add(m.Sweep.Move), radius
}

// Bounds returns a box round all that the shape passes through.
func (m *Moving) Bounds() geom.Box {
	from, to, radius := m.Path()
	return geom.Span(from, to).Grow(radius)
}

// Clears is a quick test, which reports true only if m stays beyond one face of a shape.
func (m *Moving) Clears(shape *geom.Shape, sweep *geom.Sweep) bool {
	from, to, radius := m.Path()
	from, to = sweep.From.Undo(from), sweep.From.Undo(to.Sub(sweep.Move))
	radius += shape.Radius
	if sweep.Turn != 0 {
		// Seen from the shape, its turn bends the path by this much at most.
		a, b := from.Sub(sweep.Pivot), to.Sub(sweep.Pivot)
		radius += float32(geom.Abs(sweep.Turn) * geom.Sqrt(geom.Max(a.Dot(a), b.Dot(b))))
	}
	for i, normal := range shape.Normals()[:shape.Count] {
		if geom.Min(normal.Dot(from), normal.Dot(to))-normal.Dot(shape.Points[i]) > radius {
			return true
		}
	}
	return false
}

// grazes is a quick test for a shape that moves little. It reports true only if m sinks no further than depth
// behind one face of the other.
func (m *Moving) grazes(shape *geom.Shape, sweep *geom.Sweep, depth float32) bool {
	from, to, slack := m.Path()
	from, to = sweep.From.Undo(from), sweep.From.Undo(to.Sub(sweep.Move))
	arm, way, turn := to.Sub(sweep.Pivot), to.Sub(from).Len(), geom.Abs(sweep.Turn)
	if way > 4*m.Core || turn > 1 || shape.Count == 1 {
		return false
	}
	// Seen from the shape, its turn moves the end of the path along a tangent, give or take the terms in slack.
	to = geom.MulAdd(to, -sweep.Turn, geom.Perp(arm))
	slack += float32(turn*(way+float32(turn*arm.Len()))) + float32(geom.Abs(m.Sweep.Turn-sweep.Turn)*(m.Reach-m.Shape.Radius)) - m.Reach
	face, best := 0, float32(-geom.Limit)
	for i, normal := range shape.Normals()[:shape.Count] {
		if height := geom.Min(normal.Dot(from), normal.Dot(to)) - normal.Dot(shape.Points[i]); height > best {
			face, best = i, height
		}
	}
	down := m.Sweep.From.R.Undo(sweep.From.R.Apply(shape.Normals()[face])).Neg()
	extent := down.Dot(m.Shape.Points[m.Shape.Support(down)].Sub(m.Center)) + m.Shape.Radius
	return best-shape.Radius-extent-slack > -depth
}

// Meets returns when m first overlaps a shape that it starts clear of. It is then in it by up to two slops: enough
// for any test to agree that they touch, and more than a body sinks into the floor that it slides along.
func (m *Moving) Meets(shape *geom.Shape, sweep *geom.Sweep, slop float32) (t float32, gap geom.Gap, ok bool) {
	depth := geom.Min(float32(2*slop), float32(m.Core/4))
	return geom.TimeOfImpact(shape, *sweep, m.Shape, m.Sweep, -depth, depth/4)
}

// A Hit is when a shape stops a moving one. Normal points at the one that moves.
type Hit struct {
	Time   float32
	Normal geom.Vec
	// Touching says that they touched from the start, so that the solver has dealt with their friction.
	Touching bool
}

// Stop returns when a solid shape stops m. A shape that is oneWay does not stop what starts in it.
func (m *Moving) Stop(shape *geom.Shape, sweep *geom.Sweep, slop float32, oneWay bool) (Hit, bool) {
	// A stop costs the rest of the tick, which would jolt a wheel at each bump. A shallow overlap needs none.
	shallow := float32(m.Core / 2)
	if !oneWay && m.grazes(shape, sweep, shallow) {
		return Hit{}, false
	}
	start := geom.Distance(shape, sweep.From, m.Shape, m.Sweep.From).Distance
	switch {
	case oneWay && start < -4*slop:
		return Hit{}, false
	case start < slop:
		return m.stopSinking(shape, sweep, start)
	}
	t, gap, ok := m.Meets(shape, sweep, slop)
	if !ok {
		return Hit{}, false
	}
	if end := geom.Distance(shape, sweep.At(1), m.Shape, m.Sweep.At(1)).Distance; end < 0 && end > -shallow && !oneWay {
		_, _, ok = geom.TimeOfImpact(shape, *sweep, m.Shape, m.Sweep, -shallow, shallow/8)
	}
	return Hit{t, gap.Normal, false}, ok
}

// stopSinking is for shapes that start in touch. Their contact holds them apart unless it is overwhelmed, or one
// spins fast. Then m may sink only a little in each step, and its middle is never let in.
func (m *Moving) stopSinking(shape *geom.Shape, sweep *geom.Sweep, start float32) (Hit, bool) {
	eighth := float32(m.Core / 8)
	depth := geom.Max(float32(4*eighth), eighth-start)
	t, gap, ok := geom.TimeOfImpact(shape, *sweep, m.Shape, m.Sweep, -depth, eighth/4)
	hit := Hit{t, gap.Normal, true}
	if depth <= 6*eighth {
		return hit, ok
	}
	center := geom.Shape{Count: 1, Points: [geom.MaxPoints]geom.Vec{m.Center}}
	room := geom.Distance(shape, sweep.From, &center, m.Sweep.From)
	if room.Distance <= 0 {
		return hit, ok
	}
	target := geom.Min(float32(2*eighth), float32(room.Distance*0.75))
	t, gap, in := geom.TimeOfImpact(shape, *sweep, &center, m.Sweep, target, target/8)
	// Each step could take a share of what room is left, until rounding took the rest.
	if room.Distance < eighth && (in || geom.Distance(shape, sweep.At(1), &center, m.Sweep.At(1)).Distance < room.Distance) {
		return Hit{0, room.Normal, true}, true
	}
	if in && (!ok || t < hit.Time) {
		return Hit{t, gap.Normal, true}, true
	}
	return hit, ok
}

// Ride returns the move and the turn of a sweep that is followed until t, and from then on carried by another.
func Ride(sweep, carrier *geom.Sweep, t float32) (move geom.Vec, turn float32) {
	left := 1 - t
	move = geom.MulAdd(sweep.Move.Mul(t), left, carrier.Move)
	rest := float32(carrier.Turn * left)
	if rest != 0 {
		arm := geom.MulAdd(sweep.From.Apply(sweep.Pivot).Sub(carrier.From.Apply(carrier.Pivot)), t, sweep.Move.Sub(carrier.Move))
		move = move.Add(arm.Rotate(rest).Sub(arm))
	}
	return move, float32(sweep.Turn*t) + rest
}

// Slide returns a move that was cut, with as much of the rest added as does not lead against the normal.
func Slide(whole, cut, normal geom.Vec) geom.Vec {
	return geom.MulAdd(whole, geom.Max(cut.Sub(whole).Dot(normal), 0), normal)
}
