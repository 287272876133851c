package physics_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/physics"
)

const topSpeed, topSpin = 400, 200

var penSeeds = flag.Int("pen-seeds", 30, "how many runs of fast bodies each pen is given")

// A thrower makes fast bodies of every shape.
type thrower struct {
	*scene
	dice fixed.Rand
}

func (r *thrower) between(low, high float32) float32 {
	return low + float32((high-low)*float32(r.dice.IntN(10001))/10000)
}

// missile spawns a body that fits within a meter of its middle, which is its position.
func (r *thrower) missile(at physics.Vec) ecs.Entity {
	long, thin := r.between(0.2, 1.8), r.between(0.02, 0.2)
	shapes := []physics.Shape{
		physics.Circle(thin), physics.Circle(long / 2), physics.Box(thin, thin), physics.Box(long, thin), physics.Box(long/2, long/2),
		physics.Capsule(long, thin), physics.Box(long/2, thin).Rounded(thin),
		physics.Polygon(physics.V(long/2, 0), physics.V(-long/4, thin), physics.V(-long/4, -thin)),
	}
	kind := r.dice.IntN(len(shapes) + 1)
	e := r.put(physics.Dynamic, at.X, at.Y, shapes[kind%len(shapes)])
	if kind == len(shapes) {
		for _, side := range []float32{-1, 1} {
			r.part(e, physics.Collider{Shape: physics.Box(long/3, thin).Moved(physics.V(side*long/4, 0), 1)})
		}
	}
	c := r.colliders.Get(e)
	c.Friction, c.Restitution = r.between(0, 1), max(0, min(r.between(-1, 1.5), 1))
	r.body(e).Angle = r.between(-3, 3)
	return e
}

func (r *thrower) throw(e ecs.Entity) {
	b := r.body(e)
	b.Velocity = physics.V(min(r.between(0, 22)*r.between(0, 40), topSpeed), 0).Rotate(r.between(-math.Pi, math.Pi))
	b.Spin = []float32{0, r.between(-20, 20), r.between(-topSpin, topSpin), topSpin}[r.dice.IntN(4)]
	r.Wake(e)
}

// star has sharp corners that point in and out.
func star() (corners []physics.Vec) {
	for i := range 10 {
		corners = append(corners, physics.V([]float32{9, 4}[i%2], 0).Rotate(float32(i)*math.Pi/5))
	}
	return corners
}

func encloses(corners []physics.Vec, p physics.Vec) (inside bool) {
	for i, a := range corners {
		if b := corners[(i+1)%len(corners)]; (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
	}
	return inside
}

// fence gives a body a thin wall along each side of an outline.
func (s *scene) fence(body physics.Body, corners []physics.Vec) ecs.Entity {
	e := s.world.Spawn()
	s.bodies.Add(e, body)
	for i, a := range corners {
		side := corners[(i+1)%len(corners)].Sub(a)
		s.part(e, physics.Collider{Shape: physics.Box(side.Len()+0.02, 0.02).Moved(a.Add(side.Mul(0.5)), side.Angle()), Friction: 0.5})
	}
	return e
}

// tiles walls in a square with the level, a tile at a time.
func (s *scene) tiles(half float32) (err error) {
	const size = 0.25
	for along := -half - size; along <= half; along += size {
		for _, at := range []physics.Vec{{X: along, Y: -half - size}, {X: along, Y: half}, {X: -half - size, Y: along}, {X: half, Y: along}} {
			err = errors.Join(err, s.AddSolid(rectangle(at.X, at.Y, at.X+size, at.Y+size), physics.Surface{}))
		}
	}
	return err
}

// A pen is a closed wall: a part of the level, or else a body.
type pen struct {
	outline []physics.Vec
	level   func(*scene) error
	body    physics.Body
}

// pelt throws things about in a pen, and reports the first that gets out or hangs in one place at speed.
func (p pen) pelt(seed uint64) error {
	r := thrower{newScene(physics.Config{Gravity: physics.V(0, gravity*float32(seed%2))}), fixed.NewRand(seed)}
	var fence ecs.Entity
	if p.level == nil {
		fence = r.fence(p.body, p.outline)
	} else if err := p.level(r.scene); err != nil {
		return err
	}
	var missiles []ecs.Entity
	for _, at := range []physics.Vec{{}, {X: 2.2}, {X: -2.2}, {Y: 2.2}, {Y: -2.2}}[:1+seed%5] {
		e := r.missile(p.body.Position.Add(at))
		r.body(e).Bullet, missiles = r.dice.IntN(3) == 0, append(missiles, e)
	}
	places, hung := make([]physics.Vec, len(missiles)), make([]int, len(missiles))
	for tick := range 120 {
		if tick%4 == 0 && tick < 90 {
			r.throw(missiles[r.dice.IntN(len(missiles))])
		}
		r.run(1)
		var frame physics.Body
		if fence != 0 {
			frame = *r.body(fence)
		}
		for i, e := range missiles {
			b := r.body(e)
			at := b.Position.Sub(frame.Position).Rotate(-frame.Angle)
			hung[i]++
			if at.Sub(places[i]).Len() > 0.02 || b.Velocity.Sub(frame.Velocity).Len() < 20 {
				places[i], hung[i] = at, 0
			}
			if !encloses(p.outline, at) {
				return fmt.Errorf("tick %d: %v is outside, at %v", tick, e, at)
			}
			if hung[i] > 20 {
				return fmt.Errorf("tick %d: %v hangs at %v with a velocity of %v", tick, e, at, b.Velocity)
			}
		}
	}
	return nil
}

func TestNoFastBodyLeavesAPen(t *testing.T) {
	square := rectangle(-4, -4, 4, 4)
	for name, p := range map[string]pen{
		"chain":  {outline: star(), level: func(s *scene) error { return s.AddChain(append(star(), star()[0]), physics.Surface{Friction: 0.5}) }},
		"tiles":  {outline: square, level: func(s *scene) error { return s.tiles(4) }},
		"static": {outline: star()},
		"far":    {outline: star(), body: physics.Body{Position: physics.V(2000, -2000)}},
		"moving": {outline: square, body: physics.Body{Kind: physics.Kinematic, Velocity: physics.V(30, -10)}},
		"drum":   {outline: square, body: physics.Body{Kind: physics.Kinematic, Spin: 2}},
	} {
		for seed := range uint64(*penSeeds) {
			if err := p.pelt(seed); err != nil {
				t.Errorf("%s, seed %d: %v", name, seed, err)
			}
		}
	}
}

func TestNothingInAHailLeavesADrum(t *testing.T) {
	r, square := thrower{inTheAir(), fixed.NewRand(1)}, rectangle(-12, -12, 12, 12)
	drum := r.fence(physics.Body{Kind: physics.Kinematic, Spin: 0.5}, square)
	var hail []ecs.Entity
	for i := range 64 {
		hail = append(hail, r.missile(physics.V(float32(i%8*2-7), float32(i/8*2-7))))
	}
	for tick := range 60 {
		for _, e := range hail {
			if tick%20 == 0 {
				r.throw(e)
			}
			if at := r.body(e).Position.Rotate(-r.body(drum).Angle); !encloses(square, at) {
				t.Fatalf("tick %d: %v is outside, at %v", tick, e, at)
			}
		}
		r.run(1)
	}
}

func inTheVoid() *scene { return newScene(physics.Config{}) }

func (s *scene) shoot(x, y, speed float32, bullet bool) ecs.Entity {
	e := s.put(physics.Dynamic, x, y, physics.Circle(0.05))
	s.body(e).Velocity.X, s.body(e).Bullet, s.colliders.Get(e).Density = speed, bullet, 50
	return e
}

func TestAFastBodyBouncesAsASlowOneDoes(t *testing.T) {
	for _, speed := range []float32{5, 37, 150, topSpeed} {
		s := inTheVoid()
		must(t, s.AddChain([]physics.Vec{{X: 3, Y: -50}, {X: 3, Y: 50}}, physics.Surface{Restitution: 0.5}))
		b := s.body(s.shoot(0, 0, 0, false))
		b.Velocity = physics.V(0.8, 0.6).Mul(speed)
		s.run(60)
		wantNear(t, "the speed from the wall", b.Velocity.X, -0.4*float64(speed), 0.01)
		wantNear(t, "the speed along it", b.Velocity.Y, 0.6*float64(speed), 0.01)
		if len(s.touched) != 1 {
			t.Fatalf("at %v it touched %d times", speed, len(s.touched))
		}
		wantNear(t, "the place of the hit", s.touched[0].Point.Y, 2.95*0.75, 0.06)
		wantNear(t, "the speed of the hit", s.touched[0].Speed, 0.8*float64(speed), 0.01)
	}
}

func TestABulletHitsADynamicBodyAndGivesItItsMomentum(t *testing.T) {
	for seed := range uint64(100) {
		r := thrower{inTheVoid(), fixed.NewRand(seed)}
		plank := r.put(physics.Dynamic, r.between(5, 15), 0, physics.Box(0.04, 4))
		switch seed % 4 {
		case 0:
			r.run(60)
			if !r.Asleep(plank) {
				t.Fatal("the plank is awake")
			}
		case 1:
			r.body(plank).Velocity.X = r.between(-topSpeed, 10)
		case 2:
			r.body(plank).Velocity.X, r.body(plank).Bullet = r.between(-topSpeed, 10), true
		}
		bullet := r.shoot(0, 0, r.between(60, topSpeed), true)
		momentum := r.Mass(bullet)*r.body(bullet).Velocity.X + r.Mass(plank)*r.body(plank).Velocity.X
		r.run(30)
		if r.body(bullet).Position.X > r.body(plank).Position.X {
			t.Fatalf("seed %d: the bullet went through", seed)
		}
		for _, e := range []ecs.Entity{bullet, plank} {
			wantNear(t, "the speed after", r.body(e).Velocity.X, float64(momentum/(r.Mass(bullet)+r.Mass(plank))), 0.5)
		}
	}
}

func TestTwoBulletsMeetHalfway(t *testing.T) {
	s := inTheVoid()
	left, right := s.shoot(-7, 0, topSpeed, true), s.shoot(7, 0, -topSpeed, true)
	s.run(10)
	wantNear(t, "the left one", s.body(left).Position.X, -0.05, 0.1)
	wantNear(t, "the right one", s.body(right).Position.X, 0.05, 0.1)
}

func TestAFastBatHitsASleepingBall(t *testing.T) {
	s := inTheVoid()
	ball := s.put(physics.Dynamic, 0, 3, physics.Circle(0.1))
	s.run(60)
	s.body(s.put(physics.Kinematic, 0, 0, physics.Box(4, 0.05).Moved(physics.V(2, 0), 0))).Spin = 40
	s.run(5)
	if got := s.body(ball).Velocity.Len(); got < 100 {
		t.Errorf("the bat passes at 120 m/s, and the ball leaves at %v", got)
	}
}

func TestNothingStallsOnAFloor(t *testing.T) {
	for floor, lay := range map[string]func(s *scene, left float32) error{
		"tiles": func(s *scene, left float32) error {
			return s.AddSolid(rectangle(left, 0, left+1, 1), physics.Surface{})
		},
		"chains": func(s *scene, left float32) error {
			return s.AddChain([]physics.Vec{{X: left}, {X: left + 1}}, physics.Surface{OneWay: int(left)%2 == 0})
		},
		"bodies": func(s *scene, left float32) error {
			s.colliders.Get(s.put(physics.Static, left+0.5, 0.5, physics.Box(1, 1))).Friction = 0
			return nil
		},
	} {
		for name, shape := range map[string]physics.Shape{"box": physics.Box(1, 0.4), "ball": physics.Circle(0.2), "capsule": physics.Capsule(1, 0.4)} {
			for _, speed := range []float32{13, 97, topSpeed} {
				s := inTheAir()
				for left := range 210 {
					must(t, lay(s, float32(left-2)))
				}
				e := s.put(physics.Dynamic, 0, -0.2, shape)
				s.run(5)
				b := s.body(e)
				b.Velocity.X, b.Bullet = speed, speed < 50
				if name == "ball" {
					b.Spin = min(speed/0.2, topSpin)
				}
				// A round shape may bump on the corner of a separate floor, but must go as far as its speed takes it.
				var way float32
				for range 30 {
					s.run(1)
					way += b.Velocity.X / 60
				}
				what := fmt.Sprintf("the way of a %s on %s at %v", name, floor, speed)
				wantNear(t, what, b.Position.X, float64(way), float64(way/200))
				if floor == "tiles" || name == "box" {
					wantNear(t, what, b.Position.X, float64(speed/2), float64(speed/1000))
				}
			}
		}
	}
}

func TestAOneWayPlatformStopsAFastFallAndNotAFastRise(t *testing.T) {
	for _, inLevel := range []bool{true, false} {
		for _, speed := range []float32{-topSpeed, -45, 45, topSpeed} {
			s := inTheAir()
			if inLevel {
				must(t, s.AddChain([]physics.Vec{{X: -2}, {X: 2}}, physics.Surface{OneWay: true}))
			} else {
				s.colliders.Get(s.put(physics.Static, 0, 0.02, physics.Box(4, 0.04))).OneWay = true
			}
			e := s.put(physics.Dynamic, 0, -speed/13, physics.Box(0.2, 0.2))
			s.body(e).Velocity.Y = speed
			s.run(30)
			if y := s.body(e).Position.Y; speed < 0 {
				wantNear(t, fmt.Sprint("the height at ", speed), y, float64(-speed/13+speed/2+gravity/8.0), 0.03)
			} else if y > 0 {
				t.Errorf("at %v it fell through", speed)
			}
		}
	}
}

func TestAHeavyLoadPressesNothingThroughAFloor(t *testing.T) {
	s := inTheAir()
	must(t, s.AddChain([]physics.Vec{{X: -5}, {X: 5}}, physics.Surface{Friction: 1}))
	pebble := s.put(physics.Dynamic, 0, -0.05, physics.Box(0.3, 0.1))
	s.colliders.Get(s.crate(0, -1)).Density = 1e4
	for range 200 {
		s.run(1)
		if y := s.body(pebble).Position.Y; y > 0 {
			t.Fatalf("the pebble is %v under the floor", y)
		}
	}
}

func TestSensorsNoticeAFastBodyInOrderAndDoNotSlowIt(t *testing.T) {
	s := inTheVoid()
	var gates []ecs.Entity
	for _, x := range []float32{5, 1, 3} {
		gates = append(gates, s.put(physics.Static, x, 0, physics.Box(0.02, 2)))
		s.colliders.Get(gates[len(gates)-1]).Sensor = true
	}
	s.put(physics.Static, 4, 0, physics.Box(0.02, 2))
	shot := s.shoot(0, 0, topSpeed, false)
	s.run(1)
	wantNear(t, "the shot", s.body(shot).Position.X, 3.95, 0.01)
	if len(s.touched) != 2 || s.touched[0].A != gates[1] || s.touched[1].A != gates[2] || len(s.separated) != 0 {
		t.Fatalf("the gates before the wall are %v, and the events %v and %v", gates[1:], s.touched, s.separated)
	}
	s.run(1)
	if len(s.separated) != 2 {
		t.Errorf("a tick later it has left %v", s.separated)
	}
}

func TestAFastSensorReportsAllThatItPasses(t *testing.T) {
	s := inTheVoid()
	must(t, s.AddChain([]physics.Vec{{X: 4, Y: -1}, {X: 4, Y: 1}}, physics.Surface{}))
	far, near := s.put(physics.Static, 6, 0, physics.Box(0.1, 1)), s.put(physics.Dynamic, 2, 0, physics.Circle(0.1))
	s.run(60)
	shot := s.shoot(0, 0, topSpeed, false)
	s.colliders.Get(shot).Sensor = true
	s.run(3)
	var met []ecs.Entity
	for _, touch := range s.touched {
		met = append(met, touch.B)
	}
	if want := []ecs.Entity{near, 0, far}; !slices.Equal(met, want) || len(s.separated) != len(want) {
		t.Errorf("it met %v and left %v, want %v", met, s.separated, want)
	}
	wantNear(t, "its way", s.body(shot).Position.X, topSpeed/20, 0.001)
}

func TestAPistonCrushesNothingThroughAWall(t *testing.T) {
	for seed := range uint64(40) {
		r := thrower{inTheVoid(), fixed.NewRand(seed)}
		must(t, r.AddChain([]physics.Vec{{X: 2, Y: -500}, {X: 2, Y: 500}}, physics.Surface{Friction: 0.5}))
		e := r.missile(physics.Vec{})
		r.body(r.put(physics.Kinematic, -2, 0, physics.Box(1, 6))).Velocity.X = []float32{3, 10, 60, topSpeed}[seed%4]
		r.run(120)
		if x := r.body(e).Position.X; x > 2 {
			t.Errorf("seed %d: it is at %v", seed, x)
		}
	}
}
