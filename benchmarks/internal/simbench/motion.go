package simbench

import (
	"fmt"
	"slices"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
)

func drift() fixed.Vec { return fixed.Vec{X: 1, Y: -2} }

func checkDrift(at fixed.Vec, runs int) error {
	if want := drift().Scale(runs, 1); at != want {
		return fmt.Errorf("the last entity is at %v, want %v", at, want)
	}
	return nil
}

func move(n int) measure.Work {
	type mote struct {
		motion.Position
		motion.Velocity
	}
	w := ecs.NewWorld()
	last := ecs.NewSpawner[mote](w).SpawnBatch(n, mote{Velocity: motion.Velocity{Vec: drift()}})[n-1]
	mover := motion.NewMover(w)
	return measure.Work{
		Run:   func() { mover.Update(w) },
		Check: func(runs int) error { return checkDrift(ecs.NewAccessor[motion.Position](w).Get(last).Vec, runs) },
	}
}

func plainMove(n int) measure.Work {
	positions, velocities := make([]fixed.Vec, n), slices.Repeat([]fixed.Vec{drift()}, n)
	return measure.Work{
		Run:   func() { addSlices(positions, velocities) },
		Check: func(runs int) error { return checkDrift(positions[n-1], runs) },
	}
}

func addSlices(positions, velocities []fixed.Vec) {
	velocities = velocities[:len(positions)]
	for i := range positions {
		positions[i].X += velocities[i].X
		positions[i].Y += velocities[i].Y
	}
}
