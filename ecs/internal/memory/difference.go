package memory

import (
	"cmp"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/mullion/mullion/internal/plain"
)

// FirstDifference compares two addressable values of one type in depth, and
// returns the way to the first place where they differ, such as ".Items[2].count".
//
// It passes over fields that JSON is told to leave out, and takes an empty slice
// or map to equal a nil one. Where a type that writes its own JSON has a method
// Equal, that decides.
func FirstDifference(a, b reflect.Value) (path string, differs bool) {
	return comparison{}.values(a, b)
}

// A comparison holds the pairs of references that it has followed, so that it ends on a ring.
type comparison map[followed]bool

type followed struct {
	a, b   unsafe.Pointer
	length int
	of     reflect.Type
}

func (c comparison) values(a, b reflect.Value) (path string, differs bool) {
	if equal, decided := byEqualMethod(a, b); decided {
		return "", !equal
	}
	switch a.Kind() {
	case reflect.Struct:
		return c.fields(a, b)
	case reflect.Array:
		return c.elements(a, b)
	case reflect.Slice, reflect.Map:
		if a.Len() != b.Len() || c.followedBefore(a, b, a.Len()) {
			return "", a.Len() != b.Len()
		}
		if a.Kind() == reflect.Map {
			return c.entries(a, b)
		}
		return c.elements(a, b)
	case reflect.Pointer:
		if a.IsNil() || b.IsNil() || c.followedBefore(a, b, 1) {
			return "", a.IsNil() != b.IsNil()
		}
		return c.values(a.Elem(), b.Elem())
	case reflect.Interface:
		if a.IsNil() || b.IsNil() || a.Elem().Type() != b.Elem().Type() {
			return "", !a.IsNil() || !b.IsNil()
		}
		return c.values(addressable(a.Elem()), addressable(b.Elem()))
	case reflect.Func:
		return "", a.IsNil() != b.IsNil()
	case reflect.Float32, reflect.Float64:
		return "", cmp.Compare(a.Float(), b.Float()) != 0
	default:
		return "", !a.Equal(b)
	}
}

func (c comparison) followedBefore(a, b reflect.Value, length int) bool {
	pair := followed{a.UnsafePointer(), b.UnsafePointer(), length, a.Type()}
	before := c[pair]
	c[pair] = true
	return before
}

func (c comparison) fields(a, b reflect.Value) (path string, differs bool) {
	_, bounded := plain.BoundedOf(a.Type())
	for i := range a.NumField() {
		field := a.Type().Field(i)
		if leftOut(field) {
			continue
		}
		if path, differs := c.values(unrestricted(a.Field(i)), unrestricted(b.Field(i))); differs {
			if !bounded {
				path = "." + field.Name + path
			}
			return path, true
		}
	}
	return "", false
}

func (c comparison) elements(a, b reflect.Value) (path string, differs bool) {
	for i := range a.Len() {
		if path, differs := c.values(a.Index(i), b.Index(i)); differs {
			return fmt.Sprintf("[%d]%s", i, path), true
		}
	}
	return "", false
}

func (c comparison) entries(a, b reflect.Value) (path string, differs bool) {
	for key, value := range a.Seq2() {
		other := b.MapIndex(key)
		if !other.IsValid() {
			return fmt.Sprintf("[%v]", key), true
		}
		if path, differs := c.values(addressable(value), addressable(other)); differs {
			return fmt.Sprintf("[%v]%s", key, path), true
		}
	}
	return "", false
}

func byEqualMethod(a, b reflect.Value) (equal, decided bool) {
	if a.Addr().NumMethod() == 0 || !codesItself(a.Type()) {
		return false, false
	}
	method := a.Addr().MethodByName("Equal")
	for _, other := range []reflect.Value{b, b.Addr()} {
		if method.IsValid() && method.Type() == reflect.FuncOf([]reflect.Type{other.Type()}, []reflect.Type{reflect.TypeFor[bool]()}, false) {
			return method.Call([]reflect.Value{other})[0].Bool(), true
		}
	}
	return false, false
}

// unrestricted lifts the ban on using an unexported field.
func unrestricted(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}
