package physics

import (
	"cmp"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	walking "github.com/mullion/mullion/engine/physics/internal/mover"
)

// To the solver a character is a wall that nothing moves. What it does to dynamic bodies is done here, by impulses
// that its mass and strength bound.

// mount notes where the character that was just moved stands on its body.
func (k *walkers) mount(c *Character, sinking float32) {
	ground := k.space.bodies.Get(c.Ground)
	t := ground.transform()
	c.memory.Foothold = t.Undo(k.mover.Foot())
	c.memory.Foot, c.memory.Sinking = t.Apply(c.memory.Foothold), sinking
	c.Carried = k.space.boundVelocity(k.velocityAt(c.Ground, ground, c.memory.Foot))
}

// velocityAt returns the velocity of a point of a body.
func (k *walkers) velocityAt(e ecs.Entity, b *Body, point Vec) Vec {
	s, center := k.space, b.Position
	switch {
	case b.Kind == Static:
		return Vec{}
	case b.Kind == Dynamic && b.Spin != 0:
		center = b.transform().Apply(s.heftOf(e).center)
	}
	return geom.MulAdd(s.boundVelocity(b.Velocity), boundSpin(b.Spin), geom.Perp(point.Sub(center)))
}

// A lever is a point of a dynamic body and a direction in which it is pushed.
type lever struct {
	// arm is the torque of a unit force, and give the change in the point's speed for a unit impulse.
	arm, give float32
	// speed is that of the point, with the forces that the body has been given for the next step.
	speed float32
}

func (k *walkers) leverAt(e ecs.Entity, b *Body, point, direction Vec) (l lever, ok bool) {
	s := k.space
	h := s.heftOf(e)
	if h.mass == 0 {
		return lever{}, false
	}
	b.check(e)
	l.arm, l.give = point.Sub(b.transform().Apply(h.center)).Cross(direction), 1/h.mass
	l.speed = s.boundVelocity(geom.MulAdd(b.Velocity, s.dt/h.mass, b.Force)).Dot(direction)
	if !b.Upright && h.inertia > 0 {
		l.give += float32(l.arm*l.arm) / h.inertia
		l.speed += float32(boundSpin(b.Spin+float32(b.Torque*s.dt)/h.inertia) * l.arm)
	}
	return l, true
}

// weigh presses a character on the dynamic body that it stands on. Each tick is a collision between the two that
// does not bounce. Where the body is held, the character's unspent fall adds up until it presses with its whole
// weight; where it is not, the body is driven no faster than the character would fall.
func (k *walkers) weigh(c *Character, b *Body, collider *Collider) {
	s, down := k.space, k.mover.Up.Neg()
	ground := s.bodies.Get(c.Ground)
	if ground == nil || !k.falls(b) || c.memory.Wedged {
		return
	}
	l, ok := k.leverAt(c.Ground, ground, c.memory.Foot, down)
	if !ok {
		return
	}
	mass := collider.heft(s.config.Meter).mass
	fall := c.memory.Sinking + float32(k.mover.Gravity*s.dt)
	impulse := geom.Max(fall-l.speed, 0) / (1/mass + l.give)
	c.memory.Sinking = geom.Min(fall-impulse/mass, maxSpeedMeters*s.config.Meter)
	k.press(c.Ground, ground, l, down, impulse)
}

// press spreads an impulse over the next step. Given at once, it would drive a body into the wall that holds it.
func (k *walkers) press(e ecs.Entity, b *Body, l lever, direction Vec, impulse float32) {
	force := impulse / k.space.dt
	b.Force = geom.MulAdd(b.Force, force, direction)
	b.Torque += float32(force * l.arm)
	k.space.sleep.disturb(e)
}

// A shove is a character's push on a body, which is found by its move and acts in the next step.
type shove struct {
	Body             ecs.Entity
	Point, Direction Vec
	// Speed is the character's along Direction.
	Speed float32
}

// noteShove plans to push a body that the character has just run into.
func (k *walkers) noteShove(c *Character, b *Body, at walking.Shove) {
	next := shove{ecs.Entity(at.Owner), at.Point, at.Normal.Neg(), -at.Velocity.Dot(at.Normal)}
	l, impulse := k.effort(c, b, k.collider, next)
	c.memory.Shove = next
	// It keeps up with what it pushes, so that rules which speed it up by degrees get somewhere.
	kept := geom.Clamp(l.speed+float32(impulse*l.give), 0, next.Speed)
	b.Velocity = geom.MulAdd(b.Velocity, geom.Max(kept-b.Velocity.Dot(next.Direction), 0), next.Direction)
}

func (k *walkers) shove(c *Character, b *Body, collider *Collider) {
	at := c.memory.Shove
	if l, impulse := k.effort(c, b, collider, at); impulse > 0 {
		k.press(at.Body, k.space.bodies.Get(at.Body), l, at.Direction, impulse)
	}
}

// effort returns the impulse that brings a body up to the character's speed, or as much of it as the character has.
func (k *walkers) effort(c *Character, b *Body, collider *Collider, at shove) (l lever, impulse float32) {
	s := k.space
	l, ok := k.leverAt(at.Body, s.bodies.Get(at.Body), at.Point, at.Direction)
	if !ok {
		return lever{}, 0
	}
	mass, lag := collider.heft(s.config.Meter).mass, geom.Max(at.Speed-l.speed, 0)
	if k.falls(b) && at.Direction.Dot(k.mover.Up) > 0.5 {
		// A jump has its momentum to give, and no more.
		return l, lag / (1/mass + l.give)
	}
	weight := float32(mass * geom.Max(k.mover.Gravity, leastPullMeters*s.config.Meter))
	return l, geom.Min(lag/l.give, float32(cmp.Or(c.Strength, defaultStrength)*weight)*s.dt)
}
