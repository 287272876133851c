// Package mover moves a character for one tick.
//
// The character is a point among hulls (see geom.Hull), measured from where it began the tick, so that little is lost
// to rounding far from the origin. It stops at a hull's true surface, but only a way that would lead more than a thin
// skin into the hull counts as blocked. That is why it rests exactly on a floor, fits a gap of exactly its size, and
// does not catch on what is level with its feet.
package mover

import (
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/level"
)

// Vec is short for geom.Vec.
type Vec = geom.Vec

// Mover holds a space's settings and the scratch memory of a move. It keeps nothing from one move to the next.
type Mover struct {
	Level *level.Level
	// Bodies calls Add for each collider that may stand in the way within a box of the world.
	Bodies func(box geom.Box)
	// Up is a unit vector, Gravity an acceleration against it, Tick in seconds, and Slop a distance too small to matter.
	Up                         Vec
	Gravity, Tick, Meter, Slop float32

	Character
	Result

	right, origin, p Vec
	skin             float32
	// extent is the bounds of the shape, and covered the places of p for which the obstacles are known.
	extent, covered geom.Box
	obstacles       []Obstacle
	hasBodies       bool
	edges           []int32
	shrunk          geom.Shape
	// spared is the owner of the obstacles that casts pass through, if it is not zero.
	spared   uint64
	dropping bool
}

// Character is what the caller sets before a move.
type Character struct {
	Shape *geom.Shape
	// Position, Velocity and Carried are changed by the move. Carried is what a jump has kept of a platform's velocity.
	Position, Velocity, Carried Vec
	// Footing is the normal of the ground that it stood on and Leaning that of the wall that it touched, or zero.
	Footing, Leaning Vec
	// Platform is the owner of that ground, which has since moved it by Carry.
	Platform uint64
	Carry    Vec
	// Pushed is the owner of that wall.
	Pushed uint64
	// Slope is the steepest that is ground.
	Slope       geom.Rot
	Step, Nudge float32
	Ignore      uint32
	// Falls is false in a view from above. Placed says that it has been put here, perhaps inside a wall.
	Falls, Drop, Placed bool
}

// Result is what a move met.
type Result struct {
	Ground, Wall, Ceiling Contact
	// Wedged says that the Ground is the steep side of a loose body, with something else on the other side.
	Crushed, Wedged bool
	// Shove is the first loose body that it ran into.
	Shove Shove
}

// Contact is a touch of an obstacle. The zero value is none.
type Contact struct {
	Normal Vec
	// index is 1 more than that of the obstacle.
	index int32
}

// Found reports whether there is a touch.
func (c Contact) Found() bool { return c.index != 0 }

// Shove is a touch of a loose body by a character that had the given velocity.
type Shove struct {
	Owner                   uint64
	Point, Normal, Velocity Vec
}

// Obstacle returns what a contact touches. It is valid until the next move.
func (m *Mover) Obstacle(c Contact) *Obstacle { return &m.obstacles[c.index-1] }

// Move moves the Character by one tick, and sets the Result.
func (m *Mover) Move() {
	m.begin()
	if m.Placed {
		m.escape()
	}
	if m.hasBodies || m.Carry != (Vec{}) {
		m.yield()
	}
	m.settle()
	if m.Falls {
		m.sideView()
	} else {
		m.dropping = m.Drop
		m.travel(m.Velocity.Mul(m.Tick))
	}
	if !m.Wall.Found() && m.Leaning != (Vec{}) {
		m.lean()
	}
	m.Position = m.origin.Add(m.p)
}

func (m *Mover) begin() {
	m.Result = Result{}
	m.right, m.spared, m.dropping = geom.Perp(m.Up), 0, false
	m.extent = m.Shape.Extent()
	// The skin must be thicker than the rounding of a position, and thinner than the shape.
	size := m.extent.Max.Sub(m.extent.Min)
	m.skin = geom.Max(geom.Min(m.Slop, geom.Min(size.X, size.Y)/16), max(geom.Abs(m.Position.X), geom.Abs(m.Position.Y))/(1<<20))
	// Tiles' shapes are seldom drawn to a fraction of a pixel.
	least := geom.Max(m.Meter/32, 3*m.skin)
	m.Step, m.Nudge = geom.Max(m.Step, least), geom.Max(m.Nudge, least)

	way := m.Velocity.Add(m.Carried).Mul(m.Tick).Add(m.Carry)
	// This is all that most moves look at. One that is turned gathers more.
	box, spare := geom.Span(Vec{}, way), float32(10*m.skin)+float32(float32(m.Gravity*m.Tick)*m.Tick)
	if m.Footing != (Vec{}) {
		box, spare = box.Sweep(m.Up.Mul(-m.Step)), spare+float32(1.25*geom.Abs(way.Dot(m.right)))
	}
	m.start(m.Position, box.Grow(spare))
}

// lean keeps the touch of a wall that the character no longer presses against.
func (m *Mover) lean() {
	if h := m.cast(m.Leaning.Neg(), m.skin); h.Found() && (!m.Falls || !m.isGround(h.Contact) && !m.isCeiling(h.Normal)) {
		m.Wall = h.Contact
	}
}

// sideView walks, or flies under gravity.
func (m *Mover) sideView() {
	rise := m.Velocity.Dot(m.Up)
	if m.Footing != (Vec{}) && rise <= m.Slop {
		m.Carried = Vec{}
		m.setRise(0)
		if m.walk(float32(m.Velocity.Dot(m.right)*m.Tick), m.Footing) {
			return
		}
		m.fly(0)
		return
	}
	if m.Footing != (Vec{}) {
		// The platform has carried it through this tick already.
		m.fly(m.Velocity.Dot(m.right))
		return
	}
	m.fly(m.Velocity.Add(m.Carried).Dot(m.right))
}

// fly follows the exact arc, so that a jump at speed v is v²/2g high.
func (m *Mover) fly(across float32) {
	rise, loss := m.Velocity.Dot(m.Up), float32(m.Gravity*m.Tick)
	m.setRise(rise - loss)
	m.dropping = m.Drop
	m.travel(geom.MulAdd(m.right.Mul(across), rise-float32(loss/2), m.Up).Mul(m.Tick))
}

func (m *Mover) setRise(speed float32) {
	m.Velocity = geom.MulAdd(m.right.Mul(m.Velocity.Dot(m.right)), speed, m.Up)
}

func (m *Mover) isFloor(n Vec) bool   { return n.Dot(m.Up) >= m.Slope.Cos }
func (m *Mover) isCeiling(n Vec) bool { return n.Dot(m.Up) <= -0.7 }

// isGround reports whether the character can stand on a contact: a gentle slope, or the rim of something whose top is
// within a step of its feet.
func (m *Mover) isGround(c Contact) bool {
	if m.isFloor(c.Normal) {
		return true
	}
	o := m.Obstacle(c)
	if c.Normal.Dot(m.Up) < 0.05 || m.distanceToRim(o, c.Normal) > m.Step+m.skin {
		return false
	}
	e := o.edge
	if e == nil || m.isFloor(e.Normal) {
		return true
	}
	beyond := e.After
	if e.A.Sub(e.B).Dot(m.Up) > 0 {
		beyond = e.Before
	}
	return m.isFloor(beyond) || beyond.Dot(m.right) > 0 != (e.Normal.Dot(m.right) > 0)
}

// block notes a wall or ceiling that has stopped the character, and takes away the velocity that leads into it.
func (m *Mover) block(c Contact) {
	n := c.Normal
	switch {
	case !m.Falls:
		m.Wall = c
	case m.isCeiling(n):
		m.Ceiling = c
		if m.Velocity.Dot(m.Up) <= 0 {
			return
		}
		n = m.Up.Neg()
	default:
		m.Wall = c
		n = m.right
		if c.Normal.Dot(n) < 0 {
			n = n.Neg()
		}
		if m.Carried.Dot(n) < 0 {
			m.Carried = Vec{}
		}
	}
	if closing := m.Velocity.Dot(n); closing < 0 {
		if o := m.Obstacle(c); o.Kind == Loose && m.Shove.Owner == 0 {
			// A crate is never quite upright, and pushed at its corner it would rock.
			m.Shove = Shove{o.Owner, geom.BroadTouch(m.Shape, m.p, &o.shape, c.Normal, 0.1).Add(m.origin), n, m.Velocity}
		}
		m.Velocity = geom.MulAdd(m.Velocity, -closing, n)
	}
}

// Foot returns the point of the Ground on which the character's weight rests: the one under its middle, or the nearest.
// The point that it touches would leap from one corner of a box to the other as a see-saw passes level.
func (m *Mover) Foot() Vec {
	o := &m.Obstacle(m.Ground).shape
	touch := geom.Touch(m.Shape, m.p, o, m.Ground.Normal)
	lo, hi := o.Points[o.Support(m.right.Neg())].Dot(m.right)-o.Radius, o.Points[o.Support(m.right)].Dot(m.right)+o.Radius
	across := geom.Clamp(m.p.Add(m.Shape.Middle()).Dot(m.right), lo, hi) - touch.Dot(m.right)
	return geom.MulAdd(touch, across/m.Ground.Normal.Dot(m.Up), geom.Perp(m.Ground.Normal)).Add(m.origin)
}
