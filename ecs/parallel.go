package ecs

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// Several chunks for each core let a fast core take over from a slow one.
	chunksPerCore = 16
	// Smaller chunks would have two cores writing to one cache line too often.
	minChunkRows = 64
)

func (q *query) parallel(work func(t *table, from, to int)) {
	q.world.loops.Add(1)
	defer q.world.loops.Add(-1)

	type chunk struct {
		table    *table
		from, to int
	}
	cores := runtime.GOMAXPROCS(0)
	rows := max(q.Len()/(cores*chunksPerCore), minChunkRows)
	chunks := make([]chunk, 0, q.Len()/rows+len(q.selection.tables))
	for _, t := range q.selection.tables {
		for from := 0; from < len(t.entities); from += rows {
			chunks = append(chunks, chunk{t, from, min(from+rows, len(t.entities))})
		}
	}

	var (
		taken   atomic.Int64
		failure atomic.Pointer[any]
		workers sync.WaitGroup
	)
	drain := func() {
		// A panic on another goroutine would end the process, past any recover
		// that guards this world.
		defer func() {
			if cause := recover(); cause != nil {
				failure.CompareAndSwap(nil, &cause)
			}
		}()
		for failure.Load() == nil {
			i := int(taken.Add(1)) - 1
			if i >= len(chunks) {
				return
			}
			work(chunks[i].table, chunks[i].from, chunks[i].to)
		}
	}
	for range min(cores, len(chunks)) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
}
