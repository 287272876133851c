package memory

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

// JSONView returns a type with the memory layout of t, all of whose fields
// encoding/json can read and write. Given t itself, that package would silently
// drop unexported fields, and embedded ones whose names collide.
func JSONView(t reflect.Type) (reflect.Type, error) {
	if codesItself(t) {
		return t, nil
	}
	switch t.Kind() { //nolint:exhaustive // The other kinds need no view.
	case reflect.Struct:
		return structView(t)
	case reflect.Array:
		element, err := JSONView(t.Elem())
		if err != nil {
			return nil, err
		}
		return reflect.ArrayOf(t.Len(), element), nil
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return indirectViews{}.of(t), nil
	case reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return nil, fmt.Errorf(`%v cannot be read back from JSON; tag the field json:"-" to leave it out`, t)
	}
	// A number that only reads itself from text could not read its own output.
	for _, basic := range []any{
		false, "", float32(0), float64(0), 0, int8(0), int16(0), int32(0), int64(0),
		uint(0), uint8(0), uint16(0), uint32(0), uint64(0),
	} {
		if b := reflect.TypeOf(basic); b.Kind() == t.Kind() {
			return b, nil
		}
	}
	return t, nil
}

// codesItself reports whether t both writes and reads its own JSON. A struct may
// only have inherited the methods of a field it embeds, which know nothing of its
// other fields.
func codesItself(t reflect.Type) bool {
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if field.Anonymous && codesItself(field.Type) {
				return false
			}
		}
	}
	p := reflect.PointerTo(t)
	return p.Implements(reflect.TypeFor[json.Marshaler]()) && p.Implements(reflect.TypeFor[json.Unmarshaler]()) ||
		p.Implements(reflect.TypeFor[encoding.TextMarshaler]()) && p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func structView(t reflect.Type) (reflect.Type, error) {
	fields := make([]reflect.StructField, t.NumField())
	for i := range fields {
		field := t.Field(i)
		fields[i] = exported(field, i)
		if !leftOut(field) {
			view, err := JSONView(field.Type)
			if err != nil {
				return nil, fmt.Errorf("field %s: %w", field.Name, err)
			}
			fields[i].Type = view
		}
	}
	return reflect.StructOf(fields), nil
}

// exported returns the i'th field of a struct in a form that encoding/json sees,
// under the same name.
func exported(field reflect.StructField, i int) reflect.StructField {
	tag := field.Tag.Get("json")
	switch {
	case leftOut(field):
		tag = "-"
	case !namedByTag(field):
		tag = field.Name + tag
	}
	return reflect.StructField{Name: fmt.Sprintf("F%d", i), Type: field.Type, Tag: reflect.StructTag(fmt.Sprintf("json:%q", tag))}
}

func leftOut(field reflect.StructField) bool {
	return field.Name == "_" || field.Tag.Get("json") == "-"
}

func namedByTag(field reflect.StructField) bool {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name != ""
}
