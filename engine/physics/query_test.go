package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
)

// A target is a solid of the level or a collider, for brute force.
type target struct {
	blob
	entity ecs.Entity
	layer  physics.Layers
}

const field = 400

// scatter fills a course with solids that overlap, and with bodies of every kind and shape, on three layers.
func (c *course) scatter(r *rand.Rand) (targets []target) {
	for i := range 60 {
		at, layer := physics.V(between(r, 0, field), between(r, 0, field)), physics.Layers(1)<<r.IntN(3)
		shape, angle := randomShape(r, 2, 50), between(r, -3, 3)*float32(i%3)/2
		if i%2 == 0 {
			e := c.thing(physics.Kind(i/2%2), at.X, at.Y, shape)
			c.body(e).Angle, c.colliders.Get(e).Layer = angle, layer
			targets = append(targets, target{blobOf(shape, plane(c.body(e).Position.Sub(c.base)), angle), e, layer})
			continue
		}
		box := physics.Box(between(r, 2, 70), between(r, 2, 40)).Moved(at.Add(c.base), angle)
		outline := box.Points[:3+r.IntN(2)]
		if err := c.AddSolid(outline, physics.Surface{Layer: layer}); err != nil {
			c.t.Fatal(err)
		}
		for i := range outline {
			outline[i] = outline[i].Sub(c.base)
		}
		targets = append(targets, target{polygonBlob(outline), 0, layer})
	}
	return targets
}

// nearest returns the least gap between a blob and those targets that count.
func nearest(b blob, targets []target, counts func(target) bool) float64 {
	least := math.Inf(1)
	for _, t := range targets {
		if counts(t) {
			least = min(least, t.gap(b))
		}
	}
	return least
}

func everyField(t *testing.T, test func(c *course, r *rand.Rand, targets []target)) {
	for seed := range uint64(4) {
		r, c := rand.New(rand.NewPCG(seed, 5)), newCourse(t, 0, physics.V(30000, -30000).Mul(float32(seed&1)))
		targets := c.scatter(r)
		c.run(int(seed & 2))
		test(c, r, targets)
	}
}

func TestRaysAndCastsAgreeWithBruteForce(t *testing.T) {
	const tolerance = 0.06
	hits, misses := 0, 0
	everyField(t, func(c *course, r *rand.Rand, targets []target) {
		for i := range 300 {
			from, layers := physics.V(float32(r.IntN(field)), float32(r.IntN(field))), physics.Layers(r.IntN(8))
			way := physics.V(between(r, 1, 300), 0).Rotate([...]float32{between(r, 0, 7), float32(r.IntN(4)) * math.Pi / 2}[r.IntN(2)])
			counts := func(t target) bool { return layers == 0 || t.layer&layers != 0 }
			shape := physics.Shape{Count: 1}
			hit, found := c.Ray(from.Add(c.base), from.Add(way).Add(c.base), layers)
			if i%2 == 0 {
				shape = randomShape(r, 2, 30)
				hit, found = c.Cast(shape, from.Add(c.base), from.Add(way).Add(c.base), layers)
			}
			start := blobOf(shape, plane(from), 0)
			if nearest(start, targets, counts) < 0.1 {
				continue
			}
			if found {
				way = way.Unit().Mul(hit.Distance)
			}
			end := blobOf(shape, plane(from.Add(way)), 0)
			if gap := nearest(start.sweptBy(plane(way)), targets, counts); gap < -tolerance {
				t.Fatalf("%+v from %v by %v went %v deep into something; %+v", shape, from, way, -gap, hit)
			}
			if !found {
				misses++
				continue
			}
			hits++
			named := func(t target) bool { return counts(t) && t.entity == hit.Entity && t.layer == hit.Layer }
			point := blob{core: []complex128{plane(hit.Point.Sub(c.base))}}
			lifted := blobOf(shape, plane(from.Add(way).Add(hit.Normal.Mul(0.2))), 0)
			touched := func(t target) bool { return named(t) && t.gap(point) < tolerance }
			if math.Abs(nearest(point, targets, named)) > tolerance || math.Abs(end.gap(point)) > tolerance ||
				math.Abs(nearest(lifted, targets, touched)-0.2) > tolerance || hit.Normal.Dot(way) >= 0 {
				t.Fatalf("%+v from %v by %v does not touch as %+v says", shape, from, way, hit)
			}
		}
	})
	if hits < 250 || misses < 150 {
		t.Errorf("only %d hit and %d missed", hits, misses)
	}
}

func TestOverlapsAgreeWithBruteForce(t *testing.T) {
	const tolerance = 0.05
	total := 0
	everyField(t, func(c *course, r *rand.Rand, targets []target) {
		for range 200 {
			at, layers, shape := physics.V(float32(r.IntN(field)), float32(r.IntN(field))), physics.Layers(r.IntN(8)), randomShape(r, 1, 60)
			self, found := blobOf(shape, plane(at), 0), map[[2]uint64]bool{}
			for _, hit := range c.Overlap(shape, at.Add(c.base), layers, nil) {
				key := [2]uint64{uint64(hit.Entity), uint64(hit.Layer)}
				named := func(t target) bool { return t.entity == hit.Entity && t.layer == hit.Layer }
				gap := nearest(self, targets, named)
				if found[key] || gap > tolerance || layers != 0 && hit.Layer&layers == 0 {
					t.Fatalf("%+v at %v, for the layers %b, is %v from %+v", shape, at, layers, gap, hit)
				}
				found[key] = true
				total++
				freed := nearest(blobOf(shape, plane(at.Add(hit.Normal.Mul(hit.Distance))), 0), targets, named)
				if hit.Entity != 0 && (math.Abs(gap+float64(hit.Distance)) > tolerance || math.Abs(freed) > tolerance) {
					t.Fatalf("%+v at %v is %v deep, and %+v leaves a gap of %v", shape, at, -gap, hit, freed)
				}
			}
			missed := func(t target) bool {
				return (layers == 0 || t.layer&layers != 0) && !found[[2]uint64{uint64(t.entity), uint64(t.layer)}]
			}
			if gap := nearest(self, targets, missed); gap < -tolerance {
				t.Fatalf("%+v at %v is %v deep in something that was not found", shape, at, -gap)
			}
		}
	})
	if total < 300 {
		t.Errorf("only %d overlaps were found", total)
	}
}

func TestNoRaySlipsThroughACornerOrASeam(t *testing.T) {
	c := newCourse(t, 0, physics.Vec{})
	c.draw(
		`  ###  `,
		` #   # `,
		`#     #`,
		`#     #`,
		` #   # `,
		`  ###  `,
	)
	for x := range float32s(8) {
		for y := range float32s(7) {
			for _, from := range []physics.Vec{{X: 48, Y: 48}, {X: 56, Y: 40}, {X: 40, Y: 56}, {X: 51.3, Y: 44.9}} {
				way := physics.V(x*tile, y*tile).Sub(from)
				if _, found := c.Ray(from, from.Add(way.Mul(40)), 0); !found && way != (physics.Vec{}) {
					t.Errorf("a ray from %v got out through the corner (%v, %v)", from, x, y)
				}
			}
		}
	}
}

func TestARayFromASurfaceKnowsThatSurface(t *testing.T) {
	c := newCourse(t, pull, physics.Vec{})
	c.polygon(0, 0, 100, -50, 100, 50, 0, 50)
	normal := physics.V(-1, -2).Unit()
	for _, gap := range []float32{0.03, 0, -0.001} {
		from := physics.V(40, -20-gap)
		hit, found := c.Ray(from, physics.V(40, 0), 0)
		if !found || hit.Normal.Sub(normal).Len() > 1e-4 || abs(hit.Distance-gap) > 0.002 {
			t.Errorf("from %v above the slope it found %+v", gap, hit)
		}
		if hit, found := c.Ray(from, physics.V(40, -90), 0); found {
			t.Errorf("leaving from %v above the slope it found %+v", gap, hit)
		}
	}
	if hit, found := c.Ray(physics.V(40, 10), physics.V(40, -90), 0); !found || hit.Distance != 0 {
		t.Errorf("from inside it found %+v", hit)
	}
}

func TestQueriesPassSensorsAndTheBackOfWhatIsOneWay(t *testing.T) {
	c := newCourse(t, pull, physics.Vec{})
	c.oneWay(-50, 0, 50, 0)
	shelf, coin := c.thing(physics.Static, 0, 54, physics.Box(100, 8)), c.thing(physics.Static, 0, -40, physics.Circle(6))
	c.colliders.Get(shelf).OneWay, c.colliders.Get(coin).Sensor = true, true
	ray := func(from, to physics.Vec) (physics.Hit, bool) { return c.Ray(from, to, 0) }
	cast := func(from, to physics.Vec) (physics.Hit, bool) { return c.Cast(physics.Box(8, 8), from, to, 0) }
	for _, ask := range []func(from, to physics.Vec) (physics.Hit, bool){ray, cast} {
		if hit, found := ask(physics.V(0, 100), physics.V(0, -100)); found {
			t.Errorf("going up it found %+v", hit)
		}
		if hit, _ := ask(physics.V(0, -100), physics.V(0, 100)); hit.Entity != 0 || hit.Point.Len() > 0.01 || hit.Normal != physics.V(0, -1) {
			t.Errorf("going down it found %+v", hit)
		}
		if hit, _ := ask(physics.V(0, 20), physics.V(0, 100)); hit.Entity != shelf {
			t.Errorf("over the shelf it found %+v", hit)
		}
	}
	if hits := c.Overlap(physics.Circle(1), physics.V(0, -40), 0, nil); len(hits) != 1 || hits[0].Entity != coin {
		t.Errorf("at the coin it found %+v", hits)
	}
}

func TestACharacterCanCastItsOwnShapeAlongItsFloor(t *testing.T) {
	for _, lift := range []float32{0, 10, 30} {
		everyHero(t, pull, func(c *course, shape build) {
			c.draw(`         #`, `         #`, `##########`)
			own := shape(12, 20).Moved(physics.V(0, -lift), 0)
			h := c.hero(own, 20, 20+lift, physics.Character{})
			h.run(20)
			at := c.body(h.entity).Position
			if hit, found := c.Cast(own, at, at.Add(physics.V(200, 0)), 0); !found || hit.Entity != 0 || abs(hit.Distance-118) > 0.01 {
				c.t.Errorf("with its position %v below its middle, it found %+v", lift, hit)
			}
			if hit, found := c.Cast(own, at, at.Add(physics.V(-200, -100)), 0); found {
				c.t.Errorf("with its position %v below its middle, it found %+v in the open", lift, hit)
			}
			if hits := c.Overlap(own, at, 0, nil); len(hits) != 1 || hits[0].Entity != h.entity {
				c.t.Errorf("standing, it overlaps %+v", hits)
			}
		})
	}
}

func TestQueriesFollowTheWorld(t *testing.T) {
	c := newCourse(t, pull, physics.Vec{})
	c.floor()
	want := func(when string, x float32, e ecs.Entity) {
		t.Helper()
		if hit, _ := c.Ray(physics.V(x, -100), physics.V(x, 10), 0); hit.Entity != e {
			t.Errorf("%s, a ray at %v found %v, want %v", when, x, hit.Entity, e)
		}
	}
	want("at first", 0, 0)
	crate := c.thing(physics.Dynamic, 0, -8, physics.Box(16, 16))
	want("after a spawn", 0, crate)
	h := c.hero(physics.Box(12, 20), 100, -10, physics.Character{})
	h.walk(6000, 1)
	want("after a run", 200, h.entity)
	h.walk(0, 60)
	var saved ecs.State
	c.world.Save(&saved)
	want("asleep", 0, crate)

	c.body(crate).Position.X = -300
	c.Wake(crate)
	want("after a move", -300, crate)
	want("after a move", 0, 0)
	handle := c.part(crate, physics.Collider{Shape: physics.Circle(4).Moved(physics.V(30, 0), 0)})
	want("with a part", -270, handle)
	c.world.Despawn(crate)
	want("after a despawn", -300, 0)
	want("after a despawn", -270, 0)
	c.world.Restore(&saved)
	want("after a restore", 0, crate)
}

func TestQueriesAllocateNothing(t *testing.T) {
	c := newCourse(t, 0, physics.Vec{})
	c.scatter(rand.New(rand.NewPCG(1, 1)))
	var hits []physics.Hit
	if n := testing.AllocsPerRun(5, func() {
		c.Ray(physics.V(-50, -50), physics.V(field, field), 0)
		c.Cast(physics.Polygon(physics.V(0, 0), physics.V(9, 0), physics.V(0, 9)), physics.V(-50, 200), physics.V(field, 200), 0)
		hits = c.Overlap(physics.Capsule(100, 200), physics.V(200, 200), 0, hits[:0])
	}); n != 0 || len(hits) < 5 {
		t.Errorf("they allocate %v times, and found %d", n, len(hits))
	}
}
