package ecs

import (
	"fmt"
	"slices"

	"github.com/mullion/mullion/ecs/internal/memory"
)

// MaxImportedTables is how many tables a world may come to hold through
// [World.Import] or [World.UnmarshalJSON]. A world never drops a table, so
// without a bound a peer could use up its memory, one set of components at a time.
const MaxImportedTables = 4096

// An importer checks an image against a world. It keeps its buffers, because a
// client imports many times a second.
type importer struct {
	claimed  []bool
	families []family // by slot; empty if no entity has links
	linked   []Entity // by slot: the entity, if it has links
	// tablesMade counts the tables that imports have added to the world.
	tablesMade int
}

// Import makes the world equal to img, as [World.Restore] does for a State. img
// may come from anywhere: if it is not a state that this world could be in,
// Import says why and changes nothing. It panics inside a loop.
func (w *World) Import(img *Image) error {
	w.mustBeUnlocked("World.Import", nil, "call it after the loop")
	if err := w.checkImage(img); err != nil {
		return fmt.Errorf("ecs: invalid image: %w", err)
	}
	w.importEntities(img)
	for _, t := range img.Tables {
		id := w.table(w.maskOf(t.Components)).id
		for i, index := range t.Components {
			c := w.named[index]
			copy(c.Bytes(c.columns[id], len(t.Entities)), t.Columns[i])
		}
	}
	for i, r := range w.namedResources {
		copy(r.Bytes(r.value, 1), img.Resources[i])
	}
	return nil
}

// importEntities replaces the world's entities, and leaves their components for
// the caller to fill.
func (w *World) importEntities(img *Image) {
	w.dropTransients()
	w.records = resized(w.records, len(img.Generations))
	for i, generation := range img.Generations {
		w.records[i] = record{generation: generation}
	}
	w.free = resized(w.free, len(img.Free))
	for i, index := range img.Free {
		w.free[i] = newEntity(index, img.Generations[index])
	}
	for _, t := range w.ordered {
		t.truncate(0)
	}
	known := len(w.tables)
	for _, source := range img.Tables {
		t := w.table(w.maskOf(source.Components))
		t.extend(len(source.Entities))
		copy(t.entities, source.Entities)
		w.locate(t, 0)
	}
	w.importer.tablesMade += len(w.tables) - known
}

func (w *World) maskOf(components []int) mask {
	var m mask
	for _, index := range components {
		m.toggle(w.named[index].id)
	}
	return m
}

func (w *World) checkImage(img *Image) error {
	if err := w.checkTables(img.Tables); err != nil {
		return err
	}
	for _, t := range img.Tables {
		for i, index := range t.Components {
			if c := w.named[index]; c.id != familyID {
				if err := checkValues(&c.Layout, t.Columns[i], len(t.Entities)); err != nil {
					return fmt.Errorf("component %q: %w", c.name, err)
				}
			}
		}
	}
	if len(img.Resources) != len(w.namedResources) {
		return fmt.Errorf("it has %d resources and the world has %d", len(img.Resources), len(w.namedResources))
	}
	for i, r := range w.namedResources {
		if err := checkValues(&r.Layout, img.Resources[i], 1); err != nil {
			return fmt.Errorf("resource %q: %w", r.name, err)
		}
	}
	return w.checkEntities(img)
}

func checkValues(l *memory.Layout, values []byte, n int) error {
	if err := mustBePlain(l); err != nil {
		return err
	}
	if want := uint64(l.Size) * uint64(n); uint64(len(values)) != want {
		return fmt.Errorf("%d values take %d bytes, not %d", n, want, len(values))
	}
	return l.CheckValues(values)
}

// checkTables checks which components the tables have, not their values.
func (w *World) checkTables(tables []TableImage) error {
	unknown := 0
	for i, t := range tables {
		if len(t.Entities) == 0 {
			return fmt.Errorf("table %d is empty", i)
		}
		if len(t.Columns) != len(t.Components) {
			return fmt.Errorf("table %d has %d components and %d columns", i, len(t.Components), len(t.Columns))
		}
		for j, index := range t.Components {
			if index < 0 || index >= len(w.named) {
				return fmt.Errorf("table %d has component %d and the world has only %d", i, index, len(w.named))
			}
			if j > 0 && index <= t.Components[j-1] {
				return fmt.Errorf("table %d repeats a component or has them out of order", i)
			}
		}
		if i > 0 && slices.Compare(tables[i-1].Components, t.Components) >= 0 {
			return fmt.Errorf("table %d repeats another or is out of order", i)
		}
		if w.tableOf[w.maskOf(t.Components)] == nil {
			unknown++
			if w.importer.tablesMade+unknown > MaxImportedTables {
				return fmt.Errorf("it would take the world past %d tables", MaxImportedTables)
			}
		}
	}
	return nil
}

// checkEntities checks the slots and the parent links.
func (w *World) checkEntities(img *Image) error {
	if err := w.importer.checkSlots(img); err != nil {
		return err
	}
	index, _ := w.findNamed(familyName)
	if err := w.importer.readFamilies(img, index, &w.named[index].Layout); err != nil {
		return fmt.Errorf("component %q: %w", familyName, err)
	}
	return w.importer.checkFamilies()
}

// checkSlots checks that each slot is occupied once, free once, or retired.
func (im *importer) checkSlots(img *Image) error {
	im.claimed = resized(im.claimed, len(img.Generations))
	clear(im.claimed)
	claim := func(index uint32) bool {
		if uint64(index) >= uint64(len(im.claimed)) || im.claimed[index] || img.Generations[index] == 0 {
			return false
		}
		im.claimed[index] = true
		return true
	}
	for _, t := range img.Tables {
		for _, e := range t.Entities {
			if !claim(e.Index()) || img.Generations[e.Index()] != e.Generation() {
				return fmt.Errorf("entity %v appears twice or does not match its slot", e)
			}
		}
	}
	for _, index := range img.Free {
		if !claim(index) {
			return fmt.Errorf("free slot %d is occupied, repeated, retired or missing", index)
		}
	}
	for index, claimed := range im.claimed {
		if !claimed && img.Generations[index] != 0 {
			return fmt.Errorf("slot %d is neither occupied nor free", index)
		}
	}
	return nil
}
