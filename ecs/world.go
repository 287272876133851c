package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"sync/atomic"
)

// A World holds entities, components, resources and events. Make one with
// [NewWorld]. Worlds share nothing, so each may have its own goroutine.
type World struct {
	slots
	tables []*table // by id; tables[noTable] is nil
	// loops counts the running loops and observers. It is atomic because
	// several goroutines may read at once.
	loops atomic.Int32

	ordered    []*table // in canonical order, with gaps: see order.go
	tableOf    map[mask]*table
	selections map[string]*selection

	components    []*component // by id
	componentOf   map[reflect.Type]*component
	named         []*component // by name
	componentList []NamedType  // like named

	resourceOf     map[reflect.Type]*resource
	namedResources []*resource // by name
	resourceList   []NamedType // like namedResources

	eventsOf map[reflect.Type]queue
	events   []queue
	commands Commands
	importer importer
	gap      *table   // nil until a list of tables has one
	doomed   []Entity // scratch for despawnTable
}

// NewWorld returns an empty world.
func NewWorld() *World {
	w := &World{
		tables:      []*table{noTable: nil},
		tableOf:     map[mask]*table{},
		selections:  map[string]*selection{},
		componentOf: map[reflect.Type]*component{},
		resourceOf:  map[reflect.Type]*resource{},
		eventsOf:    map[reflect.Type]queue{},
	}
	Register[family](w, familyName)
	return w
}

// mustBeUnlocked refuses a change that would move rows under a running loop.
func (w *World) mustBeUnlocked(call string, subject reflect.Type, remedy string) {
	if w.loops.Load() != 0 {
		refuseInLoop(call, subject, remedy)
	}
}

func refuseInLoop(call string, subject reflect.Type, remedy string) {
	if subject != nil {
		call += " of " + subject.String()
	}
	panic(fmt.Sprintf("ecs: %s inside a query loop or an observer; %s", call, remedy))
}

// Alive reports whether e is in the world. Any value of e is safe to ask about.
func (w *World) Alive(e Entity) bool { return w.find(e) != nil }

// Len returns the number of living entities.
func (w *World) Len() int { return countRows(w.ordered) }

func countRows(tables []*table) int {
	n := 0
	for _, t := range tables {
		n += len(t.entities)
	}
	return n
}

// Entities loops over every living entity, in the order that queries use.
func (w *World) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		w.loops.Add(1)
		defer w.loops.Add(-1)
		for _, t := range w.ordered {
			for _, e := range t.entities {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// Spawn creates an entity with no components. A [Spawner] creates one with all
// of its components in one step. Spawn panics inside a loop.
func (w *World) Spawn() Entity {
	w.mustBeUnlocked("World.Spawn", nil, "use Spawner.SpawnLater")
	e, t := w.reserve(), w.table(mask{})
	row := t.extend(1)
	t.entities[row] = e
	w.locate(t, row)
	return e
}

// Despawn removes e and all of its descendants, and reports whether e was
// alive. It panics inside a loop; use [Commands.Despawn] there.
func (w *World) Despawn(e Entity) bool {
	if w.loops.Load() != 0 {
		refuseInLoop("World.Despawn", nil, "use w.Commands().Despawn")
	}
	r := w.find(e)
	if r == nil {
		return false
	}
	if t := w.tables[r.table]; t.hooked {
		w.despawnTree(e)
	} else {
		w.release(e, r)
		w.removeRow(t, r.row)
	}
	return true
}

// DespawnAll despawns every entity that q matches, with its descendants. It
// panics inside a loop.
func (w *World) DespawnAll(q Selection) {
	w.mustBeUnlocked("World.DespawnAll", nil, "call it after the loop")
	for _, t := range q.tablesIn(w) {
		w.despawnTable(t)
	}
}

func (w *World) despawnTable(t *table) {
	if t.hooked {
		// Slots are freed in row order here too. Otherwise an observer, which only
		// one of two worlds may have, would change the handles issued next.
		w.doomed = append(w.doomed[:0], t.entities...)
		for _, e := range w.doomed {
			w.Despawn(e)
		}
		return
	}
	// This is release, with the free list kept in registers.
	records, n := w.records, len(w.free)
	free := slices.Grow(w.free, len(t.entities))[:n+len(t.entities)]
	for _, e := range t.entities {
		e += 1 << 32
		r := &records[e.Index()]
		r.generation, r.table = e.Generation(), noTable
		if e.Generation() != 0 {
			free[n] = e
			n++
		}
	}
	w.free = free[:n]
	t.truncate(0)
}

// Reset despawns every entity, zeroes the named resources and drops events and
// deferred commands. Old handles stay dead. Registrations, queries and the like
// remain usable. Reset panics inside a loop.
func (w *World) Reset() {
	w.mustBeUnlocked("World.Reset", nil, "call it after the loop")
	for _, t := range w.ordered {
		w.despawnTable(t)
	}
	for _, c := range w.commands.pending[w.commands.next:] {
		if c.action == actionSpawn {
			w.release(c.entity, &w.records[c.entity.Index()])
		}
	}
	w.dropTransients()
	for _, r := range w.namedResources {
		r.Clear(r.value, 1)
	}
}

// dropTransients forgets what belongs to a run of the schedule, not to a state.
func (w *World) dropTransients() {
	w.commands.reset()
	w.ClearEvents()
}

// A ComponentValue is one component of one entity, or one resource.
type ComponentValue struct {
	// Name is the registered name, or the type's if it has none.
	Name string
	// Value is the component in place, and can be set until rows next move. For
	// "ecs.Family" it is a copy that cannot.
	Value reflect.Value
}

// Inspect lists the components of e, named ones first and by name. It returns
// nil if e is not alive.
func (w *World) Inspect(e Entity) []ComponentValue {
	r := w.find(e)
	if r == nil {
		return nil
	}
	t := w.tables[r.table]
	values := make([]ComponentValue, len(t.components))
	for i, c := range t.components {
		values[i] = ComponentValue{c.label(), reflect.NewAt(c.Type, c.at(t, int(r.row))).Elem()}
		if c.id == familyID {
			values[i].Value = reflect.ValueOf(*w.family(e))
		}
	}
	return values
}
