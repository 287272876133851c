package mover

import "github.com/mullion/mullion/engine/physics/internal/geom"

// walk moves the character along ground with the given normal, by a distance to the right. It reports whether it is
// on the ground at the end.
func (m *Mover) walk(across float32, normal Vec) bool {
	m.dropping = false
	// Short strides follow the ground over a crest, and keep a fast walk from being pulled down a cliff.
	strides := int(geom.Abs(across)/(m.Meter/2)) + 1
	stride := across / float32(strides)
	for ; strides > 0; strides-- {
		from := m.p.Dot(m.Up)
		blocked := !m.stride(stride, normal)
		// The ground may have fallen away by the steepest slope and one step.
		drop := geom.Max(m.p.Dot(m.Up)-from, 0) + float32(geom.Abs(stride)*m.Slope.Sin)/m.Slope.Cos + m.Step
		m.Ground = m.descend(drop + m.skin)
		if !m.Ground.Found() {
			if !blocked && strides > 1 {
				m.travel(m.right.Mul(stride * float32(strides-1)))
			}
			return m.Ground.Found()
		}
		normal = m.Ground.Normal
		if blocked {
			break
		}
	}
	if m.Drop && m.Obstacle(m.Ground).OneWay {
		m.dropThrough(across)
	} else if across == 0 && m.slipIn() {
		m.Ground = Contact{}
	}
	return m.Ground.Found()
}

// descend puts the character on the ground, if there is some within a distance below it.
func (m *Mover) descend(distance float32) Contact {
	h := m.cast(m.Up.Neg(), distance)
	if !h.Found() {
		return Contact{}
	}
	from := m.p
	// A move by less than rounding would make one that stands on a slope tremble.
	if h.distance > m.skin/16 {
		m.p = geom.MulAdd(m.p, -h.distance, m.Up)
	}
	if !m.isGround(h.Contact) {
		m.p = from
		return Contact{}
	}
	return h.Contact
}

// stride goes a distance to the right, up or down whatever slopes it meets, and reports whether it got all the way.
func (m *Mover) stride(across float32, ground Vec) bool {
	slope := ground
	if !m.isFloor(slope) {
		slope = m.Up
	}
	var blocker Contact
	for range maxTurns {
		c, left := m.advance(geom.MulAdd(m.right, -slope.Dot(m.right)/slope.Dot(m.Up), m.Up).Mul(across))
		if !c.Found() {
			return true
		}
		if geom.Abs(float32(across*(1-left))) > m.skin {
			blocker = Contact{}
		}
		across = float32(across * left)
		if !blocker.Found() {
			if m.isFloor(c.Normal) {
				slope, ground = c.Normal, c.Normal
				continue
			}
			// In a passage of its own height it meets the ceiling's bend before it has felt the floor's.
			other := m.Up
			if m.isFloor(c.Normal.Neg()) {
				other = c.Normal.Neg()
			}
			blocker = c
			if other != slope {
				slope = other
				continue
			}
		}
		rest, climbed := m.climb(blocker, across, ground)
		if !climbed {
			m.stop(blocker, across)
			return false
		}
		across, slope, blocker = rest, m.Up, Contact{}
	}
	return true
}

// stop notes what has ended a walk. Where floor and ceiling close in, that is a wall too.
func (m *Mover) stop(c Contact, across float32) {
	if m.isFloor(c.Normal) || m.isCeiling(c.Normal) {
		c.Normal = m.right
		if across > 0 {
			c.Normal = m.right.Neg()
		}
	}
	m.block(c)
}

// climb steps onto what has stopped a walk, and returns the distance that is still to go.
func (m *Mover) climb(c Contact, across float32, ground Vec) (rest float32, ok bool) {
	ahead, o := m.right, m.Obstacle(c)
	if across < 0 {
		ahead = ahead.Neg()
	}
	// A round foot on a rim or a slope hangs below the point that it stands on.
	hang := func(n Vec) float32 { return float32(m.Shape.Radius * (1 - n.Dot(m.Up))) }
	most, top := m.Step+hang(ground), m.distanceToRim(o, c.Normal)
	if top > most+m.skin && (o.edge == nil || o.edge.Normal == c.Normal) {
		return 0, false
	}
	from := m.p
	// The least lift fits under a low ceiling. The greatest gets over a rim that has a higher one close behind it.
	for _, lift := range [...]float32{geom.Clamp(top, 0, most), most} {
		lift = m.goAlong(m.Up, lift).distance
		gone := m.goAlong(ahead, geom.Max(geom.Abs(across), 2*m.skin)).distance
		if gone > m.skin {
			if landing := m.descend(lift + m.skin); landing.Found() && m.p.Sub(from).Dot(m.Up)+hang(landing.Normal) <= most+m.skin {
				return float32(geom.Max(geom.Abs(across)-gone, 0) * ahead.Dot(m.right)), true
			}
		}
		m.p = from
	}
	return 0, false
}

// dropThrough sinks the character into the one-way platform that it is on, unless it has solid ground as well.
func (m *Mover) dropThrough(across float32) {
	n := m.Ground.Normal
	m.dropping = true
	m.Ground = m.descend(3 * m.skin)
	if !m.Ground.Found() {
		m.goAlong(m.Up.Neg(), 3*m.skin)
		// Walking downhill, it must go on down as fast, or it would come out on top again.
		m.setRise(geom.Min(float32(-across*n.Dot(m.right))/float32(n.Dot(m.Up)*m.Tick), 0))
	}
}

// slipIn nudges a character that stands at the very edge of a shaft into it, if the shaft is so narrow that a walk
// would carry it across.
func (m *Mover) slipIn() bool {
	from := m.p
	for _, side := range [...]Vec{m.right, m.right.Neg()} {
		shift := m.distanceToClear(m.Obstacle(m.Ground), side)
		if shift > m.Nudge || m.goAlong(side, shift).distance < shift-m.skin {
			m.p = from
			continue
		}
		over := m.p
		narrow := !m.goAlong(m.Up.Neg(), m.Step+m.Shape.Radius+m.skin).Found() && m.cast(side, m.Nudge).Found()
		if narrow {
			m.p = over
			return true
		}
		m.p = from
	}
	return false
}
