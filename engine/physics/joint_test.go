package physics_test

import (
	"cmp"
	"fmt"
	"math"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/internal/portable"
)

func (s *scene) join(j physics.Joint) ecs.Entity {
	e := s.world.Spawn()
	ecs.NewAccessor[physics.Joint](s.world).Add(e, j)
	return e
}

func (s *scene) joint(e ecs.Entity) *physics.Joint {
	return ecs.NewAccessor[physics.Joint](s.world).Get(e)
}

func (s *scene) reading(e ecs.Entity) physics.JointReading {
	r, _ := s.ReadJoint(e)
	return r
}

func inTheAir() *scene { return newScene(physics.Config{Gravity: physics.V(0, gravity)}) }

// period returns the mean seconds between the rises of a value through zero.
func (s *scene) period(ticks int, value func() float32) float32 {
	var rises []float32
	for tick := range ticks {
		before := value()
		s.run(1)
		if now := value(); before < 0 && now >= 0 {
			rises = append(rises, float32(tick)+before/(before-now))
		}
	}
	if len(rises) < 2 {
		return 0
	}
	return (rises[len(rises)-1] - rises[0]) / float32(len(rises)-1) / 60
}

func TestAPendulumHasItsPeriodAndKeepsSwinging(t *testing.T) {
	const length, swing = 2, 0.2
	hanging := physics.V(0, length)
	for name, c := range map[string]struct {
		shape physics.Shape
		joint physics.Joint
		// gyration is the square of the radius of gyration about the body's center, if it turns with the swing.
		gyration float64
	}{
		"rod":   {physics.Circle(0.1), physics.Joint{Kind: physics.Distance, Length: length}, 0},
		"rope":  {physics.Circle(0.1), physics.Joint{Kind: physics.Distance, Max: length}, 0},
		"bead":  {physics.Circle(0.02), physics.Joint{Kind: physics.Revolute, AnchorB: hanging.Neg()}, 0},
		"plank": {physics.Box(0.2, 4), physics.Joint{Kind: physics.Revolute, AnchorB: hanging.Neg()}, (16 + 0.04) / 12},
	} {
		s, at := inTheAir(), hanging.Rotate(swing)
		c.joint.B = s.put(physics.Dynamic, at.X, at.Y, c.shape)
		b := s.body(c.joint.B)
		b.Angle = swing
		s.join(c.joint)
		want := 2 * math.Pi * math.Sqrt((length*length+c.gyration)/(gravity*length)) * (1 + swing*swing/16)
		wantNear(t, name+": the period", s.period(900, func() float32 { return b.Position.X }), want, want*0.002)
		var widest float32
		for range 200 {
			s.run(1)
			widest = max(widest, b.Position.X)
		}
		wantNear(t, name+": the swing after 15 s", widest, length*math.Sin(swing), 0.01)
	}
}

func TestASeeSawTipsToItsLimitAndSleeps(t *testing.T) {
	s := inTheAir()
	plank := s.put(physics.Dynamic, 0, 0, physics.Box(6, 0.2))
	hinge := s.join(physics.Joint{Kind: physics.Revolute, B: plank, Min: -0.3, Max: 0.3})
	crate := s.crate(2, -0.6)
	s.run(300)
	r := s.reading(hinge)
	wantNear(t, "the angle", r.Angle, 0.3, 0.002)
	wantNear(t, "the force", r.Force.Y, -gravity*2.2, 0.05)
	wantNear(t, "the torque", r.Torque, -gravity*float64(s.body(crate).Position.X), 0.1)
	if !s.Asleep(plank) || !s.Asleep(crate) {
		t.Error("it is still awake")
	}
}

var along = physics.V(1, 0)

// A freedom is a joint of a crate to the world, and the one way in which that lets it move.
type freedom struct {
	joint physics.Joint
	// at is where the crate starts, and inertia its mass or its moment about the joint.
	at      physics.Vec
	inertia float64
	angular bool
}

func freedoms() map[string]freedom {
	return map[string]freedom{
		"distance":  {joint: physics.Joint{Kind: physics.Distance, AnchorA: physics.V(-5, 0), Length: 5}, inertia: 1},
		"prismatic": {joint: physics.Joint{Kind: physics.Prismatic, AnchorA: physics.V(-5, 0.3), AnchorB: physics.V(0, 0.3), Axis: physics.V(3, 0), Length: 5}, inertia: 1},
		"axle":      {joint: physics.Joint{Kind: physics.Revolute}, inertia: 1.0 / 6, angular: true},
		"arm":       {joint: physics.Joint{Kind: physics.Revolute, AnchorB: physics.V(-2, 0)}, at: physics.V(2, 0), inertia: 4 + 1.0/6, angular: true},
	}
}

// A rig is a freedom that has been built, with no gravity.
type rig struct {
	*scene
	freedom
	entity ecs.Entity
}

func (f freedom) build(change func(j *physics.Joint)) rig {
	s := inTheVoid()
	f.joint.B = s.crate(f.at.X, f.at.Y)
	change(&f.joint)
	return rig{s, f, s.join(f.joint)}
}

// value is how far the crate has gone or turned from its start.
func (r rig) value() float32 {
	if r.angular {
		return r.body(r.freedom.joint.B).Angle
	}
	return r.body(r.freedom.joint.B).Position.X
}

func (r rig) speed() float32 {
	if r.angular {
		return r.body(r.freedom.joint.B).Spin
	}
	return r.body(r.freedom.joint.B).Velocity.X
}

// press works against the joint with a force or a torque.
func (r rig) press(effort float32, ticks int) {
	for range ticks {
		if b := r.body(r.freedom.joint.B); r.angular {
			b.Torque = effort
		} else {
			b.Force.X = effort
		}
		r.run(1)
	}
}

func TestASpringHasItsFrequencyAndItsDamping(t *testing.T) {
	for name, f := range freedoms() {
		for _, hertz := range []float64{0.5, 2, 5} {
			if name == "arm" && hertz > 1 {
				// So stiff a spring on so long an arm would stretch the hinge too.
				continue
			}
			what, omega := fmt.Sprintf("%s at %v Hz", name, hertz), 2*math.Pi*hertz
			stiffness := f.inertia * omega * omega
			spring := func(damping float32) rig {
				return f.build(func(j *physics.Joint) { j.Hertz, j.Damping = float32(hertz), damping })
			}
			r := spring(1)
			r.press(float32(0.2*stiffness), 240)
			wantNear(t, what+": the stretch", r.value(), 0.2, 0.002)
			for range 240 {
				r.run(1)
				if r.value() < -0.001 {
					t.Fatalf("%s swings at a damping of 1", what)
				}
			}
			wantNear(t, what+": the rest", r.value(), 0, 0.01)

			r = spring(0)
			r.press(float32(0.2*stiffness), int(15/hertz))
			wantNear(t, what+": the period", r.period(int(300/hertz), r.value), 1/hertz, 0.01/hertz)

			// Each swing is exp(-2πζ/√(1-ζ²)) of the last.
			for _, damping := range []float64{0, 0.1} {
				r = spring(float32(damping))
				r.press(float32(0.2*stiffness), int(15/hertz))
				size := func() float64 { return math.Hypot(float64(r.value()), float64(r.speed())/omega) }
				before := size()
				r.run(int(60 / hertz))
				wantNear(t, fmt.Sprint(what, ": a swing at a damping of ", damping), float32(size()/before), math.Exp(-2*math.Pi*damping/math.Sqrt(1-damping*damping)), 0.04)
			}
		}
	}
}

func TestLimitsHoldAgainstAForceAndABlow(t *testing.T) {
	for name, f := range freedoms() {
		for _, limit := range []float32{-0.5, 1} {
			r := f.build(func(j *physics.Joint) { j.Min, j.Max = j.Length-0.5, j.Length+1 })
			push := float32(f.inertia) * limit / abs(limit)
			r.press(50*push, 90)
			wantNear(t, name+": under a load", r.value(), float64(limit), 0.005)
			r.press(-push, 30)
			wantNear(t, name+": pulled away", r.value(), float64(limit-limit/abs(limit)/8), 0.02)
			r.press(60*30*push, 1)
			for range 30 {
				r.run(1)
				if v := r.value(); v < -0.52 || v > 1.02 {
					t.Fatalf("%s: a blow took it to %v", name, v)
				}
			}
		}
	}
}

func TestAMotorReachesItsSpeedAndStallsAtItsForce(t *testing.T) {
	for name, f := range freedoms() {
		force := float32(2 * f.inertia)
		motor := func(speed float32) rig {
			return f.build(func(j *physics.Joint) { j.MotorSpeed, j.MotorForce = speed, force })
		}
		r := motor(1)
		r.run(15)
		wantNear(t, name+": the speed on the way", r.speed(), 0.5, 0.005)
		r.run(45)
		wantNear(t, name+": the speed", r.speed(), 1, 0.001)
		r.press(-0.95*force, 30)
		wantNear(t, name+": the speed under a load", r.speed(), 1, 0.005)

		r = motor(1)
		r.press(-force, 60)
		wantNear(t, name+": the stall", r.speed(), 0, 0.005)
		r.press(-1.5*force, 60)
		wantNear(t, name+": overpowered", r.speed(), -1, 0.01)

		r = motor(0)
		r.press(0.95*force, 120)
		wantNear(t, name+": a brake", r.value(), 0, 0.005)

		r = motor(0.01)
		r.run(600)
		wantNear(t, name+": a slow motor", r.value(), 0.1, 0.002)
	}
}

func TestAWeldMakesOneRigidBody(t *testing.T) {
	s := inTheVoid()
	a, b := s.crate(-1, 0), s.crate(1, 0)
	s.body(b).Angle = 0.5
	s.join(physics.Joint{Kind: physics.Weld, A: a, B: b, AnchorA: along, AnchorB: along.Neg().Rotate(-0.5), Angle: 0.5})
	s.Push(b, physics.V(0, 7), s.body(b).Position)
	for range 300 {
		s.run(1)
		wantNear(t, "the span", s.body(b).Position.Sub(s.body(a).Position).Len(), 2, 0.003)
		wantNear(t, "the bend", float32(math.Remainder(float64(s.body(b).Angle-s.body(a).Angle), 2*math.Pi)), 0.5, 0.003)
	}
	wantNear(t, "the momentum", s.body(a).Velocity.Y+s.body(b).Velocity.Y, 7, 0.01)
	wantNear(t, "the spin", s.body(a).Spin, 7/(2+1.0/3), 0.1)
}

func TestAWeldedBeamCarriesItsWeight(t *testing.T) {
	s := inTheAir()
	var last, root ecs.Entity
	for i := range 4 {
		j := physics.Joint{Kind: physics.Weld, A: last, B: s.crate(float32(i)+0.5, 0), AnchorB: physics.V(-0.5, 0)}
		if i > 0 {
			j.AnchorA.X = 0.5
		}
		root, last = cmp.Or(root, s.join(j)), j.B
	}
	s.run(300)
	wantNear(t, "the sag", s.body(last).Position.Y, 0, 0.05)
	wantNear(t, "the force", s.reading(root).Force.Y, -4*gravity, 0.2)
	wantNear(t, "the torque", s.reading(root).Torque, -4*gravity*2, 0.5)
	if !s.Asleep(last) {
		t.Error("it is still awake")
	}
}

// chain joins links of half a meter, from the origin along a direction.
func (s *scene) chain(count int, direction physics.Vec) (links, joints []ecs.Entity) {
	j := physics.Joint{Kind: physics.Revolute, AnchorB: physics.V(-0.25, 0)}
	for i := range count {
		at := direction.Mul(0.25 + float32(i)/2)
		j.B = s.put(physics.Dynamic, at.X, at.Y, physics.Capsule(0.6, 0.15))
		s.body(j.B).Angle = direction.Angle()
		links, joints = append(links, j.B), append(joints, s.join(j))
		j.A, j.AnchorA = j.B, physics.V(0.25, 0)
	}
	return links, joints
}

func TestALongChainHoldsAndGainsNoEnergy(t *testing.T) {
	const count = 40
	s := inTheAir()
	links, joints := s.chain(count, along)
	var widest, most float32
	for range 900 {
		s.run(1)
		var energy float32
		for i, e := range links {
			b := s.body(e)
			energy += b.Velocity.Dot(b.Velocity)/2 + 0.03*b.Spin*b.Spin/2 - gravity*b.Position.Y
			widest = max(widest, s.reading(joints[i]).Length)
		}
		most = max(most, energy/count)
	}
	wantNear(t, "the widest gap", widest, 0, 0.06)
	wantNear(t, "the greatest energy of a unit mass", most, 0, 0.1)

	s = inTheAir()
	links, joints = s.chain(count, physics.V(0, 1))
	s.run(600)
	wantNear(t, "the length as it hangs", s.body(links[count-1]).Position.Y+0.25, count/2, count/2*0.01)
	weight := float64(count * gravity * s.Mass(links[0]))
	wantNear(t, "the force at the top", s.reading(joints[0]).Force.Y, -weight, weight/50)
}

func TestAChainCarriesAHeavyBall(t *testing.T) {
	s := inTheAir()
	links, joints := s.chain(10, along)
	ball := s.put(physics.Dynamic, 5.5, 0, physics.Circle(0.5))
	s.colliders.Get(ball).Density = 100 * s.Mass(links[0]) / s.Mass(ball)
	s.join(physics.Joint{Kind: physics.Revolute, A: links[9], B: ball, AnchorA: physics.V(0.25, 0), AnchorB: physics.V(-0.5, 0)})
	var widest float32
	for range 600 {
		s.run(1)
		for _, e := range joints {
			widest = max(widest, s.reading(e).Length)
		}
	}
	wantNear(t, "the widest gap", widest, 0, 0.06)
}

func TestASeeSawObeysTheLawOfTheLever(t *testing.T) {
	for arm, tips := range map[float32]float64{0.9: -0.2, 1: 0, 1.1: 0.2} {
		s := inTheAir()
		plank := s.put(physics.Dynamic, 0, 0, physics.Box(6, 0.2))
		s.join(physics.Joint{Kind: physics.Revolute, B: plank, Min: -0.2, Max: 0.2})
		s.crate(-2, -0.6)
		s.colliders.Get(s.crate(arm, -0.6)).Density = 2
		s.run(150)
		wantNear(t, fmt.Sprint("the angle with an arm of ", arm), s.body(plank).Angle, tips, 0.02)
	}
}

func TestACarDrivesAtTheSpeedOfItsWheels(t *testing.T) {
	s, _ := onEarth()
	hull := s.put(physics.Dynamic, 0, -1, physics.Box(3, 0.5))
	var axle ecs.Entity
	for _, x := range []float32{-1, 1} {
		axle = s.join(physics.Joint{
			Kind: physics.Wheel, A: hull, B: s.put(physics.Dynamic, x, -0.4, physics.Circle(0.4)), AnchorA: physics.V(x, 0.6),
			Axis: physics.V(0, 1), Hertz: 4, Damping: 0.7, MotorSpeed: 10, MotorForce: 2,
		})
	}
	s.run(300)
	wantNear(t, "the speed", s.body(hull).Velocity.X, 4, 0.02)
	wantNear(t, "the load on an axle", s.reading(axle).Force.Y, 1.5*gravity/2, 0.1)
}

func TestJoinedBodiesCollideOnlyIfAsked(t *testing.T) {
	s := inTheVoid()
	a, b := s.crate(0, 0), s.crate(0.5, 0)
	rope := s.join(physics.Joint{Kind: physics.Distance, A: a, B: b, Max: 3})
	s.run(90)
	wantNear(t, "the span", s.reading(rope).Length, 0.5, 0)
	s.joint(rope).Collide = true
	s.run(90)
	if span := s.reading(rope).Length; span < 0.98 {
		t.Errorf("they are %v apart, and should have pushed each other out", span)
	}
}

func TestWhatHangsAsleepWakesWhenItsJointChanges(t *testing.T) {
	type mobile struct {
		*scene
		hook, upper, lower, rod ecs.Entity
	}
	for name, change := range map[string]func(m mobile){
		"the joint is despawned": func(m mobile) { m.world.Despawn(m.rod) },
		"the joint is removed":   func(m mobile) { ecs.NewAccessor[physics.Joint](m.world).Remove(m.rod) },
		"the rod grows":          func(m mobile) { m.joint(m.rod).Length = 4 },
		"the hook is despawned":  func(m mobile) { m.world.Despawn(m.hook) },
		"the hook loses its body": func(m mobile) {
			m.colliders.Remove(m.hook)
			m.bodies.Remove(m.hook)
		},
		"another takes the hook's place": func(m mobile) {
			m.world.Despawn(m.hook)
			m.put(physics.Static, 0, 0, physics.Circle(0.1))
		},
		"the upper is despawned": func(m mobile) { m.world.Despawn(m.upper) },
		"the hook is lowered":    func(m mobile) { m.body(m.hook).Position.Y = 2 },
		"the hook sinks":         func(m mobile) { m.body(m.hook).Kind, m.body(m.hook).Velocity.Y = physics.Kinematic, 2 },
		"the hook comes loose":   func(m mobile) { m.body(m.hook).Kind = physics.Dynamic },
	} {
		s := inTheAir()
		m := mobile{scene: s, hook: s.put(physics.Static, 0, 0, physics.Circle(0.1)), upper: s.crate(0, 2), lower: s.crate(0, 4)}
		m.rod = s.join(physics.Joint{Kind: physics.Distance, A: m.hook, B: m.upper, Length: 2})
		s.join(physics.Joint{Kind: physics.Distance, A: m.upper, B: m.lower, Length: 2})
		s.run(90)
		if !s.Asleep(m.upper) || !s.Asleep(m.lower) {
			t.Fatal("it does not sleep")
		}
		change(m)
		s.run(45)
		if y := s.body(m.lower).Position.Y; y < 5 {
			t.Errorf("%s, and the lower crate stays at %v", name, y)
		}
		if _, ok := s.ReadJoint(m.rod); ok && (s.body(m.hook) == nil || s.body(m.upper) == nil) {
			t.Errorf("%s, and the joint can still be read", name)
		}
	}
}

func TestAPushOrANewJointWakesAllThatIsJoined(t *testing.T) {
	s := inTheVoid()
	a, b, c := s.crate(0, 0), s.crate(3, 0), s.crate(6, 0)
	s.join(physics.Joint{Kind: physics.Distance, A: a, B: b, Length: 3})
	s.run(90)
	s.join(physics.Joint{Kind: physics.Distance, A: b, B: c, Length: 3})
	s.run(90)
	if !s.Asleep(a) || !s.Asleep(c) {
		t.Fatal("they do not sleep")
	}
	s.Push(a, physics.V(3, 0), physics.Vec{})
	s.run(20)
	wantNear(t, "the speed of the far one", s.body(c).Velocity.X, 1, 0.01)
}

func TestABadJointIsRefusedWithTheRemedy(t *testing.T) {
	nan := float32(math.NaN())
	for want, j := range map[string]physics.Joint{
		"use Distance, Revolute":          {},
		"give a Max that is at least":     {Kind: physics.Revolute, Min: 1},
		"give radians":                    {Kind: physics.Revolute, Min: -45, Max: 45},
		"give the direction":              {Kind: physics.Prismatic},
		"give it a Length":                {Kind: physics.Distance},
		"move an anchor":                  {Kind: physics.Revolute, Length: 1},
		"use Revolute for a joint that":   {Kind: physics.Weld, Hertz: 3},
		"give it Hertz or limits":         {Kind: physics.Wheel, Axis: along},
		"Length -1; give a number from 0": {Kind: physics.Distance, Length: -1},
		"AnchorA.X NaN":                   {Kind: physics.Revolute, AnchorA: physics.V(nan, 0)},
		"Hertz -1":                        {Kind: physics.Revolute, Hertz: -1},
		"MotorForce +Inf":                 {Kind: physics.Revolute, MotorForce: float32(math.Inf(1))},
	} {
		s := inTheAir()
		j.B = s.crate(0, 0)
		s.join(j)
		wantRefusal(t, want, func() { s.run(1) })
	}
	s := inTheAir()
	s.join(physics.Joint{Kind: physics.Weld})
	wantRefusal(t, "give two bodies", func() { s.run(1) })

	s = inTheAir()
	s.join(physics.Joint{Kind: physics.Weld, B: s.part(s.crate(0, 0), physics.Collider{Shape: physics.Circle(1)})})
	wantRefusal(t, "which has no Body", func() { s.run(1) })

	s = inTheAir()
	hinge := s.join(physics.Joint{Kind: physics.Revolute, B: s.crate(0, 0)})
	s.run(90)
	s.joint(hinge).Max = nan
	wantRefusal(t, "Max NaN", func() { s.run(1) })
}

// Joints that cannot all hold, among masses far apart, may do anything but put a number out of range in the world.
func TestImpossibleJointsStayFinite(t *testing.T) {
	for seed := range uint64(8) {
		p := newPlayground(seed, 1<<29, portable.Choice{})
		for e, c := range ecs.NewQuery[physics.Collider](p.world).All() {
			c.Density = []float32{1e-6, 1, 1e6}[e.Index()%3]
		}
		for range 60 {
			p.tie()
		}
		p.run(60)
		for e := range ecs.NewQuery[physics.Joint](p.world).All() {
			if r := p.reading(e); math.IsNaN(float64(r.Length + r.Angle + r.Force.X + r.Force.Y + r.Torque)) {
				t.Fatalf("seed %d: a joint reads %v", seed, r)
			}
		}
	}
}

// A rope that a falling crate jerks taut stops it within one sub-step, and a rule that breaks ropes must see that.
func TestAReadingHasEveryJerk(t *testing.T) {
	for drop := range 8 {
		s := inTheAir()
		crate := s.crate(0, 0)
		rope := s.join(physics.Joint{Kind: physics.Distance, B: crate, Max: 3 + float32(drop)/30})
		var impulse float32
		for range 60 {
			s.run(1)
			impulse -= s.reading(rope).Force.Y / 60
		}
		wantNear(t, "all that the rope did in a second", impulse, float64(gravity-s.body(crate).Velocity.Y), 0.1)
	}
}
