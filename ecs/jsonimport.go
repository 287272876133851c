package ecs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unsafe"
)

// maxUnlistedSlots bounds the memory that a short document can demand by naming
// a high index.
const maxUnlistedSlots = 1 << 16

// A jsonTable is a table read from JSON and not yet in the world.
type jsonTable struct {
	TableImage
	rows []map[string]json.RawMessage
	// values holds typed memory for each component. Columns only views it.
	values []unsafe.Pointer
}

// UnmarshalJSON makes the world equal to what [World.MarshalJSON] wrote, as
// [World.Restore] does for a State. The world must come from [NewWorld] and know
// every name in data. Missing fields and resources are zero; unknown ones are an
// error. After an error the world is unchanged. It panics inside a loop.
func (w *World) UnmarshalJSON(data []byte) error {
	if w.tables == nil {
		panic("ecs: JSON decoded into a zero World; decode into one from NewWorld, with its names registered")
	}
	w.mustBeUnlocked("World.UnmarshalJSON", nil, "call it after the loop")
	if err := w.importJSON(data); err != nil {
		return fmt.Errorf("ecs: reading a world from JSON: %w", err)
	}
	return nil
}

func (w *World) importJSON(data []byte) error {
	doc, err := parseWorld(data)
	if err != nil {
		return err
	}
	var img Image
	if err := doc.fillSlots(&img); err != nil {
		return err
	}
	tables, err := w.groupIntoTables(doc.Entities)
	if err != nil {
		return err
	}
	views := jsonViews{}
	for _, t := range tables {
		if err := w.decodeColumns(t, views); err != nil {
			return err
		}
		img.Tables = append(img.Tables, t.TableImage)
	}
	resources, err := w.decodeResources(doc.Resources, views)
	if err != nil {
		return err
	}
	if err := w.checkTables(img.Tables); err != nil {
		return err
	}
	if err := w.checkEntities(&img); err != nil {
		return err
	}

	w.importEntities(&img)
	for _, t := range tables {
		id := w.table(w.maskOf(t.Components)).id
		for i, index := range t.Components {
			w.named[index].Copy(w.named[index].columns[id], t.values[i], len(t.Entities))
		}
	}
	for i, r := range w.namedResources {
		r.Copy(r.value, resources[i], 1)
	}
	return nil
}

func parseWorld(data []byte) (*jsonWorld, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	// The version comes first, since a later one may have fields unknown here.
	var header struct{ Version int }
	if err := json.Unmarshal(data, &header); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
		}
		return nil, err
	}
	if header.Version != jsonVersion {
		return nil, fmt.Errorf(`its "version" is %d, and only %d can be read`, header.Version, jsonVersion)
	}
	var doc jsonWorld
	return &doc, decodeStrictly(data, &doc)
}

// fillSlots retires any slot that the document does not list, so an entity can
// be deleted from the text and handles to it stay dead.
func (doc *jsonWorld) fillSlots(img *Image) error {
	listed := slices.Clone(doc.Free)
	for _, e := range doc.Entities {
		listed = append(listed, e.ID)
	}
	count := int64(max(doc.Slots, 0))
	for _, e := range listed {
		if e.Generation() == 0 {
			return fmt.Errorf(`the id %v is missing or has generation 0; give one such as "12v1"`, e)
		}
		count = max(count, int64(e.Index())+1)
	}
	if count-int64(len(listed)) > maxUnlistedSlots {
		return fmt.Errorf("it has %d slots and lists only %d; at most %d may be left out", count, len(listed), maxUnlistedSlots)
	}
	img.Generations = make([]uint32, count)
	for _, e := range listed {
		if img.Generations[e.Index()] != 0 {
			return fmt.Errorf("the index of %v is used twice", e)
		}
		img.Generations[e.Index()] = e.Generation()
	}
	for _, e := range doc.Free {
		img.Free = append(img.Free, e.Index())
	}
	return nil
}

func (w *World) groupIntoTables(entities []jsonEntity) ([]*jsonTable, error) {
	tables := map[mask]*jsonTable{}
	for _, e := range entities {
		var components []int
		for _, name := range slices.Sorted(maps.Keys(e.Components)) {
			index, ok := w.findNamed(name)
			if !ok {
				return nil, fmt.Errorf("entity %v has component %q, which is not registered", e.ID, name)
			}
			components = append(components, index)
		}
		m := w.maskOf(components)
		t := tables[m]
		if t == nil {
			t = &jsonTable{TableImage: TableImage{Components: components}}
			tables[m] = t
		}
		t.Entities, t.rows = append(t.Entities, e.ID), append(t.rows, e.Components)
	}
	return slices.SortedFunc(maps.Values(tables), func(a, b *jsonTable) int {
		return slices.Compare(a.Components, b.Components)
	}), nil
}

func (w *World) decodeColumns(t *jsonTable, views jsonViews) error {
	for _, index := range t.Components {
		c := w.named[index]
		values := c.Alloc(len(t.rows))
		for i, row := range t.rows {
			if err := views.decode(c.Type, c.At(values, i), row[c.name]); err != nil {
				return fmt.Errorf("entity %v: component %q: %w", t.Entities[i], c.name, err)
			}
		}
		t.values, t.Columns = append(t.values, values), append(t.Columns, c.Bytes(values, len(t.rows)))
	}
	return nil
}

func (w *World) decodeResources(texts map[string]json.RawMessage, views jsonViews) ([]unsafe.Pointer, error) {
	values := make([]unsafe.Pointer, len(w.namedResources))
	for i, r := range w.namedResources {
		values[i] = r.Alloc(1)
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		i, ok := w.findResource(name)
		if !ok {
			return nil, fmt.Errorf("resource %q is not registered", name)
		}
		if err := views.decode(w.namedResources[i].Type, values[i], texts[name]); err != nil {
			return nil, fmt.Errorf("resource %q: %w", name, err)
		}
	}
	return values, nil
}
