// Package loops is compiled by TestLoopsCompileWithoutCalls.
package loops

import "github.com/mullion/mullion/ecs"

type (
	A struct{ X, Y float64 }
	B struct{ X, Y float64 }
	C struct{ N int32 }
	D struct{ On bool }
	E C
	F C
	G C
	H C
)

func Rows1(q *ecs.Query[C]) ecs.Entity {
	for e, c := range q.All() {
		c.N--
		if c.N == 0 {
			return e
		}
	}
	return 0
}

func Rows2(q *ecs.Query2[A, B]) {
	for _, row := range q.All() {
		row.A.X += row.B.X
	}
}

func Rows3(q *ecs.Query3[A, B, C], others *ecs.Query[A]) {
	for _, row := range q.All() {
		for _, other := range others.All() {
			if other.X > row.A.X+row.B.X {
				row.C.N++
				break
			}
		}
	}
}

func Rows4(q *ecs.Query4[A, B, C, D], cs *ecs.Accessor[C]) {
	for e, row := range q.All() {
		if row.D == nil || !row.D.On {
			continue
		}
		row.A.X, row.A.Y = row.A.X+row.B.X, row.A.Y+row.B.Y
		if row.A.X < 0 || row.A.X > 640 {
			row.B.X = -row.B.X
		}
		if row.A.Y < 0 || row.A.Y > 360 {
			row.B.Y = -row.B.Y
		}
		if c := cs.Get(e + 1); c != nil {
			row.C.N += c.N
		}
	}
}

func Columns1(q *ecs.Query[C]) {
	for chunk := range q.Chunks() {
		chunk.A[0].N++
	}
}

func Columns2(q *ecs.Query2[A, B]) {
	for chunk := range q.Chunks() {
		for i := range chunk.A {
			chunk.A[i].X += chunk.B[i].X
		}
	}
}

func Columns3(q *ecs.Query3[A, B, C]) {
	for chunk := range q.Chunks() {
		chunk.C[0].N++
	}
}

func Columns4(q *ecs.Query4[A, B, C, D]) {
	for chunk := range q.Chunks() {
		chunk.D[0].On = true
	}
}

func Rows5(q *ecs.Query5[A, B, C, D, E]) {
	for _, row := range q.All() {
		if row.D == nil {
			break
		}
		row.A.X += row.B.X * float64(row.C.N+row.E.N)
	}
}

func Each5(q *ecs.Query5[A, B, C, D, E]) (sum int32) {
	q.Each(func(_ ecs.Entity, a *A, b *B, c *C, d *D, e *E) {
		if d == nil {
			return
		}
		a.X += b.X
		sum += c.N + e.N
	})
	return sum
}

func Columns5(q *ecs.Query5[A, B, C, D, E]) {
	for chunk := range q.Chunks() {
		chunk.E[0].N++
	}
}

func Rows6(q *ecs.Query6[A, B, C, D, E, F]) {
	for _, row := range q.All() {
		if row.D == nil {
			break
		}
		row.A.X += row.B.X * float64(row.C.N+row.E.N+row.F.N)
	}
}

func Each6(q *ecs.Query6[A, B, C, D, E, F]) (sum int32) {
	q.Each(func(_ ecs.Entity, a *A, b *B, c *C, d *D, e *E, f *F) {
		if d == nil {
			return
		}
		a.X += b.X
		sum += c.N + e.N + f.N
	})
	return sum
}

func Columns6(q *ecs.Query6[A, B, C, D, E, F]) {
	for chunk := range q.Chunks() {
		chunk.F[0].N++
	}
}

func Rows7(q *ecs.Query7[A, B, C, D, E, F, G]) {
	for _, row := range q.All() {
		if row.D == nil {
			break
		}
		row.A.X += row.B.X * float64(row.C.N+row.E.N+row.F.N+row.G.N)
	}
}

func Each7(q *ecs.Query7[A, B, C, D, E, F, G]) (sum int32) {
	q.Each(func(_ ecs.Entity, a *A, b *B, c *C, d *D, e *E, f *F, g *G) {
		if d == nil {
			return
		}
		a.X += b.X
		sum += c.N + e.N + f.N + g.N
	})
	return sum
}

func Columns7(q *ecs.Query7[A, B, C, D, E, F, G]) {
	for chunk := range q.Chunks() {
		chunk.G[0].N++
	}
}

func Rows8(q *ecs.Query8[A, B, C, D, E, F, G, H]) {
	for _, row := range q.All() {
		if row.D == nil {
			break
		}
		row.A.X += row.B.X * float64(row.C.N+row.E.N+row.F.N+row.G.N+row.H.N)
	}
}

func Each8(q *ecs.Query8[A, B, C, D, E, F, G, H]) (sum int32) {
	q.Each(func(_ ecs.Entity, a *A, b *B, c *C, d *D, e *E, f *F, g *G, h *H) {
		if d == nil {
			return
		}
		a.X += b.X
		sum += c.N + e.N + f.N + g.N + h.N
	})
	return sum
}

func Columns8(q *ecs.Query8[A, B, C, D, E, F, G, H]) {
	for chunk := range q.Chunks() {
		chunk.H[0].N++
	}
}

func Events(events *ecs.Events[C]) (sum int32) {
	for c := range events.All() {
		sum += c.N
	}
	return sum
}

// Opaque hides the iterator from the compiler, to prove that the test can tell.
func Opaque(rows func(func(ecs.Entity, *C) bool)) {
	for _, c := range rows {
		c.N++
	}
}
