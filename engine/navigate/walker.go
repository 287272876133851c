package navigate

import (
	"math/bits"

	"github.com/mullion/mullion/engine/fixed"
)

// A game's steps are rounded, so a walker strays a little from its line. These are how near a place counts as on
// it, and how far a box may overlap a wall when a leg is begun and while it is walked. Each is more than the last,
// so that straying alone never undoes a choice.
const (
	arriveUnits = 8
	beginUnits  = 12
	strayUnits  = 16
)

// A walker is a body on a terrain.
type walker struct {
	body
	terrain *terrain
	graph   *graph
}

// clear reports whether the body, less slack on each side, slides from a to b with no solid cell inside it.
func (w *walker) clear(a, b point, slack int32) bool {
	f, tolls := w.graph.frame, w.terrain.tolls
	half := point{w.half.X - slack, w.half.Y - slack}
	if a.Y > b.Y {
		a, b = b, a
	}
	left, right := min(a.X, b.X), max(a.X, b.X)
	if !f.inside(a) || !f.inside(b) || !f.inside(point{left - half.X, a.Y - half.Y}) || !f.inside(point{right + half.X - 1, b.Y + half.Y - 1}) {
		return false
	}
	if tolls[f.indexAt(point{(a.X + b.X) / 2, (a.Y + b.Y) / 2})] == solid {
		return false // most lines in a maze, found without dividing
	}
	dx, dy := int64(b.X-a.X), int64(b.Y-a.Y)
	for y := (a.Y - half.Y) >> cellBits; y <= (b.Y+half.Y-1)>>cellBits; y++ {
		from, to := left, right
		if dx != 0 && dy != 0 {
			// The part of the way on which the body overlaps this row, rounded outward.
			enter, leave := int64(max(y*cellUnits-half.Y, a.Y)-a.Y)*dx, int64(min((y+1)*cellUnits+half.Y, b.Y)-a.Y)*dx
			from, to = a.X+int32(floorDiv(min(enter, leave), dy)), a.X-int32(floorDiv(-max(enter, leave), dy))
		}
		for _, toll := range tolls[y*f.width+(from-half.X)>>cellBits : y*f.width+(to+half.X-1)>>cellBits+1] {
			if toll == solid {
				return false
			}
		}
	}
	return true
}

// cost is the length of a leg, with each part multiplied by the cost of the node that it lies in.
func (w *walker) cost(a, b point) int64 {
	g := w.graph
	length := fixed.Vec{X: fixed.Num(b.X - a.X), Y: fixed.Num(b.Y - a.Y)}.Len()
	a, b = g.shifted(a), g.shifted(b)
	l := g.line(point{max(a.X, 0), max(a.Y, 0)}, point{max(b.X, 0), max(b.Y, 0)})
	var sum, entered int64
	for !l.ended() {
		cost := int64(g.tolls[l.cell]) + 1
		left := l.step()
		sum, entered = sum+cost*(left-entered), left
	}
	sum += (int64(g.tolls[l.cell]) + 1) * (l.whole - entered)
	high, low := bits.Mul64(uint64(sum), uint64(length))
	cost, _ := bits.Div64(high, low, uint64(l.whole))
	return int64(cost)
}

// canSkip reports whether going straight from a to c is possible, and no dearer than going by b.
func (w *walker) canSkip(a, b, c point, slack int32) bool {
	if !w.graph.inside(b) || !w.clear(a, c, slack) { // the inspector can move a corner anywhere
		return false
	}
	if w.graph.even {
		return true
	}
	direct := w.cost(a, c)
	return direct-direct/cellUnits <= w.cost(a, b)+w.cost(b, c)+2 // lengths are rounded down
}

// smooth drops, in place, the points that can be skipped. The first, where the walker is, is dropped too. It stops
// once it has kept limit points, and reports whether they reach the end.
func (w *walker) smooth(points []point, limit int) (kept []point, whole bool) {
	at := points[0]
	kept = points[:0]
	for i := 1; i < len(points); i++ {
		if len(kept) == limit {
			return kept, false
		}
		if i == len(points)-1 || !w.canSkip(at, points[i], points[i+1], 0) {
			at = points[i]
			kept = append(kept, at)
		}
	}
	return kept, true
}

// end returns where a walk to goal stops: there, or as near as the body fits in the goal's node.
func (w *walker) end(goal point, node int32) point {
	if w.clear(goal, goal, 0) {
		return goal
	}
	c := w.graph.center(node)
	room := point{w.span.X*(cellUnits/2) - w.half.X, w.span.Y*(cellUnits/2) - w.half.Y}
	return point{min(max(goal.X, c.X-room.X), c.X+room.X), min(max(goal.Y, c.Y-room.Y), c.Y+room.Y)}
}
