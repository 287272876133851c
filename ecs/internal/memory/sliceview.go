package memory

import (
	"reflect"
	"slices"

	"github.com/mullion/mullion/internal/plain"
)

// WithSlicesForLists returns a type that reads the same JSON as a view, with a
// slice for each list, or the view itself if it has none. A list reads its own
// JSON, so a decoder finds unknown fields in its items only through this type.
func WithSlicesForLists(view reflect.Type) reflect.Type { return withSlices(view, nil) }

func withSlices(t reflect.Type, within []reflect.Type) reflect.Type {
	if b, ok := plain.BoundedOf(t); ok && !b.Text && !slices.Contains(within, t) {
		return reflect.SliceOf(withSlices(ItemView(b.Item), append(within, t)))
	}
	// What is still named in a view is read by its own methods, or contains itself.
	if t.Name() != "" {
		return t
	}
	switch t.Kind() {
	case reflect.Pointer:
		return reflect.PointerTo(withSlices(t.Elem(), within))
	case reflect.Slice:
		return reflect.SliceOf(withSlices(t.Elem(), within))
	case reflect.Array:
		return reflect.ArrayOf(t.Len(), withSlices(t.Elem(), within))
	case reflect.Map:
		return reflect.MapOf(t.Key(), withSlices(t.Elem(), within))
	case reflect.Struct:
		return structWithSlices(t, within)
	default:
		return t
	}
}

func structWithSlices(t reflect.Type, within []reflect.Type) reflect.Type {
	fields, changed := slices.Collect(t.Fields()), false
	for i, f := range fields {
		// An unnamed struct is left as it was if it embeds a type with methods.
		if !f.IsExported() || f.Anonymous && pointedAt(f.Type).Name() != "" {
			return t
		}
		fields[i].Type = withSlices(f.Type, within)
		changed = changed || fields[i].Type != f.Type
	}
	if !changed {
		return t
	}
	return reflect.StructOf(fields)
}
