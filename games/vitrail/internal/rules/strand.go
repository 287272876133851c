package rules

import (
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const (
	// The grid's columns and rows are 2^bandBits Nums wide: 32 pixels.
	bandBits = 16 + 5
	bands    = 64
)

// strand is half of a thread, from a Swift or a prism to the bend.
type strand struct {
	thread *state.Thread
	// seat owns it, and is the only one whose recent input can move it.
	seat            uint8
	from, direction fixed.Vec
	length          fixed.Num
}

// strandGrid finds the strands near a shot in two look-ups: each column and each
// row of the field has a bit for every strand that reaches into it.
type strandGrid struct {
	strands       []strand
	columns, rows [bands]uint32
}

// fill makes the grid hold both strands of each lit thread, and nothing else.
func (g *strandGrid) fill(threads *state.Threads, halfWidth fixed.Num) {
	if len(g.strands) > 0 {
		*g = strandGrid{strands: g.strands[:0]}
	}
	for i := range threads.All {
		if thread := &threads.All[i]; thread.Lit {
			g.add(thread, thread.A, thread.From, halfWidth)
			g.add(thread, thread.B, thread.To, halfWidth)
		}
	}
}

func (g *strandGrid) add(thread *state.Thread, seat uint8, from fixed.Vec, halfWidth fixed.Num) {
	to, bit := thread.Bend, uint32(1)<<len(g.strands)
	g.strands = append(g.strands, strand{thread, seat, from, to.Sub(from).WithLen(fixed.One), to.Sub(from).Len()})
	mark := func(marks *[bands]uint32, a, b fixed.Num) {
		for i := (min(a, b) - halfWidth) >> bandBits; i <= (max(a, b)+halfWidth)>>bandBits; i++ {
			marks[i&(bands-1)] |= bit
		}
	}
	mark(&g.columns, from.X, to.X)
	mark(&g.rows, from.Y, to.Y)
}

// near returns a bit for each strand that may touch a place.
func (g *strandGrid) near(at fixed.Vec) uint32 {
	return g.columns[at.X>>bandBits&(bands-1)] & g.rows[at.Y>>bandBits&(bands-1)]
}

// nextNear returns the first index, counting from a start, of a position that a
// strand may touch, or len(positions). Nearly every shot is skipped here, so this
// loop is kept apart from the work on the rest.
func (g *strandGrid) nextNear(positions []motion.Position, start int) int {
	for i, at := range positions[start:] {
		if g.near(at.Vec) != 0 {
			return start + i
		}
	}
	return len(positions)
}
