// Package loops is compiled by TestLoopsCompileWithoutCalls.
package loops

import "github.com/mullion/mullion/ecs"

type (
	A struct{ X, Y float64 }
	B struct{ X, Y float64 }
	C struct{ N int32 }
	D struct{ On bool }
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
