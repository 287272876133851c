package navigatebench

import (
	"container/heap"
	"image"
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/navigate"
)

const side = 256

// A level holds each cell's cost, or 0 for a wall.
type level [side][side]uint8

// maze is a perfect one, carved depth first, with a room in each cell whose coordinates are even.
func maze() *level {
	l, dice := new(level), fixed.NewRand(1)
	l[0][0] = 1
	for stack := []image.Point{{}}; len(stack) > 0; {
		at := stack[len(stack)-1]
		var ways []image.Point
		for _, step := range []image.Point{{2, 0}, {0, 2}, {-2, 0}, {0, -2}} {
			if to := at.Add(step); to.In(image.Rect(0, 0, side, side)) && l.cost(to) == 0 {
				ways = append(ways, to)
			}
		}
		if len(ways) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		to := ways[dice.IntN(len(ways))]
		l[to.Y][to.X], l[(at.Y+to.Y)/2][(at.X+to.X)/2] = 1, 1
		stack = append(stack, to)
	}
	return l
}

// field is open ground with patches that cost up to 8, and some rocks away from its edges.
func field() *level {
	l, dice := new(level), fixed.NewRand(2)
	paint := func(area image.Rectangle, cost int) {
		for y := area.Min.Y; y < min(area.Max.Y, side); y++ {
			for x := area.Min.X; x < min(area.Max.X, side); x++ {
				l[y][x] = uint8(cost)
			}
		}
	}
	paint(image.Rect(0, 0, side, side), 1)
	for range 400 {
		x, y := dice.IntN(side), dice.IntN(side)
		paint(image.Rect(x, y, x+4+dice.IntN(20), y+4+dice.IntN(20)), 2+dice.IntN(7))
	}
	for range 400 {
		x, y := 4+dice.IntN(side-16), 4+dice.IntN(side-16)
		paint(image.Rect(x, y, x+1+dice.IntN(5), y+1+dice.IntN(5)), 0)
	}
	return l
}

func (l *level) cost(at image.Point) int {
	if uint(at.X) >= side || uint(at.Y) >= side {
		return 0
	}
	return int(l[at.Y][at.X])
}

// grid keeps one flow, so that asking for two in turn finds neither.
func (l *level) grid(w *ecs.World) *navigate.Grid[fixed.Vec] {
	g, err := navigate.Add(w, navigate.Config[fixed.Vec]{
		Cells: image.Rect(0, 0, side, side), CellSize: fixed.V(16, 16), Flows: 1,
		Cell: func(at image.Point) navigate.Cell {
			return navigate.Cell{Solid: l.cost(at) == 0, Opaque: l.cost(at) == 0, Cost: uint8(l.cost(at))}
		},
	})
	if err != nil {
		panic(err)
	}
	return g
}

// dijkstra is the search that a game would write for itself, with the grid's moves and weights.
type dijkstra struct {
	distances [side][side]int
	open      []visit
}

type visit struct {
	at       image.Point
	distance int
}

func (d *dijkstra) Len() int           { return len(d.open) }
func (d *dijkstra) Less(i, j int) bool { return d.open[i].distance < d.open[j].distance }
func (d *dijkstra) Swap(i, j int)      { d.open[i], d.open[j] = d.open[j], d.open[i] }

// Push and Pop move nothing through an interface, so that the baseline does not allocate either.
func (d *dijkstra) Push(any) {}

func (d *dijkstra) Pop() any {
	d.open = d.open[:len(d.open)-1]
	return nil
}

// search returns the distance between two cells. With whole set, it goes on to every other.
func (d *dijkstra) search(l *level, from, to image.Point, whole bool) int {
	for y := range side {
		for x := range side {
			d.distances[y][x] = math.MaxInt
		}
	}
	d.distances[from.Y][from.X], d.open = 0, append(d.open[:0], visit{from, 0})
	for len(d.open) > 0 && (whole || d.open[0].at != to) {
		v := d.open[0]
		heap.Pop(d)
		if v.distance > d.distances[v.at.Y][v.at.X] {
			continue
		}
		for i, step := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
			next := v.at.Add(step)
			if l.cost(next) == 0 || l[v.at.Y][next.X] == 0 || l[next.Y][v.at.X] == 0 {
				continue
			}
			if distance := v.distance + (5+i/4*2)*(l.cost(v.at)+l.cost(next)); distance < d.distances[next.Y][next.X] {
				d.distances[next.Y][next.X], d.open = distance, append(d.open, visit{next, distance})
				heap.Push(d, nil)
			}
		}
	}
	return d.distances[to.Y][to.X]
}
