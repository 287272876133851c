package ecs

import (
	"iter"
	"reflect"
)

// Query3 is a [Query] that yields three components.
type Query3[A, B, C any] struct {
	query
	sorter sorter[Row3[A, B, C]]
}

// Row3 points at the components of one entity.
type Row3[A, B, C any] struct {
	A *A
	B *B
	C *C
}

// Chunk3 is a [Chunk] of three components.
type Chunk3[A, B, C any] struct {
	Entities []Entity
	A        []A
	B        []B
	C        []C
}

// NewQuery3 returns a query for the entities that have A, B and C and pass
// every filter.
func NewQuery3[A, B, C any](w *World, filters ...Filter) *Query3[A, B, C] {
	return &Query3[A, B, C]{query: w.newQuery(filters, reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C]())}
}

// All is like [Query.All].
func (q *Query3[A, B, C]) All() iter.Seq2[Entity, Row3[A, B, C]] {
	return func(yield func(Entity, Row3[A, B, C]) bool) {
		q.world.loops.Add(1)
	tables:
		for _, t := range q.selection.tables {
			a := q.components[0].columns[t.id]
			b := q.components[1].columns[t.id]
			c := q.components[2].columns[t.id]
			for _, e := range t.entities {
				if !yield(e, Row3[A, B, C]{(*A)(a), (*B)(b), (*C)(c)}) {
					break tables
				}
				a = nextRow[A](a)
				b = nextRow[B](b)
				c = nextRow[C](c)
			}
		}
		q.world.loops.Add(-1)
	}
}

// Chunks is like [Query.Chunks].
func (q *Query3[A, B, C]) Chunks() iter.Seq[Chunk3[A, B, C]] {
	return func(yield func(Chunk3[A, B, C]) bool) {
		q.world.loops.Add(1)
		for _, t := range q.selection.tables {
			if n := len(t.entities); n > 0 && !yield(Chunk3[A, B, C]{
				t.entities[0:n:n],
				rowsOf[A](q.components[0], t, 0, n),
				rowsOf[B](q.components[1], t, 0, n),
				rowsOf[C](q.components[2], t, 0, n),
			}) {
				break
			}
		}
		q.world.loops.Add(-1)
	}
}

// Parallel is like [Query.Parallel].
func (q *Query3[A, B, C]) Parallel(fn func(Chunk3[A, B, C])) {
	q.parallel(func(t *table, from, to int) {
		fn(Chunk3[A, B, C]{
			t.entities[from:to:to],
			rowsOf[A](q.components[0], t, from, to),
			rowsOf[B](q.components[1], t, from, to),
			rowsOf[C](q.components[2], t, from, to),
		})
	})
}

// Sorted is like [Query.Sorted].
func (q *Query3[A, B, C]) Sorted(compare func(a, b Row3[A, B, C]) int) iter.Seq2[Entity, Row3[A, B, C]] {
	return func(yield func(Entity, Row3[A, B, C]) bool) {
		sorted := q.sorter.take()
		for e, row := range q.All() {
			sorted.add(e, row)
		}
		q.sorter.visit(q.world, sorted, compare, yield)
	}
}
