package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
)

func TestAThrowFollowsAParabola(t *testing.T) {
	s := newScene(physics.Config{Gravity: physics.V(0, gravity)})
	e := s.crate(0, 0)
	s.body(e).Velocity, s.body(e).Spin = physics.V(3, -10), 2
	for tick := 1; tick <= 120; tick++ {
		s.run(1)
		seconds, b := float64(tick)/60, s.body(e)
		wantNear(t, "x", b.Position.X, 3*seconds, 1e-4)
		// The method's error is half a sub-step's gain of speed, each second.
		wantNear(t, "y", b.Position.Y, -10*seconds+gravity*seconds*seconds/2, 1e-3+gravity*seconds/480)
		wantNear(t, "the angle", b.Angle, math.Remainder(2*seconds, 2*math.Pi), 1e-4)
	}
}

func TestABoxSlidesPastTheAngleOfItsFriction(t *testing.T) {
	for _, friction := range []float32{0.2, 0.5, 0.9} {
		for _, degrees := range []float64{-1, 1, 10} {
			angle := math.Atan(float64(friction)) + degrees*math.Pi/180
			s := newScene(physics.Config{Gravity: physics.V(0, gravity)})
			start := physics.V(0, -0.75).Rotate(float32(angle))
			slope, box := s.put(physics.Static, 0, 0, physics.Box(100, 1)), s.put(physics.Dynamic, start.X, start.Y, physics.Box(2, 0.5))
			for _, e := range []ecs.Entity{slope, box} {
				s.body(e).Angle, s.colliders.Get(e).Friction = float32(angle), friction
			}
			s.run(120)
			speed := max(0, 2*gravity*(math.Sin(angle)-float64(friction)*math.Cos(angle)))
			wantNear(t, fmt.Sprintf("the speed at friction %v, %v° past its angle,", friction, degrees), s.body(box).Velocity.Len(), speed, 0.01)
		}
	}
}

func TestADiscRollsDownASlopeAtTwoThirdsOfAFall(t *testing.T) {
	const angle = 0.3
	s := newScene(physics.Config{Gravity: physics.V(0, gravity)})
	start := physics.V(0, -1).Rotate(angle)
	s.body(s.put(physics.Static, 0, 0, physics.Box(100, 1))).Angle = angle
	disc := s.put(physics.Dynamic, start.X, start.Y, physics.Circle(0.5))
	s.run(120)
	speed := 2 * gravity * math.Sin(angle) * 2 / 3
	wantNear(t, "the speed", s.body(disc).Velocity.Len(), speed, 0.01)
	wantNear(t, "the spin", s.body(disc).Spin, speed/0.5, 0.03)
}

func testShapes() map[string]physics.Shape {
	return map[string]physics.Shape{
		"box": physics.Box(1, 1), "circle": physics.Circle(0.5), "capsule": physics.Capsule(2, 1),
		"rounded": physics.Box(0.6, 0.6).Rounded(0.2),
		"polygon": physics.Polygon(physics.V(-0.6, 0.5), physics.V(-0.3, -0.5), physics.V(0.3, -0.5), physics.V(0.6, 0.5)),
	}
}

func TestACollisionKeepsMomentumAndMakesNoEnergy(t *testing.T) {
	for nameA, shapeA := range testShapes() {
		for nameB, shapeB := range testShapes() {
			s := newScene(physics.Config{})
			a, b := s.put(physics.Dynamic, -3, 0.3, shapeA), s.put(physics.Dynamic, 3, 0, shapeB)
			s.body(a).Velocity, s.body(b).Velocity, s.body(a).Angle = physics.V(4, 0), physics.V(-1, 0.1), 0.4
			s.colliders.Get(b).Density, s.colliders.Get(b).Restitution = 3, 0.5
			measure := func() (momentum physics.Vec, energy float32) {
				for _, e := range []ecs.Entity{a, b} {
					v := s.body(e).Velocity
					momentum, energy = momentum.Add(v.Mul(s.Mass(e))), energy+s.Mass(e)*v.Dot(v)/2
				}
				return momentum, energy
			}
			before, energy := measure()
			s.run(120)
			after, left := measure()
			if len(s.touched) == 0 || after.Sub(before).Len() > 1e-4 || left >= energy {
				t.Errorf("a %s and a %s touched %d times; momentum went from %v to %v, and energy from %v to %v",
					nameA, nameB, len(s.touched), before, after, energy, left)
			}
		}
	}
}

func TestEqualBallsSwapTheirSpeeds(t *testing.T) {
	s := newScene(physics.Config{})
	a, b := s.put(physics.Dynamic, -3, 0, physics.Circle(0.5)), s.put(physics.Dynamic, 0, 0, physics.Circle(0.5))
	s.body(a).Velocity.X, s.colliders.Get(a).Restitution = 5, 1
	s.run(60)
	wantNear(t, "the first ball's speed", s.body(a).Velocity.Len(), 0, 0.01)
	wantNear(t, "the second ball's speed", s.body(b).Velocity.X, 5, 0.01)
}

func TestABounceRisesByTheSquareOfItsRestitution(t *testing.T) {
	for name, shape := range testShapes() {
		for _, restitution := range []float32{0, 0.5, 0.8, 1} {
			s, _ := onEarth()
			e := s.put(physics.Dynamic, 0, -5.5, shape)
			s.colliders.Get(e).Restitution = restitution
			s.run(62)
			height := float32(-1)
			for range 70 {
				s.run(1)
				height = max(height, -0.5-s.body(e).Position.Y)
			}
			// A tick's travel at the moment of landing is 0.17.
			wantNear(t, fmt.Sprintf("the bounce of a %s at %v", name, restitution), height, float64(5*restitution*restitution), 0.17)
			wantNear(t, "its spin", s.body(e).Spin, 0, 0.05)
		}
	}
}

func TestForcesImpulsesAndDamping(t *testing.T) {
	s := newScene(physics.Config{Gravity: physics.V(0, 900), Meter: 16})
	box := func(y float32) ecs.Entity {
		e := s.put(physics.Dynamic, 0, y, physics.Box(32, 16))
		s.body(e).Weightless = true
		return e
	}
	const mass, inertia = 2.0, 2.0 * (32*32 + 16*16) / 12
	forced, pushed, upright, damped := box(0), box(1000), box(2000), box(3000)
	wantNear(t, "the mass", s.Mass(forced), mass, 1e-6)
	s.body(upright).Upright = true
	s.Push(pushed, physics.V(10, 0), physics.V(0, 1008))
	s.Push(upright, physics.V(10, 0), physics.V(0, 2008))
	s.body(damped).Velocity.X, s.body(damped).Spin, s.body(damped).Damping, s.body(damped).SpinDamping = 100, 3, 0.5, 1
	for range 60 {
		s.body(forced).Force, s.body(forced).Torque = physics.V(6, 0), 100
		s.run(1)
	}
	s.run(60)
	wantNear(t, "the speed from a force", s.body(forced).Velocity.X, 6/mass, 1e-3)
	wantNear(t, "the spin from a torque", s.body(forced).Spin, 100/inertia, 1e-3)
	wantNear(t, "the speed from an impulse", s.body(pushed).Velocity.X, 10/mass, 1e-3)
	wantNear(t, "the spin from an impulse", s.body(pushed).Spin, -80/inertia, 1e-3)
	wantNear(t, "an upright body's spin", s.body(upright).Spin, 0, 0)
	wantNear(t, "a damped speed", s.body(damped).Velocity.X, 100/math.E, 0.1)
	wantNear(t, "a damped spin", s.body(damped).Spin, 3/math.E/math.E, 0.01)
}

func TestABodyOfPartsTurnsAboutItsCenterOfMass(t *testing.T) {
	s := newScene(physics.Config{})
	e := s.crate(0, 0)
	s.part(e, physics.Collider{Shape: physics.Box(1, 1).Moved(physics.V(4, 0), 0), Density: 3})
	s.part(e, physics.Collider{Shape: physics.Circle(9), Sensor: true})
	wantNear(t, "the mass", s.Mass(e), 4, 1e-5)
	s.Push(e, physics.V(0, 2), physics.V(4, 0))
	s.run(180)
	b := s.body(e)
	const inertia = 4.0/6 + 1*3*3 + 3*1*1
	wantNear(t, "the spin", b.Spin, 2/inertia, 1e-5)
	wantNear(t, "the center's error", b.Position.Add(physics.V(3, 0).Rotate(b.Angle)).Sub(physics.V(3, 1.5)).Len(), 0, 1e-3)
}

func TestAPyramidStandsForAMinute(t *testing.T) {
	for name, config := range map[string]physics.Config{
		"meters":                 {Gravity: physics.V(0, gravity), Meter: 1, NoSleep: true},
		"pixels":                 {Gravity: physics.V(0, 900), Meter: 16, NoSleep: true},
		"pixels, at 4 sub-steps": {Gravity: physics.V(0, 900), Meter: 16, NoSleep: true, Substeps: 4},
	} {
		const base = 20
		s, size := newScene(config), config.Meter
		s.put(physics.Static, 0, size, physics.Box(100*size, 2*size))
		starts := map[ecs.Entity]physics.Vec{}
		for _, e := range s.pyramid(base) {
			s.body(e).Position, s.colliders.Get(e).Shape = s.body(e).Position.Mul(size), physics.Box(size, size)
			starts[e] = s.body(e).Position
		}
		s.run(60 * 60)
		var drift, sag, speed float32
		for e, start := range starts {
			b := s.body(e)
			drift, sag = max(drift, abs(b.Position.X-start.X)), max(sag, abs(b.Position.Y-start.Y))
			speed = max(speed, b.Velocity.Len())
		}
		t.Logf("in %s: drift %v, sag %v and speed %v, in crates", name, drift/size, sag/size, speed/size)
		wantNear(t, "the drift in "+name, drift/size, 0, 0.01*base)
		wantNear(t, "the sag in "+name, sag/size, 0, 0.01*base)
		wantNear(t, "the speed in "+name, speed/size, 0, 1e-3)
	}
}

// A tower buckles once its weight overcomes the springs of its contacts.
func TestMoreSubstepsHoldUpATallerTower(t *testing.T) {
	for _, c := range []struct {
		gravity          float32
		substeps, crates int
	}{{10, 0, 12}, {30, 0, 12}, {56, 0, 12}, {150, 0, 12}, {10, 8, 20}, {56, 4, 7}, {56, 16, 18}} {
		s := newScene(physics.Config{Gravity: physics.V(0, c.gravity), Substeps: c.substeps, NoSleep: true})
		s.put(physics.Static, 0, 1, physics.Box(200, 2))
		var top ecs.Entity
		for i := range c.crates {
			top = s.crate(0.02*float32(i%2), -0.5-float32(i))
		}
		s.run(30 * 60)
		wantNear(t, fmt.Sprintf("with %+v, the top's height", c), -s.body(top).Position.Y, float64(c.crates)-0.5, 0.1)
		wantNear(t, fmt.Sprintf("with %+v, the top's speed", c), s.body(top).Velocity.Len(), 0, 0.005)
	}
}

func abs(x float32) float32 { return max(x, -x) }

func TestEveryShapeRestsOnEveryOther(t *testing.T) {
	for below, base := range testShapes() {
		for above, top := range testShapes() {
			s := newScene(physics.Config{Gravity: physics.V(0, gravity)})
			s.put(physics.Static, 0, 0, base)
			e := s.put(physics.Dynamic, 0, -1.3, top)
			s.run(120)
			if b := s.body(e); !s.Asleep(e) || b.Position.Sub(physics.V(0, -1)).Len() > 0.005 {
				t.Errorf("a %s on a %s is at %v, moving at %v", above, below, b.Position, b.Velocity)
			}
		}
	}
}

func TestABoxSlidesOverTheJoinsOfOthers(t *testing.T) {
	for _, speed := range []float32{0.3, 2, 12} {
		for name, shape := range testShapes() {
			s := newScene(physics.Config{Gravity: physics.V(0, gravity)})
			for i := range 40 {
				s.put(physics.Static, float32(i), 0.5, physics.Box(1, 1))
			}
			e := s.put(physics.Dynamic, 0.7, -0.5, shape)
			s.body(e).Velocity.X, s.colliders.Get(e).Friction = speed, 0
			s.run(180)
			if name == "box" || name == "polygon" {
				wantNear(t, fmt.Sprintf("the speed of a %s", name), s.body(e).Velocity.X, float64(speed), 0.01*float64(speed))
			} else if b := s.body(e); b.Velocity.X < speed/2 {
				t.Errorf("a %s slowed from %v to %v", name, speed, b.Velocity)
			}
		}
	}
}

func TestAKinematicBodyCarriesAndIsNotMoved(t *testing.T) {
	s := newScene(physics.Config{Gravity: physics.V(0, gravity)})
	lift, crate := s.put(physics.Kinematic, 0, 0.5, physics.Box(6, 1)), s.crate(0, -0.5)
	s.run(60)
	if !s.Asleep(crate) {
		t.Fatal("a crate on a still platform is awake")
	}
	s.body(lift).Velocity = physics.V(0.03, -0.03)
	s.run(120)
	s.body(lift).Velocity = physics.V(1, 1)
	s.run(120)
	wantNear(t, "the platform's error", s.body(lift).Position.Sub(physics.V(2.06, 2.44)).Len(), 0, 1e-3)
	wantNear(t, "the crate's error", s.body(crate).Velocity.Sub(physics.V(1, 1)).Len(), 0, 1e-3)
	wantNear(t, "the crate's height", s.body(crate).Position.Y, 1.44, 0.005)
}

func TestAPlankCarriesMoreBodiesThanThereAreColors(t *testing.T) {
	s, _ := onEarth()
	s.colliders.Get(s.put(physics.Dynamic, 0, -0.5, physics.Box(120, 1))).Density = 2
	var crates []ecs.Entity
	for i := range 100 {
		crates = append(crates, s.crate(1.1*float32(i)-54.5, -1.6))
	}
	s.run(180)
	for _, e := range crates {
		wantNear(t, "a crate's height", s.body(e).Position.Y, -1.5, 0.01)
	}
}
