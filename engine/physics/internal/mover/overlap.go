package mover

import "github.com/mullion/mullion/engine/physics/internal/geom"

// yield lets the bodies that have moved in this tick carry the character, and push it out of their way.
func (m *Mover) yield() {
	m.shift(m.Carry, m.Platform)
	for i := 0; i < len(m.obstacles); i++ {
		o := &m.obstacles[i]
		if o.Kind != Firm || o.Motion == (Vec{}) || o.Owner == m.Platform {
			continue
		}
		// Seen from the obstacle, the character has come from p + Motion.
		from, length, back := m.p.Add(o.Motion), o.Motion.Len(), o.Motion.Neg().Unit()
		if !o.bounds.Overlaps(geom.Span(from, m.p)) {
			continue
		}
		_, n, found := m.hullOf(o).Cast(from, back, length+float32(8*m.skin), m.skin)
		if found == geom.Nothing || o.OneWay && (found == geom.Inside || m.Drop || !m.holds(o, n)) {
			continue
		}
		depth := geom.Min(m.distanceToClear(o, n), o.Motion.Dot(n)+m.skin)
		if depth <= 0 {
			continue
		}
		if m.Falls && m.isFloor(n) && float32(m.Velocity.Dot(m.Up)*m.Tick) <= o.Motion.Dot(m.Up) {
			m.Footing = n
			m.setRise(0)
		}
		m.shift(m.wayOut(n, depth), o.Owner)
	}
}

// wayOut returns a move that ends an overlap. It leaves a floor straight up, or it would creep downhill.
func (m *Mover) wayOut(n Vec, depth float32) Vec {
	if m.Falls && m.isFloor(n) {
		return m.Up.Mul(depth / n.Dot(m.Up))
	}
	return n.Mul(depth)
}

// shift moves the character for a body, through that body and along all else.
func (m *Mover) shift(want Vec, owner uint64) {
	m.spared = owner
	way, left := want, float32(1)
	var before Vec
	for range maxTurns {
		c, share := m.advance(way.Mul(left))
		if !c.Found() {
			break
		}
		left, way = float32(left*share), geom.MulAdd(want, -want.Dot(c.Normal), c.Normal)
		if way.Dot(before) < 0 {
			break
		}
		before = c.Normal
	}
	m.spared = 0
}

// overlap returns how deep the character is in an obstacle, if that is enough to mend, and the way out.
func (m *Mover) overlap(o *Obstacle) (depth float32, n Vec) {
	least := float32(m.skin / 4)
	if o.edge != nil && m.heightOver(o) > -least {
		return 0, Vec{}
	}
	if b := &o.bounds; m.p.X <= b.Min.X+least || m.p.X >= b.Max.X-least || m.p.Y <= b.Min.Y+least || m.p.Y >= b.Max.Y-least {
		return 0, Vec{}
	}
	gap, n := m.hullOf(o).Distance(m.p)
	// A platform that tilts or is not firm comes up into its rider without having pushed it.
	shallow := gap > -m.skin || m.Platform != 0 && o.Owner == m.Platform && gap > -m.Meter/4
	if gap > -least || o.OneWay && (!shallow || !m.holds(o, n)) {
		return 0, Vec{}
	}
	if o.Kind == Loose && (!m.Falls || !m.isFloor(n)) {
		// It gives way to what it pushes, or it would hold a crate as deep in a wall as that has struck.
		if o.Owner != m.Pushed {
			return 0, Vec{}
		}
		return geom.Max(-gap-float32(m.skin/2), 0), n
	}
	return -gap, n
}

// settle ends the overlaps that it can. The level never gives way to a body, so a character that is squeezed stays
// inside the body.
func (m *Mover) settle() {
	m.fitLevel()
	if !m.hasBodies {
		return
	}
	for round := range 3 {
		for i := 0; i < len(m.obstacles); i++ {
			o := &m.obstacles[i]
			if o.Kind == Fixed {
				continue
			}
			if depth, n := m.overlap(o); round < 2 && depth > 0 {
				m.shift(m.wayOut(n, depth), o.Owner)
			} else if depth > 2*m.skin && o.Kind == Firm && !o.OneWay {
				freed := o.Static && m.slipOut(o)
				m.Crushed = m.Crushed || !freed
			}
		}
	}
}

// slipOut takes the character out of an obstacle by the nearest side to which the way is free, if there is one.
func (m *Mover) slipOut(o *Obstacle) bool {
	// A cast may move the obstacles in memory.
	h := *m.hullOf(o)
	var best Vec
	nearest := float32(4 * geom.Limit)
	m.spared = o.Owner
	for _, sides := range [...][]Vec{{m.Up, m.right, m.right.Neg(), m.Up.Neg()}, h.Normals[:h.Count]} {
		for _, n := range sides {
			if way := h.Reach(n) - m.p.Dot(n); n != (Vec{}) && way < nearest && m.cast(n, way).distance >= way-m.skin {
				best, nearest = n, way
			}
		}
	}
	if best != (Vec{}) {
		m.goAlong(best, nearest)
	}
	m.spared = 0
	return best != (Vec{})
}

// fitLevel ends any overlap with the level. A character that has grown too large for its place moves as a smaller one.
func (m *Mover) fitLevel() {
	from, whole := m.p, m.Shape
	for eighths := 7; !m.leaveLevel(); eighths-- {
		m.p, m.Crushed = from, true
		if eighths == 0 {
			return
		}
		m.shrunk = *whole
		scale, middle := float32(float32(eighths)/8), whole.Middle()
		m.shrunk.Radius *= scale
		for i, p := range whole.Points[:whole.Count] {
			m.shrunk.Points[i] = geom.Lerp(middle, p, scale)
		}
		m.Shape, m.extent = &m.shrunk, m.shrunk.Extent()
		m.start(m.origin, m.covered)
		m.p = from
	}
}

// leaveLevel moves the character out of the level, and reports whether there was room.
func (m *Mover) leaveLevel() bool {
	from, depth := m.p, m.depthInLevel()
	if depth == 0 {
		return true
	}
	roomy := m.relax(Fixed) && !m.crossesLevel(from, m.p)
	if depth > float32(1.5*m.skin) {
		return roomy
	}
	// In a narrow wedge it has only grazed both sides. Pushed from one to the other, it could go deeper in each tick.
	if !roomy || m.depthInLevel() > 0 {
		m.p = from
	}
	return true
}

func (m *Mover) depthInLevel() (deepest float32) {
	for i := range m.obstacles {
		if o := &m.obstacles[i]; o.Kind == Fixed {
			depth, _ := m.overlap(o)
			deepest = geom.Max(deepest, depth)
		}
	}
	return deepest
}

// crossesLevel reports whether the character's middle would pass through a wall between two places.
func (m *Mover) crossesLevel(from, to Vec) bool {
	from, way := from.Add(m.Shape.Middle()).Add(m.origin), to.Sub(from)
	for i := range m.obstacles {
		if e := m.obstacles[i].edge; e != nil && !e.OneWay {
			height := e.Normal.Dot(from.Sub(e.A))
			if height >= 0 && height+e.Normal.Dot(way) < 0 && way.Cross(e.A.Sub(from)) >= 0 && way.Cross(e.B.Sub(from)) <= 0 {
				return true
			}
		}
	}
	return false
}

// relax pushes the character out of the obstacles up to a kind, with no regard for the others, and reports whether
// it is then free of them.
func (m *Mover) relax(kind Kind) bool {
	var deepest float32
	for range 8 {
		deepest = 0
		for i := range m.obstacles {
			if o := &m.obstacles[i]; o.Kind <= kind {
				if depth, n := m.overlap(o); depth > 0 {
					m.p, deepest = m.p.Add(m.wayOut(n, depth)), geom.Max(deepest, depth)
				}
			}
		}
		if deepest == 0 {
			return true
		}
		m.cover(geom.Box{Min: m.p, Max: m.p})
	}
	return deepest < m.skin
}

// fits moves the character out of what it overlaps a little, and reports whether it is then in the open.
func (m *Mover) fits() bool {
	solid := func(layers uint32) bool { return layers&m.Ignore == 0 }
	return m.relax(Firm) && m.Level.LayersAt(m.origin.Add(m.p).Add(m.Shape.Middle()), solid) == 0
}

// escape takes a character that has been put inside a wall to the nearest place where it fits.
func (m *Mover) escape() {
	covered := m.covered
	if m.fits() && m.p.Len() <= m.skin {
		return
	}
	var best Vec
	nearest := float32(4 * geom.Limit)
	// Every such place is on some hull's face, and there is always one on the outside of the level.
	for reach := m.Meter; reach <= 2*nearest; reach *= 2 {
		m.start(m.origin, geom.Box{}.Grow(reach))
		for i := range m.obstacles {
			if o := &m.obstacles[i]; o.Kind == Loose || o.OneWay {
				continue
			}
			h := *m.hullOf(&m.obstacles[i])
			_, away := h.Distance(Vec{})
			try := func(p Vec) {
				m.p = p
				// Beyond the reach, not all that is in the way is known yet.
				if p.Len() < geom.Min(nearest, reach) && m.fits() && m.p.Len() < nearest {
					best, nearest = m.p, m.p.Len()
				}
			}
			for j, n := range h.Normals[:h.Count] {
				if h.Count == 1 {
					n = away
				}
				a, b := geom.MulAdd(h.Points[j], h.Radius, n), geom.MulAdd(h.Points[(j+1)%h.Count], h.Radius, n)
				along := geom.Perp(n)
				try(geom.MulAdd(a, geom.Clamp(-a.Dot(along), 0, b.Sub(a).Dot(along)), along))
				try(a)
				try(b)
			}
			m.p = Vec{}
			if depth, n := m.overlap(&m.obstacles[i]); depth > 0 {
				try(n.Mul(depth))
			}
		}
	}
	m.start(m.origin.Add(best), covered)
}
