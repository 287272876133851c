package collision

import (
	"slices"

	"github.com/mullion/mullion/engine/fixed"
)

// fetchedPairs is how many pairs of bodies are read from memory at once.
const fetchedPairs = 32

// Pair says that one body senses another that it touched. Two bodies that sense
// each other make two pairs.
type Pair struct {
	// Sensor and Other are indices of bodies.
	Sensor, Other int32
	// Time is when in the tick they met, from 0 to 1.
	Time fixed.Num
}

// Space is the broad phase. Its cost grows with the number of bodies, and of
// pairs that lie near each other, whatever their layers. It holds only buffers,
// which it reuses; the zero value is ready.
type Space struct {
	grid  grid
	pairs []Pair
	near  [][2]int32
}

// Pairs returns every pair in which the sensor's Mask meets the other's Layer
// and the two [Touch]. The same bodies give the same order. The slice is valid
// until the next call.
func (s *Space) Pairs(bodies []Body) []Pair {
	if !s.index(bodies) {
		return nil
	}
	for i := range bodies {
		if b := &bodies[i]; b.Mask == 0 {
			s.probe(bodies, b, int32(i))
		}
	}
	return s.pairs
}

// index files the sensors among bodies and pairs them with each other. It
// reports whether there are any.
func (s *Space) index(bodies []Body) bool {
	g := &s.grid
	g.sensors, s.pairs = g.sensors[:0], s.pairs[:0]
	var layers, masks Layers
	for i := range bodies {
		if b := &bodies[i]; b.Mask != 0 {
			g.sensors = append(g.sensors, sensor{sweep(b.At, b.Half, b.Moved), b.Layer, b.Mask, int32(i)})
			layers, masks = layers|b.Layer, masks|b.Mask
		}
	}
	if len(g.sensors) == 0 {
		return false
	}
	g.build()
	if layers&masks != 0 {
		s.pairSensors(bodies)
	}
	return true
}

// pairSensors first gathers the sensors whose bounds overlap and then tests
// them, so that fetching one pair's bodies need not wait for the last.
func (s *Space) pairSensors(bodies []Body) {
	g := &s.grid
	near := s.near[:0]
	for cell := range int32(len(g.masks)) {
		members := g.in(cell)
		for i := 1; i < len(members); i++ {
			a := &members[i]
			for j := range i {
				if b := &members[j]; a.overlaps(&b.bounds) && a.mask&b.layer|b.mask&a.layer != 0 && g.owner(&a.bounds, &b.bounds) == cell {
					near = append(near, [2]int32{a.body, b.body})
				}
			}
		}
	}
	s.near = near
	for batch := range slices.Chunk(near, fetchedPairs) {
		var fetched [fetchedPairs][2]Body
		for n, pair := range batch {
			fetched[n] = [2]Body{bodies[pair[0]], bodies[pair[1]]}
		}
		for n, pair := range batch {
			a, b := &fetched[n][0], &fetched[n][1]
			time, touch := Touch(a, b)
			if touch && a.Mask&b.Layer != 0 {
				s.pairs = append(s.pairs, Pair{pair[0], pair[1], time})
			}
			if touch && b.Mask&a.Layer != 0 {
				s.pairs = append(s.pairs, Pair{pair[1], pair[0], time})
			}
		}
	}
}

// probe pairs a body that senses nothing with the sensors that touch it.
func (s *Space) probe(bodies []Body, other *Body, id int32) {
	g := &s.grid
	swept := sweep(other.At, other.Half, other.Moved)
	at := g.span(&swept)
	for y := at.top; y <= at.bottom; y++ {
		for x := at.left; x <= at.right; x++ {
			cell := g.cell(x, y)
			if g.masks[cell]&other.Layer == 0 {
				continue
			}
			members := g.in(cell)
			for i := range members {
				a := &members[i]
				if a.mask&other.Layer == 0 || !a.overlaps(&swept) || g.owner(&a.bounds, &swept) != cell {
					continue
				}
				if time, touch := Touch(&bodies[a.body], other); touch {
					s.pairs = append(s.pairs, Pair{a.body, id, time})
				}
			}
		}
	}
}
