package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
)

func TestNoSpeedTakesACharacterThroughTheThinnestWall(t *testing.T) {
	walls := map[string]func(c *course, a, b physics.Vec){
		"chain": func(c *course, a, b physics.Vec) {
			if err := c.AddChain(c.points([]float32{a.X, a.Y, b.X, b.Y}), physics.Surface{}); err != nil {
				c.t.Fatal(err)
			}
		},
		"static": func(c *course, a, b physics.Vec) {
			middle := a.Add(b).Mul(0.5)
			c.body(c.thing(physics.Static, middle.X, middle.Y, physics.Box(b.Sub(a).Len(), 0.01))).Angle = b.Sub(a).Angle()
		},
	}
	for name, wall := range walls {
		for _, gravity := range []float32{0, pull} {
			t.Run(fmt.Sprint(name, gravity), func(t *testing.T) {
				everyHero(t, gravity, func(c *course, shape build) {
					pen, r := corners(-100, -60, 150, -20, -90, 70), rand.New(rand.NewPCG(1, 6))
					for i, p := range pen {
						wall(c, p, pen[(i+1)%3])
					}
					h, walled := c.hero(shape(6, 10), 0, 0, physics.Character{Step: 8, Nudge: 8}), 0
					for range 600 {
						v := physics.V(float32(math.Pow(10, 2+7*r.Float64())), 0).Rotate(between(r, 0, 7))
						h.steer(v.X, v.Y, 1+r.IntN(3))
						for i, p := range pen {
							self := blobOf(shape(6, 10), plane(h.at()), 0)
							if next := pen[(i+1)%3]; next.Sub(p).Cross(h.at().Sub(p)) < 0 || self.gap(polygonBlob([]physics.Vec{p, next})) < -0.15 {
								c.t.Fatalf("at %v a second it got to %v", v, h.at())
							}
						}
						if h.state().OnWall {
							walled++
						}
					}
					if walled < 100 {
						c.t.Errorf("it met a wall only %d times", walled)
					}
				})
			})
		}
	}
}

func TestACharacterCannotWorkItsWayIntoAWedge(t *testing.T) {
	for _, gravity := range []float32{0, pull} {
		for _, narrowing := range []float32{0.5, 2, 10, 40} {
			everyHero(t, gravity, func(c *course, shape build) {
				c.floor()
				c.polygon(0, -20-narrowing, 200, -20+narrowing, 200, -100, 0, -100)
				h := c.hero(shape(12, 20), 20, -10, physics.Character{Step: 4, Nudge: 3})
				r := rand.New(rand.NewPCG(1, 8))
				for range 400 {
					h.steer(between(r, 0, 120), between(r, -30, 30), 1)
					if depth := c.depth(h); depth > 0.15 || h.state().Crushed {
						c.t.Fatalf("where the roof sinks by %v it is %v deep at %v", narrowing, depth, h.at())
					}
				}
				from := h.at()
				h.steer(-60, 0, 30)
				h.wantAt(float64(from.X)-30, -10, 0.5)
			})
		}
	}
}

func TestACharacterIsPutOutOfADoorThatItIsIn(t *testing.T) {
	for _, gravity := range []float32{0, pull} {
		everyHero(t, gravity, func(c *course, shape build) {
			c.floor()
			c.block(-100, -80, 300, -48)
			c.thing(physics.Static, 0, -24, physics.Box(60, 48))
			spawned, standing := c.hero(shape(12, 20), 5, -12, physics.Character{}), c.hero(shape(12, 20), 200, -10, physics.Character{})
			c.run(30)
			wantNear(c.t, "the place of one spawned in a door", spawned.at().X, 36, 0.1)
			c.thing(physics.Static, 205, -24, physics.Box(60, 48))
			c.run(30)
			wantNear(c.t, "the place of one that a door shut on", standing.at().X, 169, 0.1)
			if standing.state().Crushed {
				c.t.Error("it is still Crushed")
			}
		})
	}
}

func TestAWallSweepsARiderOffAndAFloorTakesOneOver(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		c.block(50, -200, 60, -62)
		raft, lift := c.thing(physics.Kinematic, 0, -56, physics.Box(40, 8)), c.thing(physics.Kinematic, -200, -56, physics.Box(40, 8))
		h, other := c.hero(shape(12, 20), 0, -70, physics.Character{Step: 4}), c.hero(shape(12, 20), -200, -70, physics.Character{Step: 4})
		c.run(1)
		c.body(raft).Velocity.X, c.body(lift).Velocity.Y = 100, 100
		h.walk(0, 120, other.grounded, func() {
			if depth := max(c.depth(h), c.depth(other)); depth > 0.1 || h.state().Crushed {
				c.t.Fatalf("they are %v deep at %v and %v; %+v", depth, h.at(), other.at(), *h.state())
			}
		})
		wantNear(c.t, "the height of the one swept off", h.at().Y, -10, 0.1)
		other.wantAt(-200, -10, 0.1)
	})
}

func TestACharacterDropsThroughAMovingOneWayLiftAndIsPickedUpByOne(t *testing.T) {
	for _, speed := range []float32{-80, 0, 80, 300} {
		everyHero(t, pull, func(c *course, shape build) {
			lift := c.thing(physics.Kinematic, 0, 4, physics.Box(64, 8))
			c.colliders.Get(lift).OneWay = true
			h := c.hero(shape(12, 20), 0, -10, physics.Character{Step: 4, Nudge: 3})
			h.run(1)
			c.body(lift).Velocity.Y = speed
			h.walk(0, 10, h.grounded)
			h.state().Drop = true
			h.run(1)
			h.state().Drop = false
			h.run(30)
			below := h.at().Y - (c.body(lift).Position.Y - c.base.Y)
			if h.state().OnGround || below < 50 {
				c.t.Fatalf("at %v a second, it is %v below the lift", speed, below)
			}
			c.body(lift).Position.Y += below + 100
			c.body(lift).Velocity.Y = -200
			h.run(30)
			h.walk(0, 10, h.grounded)
		})
	}
}

func TestACharacterFallsWhenItsGroundIsGone(t *testing.T) {
	for _, kind := range []physics.Kind{physics.Static, physics.Kinematic, physics.Dynamic} {
		everyHero(t, pull, func(c *course, shape build) {
			c.floor()
			block := c.thing(kind, 0, -16, physics.Box(32, 32))
			h := c.hero(shape(12, 20), 0, -42, physics.Character{})
			h.run(60)
			if h.state().Ground != block {
				c.t.Fatalf("its state is %+v", *h.state())
			}
			c.world.Despawn(block)
			h.run(30)
			h.wantAt(0, -10, 0.1)
		})
	}
}

func TestFromAboveACharacterPushesCratesAndIsPushedByGates(t *testing.T) {
	everyHero(t, 0, func(c *course, shape build) {
		c.block(-200, 100, 200, 102)
		var crates []ecs.Entity
		for i := range float32s(2) {
			crates = append(crates, c.thing(physics.Dynamic, 0, 20+20*i, physics.Box(16, 16)))
			c.body(crates[int(i)]).Damping, c.body(crates[int(i)]).Upright = 8, true
		}
		h := c.hero(shape(12, 12), 0, 0, physics.Character{})
		c.run(60)
		h.steer(0, 80, 150)
		h.wantAt(0, 62, 0.6)
		wantNear(c.t, "the far crate's place", c.body(crates[1]).Position.Y-c.base.Y, 92, 0.3)

		other := c.hero(shape(12, 12), 100, 0, physics.Character{})
		c.body(c.thing(physics.Kinematic, 100, -20, physics.Box(60, 20))).Velocity.Y = 120
		other.steer(0, 0, 40)
		other.wantAt(100, 76, 0.1)
		other.steer(0, 0, 12)
		other.wantAt(100, 94, 0.1)
		if !other.state().Crushed {
			c.t.Error("between the gate and the wall it is not Crushed")
		}
	})
}

func TestACharacterWalksOverCratesThatAreLevelWithItsFloor(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.draw(`###     ###`, `###########`)
		for i := range float32s(5) {
			c.thing(physics.Dynamic, 56+16*i, 8, physics.Box(15.9, 16))
		}
		h := c.hero(shape(12, 20), 10, -10, physics.Character{})
		c.run(90)
		h.walk(75, 120, h.grounded)
		h.wantAt(160, -10, 1)
	})
}

func TestACharacterCarriesACrateOnItsHeadAndCanJumpUnderIt(t *testing.T) {
	everyHero(t, pull, func(c *course, _ build) {
		c.floor()
		crate := c.thing(physics.Dynamic, 0, -80, physics.Box(12, 12))
		h := c.hero(physics.Box(12, 20), 0, -10, physics.Character{})
		h.walk(0, 120, func() { h.wantAt(0, -10, 0.01) })
		wantNear(c.t, "the crate's height", c.body(crate).Position.Y-c.base.Y, -26, 0.2)
		h.velocity().Y = -300
		top := float32(0)
		h.walk(0, 120, func() { top = min(top, c.body(crate).Position.Y-c.base.Y) })
		if top > -35 {
			c.t.Errorf("a jump lifted the crate only to %v", top)
		}
		h.walk(200, 60)
		h.wantAt(200, -10, 0.5)
		wantNear(c.t, "the crate's height when left behind", c.body(crate).Position.Y-c.base.Y, -6, 0.2)
	})
}

func TestABallDoesNotRollIntoACharacterThatIsWedgedOnIt(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		c.block(6, -100, 50, 0)
		ball := c.thing(physics.Dynamic, -12.2, -7, physics.Circle(7))
		h := c.hero(shape(12, 20), 0, -20.4, physics.Character{})
		h.run(8)
		h.grounded()
		h.walk(0, 90, func() {
			b := c.body(ball)
			b.Spin = 10
			gap := blobOf(shape(12, 20), plane(h.at()), 0).gap(blobOf(physics.Circle(7), plane(b.Position.Sub(c.base)), 0))
			if gap < -1 {
				c.t.Fatalf("the ball is %v deep in it at %v", -gap, h.at())
			}
		})
	})
}

func TestACharacterWalksOverAHingedSeeSaw(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		plank := c.thing(physics.Dynamic, 0, -18, physics.Box(128, 4))
		c.body(plank).Angle = -0.25
		ecs.NewAccessor[physics.Joint](c.world).Add(plank, physics.Joint{Kind: physics.Revolute, AnchorA: c.body(plank).Position, B: plank})
		h := c.hero(shape(12, 20), -90, -10, physics.Character{Step: 5})
		c.run(60)
		h.walk(60, 130, h.grounded)
		h.walk(0, 90, h.grounded)
		wantNear(c.t, "the plank's angle", c.body(plank).Angle, math.Asin(16.0/64), 0.02)
		h.walk(60, 60, h.grounded)
		h.wantAt(100, -10, 8)
	})
}

func TestACharacterStepsOntoARampThatHasALip(t *testing.T) {
	for _, speed := range []float32{20, 300} {
		for _, lip := range []float32{3.5, 4.5} {
			everyHero(t, pull, func(c *course, shape build) {
				c.floor()
				c.thing(physics.Static, 0, 0, physics.Polygon(corners(0, 0, 0, -lip, 200, -80, 200, 0)...))
				c.polygon(-60, 0, -60, -lip, -260, -80, -260, 0)
				for _, side := range []float32{1, -1} {
					h := c.hero(shape(12, 20), -30, -10, physics.Character{Step: 4})
					h.run(1)
					h.walk(side*speed, int(100*60/speed), h.grounded)
					if climbed := h.at().Y < -30; climbed != (lip < 4) {
						c.t.Errorf("at %v a second, a lip of %v let it get to %v", side*speed, lip, h.at())
					}
				}
			})
		}
	}
}

func TestACharacterMovesAlikeInAnyUnitsAndGravity(t *testing.T) {
	for _, meter := range []float32{0.01, 1, 100} {
		for _, turn := range []float32{0, math.Pi, math.Pi / 2, 1} {
			v := func(x, y float32) physics.Vec { return physics.V(x, y).Mul(meter).Rotate(turn) }
			s := newScene(physics.Config{Gravity: v(0, 30), Meter: meter})
			ground := []physics.Vec{v(-2, 0), v(2, 0), v(4, -1), v(6, -1), v(6, -1.25), v(9, -1.25), v(9, -9), v(10, -9), v(10, 1), v(-2, 1)}
			if err := s.AddSolid(ground, physics.Surface{}); err != nil {
				t.Fatal(err)
			}
			e := s.put(physics.Kinematic, v(0, -2).X, v(0, -2).Y, physics.Capsule(meter, 2*meter))
			s.body(e).Angle = turn
			characters := ecs.NewAccessor[physics.Character](s.world)
			characters.Add(e, physics.Character{Step: 0.3 * meter})
			s.run(30)
			for range 150 {
				s.body(e).Velocity = v(4, 0)
				s.run(1)
				if !characters.Get(e).OnGround {
					t.Fatalf("with a meter of %v, turned by %v, it left the ground at %v", meter, turn, s.body(e).Position)
				}
			}
			if s.body(e).Position.Sub(v(8.5, -2.25)).Len() > meter/100 || !characters.Get(e).OnWall {
				t.Errorf("with a meter of %v, turned by %v, it ended at %v, want %v", meter, turn, s.body(e).Position, v(8.5, -2.25))
			}
		}
	}
}

func TestACharacterPassesWhatItIgnores(t *testing.T) {
	const ghosts, bars physics.Layers = 2, 4
	c := newCourse(t, pull, physics.Vec{})
	c.floor()
	if err := c.AddSolid(corners(50, -50, 90, -50, 90, 0, 50, 0), physics.Surface{Layer: bars}); err != nil {
		t.Fatal(err)
	}
	c.colliders.Get(c.thing(physics.Static, 150, -20, physics.Box(8, 40))).Ignore = ghosts
	ghost, other := c.hero(physics.Box(12, 20), 70, -10, physics.Character{}), c.hero(physics.Box(12, 20), 0, -10, physics.Character{})
	c.colliders.Get(ghost.entity).Layer, c.colliders.Get(ghost.entity).Ignore = ghosts, bars
	ghost.walk(120, 60)
	ghost.wantAt(190, -10, 0.1)
	other.walk(120, 60)
	other.wantAt(44, -10, 0.1)
}

func TestASensorOnACharacterFeelsWallsPlatformsAndOtherCharacters(t *testing.T) {
	c := newCourse(t, 0, physics.Vec{})
	c.block(150, -50, 160, 50)
	h, other := c.hero(physics.Box(12, 12), 0, 0, physics.Character{}), c.hero(physics.Box(12, 12), 40, 0, physics.Character{})
	feeler := c.part(h.entity, physics.Collider{Shape: physics.Circle(8), Sensor: true})
	post, raft := c.thing(physics.Static, 70, 11, physics.Box(8, 8)), c.thing(physics.Kinematic, 100, 11, physics.Box(8, 8))
	h.steer(100, 0, 100)
	var felt []ecs.Entity
	for _, touch := range c.touched {
		if touch.A == feeler {
			felt = append(felt, touch.B)
		}
	}
	if want := []ecs.Entity{other.entity, post, raft, 0}; !slices.Equal(felt, want) || len(c.touched) != len(want) {
		t.Errorf("it felt %v, want %v; %+v", felt, want, c.touched)
	}
}

func TestAWeightlessCharacterClimbs(t *testing.T) {
	everyHero(t, pull, func(c *course, shape build) {
		c.floor()
		c.oneWay(-50, -40, 50, -40)
		h := c.hero(shape(12, 20), 0, -10, physics.Character{})
		h.run(1)
		c.body(h.entity).Weightless = true
		h.steer(0, -60, 50)
		h.steer(0, 0, 30)
		h.wantAt(0, -60, 0.1)
		c.body(h.entity).Weightless = false
		h.run(30)
		h.grounded()
		h.wantAt(0, -50, 0.1)
	})
}

func TestCharactersAllocateNothing(t *testing.T) {
	r, c := rand.New(rand.NewPCG(1, 7)), newCourse(t, pull, physics.Vec{})
	c.dig(r)
	heroes := c.crowd(r, 30)
	tick := 0
	run := func() {
		for range 60 {
			for i, h := range heroes {
				h.velocity().X = float32((tick/20+i)%3-1) * 200
			}
			tick++
			c.schedule.Run(c.world)
		}
	}
	run()
	if n := testing.AllocsPerRun(3, run); n != 0 {
		t.Errorf("a second allocates %v times", n)
	}
}
