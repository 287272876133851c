package navigate

import (
	"math"
	"math/bits"
)

const (
	// ringSize is more than a node's key can exceed that of the node it was reached from: a chase and the dearest
	// step, and as much as they can add to the estimate.
	ringSize = 4096
	// chaseWeight is how far a corridor is followed before it goes back to the queue.
	chaseWeight = 240
	// atGoal stands where a direction would.
	atGoal = 8
)

// A field says, for the nodes that a search reached, how far the goal is and which way.
type field struct {
	// nearness is the weight of the way with its bits flipped, so that zero is out of reach and more is better.
	nearness []uint32
	toward   []uint8
	// Outside these nodes nearness is zero.
	first, last int32
}

func (f *field) reset(count int) {
	if len(f.nearness) != count {
		f.nearness, f.toward = make([]uint32, count), make([]uint8, count)
	} else if f.first <= f.last {
		clear(f.nearness[f.first : f.last+1])
	}
	f.first, f.last = int32(count), 0
}

func (f *field) reaches(node int32) bool { return f.nearness[node] != 0 }

// A searcher is a queue of nodes by key, as a ring of stacks: Dial's algorithm.
type searcher struct {
	tops     [ringSize]int32
	occupied [ringSize / 64]uint64
	// entries[0] is unused, so that zero ends a stack.
	entries    []entry
	free, size int32
	// searches counts the runs, for tests of the caches.
	searches int
}

type entry struct {
	node, below int32
	nearness    uint32
}

func (s *searcher) push(key uint32, node int32, nearness uint32) {
	slot, i := key%ringSize, s.free
	if i == 0 {
		i = int32(len(s.entries))
		s.entries = append(s.entries, entry{})
	}
	e := &s.entries[i]
	s.free = e.below
	*e = entry{node, s.tops[slot], nearness}
	s.tops[slot] = i
	s.occupied[slot/64] |= 1 << (slot % 64)
	s.size++
}

// pop takes an entry from the first slot that has any, starting at slot.
func (s *searcher) pop(slot uint32) (entry, uint32) {
	slot %= ringSize
	for s.occupied[slot/64]>>(slot%64) == 0 {
		slot = (slot | 63 + 1) % ringSize
	}
	slot = (slot + uint32(bits.TrailingZeros64(s.occupied[slot/64]>>(slot%64)))) % ringSize
	i := s.tops[slot]
	e := s.entries[i]
	s.tops[slot], s.entries[i].below, s.free = e.below, s.free, i
	var emptied uint64
	if e.below == 0 {
		emptied = 1
	}
	s.occupied[slot/64] &^= emptied << (slot % 64)
	s.size--
	return e, slot
}

// onward has, for each way back to the goal, the moves worth trying: a node that is a straight step from the one
// before is always reached more cheaply from there.
func onward() [16]uint8 {
	return [16]uint8{
		east:      ^uint8(1<<east | 1<<southEast | 1<<northEast),
		south:     ^uint8(1<<south | 1<<southEast | 1<<southWest),
		west:      ^uint8(1<<west | 1<<southWest | 1<<northWest),
		north:     ^uint8(1<<north | 1<<northWest | 1<<northEast),
		southEast: ^uint8(1<<southEast | 1<<south | 1<<east),
		southWest: ^uint8(1<<southWest | 1<<south | 1<<west),
		northWest: ^uint8(1<<northWest | 1<<north | 1<<west),
		northEast: ^uint8(1<<northEast | 1<<north | 1<<east),
		atGoal:    0xff,
	}
}

// estimate is the weight of the way from a node to one place, were all ground open. The zero one estimates zero.
type estimate struct {
	x, y, width int32
	// perRow is 2^40 / width, rounded up, which divides every index exactly.
	perRow uint64
}

func (e *estimate) from(node int32) uint32 {
	if e.width == 0 {
		return 0
	}
	y := int32(uint64(node) * e.perRow >> 40)
	dx, dy := abs(node-y*e.width-e.x), abs(y-e.y)
	return uint32(2*straightLength*max(dx, dy) + 2*(diagonalLength-straightLength)*min(dx, dy))
}

// search spreads out from the goals. With noNode for start it fills f. Otherwise there must be one goal, and it is
// A*: f is right only along the way from start.
func (s *searcher) search(g *graph, f *field, goals []int32, start int32) {
	s.searches++
	f.reset(g.count())
	s.tops, s.occupied = [ringSize]int32{}, [ringSize / 64]uint64{}
	s.entries, s.free, s.size = append(s.entries[:0], entry{}), 0, 0
	var left estimate
	if start != noNode {
		left = estimate{start % g.width, start / g.width, g.width, 1<<40/uint64(g.width) + 1}
	}
	var slot uint32
	for _, goal := range goals {
		if goal != noNode {
			slot = left.from(goal)
			f.nearness[goal], f.toward[goal] = math.MaxUint32, atGoal
			s.push(slot, goal, math.MaxUint32)
		}
	}
	nearness := f.nearness
	toward, tolls, moves := f.toward[:len(nearness)], g.tolls[:len(nearness)], g.moves[:len(nearness)]
	offsets, worthTrying := g.offsets, onward()
	first, last := f.first, f.last
	for s.size > 0 {
		var e entry
		e, slot = s.pop(slot)
		first, last = min(first, e.node), max(last, e.node)
		if e.node == start {
			break
		}
		if nearness[e.node] != e.nearness {
			continue // it has been reached more cheaply since
		}
		toll := uint32(tolls[e.node]) + 2
		// Which neighbors gain cannot be foreseen, so find them all without a branch.
		var gains uint64
		for d, offset := range &offsets {
			node := e.node + offset
			near := e.nearness - (toll+uint32(tolls[node]))*lengthOf(uint8(d))
			gains |= (uint64(nearness[node]) - uint64(near)) >> 63 << (d % 8)
		}
		for ways := uint8(gains) & moves[e.node] & worthTrying[toward[e.node]%16]; ways != 0; ways &= ways - 1 {
			d := uint8(bits.TrailingZeros8(ways)) % 8
			node := e.node + offsets[d]
			near := e.nearness - (toll+uint32(tolls[node]))*lengthOf(d)
			// A node with one way on is left at once, which spares a corridor the queue.
			for near > nearness[node] {
				nearness[node], toward[node] = near, d^2
				next := moves[node] & worthTrying[d^2]
				if next&(next-1) != 0 || node == start || e.nearness-near >= chaseWeight {
					s.push(^near+left.from(node), node, near)
					break
				}
				if next == 0 {
					break
				}
				d = uint8(bits.TrailingZeros8(next)) % 8
				behind := uint32(tolls[node]) + 2
				node += offsets[d]
				near -= (behind + uint32(tolls[node])) * lengthOf(d)
			}
		}
	}
	reach := (chaseWeight/(2*straightLength) + 1) * (g.width + 1)
	f.first, f.last = max(first-reach, 0), min(last+reach, int32(len(nearness)-1))
}

func lengthOf(direction uint8) uint32 {
	return straightLength + uint32(direction/southEast)*(diagonalLength-straightLength)
}
