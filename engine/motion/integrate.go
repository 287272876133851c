package motion

// Integrate adds each velocity to the position at the same index. It panics if
// there are fewer velocities than positions.
func Integrate(positions []Position, velocities []Velocity) {
	velocities = velocities[:len(positions)]
	for i := range positions {
		positions[i].X += velocities[i].X
		positions[i].Y += velocities[i].Y
	}
}
