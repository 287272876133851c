package ecsbench

import (
	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
)

// Every loop in this file adds five components to a sixth.

type sixQuery = ecs.Query6[position, c1, c2, c3, c4, c5]

type six struct {
	position
	c1
	c2
	c3
	c4
	c5
}

// sixGain is what one run adds to X+Y of a position. Component k holds {k, k}.
const sixGain = 2 * (1 + 2 + 3 + 4 + 5)

func sumEach[P placement](q *sixQuery) {
	shift[P]()
	q.Each(func(_ ecs.Entity, a *position, b *c1, c *c2, d *c3, e *c4, f *c5) {
		a.X += b.X + c.X + d.X + e.X + f.X
		a.Y += b.Y + c.Y + d.Y + e.Y + f.Y
	})
}

func sumRows[P placement](q *sixQuery) {
	shift[P]()
	for _, row := range q.All() {
		row.A.X += row.B.X + row.C.X + row.D.X + row.E.X + row.F.X
		row.A.Y += row.B.Y + row.C.Y + row.D.Y + row.E.Y + row.F.Y
	}
}

func sumColumns[P placement](q *sixQuery) {
	shift[P]()
	for chunk := range q.Chunks() {
		n := len(chunk.A)
		a, b, c, d, e, f := chunk.A, chunk.B[:n], chunk.C[:n], chunk.D[:n], chunk.E[:n], chunk.F[:n]
		for i := range a {
			a[i].X += b[i].X + c[i].X + d[i].X + e[i].X + f[i].X
			a[i].Y += b[i].Y + c[i].Y + d[i].Y + e[i].Y + f[i].Y
		}
	}
}

func sumSlices[P placement](t columns) {
	shift[P]()
	n := len(t[0])
	a, b, c, d, e, f := t[0], t[1][:n], t[2][:n], t[3][:n], t[4][:n], t[5][:n]
	for i := range a {
		a[i].X += b[i].X + c[i].X + d[i].X + e[i].X + f[i].X
		a[i].Y += b[i].Y + c[i].Y + d[i].Y + e[i].Y + f[i].Y
	}
}

func querySix(sum func(*sixQuery)) workload {
	return func(n int) measure.Work {
		w := ecs.NewWorld()
		spawnStill(w, 10*n)
		ecs.NewSpawner[six](w).SpawnBatch(n, six{position{}, c1{1, 1}, c2{2, 2}, c3{3, 3}, c4{4, 4}, c5{5, 5}})
		q := ecs.NewQuery6[position, c1, c2, c3, c4, c5](w)
		return measure.Work{
			Run:   func() { sum(q) },
			Check: func(runs int) error { return expectPositions(w, sixGain*float64(n)*float64(runs)) },
		}
	}
}

func plainSum[P placement](n int) measure.Work {
	t := newColumns(6, n)
	for k, column := range t {
		for i := range column {
			column[i] = pair{float64(k), float64(k)}
		}
	}
	return measure.Work{
		Run: func() { sumSlices[P](t) },
		Check: func(runs int) error {
			return expect("the last position", t[0][n-1].X+t[0][n-1].Y, sixGain*float64(runs))
		},
	}
}
