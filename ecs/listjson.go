package ecs

import (
	"encoding/json"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/mullion/mullion/ecs/internal/memory"
)

// MarshalJSON writes the items as an array, with their unexported fields too.
func (l List[T, A]) MarshalJSON() ([]byte, error) {
	view, items := memory.ItemView(reflect.TypeFor[T]()), l.Items()
	// A slice of bytes would be written as base64.
	pointers := make([]any, len(items))
	for i := range items {
		pointers[i] = reflect.NewAt(view, unsafe.Pointer(&items[i])).Interface()
	}
	return json.Marshal(pointers)
}

// UnmarshalJSON replaces the items with those of an array. More than the
// capacity is an error. After an error the list is unchanged.
func (l *List[T, A]) UnmarshalJSON(data []byte) error {
	// Counting comes first, since a few bytes of JSON can stand for a large item.
	var counted []skippedJSON
	if err := json.Unmarshal(data, &counted); err != nil {
		return &json.UnmarshalTypeError{Value: "anything but an array", Type: reflect.TypeFor[List[T, A]]()}
	}
	if len(counted) > l.Cap() {
		return tooLongError[List[T, A]](len(counted), l.Cap(), "items")
	}
	items := make([]T, 0, len(counted))
	view := reflect.SliceOf(memory.ItemView(reflect.TypeFor[T]()))
	if err := json.Unmarshal(data, reflect.NewAt(view, unsafe.Pointer(&items)).Interface()); err != nil {
		return err
	}
	l.Clear()
	l.Append(items...)
	return nil
}

type skippedJSON struct{}

func (*skippedJSON) UnmarshalJSON([]byte) error { return nil }

// MarshalJSON writes the text as a string.
func (t Text[A]) MarshalJSON() ([]byte, error) { return json.Marshal(t.String()) }

// UnmarshalJSON replaces the text with a string. One that does not fit is an
// error. After an error the text is unchanged.
func (t *Text[A]) UnmarshalJSON(data []byte) error {
	var s string
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if limit := int(unsafe.Sizeof(t.cells)); len(s) > limit {
		return tooLongError[Text[A]](len(s), limit, "bytes")
	}
	t.Set(s)
	return nil
}

// tooLongError returns the one type of error to which encoding/json adds the field's name.
func tooLongError[T any](n, limit int, unit string) error {
	return &json.UnmarshalTypeError{Value: fmt.Sprintf("%d %s (the capacity is %d)", n, unit, limit), Type: reflect.TypeFor[T]()}
}
