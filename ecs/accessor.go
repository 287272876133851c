package ecs

import (
	"fmt"
	"reflect"
	"unsafe"
)

// An Accessor reads, adds and removes component T by handle. It is valid for
// the life of its world.
type Accessor[T any] struct {
	world     *World
	component *component
	later     stash[T]
}

// NewAccessor returns an accessor for component T.
func NewAccessor[T any](w *World) *Accessor[T] {
	return &Accessor[T]{world: w, component: w.component(reflect.TypeFor[T]())}
}

// Get returns the T of e, or nil if e has none or is not alive. The pointer is
// valid until the next spawn, despawn, add, remove or restore.
func (a *Accessor[T]) Get(e Entity) *T {
	// A free slot points at noTable, which has no columns.
	if records := a.world.records; uint(uint32(e)) < uint(len(records)) {
		r := &records[uint32(e)]
		if data := a.component.columns[r.table]; data != nil && r.generation == uint32(e>>32) {
			return (*T)(unsafe.Add(data, uintptr(r.row)*unsafe.Sizeof(*(*T)(nil))))
		}
	}
	return nil
}

// Has reports whether e is alive and has a T.
func (a *Accessor[T]) Has(e Entity) bool { return a.Get(e) != nil }

// Add gives e a T, or replaces the one it has. It panics if e is not alive, and
// inside a loop; use [Accessor.AddLater] there.
func (a *Accessor[T]) Add(e Entity, value T) {
	w, c := a.world, a.component
	if w.loops.Load() != 0 {
		refuseInLoop("Accessor.Add", c.Type, "use AddLater")
	}
	r := w.find(e)
	if r == nil {
		panic(fmt.Sprintf("ecs: Accessor.Add of %v to entity %v, which is not alive; check World.Alive, or use AddLater", c.Type, e))
	}
	isNew := c.columns[r.table] == nil
	if isNew {
		w.move(e, r, w.edge(c, r.table))
	}
	*(*T)(c.At(c.columns[r.table], int(r.row))) = value
	if isNew && len(c.added) > 0 {
		w.notify(c.added, c, w.tables[r.table], int(r.row), 1)
	}
}

// Remove takes the T from e, and reports whether it had one. It panics inside a
// loop; use [Accessor.RemoveLater] there.
func (a *Accessor[T]) Remove(e Entity) bool {
	w, c := a.world, a.component
	if w.loops.Load() != 0 {
		refuseInLoop("Accessor.Remove", c.Type, "use RemoveLater")
	}
	r := w.find(e)
	if r == nil || c.columns[r.table] == nil {
		return false
	}
	if len(c.removing) > 0 {
		w.notify(c.removing, c, w.tables[r.table], int(r.row), 1)
		r = w.find(e) // a deferred spawn may have moved the records
	}
	w.move(e, r, w.edge(c, r.table))
	return true
}

// AddLater defers [Accessor.Add] until [World.Flush].
func (a *Accessor[T]) AddLater(e Entity, value T) {
	queue := &a.world.commands
	queue.push(command{action: actionAdd, entity: e, owner: a, value: a.later.put(queue, value)})
}

// RemoveLater defers [Accessor.Remove] until [World.Flush].
func (a *Accessor[T]) RemoveLater(e Entity) {
	a.world.commands.push(command{action: actionRemove, entity: e, owner: a})
}

func (a *Accessor[T]) apply(c command) {
	if c.action == actionRemove {
		a.Remove(c.entity)
	} else if a.world.Alive(c.entity) {
		a.Add(c.entity, a.later.values[c.value])
	}
}

// AddAll gives value to every entity that q matches and that has no T yet,
// a table at a time. It panics inside a loop.
func (a *Accessor[T]) AddAll(q Selection, value T) {
	w, c := a.world, a.component
	w.mustBeUnlocked("Accessor.AddAll", c.Type, "call it after the loop")
	var buffer [16]*edge
	for _, ed := range w.edgesFrom(buffer[:0], q, c, false) {
		n := len(ed.from.entities)
		first := w.moveAll(ed)
		c.Fill(c.at(ed.to, first), unsafe.Pointer(&value), n)
		w.notify(c.added, c, ed.to, first, n)
	}
}

// RemoveAll takes the T from every entity that q matches, a table at a time. It
// panics inside a loop.
func (a *Accessor[T]) RemoveAll(q Selection) {
	w, c := a.world, a.component
	w.mustBeUnlocked("Accessor.RemoveAll", c.Type, "call it after the loop")
	var buffer [16]*edge
	for _, ed := range w.edgesFrom(buffer[:0], q, c, true) {
		w.notify(c.removing, c, ed.from, 0, len(ed.from.entities))
		w.moveAll(ed)
	}
}

// edgesFrom appends the edge along c of each occupied table of q that has c, or
// that lacks it.
func (w *World) edgesFrom(edges []*edge, q Selection, c *component, has bool) []*edge {
	// A new edge can insert a table into q's list, so the list is read first.
	var buffer [16]uint32
	ids := buffer[:0]
	for _, t := range q.tablesIn(w) {
		if len(t.entities) > 0 && t.mask.has(c.id) == has {
			ids = append(ids, t.id)
		}
	}
	for _, id := range ids {
		edges = append(edges, w.edge(c, id))
	}
	return edges
}
