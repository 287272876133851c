package level

import (
	"slices"

	"github.com/mullion/mullion/engine/physics/internal/geom"
)

// grid finds those of a fixed set of boxes that overlap another. The zero value is empty.
type grid struct {
	bounds        geom.Box
	perUnit       float32
	columns, rows int32
	// The members of cell c are entries[starts[c]:starts[c+1]].
	starts  []int32
	entries []entry
}

type entry struct {
	box geom.Box
	id  int32
	// column and row are those of this cell, or 0 in the box's first. A search takes a box from the first cell that
	// the two share, which is the one where neither number is past its own first.
	column, row int16
}

// newGrid indexes boxes in cells of the given size, or larger where that would take too much memory.
func newGrid(boxes []geom.Box, cell float32) grid {
	if len(boxes) == 0 {
		return grid{}
	}
	g := grid{bounds: boxes[0]}
	for _, b := range boxes {
		g.bounds = g.bounds.Union(b)
	}
	size := g.bounds.Max.Sub(g.bounds.Min)
	g.perUnit = 1 / geom.Max(cell, geom.Max(size.X, size.Y)/(1<<14))
	for {
		g.columns, g.rows = int32(size.X*g.perUnit)+1, int32(size.Y*g.perUnit)+1
		cost := int64(g.columns) * int64(g.rows)
		for _, b := range boxes {
			x0, y0, x1, y1 := g.cells(b)
			cost += 4 * int64(x1-x0+1) * int64(y1-y0+1)
		}
		if cost <= 1<<17+32*int64(len(boxes)) {
			break
		}
		g.perUnit /= 2
	}

	g.starts = make([]int32, g.columns*g.rows+1)
	each := func(visit func(cell int32, e entry)) {
		for i := len(boxes) - 1; i >= 0; i-- {
			x0, y0, x1, y1 := g.cells(boxes[i])
			for y := y0; y <= y1; y++ {
				for x := x0; x <= x1; x++ {
					visit(y*g.columns+x, entry{boxes[i], int32(i), int16(int(x) * geom.One(x > x0)), int16(int(y) * geom.One(y > y0))})
				}
			}
		}
	}
	each(func(cell int32, _ entry) { g.starts[cell]++ })
	for c := 1; c < len(g.starts); c++ {
		g.starts[c] += g.starts[c-1]
	}
	g.entries = make([]entry, g.starts[len(g.starts)-1])
	each(func(cell int32, e entry) {
		g.starts[cell]--
		g.entries[g.starts[cell]] = e
	})
	return g
}

// cells returns the first and last column and row of a box that overlaps the bounds.
func (g *grid) cells(b geom.Box) (x0, y0, x1, y1 int32) {
	lo, hi := b.Min.Sub(g.bounds.Min).Mul(g.perUnit), b.Max.Sub(g.bounds.Min).Mul(g.perUnit)
	return int32(max(lo.X, 0)), int32(max(lo.Y, 0)), int32(min(hi.X, float32(g.columns-1))), int32(min(hi.Y, float32(g.rows-1)))
}

// near appends the index of each box that overlaps b, once.
func (g *grid) near(b geom.Box, ids []int32) []int32 {
	if g.starts == nil || !g.bounds.Overlaps(b) {
		return ids
	}
	x0, y0, x1, y1 := g.cells(b)
	column, row := int16(x0), int16(y0)
	for y := y0; y <= y1; y++ {
		members := g.entries[g.starts[y*g.columns+x0]:g.starts[y*g.columns+x1+1]]
		kept := len(ids)
		ids = slices.Grow(ids, len(members))
		ids = ids[:cap(ids)]
		// Nothing branches on the tests, since no guess would be good.
		for i := range members {
			e := &members[i]
			ids[kept] = e.id
			kept += geom.One(e.column <= column) & geom.One(e.row <= row) & geom.Overlap(&e.box, &b)
		}
		ids = ids[:kept]
	}
	return ids
}
