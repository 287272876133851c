package collision

import "github.com/mullion/mullion/engine/fixed"

// Pair says that one body senses another that it touched. Two bodies that sense
// each other make two pairs.
type Pair struct {
	// Sensor and Other are indices of bodies.
	Sensor, Other int32
	// Time is when in the tick they met, from 0 to 1.
	Time fixed.Num
}

// Space is the broad phase. Its cost grows with the number of bodies and of
// pairs, not with the square of either. It holds only buffers, which it reuses;
// the zero value is ready.
type Space struct {
	grid  grid
	pairs []Pair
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
		for cell := range int32(len(g.masks)) {
			s.pairWithin(bodies, cell)
		}
	}
	return true
}

func (s *Space) pairWithin(bodies []Body, cell int32) {
	g := &s.grid
	members := g.in(cell)
	for n, i := range members {
		a := &g.sensors[i]
		for _, j := range members[:n] {
			b := &g.sensors[j]
			if !a.overlaps(&b.bounds) || a.mask&b.layer|b.mask&a.layer == 0 || g.owner(&a.bounds, &b.bounds) != cell {
				continue
			}
			time, touch := Touch(&bodies[a.body], &bodies[b.body])
			if touch && a.mask&b.layer != 0 {
				s.pairs = append(s.pairs, Pair{a.body, b.body, time})
			}
			if touch && b.mask&a.layer != 0 {
				s.pairs = append(s.pairs, Pair{b.body, a.body, time})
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
			for _, i := range g.in(cell) {
				a := &g.sensors[i]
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
