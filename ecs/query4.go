package ecs

import (
	"iter"
	"reflect"
)

// Query4 is a [Query] that yields four components. Read any more through an
// [Accessor].
type Query4[A, B, C, D any] struct {
	query
	sorter sorter[Row4[A, B, C, D]]
}

// Row4 points at the components of one entity.
type Row4[A, B, C, D any] struct {
	A *A
	B *B
	C *C
	D *D
}

// Chunk4 is a [Chunk] of four components.
type Chunk4[A, B, C, D any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
	D        []D
}

// NewQuery4 returns a query for the entities that have A, B, C and D and pass
// every filter.
func NewQuery4[A, B, C, D any](w *World, filters ...Filter) *Query4[A, B, C, D] {
	return &Query4[A, B, C, D]{query: w.newQuery(filters, reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[D]())}
}

// All is like [Query.All].
func (q *Query4[A, B, C, D]) All() iter.Seq2[Entity, Row4[A, B, C, D]] {
	return func(yield func(Entity, Row4[A, B, C, D]) bool) {
		q.world.loops.Add(1)
	tables:
		for _, t := range q.selection.tables {
			a := q.components[0].columns[t.id]
			b := q.components[1].columns[t.id]
			c := q.components[2].columns[t.id]
			d := q.components[3].columns[t.id]
			for _, e := range t.entities {
				if !yield(e, Row4[A, B, C, D]{(*A)(a), (*B)(b), (*C)(c), (*D)(d)}) {
					break tables
				}
				a = nextRow[A](a)
				b = nextRow[B](b)
				c = nextRow[C](c)
				d = nextRow[D](d)
			}
		}
		q.world.loops.Add(-1)
	}
}

// Chunks is like [Query.Chunks].
func (q *Query4[A, B, C, D]) Chunks() iter.Seq[Chunk4[A, B, C, D]] {
	return func(yield func(Chunk4[A, B, C, D]) bool) {
		q.world.loops.Add(1)
		for _, t := range q.selection.tables {
			if n := len(t.entities); n > 0 && !yield(Chunk4[A, B, C, D]{
				t.entities[0:n:n],
				rowsOf[A](q.components[0], t, 0, n),
				rowsOf[B](q.components[1], t, 0, n),
				rowsOf[C](q.components[2], t, 0, n),
				rowsOf[D](q.components[3], t, 0, n),
			}) {
				break
			}
		}
		q.world.loops.Add(-1)
	}
}

// Parallel is like [Query.Parallel].
func (q *Query4[A, B, C, D]) Parallel(fn func(Chunk4[A, B, C, D])) {
	q.parallel(func(t *table, from, to int) {
		fn(Chunk4[A, B, C, D]{
			t.entities[from:to:to],
			rowsOf[A](q.components[0], t, from, to),
			rowsOf[B](q.components[1], t, from, to),
			rowsOf[C](q.components[2], t, from, to),
			rowsOf[D](q.components[3], t, from, to),
		})
	})
}

// Sorted is like [Query.Sorted].
func (q *Query4[A, B, C, D]) Sorted(compare func(a, b Row4[A, B, C, D]) int) iter.Seq2[Entity, Row4[A, B, C, D]] {
	return func(yield func(Entity, Row4[A, B, C, D]) bool) {
		sorted := q.sorter.take()
		for e, row := range q.All() {
			sorted.add(e, row)
		}
		q.sorter.visit(q.world, sorted, compare, yield)
	}
}
