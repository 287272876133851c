package ecs_test

import (
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"
	"weak"

	"github.com/mullion/mullion/ecs"
)

// A payload is too large for the allocator to pack it with a neighbour.
type payload [32]byte

func payloadOf(n int) *payload {
	var p payload
	copy(p[:], strconv.Itoa(n))
	return &p
}

type holder[T any] struct{ Value T }

func TestPointersSurviveMovesAndAreCollected(t *testing.T) {
	t.Run("func", func(t *testing.T) {
		checkCollector(t, func(p *payload) func() payload { return func() payload { return *p } },
			func(f func() payload) payload { return f() })
	})
	t.Run("slice", func(t *testing.T) {
		checkCollector(t, func(p *payload) []byte { return p[:] }, func(s []byte) payload { return payload(s) })
	})
	t.Run("map", func(t *testing.T) {
		checkCollector(t, func(p *payload) map[int]*payload { return map[int]*payload{0: p} },
			func(m map[int]*payload) payload { return *m[0] })
	})
	t.Run("string", func(t *testing.T) {
		checkCollector(t, func(p *payload) string { return unsafe.String(&p[0], len(p)) },
			func(s string) payload { return payload([]byte(s)) })
	})
	t.Run("interface", func(t *testing.T) {
		checkCollector(t, func(p *payload) any { return p }, func(v any) payload { return *v.(*payload) })
	})
}

// collectUntil runs the collector without a pause until stop is called.
func collectUntil() (stop func()) {
	var (
		done      atomic.Bool
		collector sync.WaitGroup
	)
	collector.Go(func() {
		for !done.Load() {
			runtime.GC()
		}
	})
	return func() {
		done.Store(true)
		collector.Wait()
	}
}

func checkCollector[T any](t *testing.T, wrap func(*payload) T, unwrap func(T) payload) {
	t.Helper()
	const count = 50_000
	type bundle struct{ Holder holder[T] }
	w := ecs.NewWorld()
	spawner, holders, frozen := ecs.NewSpawner[bundle](w), ecs.NewAccessor[holder[T]](w), ecs.NewAccessor[Frozen](w)
	all := ecs.NewQuery[holder[T]](w)
	entities, payloads := make([]ecs.Entity, count), make([]weak.Pointer[payload], count)

	stop := collectUntil()
	for i := range entities {
		p := payloadOf(i)
		payloads[i] = weak.Make(p)
		if b := (bundle{holder[T]{wrap(p)}}); i%2 == 0 {
			entities[i] = spawner.Spawn(b)
		} else {
			entities[i] = spawner.SpawnLater(b)
		}
	}
	w.Flush()
	var state ecs.State
	for range 2 {
		for _, e := range entities {
			frozen.Add(e, Frozen{})
		}
		w.Save(&state)
		w.Reset()
		w.Restore(&state)
		frozen.RemoveAll(all)
	}
	stop()

	for i, e := range entities {
		if unwrap(holders.Get(e).Value) != *payloadOf(i) {
			t.Fatalf("the value of entity %d was damaged", i)
		}
		switch i % 4 {
		case 0:
			w.Despawn(e)
		case 1:
			holders.Remove(e)
		case 2:
			frozen.Add(e, Frozen{})
		}
	}
	w.DespawnAll(ecs.NewQuery[Frozen](w))
	w.Save(&state)
	runtime.GC()
	for i, p := range payloads {
		if kept := p.Value() != nil; kept != (i%4 == 3) {
			t.Fatalf("the value of entity %d: kept is %v", i, kept)
		}
	}
	runtime.KeepAlive(&state)
	runtime.KeepAlive(spawner)
}
