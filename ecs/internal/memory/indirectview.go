package memory

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
)

// indirectViews makes views of what lies behind a pointer, slice or map. Stored
// worlds hold that in the form that encoding/json gives it, so these views add
// unexported fields and change nothing else.
type indirectViews map[reflect.Type]reflect.Type

// ItemView returns the view of an item of a list, whose JSON is that of a slice's.
func ItemView(t reflect.Type) reflect.Type { return indirectViews{}.of(t) }

func (views indirectViews) of(t reflect.Type) reflect.Type {
	if views[t] == nil {
		// Within itself a type stays as it is, since reflect cannot make a recursive one.
		views[t] = t
		views[t] = views.build(t)
	}
	return views[t]
}

func (views indirectViews) build(t reflect.Type) reflect.Type {
	if hasCodingMethod(t) {
		return t
	}
	switch t.Kind() {
	case reflect.Pointer:
		return reflect.PointerTo(views.of(t.Elem()))
	case reflect.Slice:
		return reflect.SliceOf(views.of(t.Elem()))
	case reflect.Array:
		return reflect.ArrayOf(t.Len(), views.of(t.Elem()))
	case reflect.Map:
		return reflect.MapOf(t.Key(), views.of(t.Elem()))
	case reflect.Struct:
		return views.ofStruct(t)
	default:
		return t
	}
}

func (views indirectViews) ofStruct(t reflect.Type) reflect.Type {
	fields := make([]reflect.StructField, t.NumField())
	for i := range fields {
		field := t.Field(i)
		fields[i] = exported(field, i)
		if leftOut(field) {
			continue
		}
		fields[i].Type = views.of(field.Type)
		switch inner := pointedAt(fields[i].Type); {
		case field.Anonymous && !namedByTag(field) && inner.Kind() == reflect.Struct:
			if inner.Name() != "" {
				return t // reflect cannot always embed a type that has methods
			}
			fields[i].Anonymous, fields[i].Tag = true, ""
		case !field.IsExported() && (inner.Kind() == reflect.Func || inner.Kind() == reflect.Chan):
			fields[i].Tag = `json:"-"`
		}
	}
	return reflect.StructOf(fields)
}

func pointedAt(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func hasCodingMethod(t reflect.Type) bool {
	return slices.ContainsFunc([]reflect.Type{
		reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](),
		reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[encoding.TextUnmarshaler](),
	}, reflect.PointerTo(t).Implements)
}
