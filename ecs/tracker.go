package ecs

import "unsafe"

// A Tracker finds the entities whose T was added, changed or removed. It keeps a
// copy of each value and compares, so writes need no marking, none is missed,
// and a world without a tracker pays nothing.
//
// A tracker is not part of the world's state: it reports what a restore did as
// changes too. That suits a view. Rules that may be rolled back must poll once
// early in each tick, and act only on a second poll later in that tick.
type Tracker[T any] struct {
	query   *Query[T]
	slots   []tracked[T] // by entity index
	matched []Entity     // at the last poll
	changes Changes
}

type tracked[T any] struct {
	value  T
	entity Entity
}

// Changes is the difference between two polls of a [Tracker]. An entity is in
// one list at most, and in none if it came and went between the polls.
type Changes struct {
	// Added lists the entities that match now and did not before.
	Added []Entity
	// Changed lists those whose value has other bits. What a pointer, slice or map
	// refers to is not compared.
	Changed []Entity
	// Removed lists those that no longer match. They may be dead.
	Removed []Entity
}

// NewTracker returns a tracker of the entities that have a T and pass every
// filter. Its first poll reports them all as added.
func NewTracker[T any](w *World, filters ...Filter) *Tracker[T] {
	return &Tracker[T]{query: NewQuery[T](w, And(filters...))}
}

// Poll returns what has changed since the last poll, in time proportional to the
// number of entities tracked. The lists are valid until the next.
func (t *Tracker[T]) Poll() Changes {
	c := Changes{t.changes.Added[:0], t.changes.Changed[:0], t.changes.Removed[:0]}
	w, component := t.query.world, t.query.components[0]

	// Neighbours in the list mostly share a table, so its verdict is kept.
	table, matches := uint32(noTable), false
	for _, e := range t.matched {
		r := w.find(e)
		if r != nil && r.table != table {
			table, matches = r.table, t.query.Contains(e)
		}
		if r == nil || !matches {
			c.Removed = append(c.Removed, e)
			t.slots[e.Index()] = tracked[T]{}
		}
	}

	t.matched = t.matched[:0]
	t.slots = resized(t.slots, max(len(t.slots), len(w.records)))
	for chunk := range t.query.Chunks() {
		t.matched = append(t.matched, chunk.Entities...)
		for i, e := range chunk.Entities {
			switch slot := &t.slots[e.Index()]; {
			case slot.entity != e:
				c.Added = append(c.Added, e)
				slot.entity, slot.value = e, chunk.A[i]
			case !component.Equal(unsafe.Pointer(&slot.value), unsafe.Pointer(&chunk.A[i])):
				c.Changed = append(c.Changed, e)
				slot.value = chunk.A[i]
			}
		}
	}
	t.changes = c
	return c
}
