package navigate_test

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mullion/mullion/engine/fixed"
)

func TestSeesAgreesWithBruteForceBothWays(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 2))
		m := randomModel(r)
		g := m.grid(t)
		anywhere := func(step int) fixed.Vec {
			return middle(m.any(r), 0).Add(fixed.V(r.IntN(side/step)*step, r.IntN(side/step)*step))
		}
		for range 200 {
			a, b := anywhere(2).Add(fixed.V(1, 1)), anywhere(2).Add(fixed.V(1, 1))
			if want := m.sees(inCells(a), inCells(b)); g.Sees(a, b) != want {
				t.Fatalf("seed %d: from %v to %v, want %v", seed, a, b, want)
			}
			a, b = anywhere(8), anywhere(8) // mostly on edges and corners
			if g.Sees(a, b) != g.Sees(b, a) {
				t.Fatalf("seed %d: only one of %v and %v sees the other", seed, a, b)
			}
		}
	}
}

func TestVisibleAgreesWithBruteForce(t *testing.T) {
	byPlace := func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 3))
		m := randomModel(r)
		g, eye, radius := m.grid(t), m.any(r), []int{0, 1, 5, 12, 1000}[r.IntN(5)]
		inRange := func(at image.Point) bool {
			d := at.Sub(eye)
			return d.X*d.X+d.Y*d.Y <= radius*radius+radius
		}
		lit := map[image.Point]bool{}
		for _, at := range m.all() {
			lit[at] = inRange(at) && m.sees(inCells(middle(eye, 1)), inCells(middle(at, 1)))
		}
		open := func(x, y int) bool {
			at := image.Pt(x, y)
			return at == eye || lit[at] && !m.cells[at].Opaque
		}
		var want []image.Point
		for _, at := range m.all() {
			x, y := at.X+cmp.Compare(eye.X, at.X), at.Y+cmp.Compare(eye.Y, at.Y)
			if lit[at] || m.cells[at].Opaque && inRange(at) && (open(x, y) || open(x, at.Y) || open(at.X, y)) {
				want = append(want, at)
			}
		}
		g.Visible(nil, middle(m.any(r), 1), 9) // must leave no trace
		got := g.Visible([]image.Point{{X: 9999}}, middle(eye, 1), radius)[1:]
		slices.SortFunc(got, byPlace)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: from %v\n got %v\nwant %v", seed, eye, got, want)
		}
	}
}

func TestSightAndWalkingAreApart(t *testing.T) {
	g := drawn(".~.*.").grid(t)
	if !g.Sees(cell(0, 0), cell(2, 0)) || g.Sees(cell(2, 0), cell(4, 0)) {
		t.Error("water hides, or smoke does not")
	}
	if g.Sees(cell(0, 0), cell(-1, 0)) || g.Visible(nil, cell(5, 0), 3) != nil {
		t.Error("there is sight outside the grid")
	}
}

func TestARoomShowsAllItsWalls(t *testing.T) {
	g := drawn("############", "#..........#", "#..........#", "############").grid(t)
	if n := len(g.Visible(nil, cell(1, 1), 20)); n != 48 {
		t.Errorf("%d of 48 cells are seen", n)
	}
}
