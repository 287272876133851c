package physics

import (
	"fmt"
	"math"

	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

const (
	// maxSpeedMeters and maxSpin, in radians, are the most that a body moves and turns in a second.
	maxSpeedMeters = 400
	maxSpin        = 200
	// A body is still while no point of it moves faster than stillMeters a second, and may sleep after idleTicks.
	stillMeters = 0.05
	idleTicks   = 30
)

func (s *Space) step() {
	k := &s.contacts
	s.world.Flush()
	s.sleep.audit()
	s.joints.review()
	// Whatever wakes joins this same step, and may wake more.
	for again := true; again; again = s.state.Disturbed {
		s.sleep.wake()
		s.index.sync()
		s.adoptStrays()
		k.review()
		s.joints.endContacts()
		if !s.state.Disturbed {
			s.pairs.update(k.links)
			k.discover()
			s.fast.wakeAhead()
		}
	}

	s.loadBodies()
	k.prepare()
	s.solver.Solve(s.joints.prepare())
	for _, bounce := range k.bounces {
		s.solver.Rebound(bounce)
	}
	k.store()
	s.joints.store()
	s.fast.solve()
	idle, static := s.storeBodies()
	s.fast.beginCrossings()

	s.sleep.choose(idle, static)
	k.finish()
	s.sleep.settle()
	s.state.Steps++
	s.index.stale = true
}

// adoptStrays wakes the bodies that have been given a new part.
func (s *Space) adoptStrays() {
	for _, e := range s.index.strays {
		owner, b := s.owner(e)
		if b == nil {
			panic(fmt.Sprintf("physics: entity %v has a Collider and no Body; give it a Body, or a parent that has one", e))
		}
		s.sleep.disturb(owner)
	}
}

func (s *Space) boundVelocity(v Vec) Vec {
	if most := float32(maxSpeedMeters * s.config.Meter); !(v.Dot(v) <= most*most) {
		return shorten(v, most)
	}
	return v
}

func shorten(v Vec, most float32) Vec {
	v = V(geom.Clamp(v.X, -maxForce, maxForce), geom.Clamp(v.Y, -maxForce, maxForce))
	return v.Mul(geom.Min(1, most/v.Len()))
}

func boundSpin(spin float32) float32 { return geom.Clamp(spin, -maxSpin, maxSpin) }

// velocityAt returns the velocity of a point of a mover, before the step.
func (s *Space) velocityAt(number int32, point Vec) Vec {
	m := &s.index.movers[number]
	if number == 0 || m.fixed {
		return Vec{}
	}
	center := m.transform.P
	if m.body.Kind == Dynamic {
		center = m.transform.Apply(m.heft.center)
	}
	return geom.MulAdd(s.boundVelocity(m.body.Velocity), boundSpin(m.body.Spin), geom.Perp(point.Sub(center)))
}

func (s *Space) loadBodies() {
	movers := s.index.movers
	s.solver.Reset(len(movers) - 1)
	for i := int32(1); int(i) < len(movers); i++ {
		m := &movers[i]
		b := m.body
		var velocity, acceleration solver.Motion
		if !m.fixed {
			velocity = solver.Motion{Linear: s.boundVelocity(b.Velocity), Angular: boundSpin(b.Spin)}
		}
		if b.Kind != Dynamic {
			s.solver.SetBody(i, solver.Mass{Center: b.Position}, velocity, acceleration, 0, 0)
			continue
		}
		if !(m.heft.mass > 0) {
			panic(fmt.Sprintf("physics: the dynamic Body of entity %v has a mass of zero; give it a Collider, or make it Kinematic", m.entity))
		}
		mass := solver.Mass{Center: m.transform.Apply(m.heft.center), InvMass: 1 / m.heft.mass}
		if !b.Upright && m.heft.inertia > 0 {
			mass.InvInertia = 1 / m.heft.inertia
		}
		if !b.Weightless {
			acceleration.Linear = s.config.Gravity
		}
		if b.Force != (Vec{}) || b.Torque != 0 {
			// No force may give more than the greatest speed in one tick.
			gain := s.boundVelocity(b.Force.Mul(float32(mass.InvMass * s.dt)))
			acceleration.Linear = geom.MulAdd(acceleration.Linear, 1/s.dt, gain)
			acceleration.Angular = boundSpin(float32(b.Torque*mass.InvInertia)*s.dt) / s.dt
			b.idle = 0
		}
		s.solver.SetBody(i, mass, velocity, acceleration, b.Damping, b.SpinDamping)
	}
}

// storeBodies moves the bodies. It reports whether any is ready to sleep, and whether any is static.
func (s *Space) storeBodies() (idle, static bool) {
	movers, still := s.index.movers, float32(stillMeters*s.config.Meter)
	for i := 1; i < len(movers); i++ {
		m, velocity, shift := &movers[i], &s.solver.Velocities[i], &s.solver.Shifts[i]
		b := m.body
		b.Force, b.Torque = Vec{}, 0
		if m.fixed {
			static = static || b.Kind == Static
			continue
		}
		moved := shift.Linear
		if shift.Angular != 0 {
			b.Angle = wrap(b.Angle + shift.Angular)
			if center := m.heft.center; center != (Vec{}) && b.Kind == Dynamic {
				moved = moved.Add(m.transform.R.Apply(center).Sub(center.Rotate(b.Angle)))
			}
		}
		b.Position = b.Position.Add(moved)
		if !geom.InRange(b.Position) {
			b.Position = V(geom.Clamp(b.Position.X, -geom.Limit, geom.Limit), geom.Clamp(b.Position.Y, -geom.Limit, geom.Limit))
		}
		if b.Kind != Dynamic {
			continue
		}
		b.Velocity, b.Spin = s.boundVelocity(velocity.Linear), boundSpin(velocity.Angular)
		// Being pushed out of an overlap leaves no velocity, so the distance moved counts too.
		if fastest(velocity, m.heft.reach) > still || fastest(shift, m.heft.reach) > 2*still*s.dt || s.config.NoSleep {
			b.idle = 0
		} else if b.idle < idleTicks {
			b.idle++
		} else {
			idle = true
		}
	}
	return idle, static
}

// fastest is at least the motion of any point within reach of the center.
func fastest(m *solver.Motion, reach float32) float32 {
	return m.Linear.Len() + float32(geom.Abs(m.Angular)*reach)
}

// wrap returns the same direction, from -π to π.
func wrap(angle float32) float32 {
	if geom.Abs(angle) <= math.Pi {
		return angle
	}
	angle = geom.Clamp(angle, -2*geom.Limit, 2*geom.Limit)
	turns := math.Floor(float64(angle)/(2*math.Pi) + 0.5)
	return float32(float64(angle) - float64(turns*(2*math.Pi)))
}
