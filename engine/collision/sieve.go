package collision

import (
	"math/bits"

	"github.com/mullion/mullion/engine/fixed"
)

// A strip is a cell's width or height divided by 2^stripsPerCellBits.
const stripsPerCellBits = 3

// A sieve is the quick test that most boxes fail. It sees the field as 64 columns
// and 64 rows, which wrap, and has a bit for each that holds a sensor. That fits
// in registers, and is finer than the grid.
type sieve struct {
	stripBits     uint8
	columns, rows uint64
}

// sieves holds a sieve for the sensors of each layer.
type sieves [16]sieve

func (all *sieves) build(g *grid) {
	empty := sieve{stripBits: max(g.cellBits, stripsPerCellBits) - stripsPerCellBits}
	for layer := range all {
		all[layer] = empty
	}
	for i := range g.sensors {
		a := &g.sensors[i]
		columns, rows := empty.strips(a.minX, a.maxX), empty.strips(a.minY, a.maxY)
		for mask := uint16(a.mask); mask != 0; mask &= mask - 1 {
			s := &all[bits.TrailingZeros16(mask)]
			s.columns, s.rows = s.columns|columns, s.rows|rows
		}
	}
}

// of returns the sieve for a box on any of the layers.
func (all *sieves) of(layers Layers) sieve {
	union := sieve{stripBits: all[0].stripBits}
	for mask := uint16(layers); mask != 0; mask &= mask - 1 {
		s := &all[bits.TrailingZeros16(mask)]
		union.columns, union.rows = union.columns|s.columns, union.rows|s.rows
	}
	return union
}

// strips returns the bits of the strips that reach from one coordinate to another.
func (s sieve) strips(from, to fixed.Num) uint64 {
	first, last := int32(from)>>(s.stripBits&31), int32(to)>>(s.stripBits&31)
	return bits.RotateLeft64(2<<min(uint32(last-first), 63)-1, int(first))
}
