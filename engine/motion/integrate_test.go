package motion_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
)

// Every length and alignment, with sums that overflow, and rows on both sides
// that must stay as they are.
func TestIntegrateEqualsAddingOneByOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	vec := func() fixed.Vec { return fixed.Vec{X: fixed.Num(rng.Uint32()), Y: fixed.Num(rng.Uint32())} }
	for n := range 70 {
		for first := range 5 {
			positions, velocities := make([]motion.Position, first+n+8), make([]motion.Velocity, n+8)
			for i := range positions {
				positions[i].Vec = vec()
			}
			for i := range velocities {
				velocities[i].Vec = vec()
			}
			want := slices.Clone(positions)
			for i := range n {
				want[first+i].Vec = want[first+i].Add(velocities[i].Vec)
			}
			motion.Integrate(positions[first:first+n], velocities)
			if !slices.Equal(positions, want) {
				t.Fatalf("%d rows from %d: got %v, want %v", n, first, positions, want)
			}
		}
	}
}

func TestIntegrateRefusesTooFewVelocities(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("read past the end of the velocities")
		}
	}()
	motion.Integrate(make([]motion.Position, 16), make([]motion.Velocity, 15, 16))
}
