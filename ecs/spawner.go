package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// A Spawner creates entities from a bundle: a struct B with one field for each
// component. It is valid for the life of its world.
type Spawner[B any] struct {
	bundlePlan
	later stash[B]
}

// A bundlePlan says where each field of a bundle goes.
type bundlePlan struct {
	world  *World
	table  *table
	fields []bundleField
	bundle reflect.Type
}

type bundleField struct {
	column *column
	offset uintptr
}

// NewSpawner returns a spawner for bundle B. Each field of B, embedded or not,
// is one component; bundles do not nest. It panics if B is not a struct, has
// two fields of one type, or has a field such as a bare int, which is the mark
// of a component passed in place of a bundle.
func NewSpawner[B any](w *World) *Spawner[B] {
	return &Spawner[B]{bundlePlan: w.planBundle(reflect.TypeFor[B]())}
}

func (w *World) planBundle(bundle reflect.Type) bundlePlan {
	if bundle.Kind() != reflect.Struct {
		panic(fmt.Sprintf("ecs: bundle %v is not a struct; use a struct with one field for each component", bundle))
	}
	var m mask
	for field := range bundle.Fields() {
		if field.Type.Name() != "" && field.Type.PkgPath() == "" {
			panic(fmt.Sprintf("ecs: field %s of bundle %v is a bare %v; declare a type for it or, if %[2]v is a component, spawn struct{ %[2]v }",
				field.Name, bundle, field.Type))
		}
		c := w.component(field.Type)
		if m.has(c.id) {
			panic(fmt.Sprintf("ecs: bundle %v has two fields of type %v; an entity has one component of each type, so declare another", bundle, field.Type))
		}
		m.toggle(c.id)
	}
	plan := bundlePlan{world: w, table: w.table(m), bundle: bundle}
	for field := range bundle.Fields() {
		if col := plan.table.column(w.component(field.Type)); col != nil {
			plan.fields = append(plan.fields, bundleField{col, field.Offset})
		}
	}
	return plan
}

// Spawn creates an entity with the components of bundle. It panics inside a
// loop; use [Spawner.SpawnLater] there.
func (s *Spawner[B]) Spawn(bundle B) Entity {
	return s.spawn(0, unsafe.Pointer(&bundle))
}

// spawn brings a reserved handle to life, or a new one if e is zero.
func (p *bundlePlan) spawn(e Entity, bundle unsafe.Pointer) Entity {
	w, t := p.world, p.table
	if w.loops.Load() != 0 {
		refuseInLoop("Spawner.Spawn", p.bundle, "use SpawnLater")
	}
	if e == 0 {
		e = w.reserve()
	}
	t.makeRoom()
	row := t.push(e)
	r := &w.records[e.Index()]
	r.table, r.row = t.id, row
	for _, f := range p.fields {
		if dst, src := f.column.at(row), unsafe.Add(bundle, f.offset); !f.column.copySmall(dst, src) {
			f.column.copyOther(dst, src)
		}
	}
	if t.hooked {
		w.notifySpawned(t, int(row), 1)
	}
	return e
}

// SpawnLater defers [Spawner.Spawn] until [World.Flush]. The handle that it
// returns may be stored and used in other deferred changes at once, and comes
// alive in the flush.
func (s *Spawner[B]) SpawnLater(bundle B) Entity {
	e, queue := s.world.reserve(), &s.world.commands
	queue.push(command{action: actionSpawn, entity: e, owner: s, value: s.later.put(queue, bundle)})
	return e
}

func (s *Spawner[B]) apply(c command) {
	s.spawn(c.entity, unsafe.Pointer(&s.later.values[c.value]))
}

// SpawnBatch creates n entities that each start as a copy of bundle, and returns
// their handles in a new slice. They share the slices, maps and pointers in
// bundle. It panics inside a loop, or if n is negative.
func (s *Spawner[B]) SpawnBatch(n int, bundle B) []Entity {
	return s.AppendBatch(nil, n, bundle)
}

// AppendBatch is [Spawner.SpawnBatch] with the handles appended to dst, so that
// it need not allocate.
func (s *Spawner[B]) AppendBatch(dst []Entity, n int, bundle B) []Entity {
	return append(dst, s.spawnBatch(n, unsafe.Pointer(&bundle))...)
}

func (p *bundlePlan) spawnBatch(n int, bundle unsafe.Pointer) []Entity {
	w, t := p.world, p.table
	w.mustBeUnlocked("Spawner.SpawnBatch", p.bundle, "use SpawnLater")
	if n < 0 {
		panic(fmt.Sprintf("ecs: Spawner.SpawnBatch of %d %v; pass a count of 0 or more", n, p.bundle))
	}
	if n == 0 {
		return nil
	}
	first := t.extend(n)
	entities := t.entities[first:]

	kept := max(len(w.free)-n, 0)
	reused := copy(entities, w.free[kept:])
	w.free = w.free[:kept]
	w.records = slices.Grow(w.records, n-reused)
	for i := reused; i < n; i++ {
		entities[i] = w.reserve()
	}
	w.locate(t, first)

	for _, f := range p.fields {
		f.column.component.Fill(f.column.at(uint32(first)), unsafe.Add(bundle, f.offset), n)
	}
	if t.hooked {
		w.notifySpawned(t, first, n)
	}
	return entities
}
