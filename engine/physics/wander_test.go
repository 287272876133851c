package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/snapshot"
)

const cave = 20 * tile

func between(r *rand.Rand, lo, hi float32) float32 { return lo + (hi-lo)*r.Float32() }

// randomShape returns a shape of any kind that holds the origin, and is from least to most across.
func randomShape(r *rand.Rand, least, most float32) physics.Shape {
	w, h := between(r, least, most), between(r, least, most)
	switch r.IntN(5) {
	case 0:
		return physics.Circle(w / 2)
	case 1:
		return physics.Capsule(w, h)
	case 2:
		return physics.Box(w, h)
	}
	corners := make([]physics.Vec, 3+r.IntN(6))
	for i := range corners {
		p := physics.V(0.4, 0).Rotate(2 * math.Pi * (float32(i) + between(r, 0, 0.3)) / float32(len(corners)))
		corners[i] = physics.V(p.X*w, p.Y*h)
	}
	return physics.Polygon(corners...).Rounded(float32(r.IntN(2)) * least / 10)
}

// dig fills a course with random tiles, boulders and planks, inside four walls that are one pixel thick.
func (c *course) dig(r *rand.Rand) {
	c.block(-1, -1, cave+1, 0)
	c.block(-1, cave, cave+1, cave+1)
	c.block(-1, 0, 0, cave)
	c.block(cave, 0, cave+1, cave)
	rows := make([]string, cave/tile)
	for i := range rows {
		for range rows {
			rows[i] += string(`###/\                       `[r.IntN(28)])
		}
	}
	c.draw(rows...)
	for range 12 {
		at, shape := physics.V(between(r, 30, cave-30), between(r, 30, cave-30)), physics.Box(between(r, 1, 40), between(r, 1, 40))
		var xy []float32
		for _, p := range shape.Moved(at, between(r, 0, 7)).Points {
			xy = append(xy, p.X, p.Y)
		}
		c.polygon(xy[:6+2*r.IntN(2)]...)
		c.oneWay(at.Y, at.X, at.Y+25, at.X+between(r, -12, 12))
	}
}

// crowd spawns characters of every kind anywhere, in walls too.
func (c *course) crowd(r *rand.Rand, count int) (heroes []hero) {
	for i := range count {
		shape := []physics.Shape{physics.Box(16, 16), physics.Circle(8), physics.Capsule(12, 20), physics.Box(10, 14), randomShape(r, 4, 20)}[i%5]
		settings := physics.Character{Step: float32(r.IntN(3)) * 4, Nudge: float32(r.IntN(2)) * 3, Solid: i%7 == 0}
		heroes = append(heroes, c.hero(shape, between(r, 40, cave-40), between(r, 40, cave-40), settings))
	}
	return heroes
}

// clutter adds crates, and platforms that go through everything.
func (c *course) clutter(r *rand.Rand) (platforms []ecs.Entity) {
	for i := range 6 {
		c.thing(physics.Dynamic, between(r, 40, cave-40), between(r, 40, cave-40), randomShape(r, 8, 24))
		platforms = append(platforms, c.thing(physics.Kinematic, between(r, 40, cave-40), between(r, 40, cave-40), physics.Box(60, 10)))
		c.colliders.Get(platforms[i]).OneWay = i%3 == 0
	}
	return platforms
}

// stir gives the heroes and platforms their orders for a tick, which depend only on the seed and the tick.
func (c *course) stir(seed uint64, tick int, heroes []hero, platforms []ecs.Entity) {
	for i, h := range heroes {
		r := rand.New(rand.NewPCG(seed+uint64(i)<<32, uint64((tick+i)/12)))
		v := physics.V(float32(math.Pow(10, 4*r.Float64())), 0).Rotate(between(r, 0, 2*math.Pi))
		if r.IntN(2) == 0 {
			v = physics.V(float32(r.IntN(3)-1), float32(r.IntN(3)-1)).Mul(120)
		}
		h.velocity().X, h.state().Drop = v.X, r.IntN(8) == 0
		if (tick+i)%12 == 0 && r.IntN(3) == 0 || c.weightless {
			h.velocity().Y = v.Y
		}
	}
	for i, e := range platforms {
		r, b := rand.New(rand.NewPCG(seed+uint64(i)<<40, uint64(tick/40))), c.body(e)
		goal := c.base.Add(physics.V(between(r, 0, cave), between(r, 0, cave)))
		b.Velocity, b.Spin = goal.Sub(b.Position).Mul(between(r, 0, 4)), between(r, -2, 2)*float32(i%2)
	}
}

func TestRandomWalksNeverEndInsideOrBeyondAWall(t *testing.T) {
	for seed := range uint64(16) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 1))
			c := newCourse(t, float32(seed&1)*pull, physics.V(30000, -30000).Mul(float32(seed>>1&1)))
			c.dig(r)
			var platforms []ecs.Entity
			if seed&4 != 0 {
				platforms = c.clutter(r)
			}
			heroes := c.crowd(r, 15)
			c.run(1)
			// The nearest free place may have been outside.
			outside := func(h hero) bool { return min(h.at().X, h.at().Y) < 0 || max(h.at().X, h.at().Y) > cave }
			heroes = slices.DeleteFunc(heroes, outside)
			before, gone := make([]physics.Vec, len(heroes)), float32(0)
			for tick := range 500 {
				for i, h := range heroes {
					before[i] = h.at()
				}
				c.stir(seed, tick, heroes, platforms)
				c.run(1)
				for i, h := range heroes {
					gone += h.at().Sub(before[i]).Len()
					if depth := c.depth(h); depth > 0.15 || outside(h) {
						t.Fatalf("in tick %d hero %d went from %v to %v, which is %v deep; %+v %+v", tick, i, before[i], h.at(), depth, *h.state(), c.colliders.Get(h.entity).Shape)
					}
				}
			}
			if gone < 5000 {
				t.Errorf("the %d heroes went only %v in all", len(heroes), gone)
			}
		})
	}
}

func TestACharacterSpawnedAnywhereIsInTheOpenAfterOneTick(t *testing.T) {
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 9))
		c := newCourse(t, float32(seed&1)*pull, physics.V(30000, -30000).Mul(float32(seed>>1&1)))
		c.dig(r)
		c.dig(r)
		heroes := c.crowd(r, 100)
		c.run(1)
		for i, h := range heroes {
			if depth := c.depth(h); depth > 0.15 {
				t.Errorf("with seed %d hero %d is %v deep at %v", seed, i, depth, h.at())
			}
		}
	}
}

// Wherever a walk has brought it, a character can go any way that is free.
func TestACharacterNeverSticks(t *testing.T) {
	for seed := range uint64(4) {
		r := rand.New(rand.NewPCG(seed, 2))
		c := newCourse(t, 0, physics.V(30000, -30000).Mul(float32(seed&1)))
		c.dig(r)
		heroes, tried := c.crowd(r, 15), 0
		for tick := range 400 {
			for _, h := range heroes {
				h.state().Solid = false
			}
			c.stir(seed, tick, heroes, nil)
			c.run(1)
			starts, goals := make([]physics.Vec, len(heroes)), make([]physics.Vec, len(heroes))
			for i, h := range heroes {
				way := physics.V(1, 0).Rotate(float32(r.IntN(16)) * math.Pi / 8)
				*h.velocity(), h.state().Drop = way.Mul(60), true
				blocked := func(share float32) bool { return c.depthAt(h, h.at().Add(way.Mul(share))) > 0.005 }
				if !slices.ContainsFunc([]float32{0.15, 0.4, 0.7, 1}, blocked) {
					starts[i], goals[i] = h.at(), h.at().Add(way)
				}
			}
			c.run(1)
			for i, h := range heroes {
				if goals[i] != (physics.Vec{}) {
					tried++
					if h.at().Sub(goals[i]).Len() > 0.2 {
						t.Fatalf("with seed %d hero %d got from %v to %v and not to %v; %+v", seed, i, starts[i], h.at(), goals[i], *h.state())
					}
				}
			}
		}
		if tried < 1000 {
			t.Errorf("only %d ways were free", tried)
		}
	}
}

func TestCharactersRunOnAlikeFromAnyTickInAnotherWorld(t *testing.T) {
	const seed, ticks = 5, 150
	start := func() (*course, []hero, []ecs.Entity) {
		r, c := rand.New(rand.NewPCG(seed, 3)), newCourse(t, pull, physics.Vec{})
		c.dig(r)
		return c, c.crowd(r, 30), c.clutter(r)
	}
	first, heroes, platforms := start()
	second, twins, _ := start()
	hasher := func(c *course) func() uint64 {
		codec, err := snapshot.NewCodec(c.world)
		if err != nil {
			t.Fatal(err)
		}
		return codec.Hash
	}
	firstHash, secondHash := hasher(first), hasher(second)
	var states [ticks]ecs.State
	var hashes [ticks]uint64
	for tick := range ticks {
		first.world.Save(&states[tick])
		first.stir(seed, tick, heroes, platforms)
		first.run(1)
		hashes[tick] = firstHash()
	}
	for _, from := range rand.New(rand.NewPCG(seed, 4)).Perm(ticks) {
		second.world.Restore(&states[from])
		for tick := from; tick < min(from+4, ticks); tick++ {
			second.stir(seed, tick, twins, platforms)
			second.run(1)
			if secondHash() != hashes[tick] {
				t.Fatalf("restored to tick %d, it differs in tick %d", from, tick)
			}
		}
	}
}
