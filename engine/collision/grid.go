package collision

import (
	"math/bits"
	"slices"

	"github.com/mullion/mullion/engine/fixed"
)

const (
	// cellsPerExtent is a cell's least size, in sensors of the mean size.
	cellsPerExtent = 3
	// A grid has at most cellsPerSensor cells for each sensor, but is never
	// smaller than 2^minSideBits squared, or few sensors would fill it.
	cellsPerSensor = 4
	minSideBits    = 4
)

// sensor is a body with a mask, as the grid holds it.
type sensor struct {
	bounds
	layer, mask Layers
	body        int32
}

// grid sorts sensors into square cells. It wraps around at its edges, so a
// sensor far from the rest costs no more than any other.
type grid struct {
	sensors              []sensor
	cellBits, columnBits uint8
	lastColumn, lastRow  int32
	// members holds the sensors of cell 0, then of cell 1, as copies so that
	// pairing reads memory in order. starts[i] is where cell i begins, and
	// masks[i] is all that its sensors sense.
	members []sensor
	starts  []int32
	masks   []Layers
	entries []entry
	order   []int32
}

// span is a block of cells, before wrapping.
type span struct{ left, top, right, bottom int32 }

// An entry says that a sensor reaches into a cell.
type entry struct{ cell, sensor int32 }

// build works in flat passes over the entries. With no branch to mispredict, the
// processor overlaps their cache misses, which are most of a large grid's cost.
func (g *grid) build() {
	g.fit()
	g.list()
	cells := int(g.lastColumn+1) * int(g.lastRow+1)
	g.starts, g.masks = zeroed(g.starts, cells+1), zeroed(g.masks, cells)
	sensors, entries, starts, masks := g.sensors, g.entries, g.starts, g.masks
	for _, e := range entries {
		starts[e.cell]++
		masks[e.cell] |= sensors[e.sensor].mask
	}
	total := int32(0)
	for cell, count := range starts {
		total += count
		starts[cell] = total
	}
	// Scattering indices and then gathering is quicker than scattering sensors,
	// since misses on loads overlap better than those on stores.
	order := slices.Grow(g.order[:0], len(entries))[:len(entries)]
	for _, e := range slices.Backward(entries) {
		starts[e.cell]--
		order[starts[e.cell]] = e.sensor
	}
	members := slices.Grow(g.members[:0], len(order))[:len(order)]
	for i, sensor := range order {
		members[i] = sensors[sensor]
	}
	g.order, g.members = order, members
}

func (g *grid) list() {
	entries := g.entries[:0]
	for i := range int32(len(g.sensors)) {
		at := g.span(&g.sensors[i].bounds)
		wide, tall := at.right-at.left, at.bottom-at.top
		if uint32(wide|tall) > 1 {
			for y := at.top; y <= at.bottom; y++ {
				for x := at.left; x <= at.right; x++ {
					entries = append(entries, entry{g.cell(x, y), i})
				}
			}
			continue
		}
		// Of up to two cells each way, write all four and keep the distinct ones:
		// the first and the last, or all.
		entries = append(entries,
			entry{g.cell(at.left, at.top), i}, entry{g.cell(at.right, at.bottom), i},
			entry{g.cell(at.right, at.top), i}, entry{g.cell(at.left, at.bottom), i})
		entries = entries[:len(entries)-4+1<<((wide+tall)&3)]
	}
	g.entries = entries
}

// fit chooses the size of a cell and the number of columns and rows.
func (g *grid) fit() {
	all, extents := g.sensors[0].bounds, uint64(0)
	for i := range g.sensors {
		b := &g.sensors[i].bounds
		all = bounds{min(all.minX, b.minX), min(all.minY, b.minY), max(all.maxX, b.maxX), max(all.maxY, b.maxY)}
		extents += uint64(max(uint32(b.maxX-b.minX), uint32(b.maxY-b.minY)))
	}
	cell := min(max(bits.Len64(cellsPerExtent*extents/uint64(len(g.sensors))), 1), 31)
	columns := max(bits.Len32(uint32(all.maxX-all.minX)>>cell), minSideBits)
	rows := max(bits.Len32(uint32(all.maxY-all.minY)>>cell), minSideBits)
	for columns+rows > max(bits.Len(uint(cellsPerSensor*len(g.sensors)))-1, 2*minSideBits) {
		if columns > rows {
			columns--
		} else {
			rows--
		}
	}
	g.cellBits, g.columnBits = uint8(cell), uint8(columns)
	g.lastColumn, g.lastRow = 1<<columns-1, 1<<rows-1
}

func (g *grid) index(n fixed.Num) int32 { return int32(n) >> (g.cellBits & 31) }

func (g *grid) cell(x, y int32) int32 { return x&g.lastColumn | (y&g.lastRow)<<(g.columnBits&31) }

// span stops short of wrapping onto itself, so no cell holds a sensor twice.
func (g *grid) span(b *bounds) span {
	left, top := g.index(b.minX), g.index(b.minY)
	return span{left, top, min(g.index(b.maxX), left+g.lastColumn), min(g.index(b.maxY), top+g.lastRow)}
}

// owner is the one cell, of those that two overlapping bounds share, in which
// they count as a pair.
func (g *grid) owner(a, b *bounds) int32 {
	return g.cell(g.index(max(a.minX, b.minX)), g.index(max(a.minY, b.minY)))
}

func (g *grid) in(cell int32) []sensor { return g.members[g.starts[cell]:g.starts[cell+1]] }

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
