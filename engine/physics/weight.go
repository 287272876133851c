package physics

import (
	"cmp"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	walking "github.com/mullion/mullion/engine/physics/internal/mover"
)

// To the solver a character is a wall that nothing moves. What it does to dynamic bodies is done here, by impulses
// that its mass and strength bound.

// A rider is a character that stands on a dynamic body.
type rider struct{ character, ground ecs.Entity }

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
func (k *walkers) weigh(e ecs.Entity, c *Character, b *Body, collider *Collider) {
	s, down := k.space, k.mover.Up.Neg()
	ground := s.bodies.Get(c.Ground)
	if ground == nil || b.Weightless {
		return
	}
	l, ok := k.leverAt(c.Ground, ground, c.memory.Foot, down)
	if !ok {
		return
	}
	collider.check(e)
	mass := collider.heft(s.config.Meter).mass
	fall := c.memory.Sinking + float32(k.mover.Gravity*s.dt)
	impulse := geom.Max(fall-l.speed, 0) / (1/mass + l.give)
	c.memory.Sinking = geom.Min(fall-impulse/mass, maxSpeedMeters*s.config.Meter)
	force := impulse / s.dt
	ground.Force = geom.MulAdd(ground.Force, force, down)
	ground.Torque += float32(force * l.arm)
	s.sleep.disturb(c.Ground)
	k.riders = append(k.riders, rider{e, c.Ground})
}

// markRiders keeps the solver from holding a body down by the character on it. The step calls it after each sync.
func (k *walkers) markRiders() {
	x := &k.space.index
	for _, r := range k.riders {
		x.ends[x.find(r.character)].rides = x.moverOf(r.ground)
	}
}

// shove pushes a body that the character has run into, up to the character's own speed.
func (k *walkers) shove(c *Character, b *Body, at walking.Shove) {
	s, e, direction := k.space, ecs.Entity(at.Owner), at.Normal.Neg()
	l, ok := k.leverAt(e, s.bodies.Get(e), at.Point, direction)
	if !ok {
		return
	}
	mass, speed := k.collider.heft(s.config.Meter).mass, at.Velocity.Dot(direction)
	weight := float32(mass * geom.Max(k.mover.Gravity, leastPullMeters*s.config.Meter))
	most := float32(float32(cmp.Or(c.Strength, defaultStrength)*weight) * s.dt)
	if k.mover.Falls && geom.Abs(direction.Dot(k.mover.Up)) > 0.5 {
		// A jump has its momentum to give, and no more.
		most = geom.Max(speed-l.speed, 0) / (1/mass + l.give)
	}
	impulse := geom.Clamp((speed-l.speed)/l.give, 0, geom.Min(most, maxForce/2))
	s.Push(e, direction.Mul(impulse), at.Point)
	// It keeps up with what it pushes, so that rules which speed it up by degrees get somewhere.
	if kept := geom.Clamp(l.speed+float32(impulse*l.give), 0, speed); b.Velocity.Dot(direction) < kept {
		b.Velocity = geom.MulAdd(b.Velocity, kept-b.Velocity.Dot(direction), direction)
	}
}
