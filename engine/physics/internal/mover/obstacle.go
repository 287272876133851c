package mover

import (
	"slices"

	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/level"
)

// Kind says how an obstacle and a character that overlap are parted.
type Kind uint8

const (
	// Fixed obstacles are the level's edges.
	Fixed Kind = iota
	// Firm obstacles push the character, as far as the others let them.
	Firm
	// Loose obstacles are pushed by the solver, and only lift a character that is on top.
	Loose
)

// Body describes a collider to the mover.
type Body struct {
	// ID is the collider's entity, and Owner that of its body.
	ID, Owner uint64
	Kind      Kind
	// Static says that it will not go away, so a character that it squeezes must.
	OneWay, Static bool
	// Motion is how far a point of it at the character has moved in this tick.
	Motion Vec
}

// Obstacle is an edge of the level or a collider, in the frame of the move.
type Obstacle struct {
	Body
	// bounds is the box round the hull, and top the side from which a one-way obstacle is solid.
	bounds geom.Box
	top    Vec
	edge   *level.Edge
	face   face
	ready  bool
	shape  geom.Shape
	hull   geom.Hull
}

// start puts the frame's origin and the character at a place, and finds the obstacles for a box round it.
func (m *Mover) start(at Vec, box geom.Box) {
	m.origin, m.p, m.obstacles, m.hasBodies = at, Vec{}, m.obstacles[:0], false
	m.gather(box)
}

// cover makes sure that all is known that the character would touch anywhere in a box. Obstacles keep their indexes.
func (m *Mover) cover(box geom.Box) {
	if !m.covered.Contains(box) {
		m.gather(m.covered.Union(box.Grow(m.Step)))
	}
}

func (m *Mover) gather(box geom.Box) {
	m.covered = box
	box = geom.Box{Min: box.Min.Add(m.extent.Min), Max: box.Max.Add(m.extent.Max)}.Grow(m.skin).Move(m.origin)
	known, edges := len(m.obstacles), m.Level.Edges()
	m.edges = m.Level.Near(box, m.edges[:0])
	for _, id := range m.edges {
		e := &edges[id]
		if e.Layers&m.Ignore != 0 || m.knows(known, e, 0) {
			continue
		}
		a, b := e.A.Sub(m.origin), e.B.Sub(m.origin)
		o := m.add(geom.Span(a, b))
		o.Body, o.top, o.edge, o.face = Body{OneWay: e.OneWay}, e.Normal, e, faceOf(m.Shape, a, b, e.Normal)
	}
	m.Bodies(box)
}

func (m *Mover) knows(among int, edge *level.Edge, id uint64) bool {
	for i := range among {
		if o := &m.obstacles[i]; o.edge == edge && o.ID == id {
			return true
		}
	}
	return false
}

// add returns a slot without clearing it, since most of one is never read.
func (m *Mover) add(bounds geom.Box) *Obstacle {
	n := len(m.obstacles)
	if n == cap(m.obstacles) {
		m.obstacles = append(m.obstacles, Obstacle{})
	}
	m.obstacles = m.obstacles[:n+1]
	o := &m.obstacles[n]
	o.bounds, o.ready = geom.Box{Min: bounds.Min.Sub(m.extent.Max), Max: bounds.Max.Sub(m.extent.Min)}, false
	return o
}

// Add is for Bodies to call.
func (m *Mover) Add(b Body, shape *geom.Shape, at geom.Transform) {
	if m.knows(len(m.obstacles), nil, b.ID) {
		return
	}
	at.P = at.P.Sub(m.origin)
	o := m.add(shape.Bounds(at))
	o.Body, o.top, o.edge = b, m.Up, nil
	o.shape.Place(shape, at)
	// A one-way body has moved before the character does, and must not catch one that was already on its way through.
	if b.OneWay && b.Motion != (Vec{}) && b.Owner != m.Platform {
		if gap, _ := m.hullOf(o).Distance(b.Motion); gap < -m.skin {
			m.obstacles = m.obstacles[:len(m.obstacles)-1]
			return
		}
	}
	m.hasBodies = true
}

func (m *Mover) hullOf(o *Obstacle) *geom.Hull {
	if !o.ready {
		m.makeHull(o)
	}
	return &o.hull
}

func (m *Mover) makeHull(o *Obstacle) {
	if o.edge != nil {
		o.edge.Segment(&o.shape, m.origin)
	}
	o.hull.Set(m.Shape, &o.shape)
	o.ready = true
}

// distanceToClear returns how far the character must go in a direction to be wholly past an obstacle.
func (m *Mover) distanceToClear(o *Obstacle, direction Vec) float32 {
	return m.hullOf(o).Reach(direction) - m.p.Dot(direction)
}

// distanceToRim returns how far the character must rise to be on top of an obstacle that it touches with the normal n.
// The top of a body begins at its first side that is no steeper than ground, and may go on rising from there.
func (m *Mover) distanceToRim(o *Obstacle, n Vec) float32 {
	if o.edge != nil {
		return m.distanceToClear(o, m.Up)
	}
	across := m.Slope.Sin
	if n.Dot(m.right) < 0 {
		across = -across
	}
	rim := o.shape.Points[o.shape.Support(geom.MulAdd(m.Up.Mul(m.Slope.Cos), across, m.right))]
	foot := m.Shape.Points[m.Shape.Support(m.Up.Neg())]
	return rim.Sub(foot).Dot(m.Up) + (o.shape.Radius + m.Shape.Radius) - m.p.Dot(m.Up)
}

// holds reports whether a one-way obstacle is solid at a contact with this normal.
func (m *Mover) holds(o *Obstacle, n Vec) bool {
	return !m.dropping && (n.Dot(o.top) > 0.7 || m.isFloor(n) && o.top.Dot(m.Up) > 0)
}

// A hit is how far a cast got, and what stopped it if anything did.
type hit struct {
	Contact
	distance float32
}

// cast returns how far the character can go along a unit vector. Of two that stop it together, ground is preferred.
func (m *Mover) cast(direction Vec, length float32) hit {
	// The way is followed a little further, to tell whether a touch at its end would lead through the skin.
	reach := length + float32(8*m.skin)
	box := geom.Span(m.p, geom.MulAdd(m.p, reach, direction))
	m.cover(box)
	best := hit{distance: length}
	for i := range m.obstacles {
		o := &m.obstacles[i]
		if o.edge != nil && m.staysBefore(o, direction, reach) || !o.bounds.Overlaps(box) || m.spared != 0 && o.Owner == m.spared {
			continue
		}
		distance, n, ok := m.meet(o, direction, reach)
		if !ok {
			continue
		}
		c := Contact{n, int32(i + 1)}
		switch {
		case !best.Found() || !m.Falls || geom.Abs(distance-best.distance) > m.skin || direction.Dot(m.Up) > -0.99:
			if distance < best.distance || distance == length && !best.Found() {
				best = hit{c, distance}
			}
		case m.footing(c) > m.footing(best.Contact):
			best = hit{c, geom.Min(distance, best.distance)}
		default:
			best.distance = geom.Min(distance, best.distance)
		}
	}
	return best
}

// meet returns where a way leads into an obstacle.
func (m *Mover) meet(o *Obstacle, direction Vec, reach float32) (distance float32, n Vec, ok bool) {
	if o.edge != nil {
		if distance, ok := m.meetFace(o, direction, reach); ok {
			return distance, o.top, !o.OneWay || m.holds(o, o.top)
		}
	}
	distance, n, found := m.hullOf(o).Cast(m.p, direction, reach, m.skin)
	if found == geom.Nothing || o.OneWay && (found == geom.Inside || !m.holds(o, n)) {
		return 0, Vec{}, false
	}
	distance, n = m.atSurface(&o.hull, direction, distance, n)
	return distance, n, true
}

// atSurface takes a hit on a hull's inner side of the skin back to where the way crosses its true surface.
func (m *Mover) atSurface(h *geom.Hull, direction Vec, distance float32, n Vec) (float32, Vec) {
	if h.Radius > m.skin && !slices.Contains(h.Normals[:h.Count], n) {
		if exact, normal, found := h.Cast(m.p, direction, distance, 0); found != geom.Nothing {
			return exact, normal
		}
	}
	return geom.Max(distance+m.skin/n.Dot(direction), 0), n
}

// footing ranks contacts as places to stand.
func (m *Mover) footing(c Contact) float32 {
	rank := c.Normal.Dot(m.Up)
	if m.isGround(c) {
		rank += 2
	}
	return rank
}

// advance moves the character by d or until it is stopped, and returns the share of d that is left.
func (m *Mover) advance(d Vec) (c Contact, left float32) {
	length := d.Len()
	if length < m.skin/1024 {
		return Contact{}, 0
	}
	h := m.cast(Vec{X: d.X / length, Y: d.Y / length}, length)
	if !h.Found() {
		m.p = m.p.Add(d)
		return Contact{}, 0
	}
	m.p = geom.MulAdd(m.p, h.distance/length, d)
	return h.Contact, 1 - h.distance/length
}

// goAlong moves the character along a unit vector, as far as length or until it is stopped.
func (m *Mover) goAlong(direction Vec, length float32) hit {
	h := m.cast(direction, length)
	m.p = geom.MulAdd(m.p, h.distance, direction)
	return h
}
