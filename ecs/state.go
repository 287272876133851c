package ecs

import (
	"unsafe"

	"github.com/mullion/mullion/ecs/internal/memory"
)

// A State is a copy of a world's entities, components and named resources, and
// of the handles that it will issue next. The zero State is an empty world. Save
// into the same one again to reuse its memory. A State must not be copied, or
// used by two goroutines at once.
//
// Values are copied as by assignment: the contents of a slice or a map inside a
// component are shared with the world, not saved.
type State struct {
	source *World
	slots
	tables    []savedTable // by the source's table id
	resources []savedResource
	tableIDs  []uint32 // scratch: the source's table ids in the restored world
}

type savedTable struct {
	source   *table
	entities []Entity
	columns  []savedValues // like source.columns

	// The matching table and columns of the other world last restored into.
	twin        *table
	twinColumns []*column
}

type savedResource struct {
	source *resource
	savedValues
}

type savedValues struct {
	data             unsafe.Pointer
	length, capacity int
}

func (s *savedValues) save(l *memory.Layout, src unsafe.Pointer, n int) {
	if n > s.capacity {
		s.capacity = max(n, 2*s.capacity)
		s.data = l.Alloc(s.capacity)
	} else if n < s.length && !l.Plain() {
		l.Clear(l.At(s.data, n), s.length-n)
	}
	s.length = n
	l.Copy(s.data, src, n)
}

// Save copies the world into s. It allocates only when s must grow, or last held
// a different world. It panics if deferred changes are waiting.
func (w *World) Save(s *State) {
	w.mustBeFlushed("World.Save")
	if s.source != w {
		*s = State{source: w}
	}
	s.records = append(s.records[:0], w.records...)
	s.free = append(s.free[:0], w.free...)

	for _, t := range w.tables[len(s.tables):] {
		saved := savedTable{source: t}
		if t != nil {
			saved.columns = make([]savedValues, len(t.columns))
		}
		s.tables = append(s.tables, saved)
	}
	for _, t := range w.ordered {
		saved := &s.tables[t.id]
		if len(t.entities)+len(saved.entities) == 0 {
			continue
		}
		saved.entities = append(saved.entities[:0], t.entities...)
		for i, col := range t.columns {
			saved.columns[i].save(&col.component.Layout, col.data, len(t.entities))
		}
	}

	if len(s.resources) != len(w.namedResources) {
		s.resources = make([]savedResource, len(w.namedResources))
	}
	for i, r := range w.namedResources {
		s.resources[i].source = r
		s.resources[i].save(&r.Layout, r.value, 1)
	}
}

// Restore makes the world equal to s, in its order of iteration and its future
// handles too. It drops events and deferred changes, and calls no observer.
// Queries, spawners, accessors and pointers to resources stay valid. A handle
// issued after the save will be issued again, so keep none across a restore.
//
// s may come from another world, whose types and names this one then learns.
// Restore allocates only when the world must grow. It panics inside a loop, or
// if the two worlds disagree about a name.
func (w *World) Restore(s *State) {
	w.mustBeUnlocked("World.Restore", nil, "call it after the loop")
	// This can panic, so it comes before any change.
	for id := range s.tables {
		saved := &s.tables[id]
		if len(saved.entities) > 0 && s.source != w && (saved.twin == nil || saved.twin.world != w) {
			w.findTwin(saved)
		}
	}
	w.dropTransients()
	for _, t := range w.ordered {
		t.truncate(0)
	}
	w.records = append(w.records[:0], s.records...)
	w.free = append(w.free[:0], s.free...)

	renumbered := false
	s.tableIDs = append(s.tableIDs[:0], make([]uint32, len(s.tables))...)
	for id := range s.tables {
		if saved := &s.tables[id]; len(saved.entities) > 0 {
			s.tableIDs[id] = w.restoreTable(saved).id
			renumbered = renumbered || s.tableIDs[id] != uint32(id)
		}
	}
	if renumbered {
		records, ids := w.records, s.tableIDs
		for i := range records {
			records[i].table = ids[records[i].table]
		}
	}
	w.restoreResources(s.resources)
}

func (w *World) restoreTable(saved *savedTable) *table {
	t := saved.source
	if t.world != w {
		t = saved.twin
	}
	t.extend(len(saved.entities))
	copy(t.entities, saved.entities)
	for i, values := range saved.columns {
		col := &t.columns[i]
		if t != saved.source {
			col = saved.twinColumns[i]
		}
		col.component.Copy(col.data, values.data, values.length)
	}
	return t
}

// findTwin matches a table of another world, where ids mean other things, by type.
func (w *World) findTwin(saved *savedTable) {
	var m mask
	for _, theirs := range saved.source.components {
		ours := w.component(theirs.Type)
		if theirs.name != "" {
			w.nameComponent(ours, theirs.name)
		}
		m.toggle(ours.id)
	}
	saved.twin, saved.twinColumns = w.table(m), saved.twinColumns[:0]
	for i := range saved.source.columns {
		theirs := saved.source.columns[i].component
		saved.twinColumns = append(saved.twinColumns, saved.twin.column(w.component(theirs.Type)))
	}
}

func (w *World) restoreResources(saved []savedResource) {
	// Both lists are sorted by name, and in worlds set up alike they are equal.
	for i, r := range w.namedResources {
		if i >= len(saved) || saved[i].source.Type != r.Type {
			r.Clear(r.value, 1)
		}
	}
	for i, s := range saved {
		var r *resource
		if i < len(w.namedResources) {
			r = w.namedResources[i]
		}
		if r == nil || r.Type != s.source.Type || r.name != s.source.name {
			r = w.namedResource(s.source.Type, s.source.name)
		}
		r.Copy(r.value, s.data, 1)
	}
}
