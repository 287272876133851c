// Package navigatebench measures paths, flows and sight on grids of 256 by 256 cells.
package navigatebench

import (
	"fmt"
	"image"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/navigate"
)

const sightCells = 16

// Cases returns the rows, which belong to the physics suite.
func Cases() []measure.Case {
	unit := measure.Unit{Name: "µs", Nanoseconds: 1e3}
	search := func(name string, build func() *level, ours func(*level) measure.Work, whole bool) measure.Case {
		return measure.Case{
			Name: name, Against: "Dijkstra on a heap", N: side * side, Unit: unit,
			Ours:     func(int) measure.Work { return ours(build()) },
			Baseline: func(int) measure.Work { return plainSearch(build(), whole) },
		}
	}
	return []measure.Case{
		search("path_maze", maze, path, false),
		search("flow_maze", maze, flow, true),
		search("flow_maze_changed", maze, flowAfterChange, true),
		search("path_field", field, path, false),
		search("flow_field", field, flow, true),
		{
			Name: "crowd", Against: "with no obstacles", N: 1000, Unit: unit,
			Ours:     func(n int) measure.Work { return crowd(n, 200) },
			Baseline: func(n int) measure.Work { return crowd(n, 0) },
		},
		{Name: "field_of_view", Against: "a line to each cell", N: 64, Unit: unit, Ours: views, Baseline: viewsByLines},
		{Name: "sight_pairs", Against: "their fields of view", N: 64, Unit: unit, Ours: pairs, Baseline: views},
	}
}

func ends() [2]image.Point { return [2]image.Point{{}, {side - 2, side - 2}} }

func size() fixed.Vec { return fixed.V(12, 12) }

func expect(ok bool, format string, values ...any) error {
	if ok {
		return nil
	}
	return fmt.Errorf(format, values...)
}

func plainSearch(l *level, whole bool) measure.Work {
	d, got := new(dijkstra), 0
	return measure.Work{
		Run: func() { got = d.search(l, ends()[1], ends()[0], whole) },
		Check: func(int) error {
			g := l.grid(ecs.NewWorld())
			want, _ := g.Distance(g.Center(ends()[0]), size(), g.Center(ends()[1]))
			return expect(int64(got) == want, "the distance is %d, and the grid's %d", got, want)
		},
	}
}

// path finds and smooths the whole way from corner to corner. Find keeps no result.
func path(l *level) measure.Work {
	g := l.grid(ecs.NewWorld())
	from, goal := g.Center(ends()[0]), g.Center(ends()[1])
	var corners []fixed.Vec
	return measure.Work{
		Run: func() { corners, _ = g.Find(corners[:0], from, size(), goal) },
		Check: func(int) error {
			return expect(len(corners) > 1 && corners[len(corners)-1] == goal, "%d corners do not lead to the goal", len(corners))
		},
	}
}

func flow(l *level) measure.Work {
	g, turn := l.grid(ecs.NewWorld()), 0
	return flowWork(l, func() (int64, bool) {
		turn ^= 1
		return g.Distance(g.Center(ends()[turn]), size(), g.Center(ends()[turn^1]))
	})
}

type obstacle struct{ navigate.Obstacle }

// flowAfterChange also pays for laying out the grid again. The cell that it changes is one that no walker reaches.
func flowAfterChange(l *level) measure.Work {
	l[side-1][side-1] = 1
	w := ecs.NewWorld()
	g := l.grid(w)
	e := ecs.NewSpawner[obstacle](w).Spawn(obstacle{navigate.Obstacle{Cells: image.Rect(side-1, side-1, side, side)}})
	mud := ecs.NewAccessor[navigate.Obstacle](w).Get(e)
	return flowWork(l, func() (int64, bool) {
		mud.Cost = mud.Cost%200 + 1
		return g.Distance(g.Center(ends()[0]), size(), g.Center(ends()[1]))
	})
}

func flowWork(l *level, distance func() (int64, bool)) measure.Work {
	var got int64
	return measure.Work{
		Run: func() { got, _ = distance() },
		Check: func(int) error {
			want := new(dijkstra).search(l, ends()[0], ends()[1], false)
			return expect(got == int64(want), "the distance is %d, and Dijkstra's %d", got, want)
		},
	}
}

// scatter returns the middles of n open cells, in a square of that side.
func scatter(g *navigate.Grid[fixed.Vec], n, within int) (places []fixed.Vec) {
	for dice := fixed.NewRand(3); len(places) < n; {
		if at := image.Pt(sightCells+dice.IntN(within), sightCells+dice.IntN(within)); !g.At(at).Solid {
			places = append(places, g.Center(at))
		}
	}
	return places
}

// crowd steers n walkers by one flow, as a tick does when nothing has changed.
func crowd(n, obstacles int) measure.Work {
	w := ecs.NewWorld()
	g := field().grid(w)
	for _, at := range scatter(g, obstacles, 200) {
		cell := g.CellAt(at)
		ecs.NewSpawner[obstacle](w).Spawn(obstacle{navigate.Obstacle{Cells: image.Rectangle{cell, cell.Add(image.Pt(1, 1))}, Cell: navigate.Cell{Solid: true}}})
	}
	walkers, goal, steered := scatter(g, n, 200), g.Center(ends()[1]), 0
	return measure.Work{
		Run: func() {
			for _, at := range walkers {
				if _, status := g.Flow(at, size(), goal); status == navigate.OnTheWay {
					steered++
				}
			}
		},
		Check: func(runs int) error { return expect(steered > runs*n*9/10, "only %d were steered", steered) },
	}
}

// sight has n players among rocks, and counts what each sees.
func sight(n int, look func(g *navigate.Grid[fixed.Vec], eye fixed.Vec, others []fixed.Vec) int) measure.Work {
	g := field().grid(ecs.NewWorld())
	players, seen := scatter(g, n, 64), 0
	return measure.Work{
		Run: func() {
			for i, eye := range players {
				seen += look(g, eye, players[:i])
			}
		},
		Check: func(runs int) error { return expect(seen > runs*n, "only %d were seen", seen) },
	}
}

func views(n int) measure.Work {
	var cells []image.Point
	return sight(n, func(g *navigate.Grid[fixed.Vec], eye fixed.Vec, _ []fixed.Vec) int {
		cells = g.Visible(cells[:0], eye, sightCells)
		return len(cells)
	})
}

func viewsByLines(n int) measure.Work {
	return sight(n, func(g *navigate.Grid[fixed.Vec], eye fixed.Vec, _ []fixed.Vec) (seen int) {
		for y := -sightCells; y <= sightCells; y++ {
			for x := -sightCells; x <= sightCells; x++ {
				if x*x+y*y <= sightCells*(sightCells+1) && g.Sees(eye, eye.Add(fixed.V(16*x, 16*y))) {
					seen++
				}
			}
		}
		return seen
	})
}

func pairs(n int) measure.Work {
	return sight(n, func(g *navigate.Grid[fixed.Vec], eye fixed.Vec, others []fixed.Vec) (seen int) {
		for _, other := range others {
			if g.Sees(eye, other) {
				seen++
			}
		}
		return seen
	})
}
