package navigate

import "slices"

// A direction is a bit of a set of moves. Its opposite is d ^ 2.
const (
	east = iota
	south
	west
	north
	southEast
	southWest
	northWest
	northEast
)

// A step weighs its length times the sum of its two nodes' costs. So a cell of open ground weighs 10.
const (
	straightLength = 5
	diagonalLength = 7
)

// A graph is a terrain as walkers of one span meet it. A node is a block of that many cells, and has the index of
// the cell at its top left.
type graph struct {
	*frame
	version uint64
	span    point
	// tolls has the worst toll in each node, and moves the directions in which it can be left.
	tolls, moves []uint8
	// offsets leads from a node to its neighbor in each direction.
	offsets [8]int32
	// even says that every node which is not solid costs 1.
	even bool
}

func (g *graph) build(f *frame, t *terrain, span point) {
	w := f.width
	g.frame, g.version, g.span = f, t.version, span
	g.offsets = [8]int32{1, w, -1, -w, w + 1, w - 1, -w - 1, -w + 1}
	g.tolls = append(g.tolls[:0], t.tolls...)
	for range span.X - 1 {
		spread(g.tolls, 1)
	}
	for range span.Y - 1 {
		spread(g.tolls, w)
	}
	g.moves = sized(g.moves, f.count())
	var dear uint8
	for y := int32(1); y < f.height-1; y++ {
		moves := g.moves[y*w:][:w]
		above, row, below := g.tolls[(y-1)*w:][:w], g.tolls[y*w:][:w], g.tolls[(y+1)*w:][:w]
		// Each of these holds a column of three cells: bit 0 if the upper one is open, and so on down.
		var left, middle uint8
		for x := 1; x < len(row); x++ {
			right := isOpen(above[x]) | isOpen(row[x])<<1 | isOpen(below[x])<<2
			e, s, w, n := right>>1&1, middle>>2, left>>1&1, middle&1
			// A diagonal needs both cells beside it, so that no corner is cut.
			moves[x-1] = e<<east | s<<south | w<<west | n<<north |
				(s&e&(right>>2))<<southEast | (s&w&(left>>2))<<southWest | (n&w&left)<<northWest | (n&e&right)<<northEast
			dear |= row[x] + 1
			left, middle = middle, right
		}
	}
	g.even = dear <= 1
}

func isOpen(toll uint8) uint8 { return uint8((uint32(toll)+1)>>8) ^ 1 }

// spread gives each node the worse of its toll and that of the node some way on.
func spread(tolls []uint8, offset int32) {
	for i, further := range tolls[offset:] {
		tolls[i] = max(tolls[i], further)
	}
}

// sized returns a slice of length n, with whatever it held before.
func sized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (g *graph) center(node int32) point {
	return g.centerOf(node%g.width, node/g.width)
}

func (g *graph) centerOf(x, y int32) point {
	return point{x*cellUnits + g.span.X*(cellUnits/2), y*cellUnits + g.span.Y*(cellUnits/2)}
}

// shifted moves a point so that the cell which holds it is the node whose center is nearest.
func (g *graph) shifted(p point) point {
	return point{p.X - (g.span.X-1)*(cellUnits/2), p.Y - (g.span.Y-1)*(cellUnits/2)}
}

// noNode is in the border, and so is never open.
const noNode = 0

// nodeAt returns the nearest open node that covers p, or noNode.
func (g *graph) nodeAt(p point) int32 {
	if s := g.shifted(p); min(s.X, s.Y) >= 0 && g.tolls[g.indexAt(s)] != solid {
		return g.indexAt(s)
	}
	node, nearest := int32(noNode), int64(0)
	for y := max(p.Y>>cellBits-g.span.Y+1, 0); y <= p.Y>>cellBits; y++ {
		for x := max(p.X>>cellBits-g.span.X+1, 0); x <= p.X>>cellBits; x++ {
			c := g.centerOf(x, y)
			dx, dy := int64(c.X-p.X), int64(c.Y-p.Y)
			if d := dx*dx + dy*dy; g.tolls[y*g.width+x] != solid && (node == noNode || d < nearest) {
				node, nearest = y*g.width+x, d
			}
		}
	}
	return node
}
