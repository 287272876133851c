package ecs

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"

	"github.com/mullion/mullion/ecs/internal/memory"
)

type resource struct {
	memory.Layout
	name  string
	value unsafe.Pointer
}

// Resource returns the world's one value of type T, which is zero at first. The
// pointer stays valid for the life of the world, so a system may keep it.
//
// A resource without a name is local: saving, restoring and resetting leave it
// alone. See [RegisterResource].
func Resource[T any](w *World) *T {
	return (*T)(w.resource(reflect.TypeFor[T]()).value)
}

// RegisterResource makes resource T part of the world's state, under a stable
// name, and returns it. It repeats and panics as [Register] does.
func RegisterResource[T any](w *World, name string) *T {
	return (*T)(w.namedResource(reflect.TypeFor[T](), name).value)
}

// Resources lists the named resources, as [World.Components] does components.
func (w *World) Resources() []NamedType { return w.resourceList }

// InspectResources lists the named resources, by name, each settable in place.
func (w *World) InspectResources() []ComponentValue {
	values := make([]ComponentValue, len(w.namedResources))
	for i, r := range w.namedResources {
		values[i] = ComponentValue{r.name, reflect.NewAt(r.Type, r.value).Elem()}
	}
	return values
}

func (w *World) resource(t reflect.Type) *resource {
	r := w.resourceOf[t]
	if r == nil {
		r = &resource{Layout: memory.LayoutOf(t), value: reflect.New(t).UnsafePointer()}
		w.resourceOf[t] = r
	}
	return r
}

func (w *World) findResource(name string) (int, bool) {
	return slices.BinarySearchFunc(w.namedResources, name, func(r *resource, name string) int { return cmp.Compare(r.name, name) })
}

func (w *World) namedResource(t reflect.Type, name string) *resource {
	r := w.resource(t)
	if needsName("resource", t, r.name, name) {
		i, taken := w.findResource(name)
		if taken {
			panic(nameTaken("resource", t, name, w.namedResources[i].Type))
		}
		r.name = name
		w.namedResources = slices.Insert(w.namedResources, i, r)
		w.resourceList = withNamedType(w.resourceList, i, NamedType{name, t})
	}
	return r
}
