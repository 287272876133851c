package ecs

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// A sorter lends a query's sorted loops their buffer. A loop that finds it gone,
// because it is nested or concurrent, makes its own.
type sorter[R any] struct{ spare atomic.Pointer[sortBuffer[R]] }

type sortBuffer[R any] struct{ rows []sortedRow[R] }

type sortedRow[R any] struct {
	row      R
	entity   Entity
	position int
}

func (s *sorter[R]) take() *sortBuffer[R] {
	if b := s.spare.Swap(nil); b != nil {
		return b
	}
	return &sortBuffer[R]{}
}

func (b *sortBuffer[R]) add(e Entity, row R) {
	b.rows = append(b.rows, sortedRow[R]{row, e, len(b.rows)})
}

// visit sorts and yields the rows of b, and keeps b for the next loop.
func (s *sorter[R]) visit(w *World, b *sortBuffer[R], compare func(a, b R) int, yield func(Entity, R) bool) {
	w.loops.Add(1)
	defer w.loops.Add(-1)
	slices.SortFunc(b.rows, func(x, y sortedRow[R]) int {
		if order := compare(x.row, y.row); order != 0 {
			return order
		}
		return cmp.Compare(x.position, y.position)
	})
	for _, r := range b.rows {
		if !yield(r.entity, r.row) {
			break
		}
	}
	clear(b.rows)
	b.rows = b.rows[:0]
	s.spare.Store(b)
}
