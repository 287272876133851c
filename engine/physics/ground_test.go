package physics_test

import (
	"math"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/physics"
)

func rectangle(left, top, right, bottom float32) []physics.Vec {
	return []physics.Vec{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}
}

func TestNothingTripsOnTheJoinsOfALevel(t *testing.T) {
	for name, shape := range testShapes() {
		for _, speed := range []float32{0.3, 3, -15} {
			s := newScene(physics.Config{Gravity: physics.V(0, gravity)})
			// Surfaces that differ keep the edges apart.
			for i := range 100 {
				must(t, s.AddSolid(rectangle(float32(i-50), 0, float32(i-49), 1), physics.Surface{Friction: float32(i % 2)}))
			}
			e := s.put(physics.Dynamic, 0.3, -0.5, shape)
			s.body(e).Velocity.X, s.colliders.Get(e).Friction = speed, 0
			for range 180 {
				s.run(1)
				if b := s.body(e); b.Velocity.Sub(physics.V(speed, 0)).Len() > 0.03 || abs(b.Position.Y+0.5) > 0.002 {
					t.Fatalf("a %s that slid at %v is at %v, moving at %v", name, speed, b.Position, b.Velocity)
				}
			}
		}
	}
}

func TestTheLevelHasFrictionAndRestitution(t *testing.T) {
	s := newScene(physics.Config{Gravity: physics.V(0, gravity)})
	must(t, s.AddSolid(rectangle(0, 0, 50, 1), physics.Surface{Friction: 0.15}))
	must(t, s.AddChain([]physics.Vec{{X: -10}, {X: -5}}, physics.Surface{Restitution: 0.5}))
	crate, ball := s.crate(1, -0.5), s.put(physics.Dynamic, -7, -5.5, physics.Circle(0.5))
	s.body(crate).Velocity.X = 6
	s.run(90)
	wantNear(t, "the bounce", -0.5-s.body(ball).Position.Y, 1.25, 0.17)
	s.run(90)
	wantNear(t, "the distance to stop", s.body(crate).Position.X-1, 6*6/(2*gravity*math.Sqrt(0.15*0.6)), 0.03)
	if e := s.touched[0]; e.A != crate || e.B != 0 || e.Normal != physics.V(0, 1) || !s.Asleep(crate) {
		t.Errorf("the first event is %+v; asleep: %v", e, s.Asleep(crate))
	}
}

func TestAOneWayEdgeHoldsOnlyFromAbove(t *testing.T) {
	for name, shape := range testShapes() {
		s, _ := onEarth()
		must(t, s.AddChain([]physics.Vec{{X: -3, Y: -3}, {X: 3, Y: -3}}, physics.Surface{OneWay: true}))
		high, low := s.put(physics.Dynamic, -1.5, -0.5, shape), s.put(physics.Dynamic, 1.5, -0.5, shape)
		s.body(high).Velocity.Y, s.body(low).Velocity.Y = -10, -7.4
		s.run(200)
		wantNear(t, "the height of a "+name+" thrown over", s.body(high).Position.Y, -3.5, 0.01)
		wantNear(t, "the height of a "+name+" thrown most of the way", s.body(low).Position.Y, -0.5, 0.01)

		across := s.put(physics.Dynamic, -5, -3.2, shape)
		s.world.Despawn(high)
		s.body(across).Velocity.X, s.body(across).Weightless = 4, true
		s.run(120)
		wantNear(t, "the speed of a "+name+" that crossed its end", s.body(across).Velocity.Sub(physics.V(4, 0)).Len(), 0, 0)
	}
}

func TestAHeapComesToRestOnRoughGround(t *testing.T) {
	for seed := range uint64(4) {
		s, dice := newScene(physics.Config{Gravity: physics.V(0, gravity)}), fixed.NewRand(seed)
		var ground []physics.Vec
		for x := float32(-10); x <= 10; x += 0.5 + float32(dice.IntN(4))/2 {
			ground = append(ground, physics.V(x, float32(dice.IntN(30))/20))
		}
		last := ground[len(ground)-1].X
		outline := append([]physics.Vec{{X: -12, Y: 5}, {X: -12, Y: -20}, {X: -10, Y: -20}}, ground...)
		must(t, s.AddSolid(append(outline, physics.V(last, -20), physics.V(12, -20), physics.V(12, 5)), physics.Surface{Friction: 0.6}))
		var all []ecs.Entity
		for i := range 60 {
			shape := testShapes()[[]string{"box", "circle", "capsule", "rounded", "polygon"}[dice.IntN(5)]]
			e := s.put(physics.Dynamic, float32(i%8)*2.1-8.5, -1.5-float32(i/8)*1.5, shape)
			s.body(e).SpinDamping = 1
			all = append(all, e)
		}
		s.run(900)
		for _, e := range all {
			b := s.body(e)
			for i, to := range ground[1:] {
				from := ground[i]
				if p := b.Position; p.X >= from.X && p.X <= to.X && p.Sub(from).Cross(to.Sub(from).Unit()) < 0.3 {
					t.Errorf("seed %d: a body at %v is in the ground from %v to %v", seed, p, from, to)
				}
			}
			if !s.Asleep(e) {
				t.Fatalf("seed %d: a body still moves: %+v", seed, *b)
			}
		}
	}
}
