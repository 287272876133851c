package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/internal/portable"
)

func TestALandingIsReportedOnce(t *testing.T) {
	s, floor := onEarth()
	crate := s.crate(3, -2.3)
	s.run(200)
	if len(s.touched) != 1 || len(s.separated) != 0 {
		t.Fatalf("touched %v and separated %v", s.touched, s.separated)
	}
	e := s.touched[0]
	if e.A != floor || e.B != crate || e.Sensor || e.Normal != physics.V(0, -1) {
		t.Errorf("the event is %+v", e)
	}
	wantNear(t, "the point's error", e.Point.Sub(physics.V(3, 0)).Len(), 0, 0.06)
	wantNear(t, "the speed", e.Speed, math.Sqrt(2*gravity*1.8), 0.2)

	s.Push(crate, physics.V(0, -5), s.body(crate).Position)
	s.run(5)
	if !slices.Equal(s.separated, []physics.Separated{{A: floor, B: crate}}) {
		t.Errorf("a jump gave %v", s.separated)
	}
}

func TestASensorReportsAndStopsNothing(t *testing.T) {
	for _, kind := range []physics.Kind{physics.Kinematic, physics.Dynamic} {
		s := newScene(physics.Config{})
		runner, coin := s.put(kind, -2, 0, physics.Box(1, 1)), s.put(physics.Static, 0, 0, physics.Circle(0.5))
		s.put(physics.Static, 0, 1.2, physics.Box(1, 1.2).Moved(physics.V(0, -0.05), 0))
		s.body(runner).Velocity.X, s.colliders.Get(coin).Sensor = 1, true
		for _, c := range []struct{ ticks, touched, separated int }{{59, 0, 0}, {4, 1, 0}, {116, 1, 0}, {4, 1, 1}} {
			s.run(c.ticks)
			if len(s.touched) != c.touched || len(s.separated) != c.separated {
				t.Fatalf("at %v: touched %v and separated %v", s.body(runner).Position, s.touched, s.separated)
			}
		}
		if e := s.touched[0]; e.A != coin || e.B != runner || !e.Sensor || s.separated[0] != (physics.Separated{A: coin, B: runner, Sensor: true}) {
			t.Errorf("touched %v and separated %v", s.touched, s.separated)
		}
		wantNear(t, "the runner's speed", s.body(runner).Velocity.X, 1, 0)
	}
}

func TestASleeperStaysInItsSensorAndIsNotWokenByOne(t *testing.T) {
	s, _ := onEarth()
	crate, zone := s.crate(0, -0.5), s.put(physics.Static, 0, -1, physics.Box(3, 1))
	probe := s.put(physics.Kinematic, -5, -0.7, physics.Circle(0.1))
	s.colliders.Get(zone).Sensor, s.colliders.Get(probe).Sensor, s.colliders.Get(probe).Layer, s.colliders.Get(zone).Ignore = true, true, 2, 2
	s.body(probe).Velocity.X = 2
	s.run(150)
	if len(s.touched) != 3 || len(s.separated) != 0 || !s.Asleep(crate) {
		t.Fatalf("touched %v and separated %v; asleep: %v", s.touched, s.separated, s.Asleep(crate))
	}
	s.world.Despawn(zone)
	s.run(1)
	if !slices.Equal(s.separated, []physics.Separated{{A: zone, B: crate, Sensor: true}}) || !s.Asleep(crate) {
		t.Errorf("separated %v; asleep: %v", s.separated, s.Asleep(crate))
	}
}

func TestLayersLetBodiesPass(t *testing.T) {
	const ground, ghosts physics.Layers = 1, 4
	s, floor := onEarth()
	plain, ghost, phantom := s.crate(0, -1), s.crate(2, -1), s.crate(4, -1)
	s.colliders.Get(floor).Ignore, s.colliders.Get(ghost).Layer, s.colliders.Get(phantom).Ignore = ghosts, ghosts, ground
	s.run(90)
	for e, fallen := range map[ecs.Entity]bool{plain: false, ghost: true, phantom: true} {
		if y := s.body(e).Position.Y; y > 5 != fallen {
			t.Errorf("the crate at x = %v is at y = %v", s.body(e).Position.X, y)
		}
	}
}

func TestAOneWayColliderHoldsOnlyFromAbove(t *testing.T) {
	for name, shape := range testShapes() {
		s, _ := onEarth()
		s.colliders.Get(s.put(physics.Static, 0, -3, physics.Box(6, 0.4))).OneWay = true
		high, low := s.put(physics.Dynamic, -1.5, -0.5, shape), s.put(physics.Dynamic, 1.5, -0.5, shape)
		s.body(high).Velocity.Y, s.body(low).Velocity.Y = -11, -7.6
		s.run(200)
		wantNear(t, "the height of a "+name+" thrown over", s.body(high).Position.Y, -3.7, 0.01)
		wantNear(t, "the height of a "+name+" thrown most of the way", s.body(low).Position.Y, -0.5, 0.01)
	}
}

func TestWhatWakesASleepingStack(t *testing.T) {
	type stack struct {
		*scene
		shelf, bottom, top ecs.Entity
	}
	changes := map[string]func(s stack){
		"the shelf is despawned":        func(s stack) { s.world.Despawn(s.shelf) },
		"the shelf loses its collider":  func(s stack) { s.colliders.Remove(s.shelf) },
		"the bottom is despawned":       func(s stack) { s.world.Despawn(s.bottom) },
		"the bottom is pushed":          func(s stack) { s.Push(s.bottom, physics.V(20, 0), s.body(s.bottom).Position) },
		"the shelf is moved":            func(s stack) { s.body(s.shelf).Position.X += 9; s.Wake(s.shelf) },
		"the shelf is woken and moved":  func(s stack) { s.Wake(s.shelf); s.body(s.shelf).Position.X += 9 },
		"the shelf is moved, unnoticed": func(s stack) { s.body(s.shelf).Position.X += 9 },
		"the shelf becomes a sensor":    func(s stack) { s.colliders.Get(s.shelf).Sensor = true; s.Wake(s.shelf) },
		"the shelf changes its layer": func(s stack) {
			s.colliders.Get(s.shelf).Ignore = 1
			s.Wake(s.shelf)
		},
		"a ball hits it": func(s stack) { s.body(s.put(physics.Dynamic, -3, -7, physics.Circle(0.6))).Velocity.X = 15 },
		"a weight is put on one side": func(s stack) {
			s.part(s.top, physics.Collider{Shape: physics.Box(1, 1).Moved(physics.V(3, 0), 0), Density: 9})
		},
	}
	for _, kind := range []physics.Kind{physics.Static, physics.Kinematic} {
		for name, change := range changes {
			earth, _ := onEarth()
			s := stack{earth, earth.put(kind, 0, -4.5, physics.Box(2, 1)), earth.crate(0, -5.5), earth.crate(0, -6.5)}
			aside := s.crate(-40, -0.5)
			s.run(60)
			if !s.Asleep(s.top) || s.body(s.top).Velocity != (physics.Vec{}) {
				t.Fatal("the stack did not sleep")
			}
			change(s)
			s.run(20)
			if !s.Asleep(aside) {
				t.Errorf("when %s, a crate far away wakes", name)
			}
			s.run(100)
			if y := s.body(s.top).Position.Y; y < -5.6 {
				t.Errorf("when %s (kind %d), the top stays at %v", name, kind, y)
			}
		}
	}
}

func TestABodyFallsWhenThePartItRestsOnIsDespawned(t *testing.T) {
	s, _ := onEarth()
	table := s.crate(0, -2.5)
	leg := s.part(table, physics.Collider{Shape: physics.Box(2, 2).Moved(physics.V(0, 1.5), 0)})
	s.run(60)
	if !s.Asleep(table) {
		t.Fatal("the table did not sleep")
	}
	s.world.Despawn(leg)
	s.run(90)
	wantNear(t, "the height", s.body(table).Position.Y, -0.5, 0.01)
}

func TestMistakesAreRefusedWithTheRemedy(t *testing.T) {
	nan := float32(math.NaN())
	for want, config := range map[string]physics.Config{
		"Config.Gravity": {Gravity: physics.V(nan, 0)}, "Config.Meter is -1": {Meter: -1}, "Config.Substeps is 65": {Substeps: 65},
	} {
		wantRefusal(t, want, func() { newScene(config) })
	}
	for want, mistake := range map[string]func(s *scene, e ecs.Entity){
		"has a space already":                func(s *scene, _ ecs.Entity) { physics.NewSpace(s.world, physics.Config{}) },
		"mass of zero; give it a Collider":   func(s *scene, e ecs.Entity) { s.colliders.Remove(e) },
		"no Body; give it a Body":            func(s *scene, e ecs.Entity) { s.bodies.Remove(e) },
		"the shape is empty; make one":       func(s *scene, e ecs.Entity) { s.colliders.Get(e).Shape = physics.Shape{} },
		"do not edit them":                   func(s *scene, e ecs.Entity) { s.colliders.Get(e).Shape.Points[1].Y = 9 },
		"Density -1; give a number from":     func(s *scene, e ecs.Entity) { s.colliders.Get(e).Density = -1 },
		"Friction NaN":                       func(s *scene, e ecs.Entity) { s.colliders.Get(e).Friction = nan },
		"Restitution 2; give a number from":  func(s *scene, e ecs.Entity) { s.colliders.Get(e).Restitution = 2 },
		"Position.X 2e+06":                   func(s *scene, e ecs.Entity) { s.body(e).Position.X = 2e6 },
		"Velocity.Y NaN":                     func(s *scene, e ecs.Entity) { s.body(e).Velocity.Y = nan },
		"Torque +Inf":                        func(s *scene, e ecs.Entity) { s.body(e).Torque = float32(math.Inf(1)) },
		"Damping -1":                         func(s *scene, e ecs.Entity) { s.body(e).Damping = -1 },
		"use Static, Kinematic or Dynamic":   func(s *scene, e ecs.Entity) { s.body(e).Kind = 3 },
		"Space.Push: the impulse is {NaN 0}": func(s *scene, e ecs.Entity) { s.Push(e, physics.V(nan, 0), physics.Vec{}) },
	} {
		s, _ := onEarth()
		e := s.crate(0, -5)
		s.run(1)
		wantRefusal(t, want, func() {
			mistake(s, e)
			s.run(1)
		})
	}
}

// The next step would refuse a number that is not one, so running on is the check.
func TestExtremesStayNumbers(t *testing.T) {
	for _, meter := range []float32{0.01, 1, 2000} {
		s, dice := newScene(physics.Config{Gravity: physics.V(0, 1e6), Meter: meter}), newPlayground(1, 1, portable.Choice{})
		for _, size := range []float32{0.001, 1, 1e6} {
			for _, density := range []float32{1e-6, 1e6} {
				for _, shape := range []physics.Shape{physics.Box(size, size), physics.Circle(size), physics.Capsule(size, 0.001)} {
					e := s.put(physics.Dynamic, 0, 0, shape)
					*s.colliders.Get(e) = physics.Collider{Shape: shape, Density: density, Friction: 1e6, Restitution: 1}
					b := s.body(e)
					b.Velocity, b.Spin, b.Force, b.Torque = physics.V(dice.number(1e18), 0), dice.number(1e18), physics.V(1e18, -1e18), 1e18
					s.Push(e, physics.V(0, dice.number(1e17)), physics.V(1e6, 1e6))
				}
			}
		}
		s.run(200)
		for e, b := range ecs.NewQuery[physics.Body](s.world).All() {
			if !(b.Position.Len() < 2e6 && b.Velocity.Len() <= 401*meter && abs(b.Spin) <= 200) {
				t.Errorf("with a meter of %v, %v is %+v", meter, e, *b)
			}
		}
	}
}
