package ecs

import (
	"iter"
	"reflect"
)

// Query2 is a [Query] that yields two components.
type Query2[A, B any] struct {
	query
	sorter sorter[Row2[A, B]]
}

// Row2 points at the components of one entity.
type Row2[A, B any] struct {
	A *A
	B *B
}

// Chunk2 is a [Chunk] of two components.
type Chunk2[A, B any] struct {
	Entities []Entity
	A        []A
	B        []B
}

// NewQuery2 returns a query for the entities that have A and B and pass
// every filter.
func NewQuery2[A, B any](w *World, filters ...Filter) *Query2[A, B] {
	return &Query2[A, B]{query: w.newQuery(filters, reflect.TypeFor[A](), reflect.TypeFor[B]())}
}

// All is like [Query.All].
func (q *Query2[A, B]) All() iter.Seq2[Entity, Row2[A, B]] {
	return func(yield func(Entity, Row2[A, B]) bool) {
		q.world.loops.Add(1)
	tables:
		for _, t := range q.selection.tables {
			a := q.components[0].columns[t.id]
			b := q.components[1].columns[t.id]
			for _, e := range t.entities {
				if !yield(e, Row2[A, B]{(*A)(a), (*B)(b)}) {
					break tables
				}
				a = nextRow[A](a)
				b = nextRow[B](b)
			}
		}
		q.world.loops.Add(-1)
	}
}

// Chunks is like [Query.Chunks].
func (q *Query2[A, B]) Chunks() iter.Seq[Chunk2[A, B]] {
	return func(yield func(Chunk2[A, B]) bool) {
		q.world.loops.Add(1)
		for _, t := range q.selection.tables {
			if n := len(t.entities); n > 0 && !yield(Chunk2[A, B]{
				t.entities[0:n:n],
				rowsOf[A](q.components[0], t, 0, n),
				rowsOf[B](q.components[1], t, 0, n),
			}) {
				break
			}
		}
		q.world.loops.Add(-1)
	}
}

// Parallel is like [Query.Parallel].
func (q *Query2[A, B]) Parallel(fn func(Chunk2[A, B])) {
	q.parallel(func(t *table, from, to int) {
		fn(Chunk2[A, B]{
			t.entities[from:to:to],
			rowsOf[A](q.components[0], t, from, to),
			rowsOf[B](q.components[1], t, from, to),
		})
	})
}

// Sorted is like [Query.Sorted].
func (q *Query2[A, B]) Sorted(compare func(a, b Row2[A, B]) int) iter.Seq2[Entity, Row2[A, B]] {
	return func(yield func(Entity, Row2[A, B]) bool) {
		sorted := q.sorter.take()
		for e, row := range q.All() {
			sorted.add(e, row)
		}
		q.sorter.visit(q.world, sorted, compare, yield)
	}
}
