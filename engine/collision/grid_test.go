package collision_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
)

// Sizes, speeds and fields vary enough that bodies span from one cell to all of
// them, and that the grid wraps.
func TestGridFindsEachPairOfBruteForceOnce(t *testing.T) {
	var space collision.Space
	total := 0
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 0))
		upTo := func(pixels int) fixed.Vec {
			limit := int32(fixed.Int(pixels))
			return fixed.Vec{X: fixed.Num(rng.Int32N(limit)), Y: fixed.Num(rng.Int32N(limit))}
		}
		field := 16 << rng.IntN(9)
		bodies := make([]collision.Body, 1+rng.IntN(300))
		for i := range bodies {
			size := 4 << (rng.IntN(9) * rng.IntN(2) * rng.IntN(2) * int(seed%2))
			bodies[i] = collision.Body{
				At: upTo(field).Sub(upTo(field)), Half: upTo(size), Moved: upTo(size).Sub(upTo(size)),
				Layer: collision.Layers(rng.IntN(4)), Mask: collision.Layers(rng.IntN(4)),
			}
			if seed%3 == 0 && i > 4 {
				bodies[i].Mask = 0 // with few sensors, most boxes are sieved out
			}
		}

		want, got := map[collision.Pair]int{}, map[collision.Pair]int{}
		for i := range bodies {
			for j := range bodies {
				if time, touch := collision.Touch(&bodies[i], &bodies[j]); touch && i != j && bodies[i].Mask&bodies[j].Layer != 0 {
					want[collision.Pair{Sensor: int32(i), Other: int32(j), Time: time}]++
				}
			}
		}
		for _, pair := range space.Pairs(bodies) {
			got[pair]++
		}
		total += len(want)
		if !maps.Equal(got, want) {
			t.Fatalf("seed %d: the %d pairs found are not the %d of brute force", seed, len(got), len(want))
		}
		if got := pairsInAWorld(bodies); !maps.Equal(got, want) {
			t.Fatalf("seed %d: the %d contacts sent are not the %d of brute force", seed, len(got), len(want))
		}
	}
	if total == 0 {
		t.Error("nothing touched")
	}
}

// pairsInAWorld returns what a Detector finds among the same bodies.
func pairsInAWorld(bodies []collision.Body) map[collision.Pair]int {
	type box struct {
		motion.Position
		motion.Velocity
		collision.Box
	}
	w := ecs.NewWorld()
	spawner, sensors := ecs.NewSpawner[box](w), ecs.NewAccessor[collision.Sensor](w)
	for _, b := range bodies {
		e := spawner.Spawn(box{motion.Position{Vec: b.At}, motion.Velocity{Vec: b.Moved}, collision.Box{Half: b.Half, Layer: b.Layer}})
		if b.Mask != 0 {
			sensors.Add(e, collision.Sensor{Mask: b.Mask})
		}
	}
	collision.NewDetector(w).Update(w)
	pairs := map[collision.Pair]int{}
	for c := range ecs.NewEvents[collision.Contact](w).All() {
		pairs[collision.Pair{Sensor: int32(c.Sensor.Index()), Other: int32(c.Other.Index()), Time: c.Time}]++
	}
	return pairs
}
