package motion

// Integrate adds each velocity to the position at the same index. It panics if
// there are fewer velocities than positions.
//
// It uses AVX2 where the processor has it, unless built with the purego tag. The
// results are the same everywhere: sums wrap around as a fixed.Num does.
func Integrate(positions []Position, velocities []Velocity) {
	if len(velocities) < len(positions) {
		panic("motion: Integrate has fewer velocities than positions; pass the columns of one chunk")
	}
	done := integrateVectors(positions, velocities)
	positions, velocities = positions[done:], velocities[done:len(positions)]
	for i := range positions {
		positions[i].X += velocities[i].X
		positions[i].Y += velocities[i].Y
	}
}
