package mover

import "github.com/mullion/mullion/engine/physics/internal/geom"

// maxTurns is the most surfaces that one stretch of a move is turned by. What is left of it then is dropped.
const maxTurns = 6

// travel moves the character by want through the air, or in a view from above, and slides it along what it meets.
func (m *Mover) travel(want Vec) {
	way, left := want, float32(1)
	var before Contact
	for range maxTurns {
		c, share := m.advance(way.Mul(left))
		if !c.Found() {
			return
		}
		left = float32(left * share)
		falling := m.Falls && want.Dot(m.Up) <= 0
		if falling && m.isGround(c) {
			m.setRise(0)
			m.walk(float32(want.Dot(m.right)*left), c.Normal)
			return
		}
		if rest, ok := m.dodge(c, want.Mul(left)); ok {
			want, way, left, before = rest, rest, 1, Contact{}
			continue
		}
		if !m.Falls || !m.isFloor(c.Normal) {
			m.block(c)
		}
		if m.Falls && m.isCeiling(c.Normal) && !falling {
			want = m.right.Mul(want.Dot(m.right))
		}
		// It is always the wish that is turned. Turning the last slide again would shake it in a blunt corner.
		way = m.deflect(want, c.Normal)
		if before.Found() && way.Dot(before.Normal) < float32(-1e-4*way.Len()) {
			m.wedge(c, before, falling)
			return
		}
		before = c
	}
}

// deflect returns what becomes of a move along a surface.
func (m *Mover) deflect(want, n Vec) Vec {
	into := want.Dot(n)
	if into >= 0 {
		return want
	}
	if !m.Falls {
		return geom.MulAdd(want, -into, n)
	}
	across, rise := m.right.Mul(want.Dot(m.right)), m.Up.Mul(want.Dot(m.Up))
	switch {
	case m.isFloor(n) || m.isCeiling(n):
		return geom.MulAdd(want, -into/n.Dot(m.Up), m.Up)
	case rise.Dot(n) >= 0:
		// Running at a steep slope must not climb it.
		return geom.MulAdd(want, -into/n.Dot(m.right), m.right)
	case across.Dot(n) < 0:
		want = rise
	}
	return geom.MulAdd(want, -want.Dot(n), n)
}

// wedge stops the character between two surfaces. If they stop its fall it stands there, or it could never jump out.
func (m *Mover) wedge(a, b Contact, falling bool) {
	if !m.Falls {
		m.Velocity = Vec{}
		return
	}
	if a.Normal.Dot(m.Up) < b.Normal.Dot(m.Up) {
		a, b = b, a
	}
	switch {
	case falling && a.Normal.Dot(m.Up) > 0:
		m.Ground, m.Wedged = Contact{m.Up, a.index}, m.Obstacle(a).Kind == Loose
		m.setRise(0)
	case !falling && b.Normal.Dot(m.Up) < 0:
		m.Ceiling = b
		m.setRise(geom.Min(m.Velocity.Dot(m.Up), 0))
	}
}

// dodge tries to get round the corner of what has stopped a move, and returns what is then left of the move. The
// corner may be as far to the side as the move goes anyway, so that a slide never skips an opening, or a Nudge more.
func (m *Mover) dodge(c Contact, want Vec) (rest Vec, ok bool) {
	if m.Obstacle(c).Kind == Loose {
		return Vec{}, false
	}
	for _, ahead := range [...]Vec{m.right, m.Up} {
		if want.Dot(ahead) < 0 {
			ahead = ahead.Neg()
		}
		forward := want.Dot(ahead)
		if forward < m.skin/64 || c.Normal.Dot(ahead) > -0.01 || m.Falls && ahead == m.Up.Neg() {
			continue
		}
		for _, side := range [...]Vec{geom.Perp(ahead), geom.Outward(ahead)} {
			sideways, shift := want.Dot(side), m.distanceToClear(m.Obstacle(c), side)
			most := geom.Max(sideways, 0)
			// In a side view it is nudged onto a ledge even as it falls, and never down.
			if lift := side.Dot(m.Up); m.Falls && lift > 0.5 || sideways > -m.skin/64 && !(m.Falls && lift < -0.5) {
				most += m.Nudge
			}
			from := m.p
			if shift > most+m.skin || c.Normal.Dot(side) < -0.01 || !m.getRound(side, shift, ahead) {
				continue
			}
			// Seen from above, a nudge goes no faster than the walk.
			if speed := geom.Max(sideways, 0) + forward; !m.Falls && shift > speed {
				m.p = geom.MulAdd(from, speed, side)
				return Vec{}, true
			}
			m.goAlong(ahead, geom.Max(forward, 2*m.skin))
			if sideways > 0 {
				sideways = geom.Max(sideways-shift, 0)
			}
			return side.Mul(sideways), true
		}
	}
	return Vec{}, false
}

// getRound shifts the character to the side, if there is room for that and the way ahead is then open.
func (m *Mover) getRound(side Vec, shift float32, ahead Vec) bool {
	from := m.p
	if m.goAlong(side, geom.Max(shift, 0)).distance >= shift-m.skin && !m.cast(ahead, 3*m.skin).Found() {
		return true
	}
	m.p = from
	return false
}
