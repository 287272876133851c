// Package physicsbench measures engine/physics.
package physicsbench

import (
	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/internal/portable"
)

const (
	pyramidBodies, tumblerBodies = 5050, 2027
	// The tumbler is timed once its boxes have fallen and begun to pour. Its steps differ, so each run repeats the same ones.
	pyramidWarmSteps, tumblerWarmSteps, tumblerSteps = 30, 300, 20
	rollbackSteps                                    = 12
	// A small drum holds smallSide² + 4 boxes.
	smallSide, smallBodies, sleepingBodies = 14, 200, 10_000
)

// BodyCases returns the rows for rigid bodies.
func BodyCases() []measure.Case {
	perStep := func(steps float64) measure.Unit { return measure.Unit{Name: "ms", Nanoseconds: 1e6 * steps} }
	row := func(name, against string, n int, unit measure.Unit, ours, baseline func() measure.Work) measure.Case {
		return measure.Case{
			Name: name, Against: against, N: n, Unit: unit,
			Ours: func(int) measure.Work { return ours() }, Baseline: func(int) measure.Work { return baseline() },
		}
	}
	fast, slow := portable.Choice{}, portable.Choice{NoAssembly: true}
	return []measure.Case{
		row("pyramid", "the portable path", pyramidBodies, perStep(1), pyramids(1, fast), pyramids(1, slow)),
		row("tumbler", "the portable path", tumblerBodies, perStep(tumblerSteps), tumblers(1, fast), tumblers(1, slow)),
		row("pyramid_10x", "a tenth of the bodies", 10*pyramidBodies, perStep(1), pyramids(10, fast), pyramids(1, fast)),
		row("tumbler_10x", "a tenth of the bodies", 10*tumblerBodies, perStep(tumblerSteps), tumblers(10, fast), tumblers(1, fast)),
		row("sleepers", "the 200 awake alone", sleepingBodies+smallBodies, perStep(tumblerSteps), beside(sleepingBodies), beside(0)),
		row("rollback", "12 bare steps", smallBodies, perStep(1), rollback, bareSteps),
	}
}

func pyramids(count int, choice portable.Choice) func() measure.Work {
	return func() measure.Work {
		y := newYard(true, choice)
		for i := range count {
			y.pyramid(physics.V(float32(i)*2.1*pyramidBase, 0), pyramidBase)
		}
		y.run(pyramidWarmSteps)
		return measure.Work{Run: func() { y.run(1) }, Check: y.check}
	}
}

func tumblers(count int, choice portable.Choice) func() measure.Work {
	return func() measure.Work {
		y := newYard(true, choice)
		for i := range count {
			y.tumbler(physics.V(float32(i)*32, 10), tumblerSide)
		}
		y.run(tumblerWarmSteps)
		return y.repeating(tumblerSteps)
	}
}

// repeating times the same steps again and again. The restore is not timed, nor the step after it, which mends the caches.
func (y *yard) repeating(steps int) measure.Work {
	var start ecs.State
	y.world.Save(&start)
	reset := func() {
		y.world.Restore(&start)
		y.run(1)
	}
	reset()
	return measure.Work{Run: func() { y.run(steps) }, Reset: reset, Check: y.check}
}

// smallTumbler returns a world in which 200 boxes pour, beside some that sleep.
func smallTumbler(sleeping int) *yard {
	y := newYard(false, portable.Choice{})
	y.sleepers(sleeping)
	y.tumbler(physics.Vec{}, smallSide)
	for i := range smallBodies - smallSide*smallSide {
		y.box(physics.Dynamic, physics.V(float32(i)*0.4, 2.6), 0.25, 0.25)
	}
	y.run(tumblerWarmSteps)
	return y
}

func beside(sleeping int) func() measure.Work {
	return func() measure.Work { return smallTumbler(sleeping).repeating(tumblerSteps) }
}

func bareSteps() measure.Work { return smallTumbler(0).repeating(rollbackSteps) }

func rollback() measure.Work {
	y := smallTumbler(0)
	y.run(1)
	var confirmed ecs.State
	y.world.Save(&confirmed)
	return measure.Work{Check: y.check, Run: func() {
		y.world.Restore(&confirmed)
		y.run(rollbackSteps)
	}}
}
