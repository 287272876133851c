//go:build !amd64 || purego

package motion

// integrateVectors leaves every row to the portable loop.
func integrateVectors([]Position, []Velocity) int { return 0 }
