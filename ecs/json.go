package ecs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/mullion/mullion/ecs/internal/memory"
)

const jsonVersion = 1

type jsonWorld struct {
	Version int `json:"version"`
	// Slots counts retired slots too, which appear in neither list.
	Slots     int                        `json:"slots"`
	Entities  []jsonEntity               `json:"entities"`
	Free      []Entity                   `json:"free"`
	Resources map[string]json.RawMessage `json:"resources"`
}

type jsonEntity struct {
	ID         Entity                     `json:"id"`
	Components map[string]json.RawMessage `json:"components"`
}

// MarshalJSON writes the world's entities, named resources and future handles.
// Unlike an [Image], values may hold strings, slices and maps. Unexported fields
// are written too, except behind a pointer, slice or map, where the rules of
// [encoding/json] apply.
//
// It fails, naming the type, if an entity has an unnamed component or a value
// could not be read back. It panics if deferred changes are waiting.
func (w *World) MarshalJSON() ([]byte, error) {
	w.mustBeFlushed("World.MarshalJSON")
	doc := jsonWorld{
		Version: jsonVersion, Slots: len(w.records), Entities: []jsonEntity{},
		Free: append([]Entity{}, w.free...), Resources: map[string]json.RawMessage{},
	}
	views := jsonViews{}
	for _, t := range w.ordered {
		for row, e := range t.entities {
			values := map[string]json.RawMessage{}
			for _, c := range t.components {
				if c.name == "" {
					return nil, unnamedError(c, t)
				}
				var err error
				values[c.name], err = views.encode(c.Type, c.at(t, row))
				if err != nil {
					return nil, fmt.Errorf("ecs: entity %v: component %q: %w", e, c.name, err)
				}
			}
			doc.Entities = append(doc.Entities, jsonEntity{e, values})
		}
	}
	for _, r := range w.namedResources {
		var err error
		doc.Resources[r.name], err = views.encode(r.Type, r.value)
		if err != nil {
			return nil, fmt.Errorf("ecs: resource %q: %w", r.name, err)
		}
	}
	return json.Marshal(doc)
}

// jsonViews caches memory.JSONView.
type jsonViews map[reflect.Type]reflect.Type

func (views jsonViews) pointer(t reflect.Type, p unsafe.Pointer) (any, error) {
	if views[t] == nil {
		view, err := memory.JSONView(t)
		if err != nil {
			return nil, err
		}
		views[t] = view
	}
	return reflect.NewAt(views[t], p).Interface(), nil
}

func (views jsonViews) encode(t reflect.Type, p unsafe.Pointer) ([]byte, error) {
	value, err := views.pointer(t, p)
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

func (views jsonViews) decode(t reflect.Type, p unsafe.Pointer, data []byte) error {
	value, err := views.pointer(t, p)
	if err != nil {
		return err
	}
	return decodeStrictly(data, value)
}

// decodeStrictly refuses unknown fields: a misspelt one would otherwise be lost.
func decodeStrictly(data []byte, value any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(value)
}
