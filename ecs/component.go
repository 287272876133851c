package ecs

import (
	"cmp"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"

	"github.com/mullion/mullion/ecs/internal/memory"
	"github.com/mullion/mullion/internal/plain"
)

// MaxComponents is how many component types one world can know, the one behind
// parent links included.
const MaxComponents = 256

// A mask is a set of component ids.
type mask [MaxComponents / 64]uint64

func (m *mask) has(id uint8) bool { return m[id/64]&(1<<(id%64)) != 0 }
func (m *mask) toggle(id uint8)   { m[id/64] ^= 1 << (id % 64) }

func (m *mask) count() (n int) {
	for _, word := range m {
		n += bits.OnesCount64(word)
	}
	return n
}

// A component is what one world knows about one component type.
type component struct {
	// columns holds this component's memory in each table, by table id, and nil
	// where the table lacks it.
	columns []unsafe.Pointer
	// edges holds, by table id, the way to the table that differs in this
	// component alone. It fills as entities travel.
	edges []*edge

	memory.Layout
	id              uint8
	name            string
	added, removing []*observer
}

// A NamedType is a registered component or resource.
type NamedType struct {
	Name string
	Type reflect.Type
}

// Register gives component T a stable name. Only named components can leave
// the process, in an [Image] or as JSON; any other type works as a component
// without being registered.
//
// Repeating a registration does nothing. Register panics if the name is empty
// or taken, if T has another name, or if a [List] or [Text] in it is declared wrongly.
func Register[T any](w *World, name string) {
	w.nameComponent(w.component(reflect.TypeFor[T]()), name)
}

// Components lists the named components, sorted by name. "ecs.Family", which
// holds the links made by [World.SetParent], is always among them. The list is
// shared and must not be changed; a later registration makes a new one.
func (w *World) Components() []NamedType { return w.componentList }

// withNamedType inserts into a copy, since callers may hold the old list.
func withNamedType(list []NamedType, i int, t NamedType) []NamedType {
	return slices.Clip(slices.Concat(list[:i], []NamedType{t}, list[i:]))
}

func (w *World) component(t reflect.Type) *component {
	if c := w.componentOf[t]; c != nil {
		return c
	}
	if len(w.components) == MaxComponents {
		panic(fmt.Sprintf("ecs: no room for component %v: a world knows at most %d types; merge some", t, MaxComponents))
	}
	c := &component{
		columns: make([]unsafe.Pointer, len(w.tables)),
		Layout:  memory.LayoutOf(t),
		id:      uint8(len(w.components)),
	}
	w.components = append(w.components, c)
	w.componentOf[t] = c
	return c
}

func (w *World) findNamed(name string) (int, bool) {
	return slices.BinarySearchFunc(w.named, name, func(c *component, name string) int { return cmp.Compare(c.name, name) })
}

func (w *World) nameComponent(c *component, name string) {
	if !needsName("component", c.Type, c.name, name) {
		return
	}
	i, taken := w.findNamed(name)
	if taken {
		panic(nameTaken("component", c.Type, name, w.named[i].Type))
	}
	inUse := slices.ContainsFunc(w.ordered, func(t *table) bool { return t.mask.has(c.id) })
	if inUse {
		w.mustBeUnlocked("Register", c.Type, "register components before the loop")
	}
	c.name = name
	w.named = slices.Insert(w.named, i, c)
	w.componentList = withNamedType(w.componentList, i, NamedType{name, c.Type})
	if inUse {
		w.sortTables()
	}
}

// needsName reports whether a registration is new, and panics if it is wrong.
func needsName(kind string, t reflect.Type, current, name string) bool {
	if name == "" {
		panic(fmt.Sprintf("ecs: %s %v registered with an empty name; give it one", kind, t))
	}
	if current != "" && current != name {
		panic(fmt.Sprintf("ecs: %s %v registered as both %q and %q; keep one name", kind, t, current, name))
	}
	if current != "" {
		return false
	}
	if err := plain.CheckBounded(t); err != nil {
		panic(fmt.Sprintf("ecs: %s %v: %v", kind, t, err))
	}
	return true
}

func nameTaken(kind string, t reflect.Type, name string, owner reflect.Type) string {
	return fmt.Sprintf("ecs: %s %v registered as %q, which is the name of %v; choose another", kind, t, name, owner)
}

// label returns the registered name, or else the type's.
func (c *component) label() string {
	if c.name != "" {
		return c.name
	}
	return c.Type.String()
}

// compareComponents orders named components first, by name. Ids differ from
// world to world, so they only part local types that Go names alike.
func compareComponents(a, b *component) int {
	switch {
	case a == b:
		return 0
	case a.name != "" && b.name != "":
		return cmp.Compare(a.name, b.name)
	case a.name != "":
		return -1
	case b.name != "":
		return 1
	}
	return cmp.Or(
		cmp.Compare(a.Type.String(), b.Type.String()),
		cmp.Compare(a.Type.PkgPath(), b.Type.PkgPath()),
		cmp.Compare(a.id, b.id))
}

// at returns the address of c in a row of t, which must have it.
func (c *component) at(t *table, row int) unsafe.Pointer {
	return c.At(c.columns[t.id], row)
}
