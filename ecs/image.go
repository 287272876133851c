package ecs

import (
	"fmt"
	"slices"

	"github.com/mullion/mullion/ecs/internal/memory"
)

// An Image is a world's state as plain data, for a codec to encode or to fill
// in. It shares no memory with the world. Equal states give equal images.
//
// Values are in this machine's memory layout, as [reflect] describes it, with
// their padding zeroed.
type Image struct {
	// Generations has an entry for each slot: the generation of the entity in
	// it or, if it is free, of the next one. A slot that has used up its
	// generations has 0, and is neither occupied nor free.
	Generations []uint32
	// Free lists the free slots. The last is used first.
	Free []uint32
	// Tables lists the tables that have entities, in the order of iteration,
	// which is that of [slices.Compare] on their Components.
	Tables []TableImage
	// Resources holds the value of each of [World.Resources].
	Resources [][]byte
}

// A TableImage holds the entities that have one set of components.
type TableImage struct {
	// Components holds ascending indices into [World.Components].
	Components []int
	Entities   []Entity
	// Columns has, for each of Components, one value for each of Entities.
	Columns [][]byte
}

// Export copies the world into img, reusing its memory. It fails, naming the
// type, if an entity has an unnamed component, or if a component in use or a
// named resource holds pointers. It panics if deferred changes are waiting.
func (w *World) Export(img *Image) error {
	w.mustBeFlushed("World.Export")
	w.exportSlots(img)

	img.Tables = img.Tables[:0]
	for _, t := range w.ordered {
		if len(t.entities) == 0 {
			continue
		}
		img.Tables = resized(img.Tables, len(img.Tables)+1)
		if err := w.exportTable(&img.Tables[len(img.Tables)-1], t); err != nil {
			return err
		}
	}

	img.Resources = resized(img.Resources, len(w.namedResources))
	for i, r := range w.namedResources {
		if err := mustBePlain(&r.Layout); err != nil {
			return fmt.Errorf("ecs: resource %q: %w", r.name, err)
		}
		img.Resources[i] = append(img.Resources[i][:0], r.Bytes(r.value, 1)...)
		r.ClearPadding(img.Resources[i])
	}
	return nil
}

func (w *World) exportSlots(img *Image) {
	img.Generations = resized(img.Generations, len(w.records))
	for i := range w.records {
		img.Generations[i] = w.records[i].generation
	}
	img.Free = resized(img.Free, len(w.free))
	for i, e := range w.free {
		img.Free[i] = e.Index()
	}
}

func (w *World) exportTable(img *TableImage, t *table) error {
	img.Entities = append(img.Entities[:0], t.entities...)
	img.Components = resized(img.Components, len(t.components))
	img.Columns = resized(img.Columns, len(t.components))
	for i, c := range t.components {
		if c.name == "" {
			return unnamedError(c, t)
		}
		if err := mustBePlain(&c.Layout); err != nil {
			return fmt.Errorf("ecs: component %q: %w", c.name, err)
		}
		img.Components[i] = slices.Index(w.named, c)
		img.Columns[i] = append(img.Columns[i][:0], c.Bytes(c.columns[t.id], len(t.entities))...)
		c.ClearPadding(img.Columns[i])
	}
	return nil
}

func unnamedError(c *component, t *table) error {
	return fmt.Errorf("ecs: entity %v has component %v, which has no name; give it one with ecs.Register", t.entities[0], c.Type)
}

func mustBePlain(l *memory.Layout) error {
	if !l.Plain() {
		return fmt.Errorf("%v is not plain data: it holds a pointer, string, slice, map, channel, func or interface; use ecs.List for a slice and ecs.Text for a string", l.Type)
	}
	return nil
}

// resized returns s with length n. Elements within its capacity keep their
// values, so the buffers inside them are used again.
func resized[T any](s []T, n int) []T {
	return slices.Grow(s[:cap(s)], max(n-cap(s), 0))[:n]
}
