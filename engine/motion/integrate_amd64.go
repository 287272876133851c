//go:build !purego

package motion

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// blockRows is how many rows one turn of the assembly loop moves.
const blockRows = 8

// The assembly takes a row to be two 32-bit numbers. This fails to compile if not.
var _, _ [8]byte = [unsafe.Sizeof(Position{})]byte{}, [unsafe.Sizeof(Velocity{})]byte{}

// integrateVectors moves as many leading rows as it can, and returns how many.
func integrateVectors(positions []Position, velocities []Velocity) int {
	blocks := len(positions) / blockRows
	if blocks == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	addBlocksAVX2(&positions[0], &velocities[0], blocks)
	return blocks * blockRows
}

//go:noescape
func addBlocksAVX2(positions *Position, velocities *Velocity, blocks int)
