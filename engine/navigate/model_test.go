package navigate_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/navigate"
)

const side = 16

// vec stands for physics.Vec.
type vec struct{ X, Y float32 }

// A model is a level as plain data, with slow and obvious answers.
type model struct {
	bounds image.Rectangle
	cells  map[image.Point]navigate.Cell
}

func drawn(rows ...string) model {
	kinds := map[rune]navigate.Cell{'#': {Solid: true, Opaque: true}, '~': {Solid: true}, '*': {Opaque: true}, 'm': {Cost: 9}}
	m := model{image.Rect(0, 0, len(rows[0]), len(rows)), map[image.Point]navigate.Cell{}}
	for y, row := range rows {
		for x, r := range row {
			m.cells[image.Pt(x, y)] = kinds[r]
		}
	}
	return m
}

func randomModel(r *rand.Rand) model {
	corner := image.Pt(r.IntN(40)-30, r.IntN(40)-30)
	m := model{image.Rectangle{corner, corner.Add(image.Pt(4+r.IntN(22), 4+r.IntN(22)))}, map[image.Point]navigate.Cell{}}
	walls, dearest := []float64{0.02, 0.06, 0.15, 0.3}[r.IntN(4)], []int{1, 4, 255}[r.IntN(3)]
	for _, at := range m.all() {
		c := navigate.Cell{Solid: r.Float64() < walls, Opaque: r.Float64() < walls}
		if r.IntN(3) == 0 {
			c.Cost = uint8(r.IntN(dearest + 1))
		}
		m.cells[at] = c
	}
	return m
}

func (m model) all() (cells []image.Point) {
	for y := m.bounds.Min.Y; y < m.bounds.Max.Y; y++ {
		for x := m.bounds.Min.X; x < m.bounds.Max.X; x++ {
			cells = append(cells, image.Pt(x, y))
		}
	}
	return cells
}

func (m model) any(r *rand.Rand) image.Point {
	return m.bounds.Min.Add(image.Pt(r.IntN(m.bounds.Dx()), r.IntN(m.bounds.Dy())))
}

func add[V navigate.Vec](t testing.TB, w *ecs.World, m model, cellSize V) *navigate.Grid[V] {
	t.Helper()
	g, err := navigate.Add(w, navigate.Config[V]{Cells: m.bounds, CellSize: cellSize, Cell: func(at image.Point) navigate.Cell { return m.cells[at] }})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func (m model) grid(t testing.TB) *navigate.Grid[fixed.Vec] {
	t.Helper()
	return add(t, ecs.NewWorld(), m, fixed.V(side, side))
}

// middle is that of a block of span by span cells.
func middle(topLeft image.Point, span int) fixed.Vec {
	return fixed.V(topLeft.X*side+span*side/2, topLeft.Y*side+span*side/2)
}

func cell(x, y int) fixed.Vec { return middle(image.Pt(x, y), 1) }

// cost is that of a block's worst cell, or 0 if it cannot be stood on.
func (m model) cost(topLeft image.Point, span int) (worst int) {
	for i := range span * span {
		c, ok := m.cells[topLeft.Add(image.Pt(i%span, i/span))]
		if !ok || c.Solid {
			return 0
		}
		worst = max(worst, int(c.Cost), 1)
	}
	return worst
}

func (m model) dijkstra(span int, goals ...image.Point) map[image.Point]int {
	done, open := map[image.Point]int{}, map[image.Point]int{}
	for _, goal := range goals {
		open[goal] = 0
	}
	for len(open) > 0 {
		var at image.Point
		least := math.MaxInt
		for p, d := range open {
			if d < least {
				at, least = p, d
			}
		}
		done[at] = least
		delete(open, at)
		for i := range 9 {
			to := at.Add(image.Pt(i%3-1, i/3-1))
			if _, ok := done[to]; ok || m.cost(to, span) == 0 || m.cost(image.Pt(at.X, to.Y), span) == 0 || m.cost(image.Pt(to.X, at.Y), span) == 0 {
				continue
			}
			length := 5
			if to.X != at.X && to.Y != at.Y {
				length = 7
			}
			d := least + length*(m.cost(at, span)+m.cost(to, span))
			if old, ok := open[to]; !ok || d < old {
				open[to] = d
			}
		}
	}
	return done
}

// inCells is a position, measured in cells.
func inCells(v fixed.Vec) [2]float64 {
	return [2]float64{float64(v.X) / float64(fixed.One) / side, float64(v.Y) / float64(fixed.One) / side}
}

// within returns the share of a segment that is strictly inside a cell, grown by margin on each side.
func within(a, b [2]float64, at image.Point, margin float64) float64 {
	enter, leave := 0.0, 1.0
	for axis, low := range [2]float64{float64(at.X) - margin, float64(at.Y) - margin} {
		high, d := low+1+2*margin, b[axis]-a[axis]
		if d == 0 {
			if a[axis] <= low || a[axis] >= high {
				return 0
			}
			continue
		}
		s, t := (low-a[axis])/d, (high-a[axis])/d
		enter, leave = max(enter, min(s, t)), min(leave, max(s, t))
	}
	return max(leave-enter, 0)
}

// around returns the cells near a segment.
func around(a, b [2]float64, margin int) []image.Point {
	return model{bounds: image.Rect(int(a[0]), int(a[1]), int(b[0]), int(b[1])).Inset(-margin - 2)}.all()
}

// hits reports whether a box of size pixels enters a solid cell by more than the stated 1/256 of one, and a rounding.
func (m model) hits(a, b [2]float64, size int) bool {
	margin := max(float64(size)/side/2-1.0/200, 0.001)
	for _, at := range around(a, b, size/side) {
		if within(a, b, at, margin) > 0 && m.cost(at, 1) == 0 {
			return true
		}
	}
	return false
}

// legCost is in the units of dijkstra.
func (m model) legCost(a, b [2]float64, span int) (sum float64) {
	shift := float64(span-1) / 2
	a, b = [2]float64{a[0] - shift, a[1] - shift}, [2]float64{b[0] - shift, b[1] - shift}
	for _, at := range around(a, b, 0) {
		if share := within(a, b, at, 0); share > 0 {
			sum += share * float64(m.cost(at, span))
		}
	}
	return 10 * sum * math.Hypot(b[0]-a[0], b[1]-a[1])
}

func (m model) sees(a, b [2]float64) bool {
	holder := func(p [2]float64) image.Point { return image.Pt(int(math.Floor(p[0])), int(math.Floor(p[1]))) }
	opaque := func(x, y int) bool { return m.cells[image.Pt(x, y)].Opaque }
	dx, dy := b[0]-a[0], b[1]-a[1]
	for _, at := range around(a, b, 0) {
		if within(a, b, at, 0) > 1e-9 && at != holder(a) && at != holder(b) && opaque(at.X, at.Y) {
			return false
		}
		x, y := float64(at.X), float64(at.Y)
		if (x-a[0])*dy == (y-a[1])*dx && (x-a[0])*(x-b[0]) < 0 { // through its top left corner
			if dx*dy > 0 && opaque(at.X-1, at.Y) && opaque(at.X, at.Y-1) || dx*dy < 0 && opaque(at.X, at.Y) && opaque(at.X-1, at.Y-1) {
				return false
			}
		}
	}
	return true
}
