package ecs

import (
	"reflect"
	"slices"
	"unsafe"
)

type observer struct {
	call    func(Entity, unsafe.Pointer)
	stopped bool
}

// OnAdd calls fn just after an entity gains a T, by a spawn or an add, until
// stop is called. Restoring or importing a world calls no observer.
//
// Like the body of a loop, fn may read and write components, and must defer
// spawns, despawns, adds and removes.
func OnAdd[T any](w *World, fn func(e Entity, value *T)) (stop func()) {
	return observe(w, &w.component(reflect.TypeFor[T]()).added, fn)
}

// OnRemove calls fn just before an entity loses a T, by a remove or a despawn,
// while the entity is still whole. It is otherwise like [OnAdd].
func OnRemove[T any](w *World, fn func(e Entity, value *T)) (stop func()) {
	return observe(w, &w.component(reflect.TypeFor[T]()).removing, fn)
}

func observe[T any](w *World, list *[]*observer, fn func(Entity, *T)) (stop func()) {
	o := &observer{call: func(e Entity, p unsafe.Pointer) { fn(e, (*T)(p)) }}
	w.setObservers(list, append(*list, o))
	return func() {
		o.stopped = true
		// A clone, because a notification may be walking the list.
		w.setObservers(list, slices.DeleteFunc(slices.Clone(*list), func(o *observer) bool { return o.stopped }))
	}
}

func (w *World) setObservers(list *[]*observer, observers []*observer) {
	*list = observers
	for _, t := range w.ordered {
		t.updateHooked()
	}
}

// notify tells observers of c about n rows of t.
func (w *World) notify(observers []*observer, c *component, t *table, first, n int) {
	if len(observers) == 0 {
		return
	}
	w.loops.Add(1)
	defer w.loops.Add(-1)
	for row := first; row < first+n; row++ {
		for _, o := range observers {
			if !o.stopped {
				o.call(t.entities[row], c.at(t, row))
			}
		}
	}
}

func (w *World) notifySpawned(t *table, first, n int) {
	for _, c := range t.components {
		w.notify(c.added, c, t, first, n)
	}
}
