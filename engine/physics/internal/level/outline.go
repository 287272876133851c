package level

import (
	"cmp"
	"math"
	"slices"

	"github.com/mullion/mullion/engine/physics/internal/geom"
)

// build works out the outline: it cuts the strokes where they meet, drops the pieces that face into a solid, links
// each of the rest to its neighbours, and joins those that are in line.
func (l *Level) build() {
	boxes := make([]geom.Box, 0, len(l.strokes))
	for _, s := range l.solids {
		boxes = append(boxes, s.bounds)
	}
	l.solidsGrid = newGrid(boxes, l.scale.Cell)

	l.edges = join(link(l.exposed()))

	boxes = boxes[:0]
	for _, e := range l.edges {
		boxes = append(boxes, geom.Span(e.A, e.B))
	}
	l.edgeGrid, l.built = newGrid(boxes, l.scale.Cell), true
}

// piece is a part of a stroke that is on the outline.
type piece struct {
	Edge
	// before and after are the indexes of its neighbours, or -1.
	before, after int
}

func (l *Level) exposed() []piece {
	boxes := make([]geom.Box, len(l.strokes))
	for i, s := range l.strokes {
		boxes[i] = geom.Span(s.a, s.b)
	}
	strokes := newGrid(boxes, l.scale.Cell)
	corners := welder{l.scale.Weld, map[[2]int64]geom.Vec{}}
	type key struct {
		a, b   geom.Vec
		layers uint32
	}
	seen := map[key]int{}
	var pieces []piece
	var near []int32
	var cuts []geom.Vec
	for i, s := range l.strokes {
		near = strokes.near(boxes[i].Grow(l.scale.Weld), near[:0])
		cuts = l.cuts(s, near, cuts[:0])
		normal := geom.Outward(s.b.Sub(s.a)).Unit()
		for j, end := range cuts[1:] {
			if end == cuts[j] || l.hidden(s, geom.Lerp(cuts[j], end, 0.5), normal) {
				continue
			}
			a, b := corners.weld(cuts[j]), corners.weld(end)
			if a == b {
				continue
			}
			p := piece{Edge{A: a, B: b, Normal: geom.Outward(b.Sub(a)).Unit(), Surface: s.Surface}, -1, -1}
			// Of two in one place the later wins, as the upper layer of a map does, unless it is one-way.
			if twin, ok := seen[key{a, b, s.Layers}]; !ok {
				seen[key{a, b, s.Layers}] = len(pieces)
				pieces = append(pieces, p)
			} else if !p.OneWay || pieces[twin].OneWay {
				pieces[twin] = p
			}
		}
	}
	return pieces
}

// cuts returns the ends of a stroke, and between them in order the points where others cross it or end on it.
func (l *Level) cuts(s stroke, others []int32, cuts []geom.Vec) []geom.Vec {
	along, length, weld := s.b.Sub(s.a).Unit(), s.b.Sub(s.a).Len(), l.scale.Weld
	cuts = append(cuts, s.a)
	add := func(p geom.Vec) {
		if d := p.Sub(s.a).Dot(along); d > weld && d < length-weld {
			cuts = append(cuts, p)
		}
	}
	for _, i := range others {
		other := &l.strokes[i]
		if other.Layers != s.Layers {
			continue
		}
		touches := false
		for _, p := range [...]geom.Vec{other.a, other.b} {
			if math.Abs(cross(s.a, s.b, p)) <= float64(weld*length) {
				add(p)
				touches = true
			}
		}
		if at, ok := crossing(s.a, s.b, other.a, other.b); ok && !touches {
			add(at)
		}
	}
	slices.SortStableFunc(cuts, func(p, q geom.Vec) int { return cmp.Compare(p.Sub(s.a).Dot(along), q.Sub(s.a).Dot(along)) })
	return append(cuts, s.b)
}

// hidden reports whether another solid lies just outside a point of a stroke.
func (l *Level) hidden(s stroke, p, normal geom.Vec) bool {
	p = geom.MulAdd(p, geom.Max(l.scale.Weld, (geom.Abs(p.X)+geom.Abs(p.Y))/(1<<22)), normal)
	l.found = l.solidsGrid.near(geom.Box{Min: p, Max: p}, l.found[:0])
	return slices.ContainsFunc(l.found, func(i int32) bool {
		return i != s.solid && l.solids[i].layers == s.Layers && l.solids[i].holds(p)
	})
}

// welder makes one point of those that lie close together.
type welder struct {
	within float32
	cells  map[[2]int64]geom.Vec
}

func (w *welder) weld(p geom.Vec) geom.Vec {
	cell := func(x float32) int64 { return int64(math.Floor(float64(x) / float64(w.within))) }
	x, y := cell(p.X), cell(p.Y)
	if q, ok := w.cells[[2]int64{x, y}]; ok {
		return q
	}
	for i := range int64(9) {
		if q, ok := w.cells[[2]int64{x + i%3 - 1, y + i/3 - 1}]; ok && q.Sub(p).Len() <= w.within {
			return q
		}
	}
	w.cells[[2]int64{x, y}] = p
	return p
}

// link finds each piece's neighbours. Where several meet, it is the one that bounds the same open space. A one-way
// piece is no neighbour of a solid one, whose corner can be reached through it.
func link(pieces []piece) []piece {
	type corner struct {
		at     geom.Vec
		layers uint32
		oneWay bool
	}
	starts := make(map[corner][]int, len(pieces))
	for i, p := range pieces {
		c := corner{p.A, p.Layers, p.OneWay}
		starts[c] = append(starts[c], i)
	}
	turn := func(from, to int) float32 {
		if from < 0 || to < 0 {
			return 2 * math.Pi
		}
		p, q := &pieces[from], &pieces[to]
		if p.A == q.B {
			return math.Pi
		}
		return geom.Atan2(p.Normal.Cross(q.Normal), p.Normal.Dot(q.Normal))
	}
	for i := range pieces {
		p := &pieces[i]
		for _, j := range starts[corner{p.B, p.Layers, p.OneWay}] {
			if turn(i, j) < turn(i, p.after) {
				p.after = j
			}
			if turn(i, j) < turn(pieces[j].before, j) {
				pieces[j].before = i
			}
		}
	}
	for i := range pieces {
		p := &pieces[i]
		p.Before, p.After = p.Normal.Neg(), p.Normal.Neg()
		p.ConvexA, p.ConvexB = turn(p.before, i) > straight, turn(i, p.after) > straight
		if p.before >= 0 {
			p.Before = pieces[p.before].Normal
		}
		if p.after >= 0 {
			p.After = pieces[p.after].Normal
		}
	}
	return pieces
}

// straight is the greatest turn, in radians, that is none.
const straight = 1e-6

// join makes one edge of each run of pieces that are in line and alike.
func join(pieces []piece) []Edge {
	continues := func(i, j int) bool {
		if i < 0 || j < 0 {
			return false
		}
		p, q := &pieces[i], &pieces[j]
		return p.after == j && q.before == i && p.Surface == q.Surface &&
			geom.Abs(p.Normal.Cross(q.Normal)) <= straight && p.Normal.Dot(q.Normal) > 0
	}
	var edges []Edge
	for i, p := range pieces {
		if continues(p.before, i) {
			continue
		}
		last := i
		for continues(last, pieces[last].after) {
			last = pieces[last].after
		}
		p.B, p.After, p.ConvexB = pieces[last].B, pieces[last].After, pieces[last].ConvexB
		p.Normal = geom.Outward(p.B.Sub(p.A)).Unit()
		edges = append(edges, p.Edge)
	}
	return edges
}
