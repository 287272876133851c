// Package grid finds the boxes that overlap a box. Adding, moving or removing one takes constant time, and a search
// costs nothing for boxes that are far away.
//
// Each box is kept in one cell, that of its least corner, in the layer whose cells are just large enough for it. A
// search looks in each layer at the cells from which a box could reach it. All cells share one hash table.
package grid

import (
	"math"
	"math/bits"

	"github.com/mullion/mullion/engine/physics/internal/cache"
	"github.com/mullion/mullion/engine/physics/internal/geom"
)

const (
	layers = 32
	// Layer i has cells of 2^(i-finest) units.
	finest = 8
	// maxCell keeps the difference of two cells' numbers within an int32.
	maxCell    = 1 << 29
	minBuckets = 64
	none       = -1
)

type node struct {
	box            geom.Box
	next, previous int32
	// cell tells apart the cells that share a bucket.
	cell uint32
	// seat is the node's index among the members of its layer, times layers, plus the layer. It is none for no box.
	seat int32
}

func (n *node) layer() uint8 { return uint8(n.seat & (layers - 1)) }

type layer struct {
	members []int32
	// reach is at least the width and height of every member.
	reach geom.Vec
}

// A Grid holds boxes under small numbers that its user chooses. The zero Grid is empty.
type Grid struct {
	nodes    []node
	buckets  []int32
	layers   [layers]layer
	occupied uint32
}

// Set adds the box of id, or replaces it.
func (g *Grid) Set(id int32, box geom.Box) {
	for int(id) >= len(g.nodes) {
		g.nodes = append(g.nodes, node{seat: none})
	}
	if len(g.buckets) < 4*len(g.nodes) {
		g.rehash()
	}
	// The margin covers the rounding of a difference here and of one in Search.
	size := box.Max.Sub(box.Min).Mul(1.001)
	exponent := int(math.Float32bits(geom.Max(size.X, size.Y))>>23) - 126
	i := uint8(max(0, min(exponent+finest, layers-1)))
	l, scale := &g.layers[i], cellsPerUnit(i)
	n := &g.nodes[id]
	if n.seat != none && n.layer() == i {
		g.unlink(n)
	} else {
		g.Remove(id)
		n.seat, l.members = int32(len(l.members))*layers+int32(i), append(l.members, id)
	}
	n.box, n.cell = box, cellKey(i, cellOf(box.Min.X, scale), cellOf(box.Min.Y, scale))
	l.reach = geom.Vec{X: geom.Max(l.reach.X, size.X), Y: geom.Max(l.reach.Y, size.Y)}
	g.occupied |= 1 << i
	g.link(id)
}

// Remove forgets id, if the grid has it.
func (g *Grid) Remove(id int32) {
	if int(id) >= len(g.nodes) || g.nodes[id].seat == none {
		return
	}
	n := &g.nodes[id]
	g.unlink(n)
	i := n.layer()
	l := &g.layers[i]
	last := l.members[len(l.members)-1]
	l.members[n.seat/layers], g.nodes[last].seat = last, n.seat
	l.members, n.seat = l.members[:len(l.members)-1], none
	if len(l.members) == 0 {
		l.reach = geom.Vec{}
		g.occupied &^= 1 << i
	}
}

// Warm readies the grid for searches among a stretch of its ids.
func (g *Grid) Warm(s cache.Stretch) { cache.WarmPart(g.nodes, s) }

// Search appends the ids of the boxes that overlap box, each once and in no fixed order.
func (g *Grid) Search(box geom.Box, found []int32) []int32 {
	nodes := g.nodes
	for left := g.occupied; left != 0; left &= left - 1 {
		i := uint8(bits.TrailingZeros32(left))
		l, scale := &g.layers[i], cellsPerUnit(i)
		x0, x1 := cellOf(box.Min.X-l.reach.X, scale), cellOf(box.Max.X, scale)
		y0, y1 := cellOf(box.Min.Y-l.reach.Y, scale), cellOf(box.Max.Y, scale)
		if x1-x0 >= rowStride || y1-y0 >= rowStride || 2*int64(x1-x0+1)*int64(y1-y0+1) > int64(len(l.members)) {
			for _, id := range l.members {
				found = keepIf(found, id, geom.Overlap(&nodes[id].box, &box))
			}
			continue
		}
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				cell := cellKey(i, x, y)
				for id := *g.bucket(cell); id != none; {
					n := &nodes[id]
					found = keepIf(found, id, geom.Overlap(&n.box, &box)&geom.One(n.cell == cell)&geom.One(n.layer() == i))
					id = n.next
				}
			}
		}
	}
	return found
}

// keepIf appends id if keep is 1. It does not branch on that, since no guess would be good.
func keepIf(found []int32, id int32, keep int) []int32 { return append(found, id)[:len(found)+keep] }

func cellsPerUnit(layer uint8) float32 {
	return math.Float32frombits(uint32(127+finest-int(layer)) << 23)
}

// cellOf never decreases as x grows, which is all that a search needs of it.
func cellOf(x, scale float32) int32 {
	scaled := geom.Clamp(float32(x*scale), -maxCell, maxCell)
	cell := int32(scaled)
	return cell - int32(geom.One(float32(cell) > scaled))
}

// rowStride is odd and not near a power of two, so that rows of cells spread over the buckets. Within a square of
// that side, no two cells have one key.
const rowStride = 40503

func cellKey(layer uint8, x, y int32) uint32 {
	return uint32(x) + uint32(y)*rowStride + uint32(layer)*0x9e3779b1
}

func (g *Grid) bucket(cell uint32) *int32 { return &g.buckets[cell&uint32(len(g.buckets)-1)] }

func (g *Grid) link(id int32) {
	first := g.bucket(g.nodes[id].cell)
	if *first != none {
		g.nodes[*first].previous = id
	}
	g.nodes[id].next, g.nodes[id].previous, *first = *first, none, id
}

func (g *Grid) unlink(n *node) {
	if n.previous == none {
		*g.bucket(n.cell) = n.next
	} else {
		g.nodes[n.previous].next = n.next
	}
	if n.next != none {
		g.nodes[n.next].previous = n.previous
	}
}

func (g *Grid) rehash() {
	g.buckets = make([]int32, max(minBuckets, 1<<bits.Len(uint(4*len(g.nodes)))))
	for i := range g.buckets {
		g.buckets[i] = none
	}
	for id := range g.nodes {
		if g.nodes[id].seat != none {
			g.link(int32(id))
		}
	}
}
