// Package simbench holds the sim suite: the engine's systems, each beside the
// loop that one would write by hand.
package simbench

import "github.com/mullion/mullion/benchmarks/internal/measure"

// Cases returns the suite.
func Cases() []measure.Case {
	perTick := measure.Unit{Name: "us/tick", Nanoseconds: 1000}
	perEntity := measure.Unit{Name: "ns/entity", Nanoseconds: 1, PerItem: true}
	perStormTick := measure.Unit{Name: "us/tick", Nanoseconds: 1000 * stormTicks}
	return []measure.Case{
		{Name: "tick_storm", N: stormEntities, Unit: perStormTick, Ours: tickStorm, Baseline: plainStorm, Against: "move and collide the same boxes, unswept"},
		{Name: "tick_storm", N: 10 * stormEntities, Unit: perStormTick, Ours: tickStorm, Baseline: plainStorm, Against: "move and collide the same boxes, unswept"},
		{Name: "collision", N: 10_000, Unit: perTick, Ours: collide, Baseline: plainCollide, Against: "a grid over slices, unswept"},
		{Name: "collision", N: 100_000, Unit: perTick, Ours: collide, Baseline: plainCollide, Against: "a grid over slices, unswept"},
		{
			Name: "collision_growth", N: 100_000, Unit: perTick, Ours: collide,
			Baseline: func(n int) measure.Work { return collide(n / 10) }, Against: "a tenth of the boxes",
		},
		{Name: "motion", N: 1024, Unit: perEntity, Ours: move, Baseline: plainMove, Against: "the scalar loop"},
		{Name: "motion", N: 16384, Unit: perEntity, Ours: move, Baseline: plainMove, Against: "the scalar loop"},
		{Name: "parallel", N: 16384, Unit: perEntity, Ours: orbit, Baseline: plainOrbit, Against: "one core, over a slice"},
	}
}
