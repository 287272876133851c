package inspect

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
)

// field is one line of the selection: a heading, a value in the world's memory,
// or the page on show of a long array or list.
type field struct {
	label string
	// value is invalid for a heading or a page.
	value    reflect.Value
	editable bool
	page     *page
}

// shown is what the line says when it is not being edited.
func (f field) shown() string {
	if f.page != nil {
		return f.page.String()
	}
	if b, ok := boundedAt(f.value); ok {
		return b.String()
	}
	return f.text()
}

// text is the value as it would be typed, so it passes by String methods.
func (f field) text() string {
	if f.page != nil {
		return strconv.Itoa(f.page.first)
	}
	if b, ok := boundedAt(f.value); ok {
		return b.typed()
	}
	switch v := f.value; {
	case v.Type() == reflect.TypeFor[fixed.Num]():
		return fixed.Num(v.Int()).String()
	case v.Type() == reflect.TypeFor[ecs.Entity]():
		return ecs.Entity(v.Uint()).String()
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', 7, 64)
	default:
		return fmt.Sprint(v)
	}
}

// set parses text into the field, or leaves it alone and says why.
func (f field) set(text string) error {
	if b, ok := boundedAt(f.value); ok {
		return b.set(text)
	}
	v, text := f.value, strings.TrimSpace(text)
	switch {
	case v.Type() == reflect.TypeFor[fixed.Num]():
		n, err := strconv.ParseFloat(text, 64)
		if limit := fixed.Max.Floor(); err != nil || !(math.Abs(n) <= float64(limit)) {
			return fmt.Errorf("type a number within ±%d", limit)
		}
		v.SetInt(int64(fixed.FromFloat(n)))
	case v.Type() == reflect.TypeFor[ecs.Entity]():
		return v.Addr().Interface().(*ecs.Entity).UnmarshalText([]byte(text))
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		return parsed(v, v.SetBool)(strconv.ParseBool(strings.ToLower(text)))
	case v.CanInt():
		return parsed(v, v.SetInt)(strconv.ParseInt(text, 10, v.Type().Bits()))
	case v.CanUint():
		return parsed(v, v.SetUint)(strconv.ParseUint(text, 10, v.Type().Bits()))
	case v.CanFloat():
		return parsed(v, v.SetFloat)(strconv.ParseFloat(text, v.Type().Bits()))
	default:
		return fmt.Errorf("a %v cannot be typed in", v.Kind())
	}
	return nil
}

func parsed[T any](v reflect.Value, store func(T)) func(T, error) error {
	return func(value T, err error) error {
		if err != nil {
			return fmt.Errorf("that does not fit in %v", v.Kind())
		}
		store(value)
		return nil
	}
}
