package datafile

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
)

func (r reader) read(value any, tag reflect.StructTag, into reflect.Value) *Error {
	switch target := into.Addr().Interface().(type) {
	case encoding.TextUnmarshaler:
		text, ok := value.(string)
		if !ok {
			return &Error{Problem: "write a name in quotes"}
		}
		if err := target.UnmarshalText([]byte(text)); err != nil {
			return &Error{Problem: err.Error()}
		}
		return nil
	case *string:
		return readText(value, tag, target)
	case *bool:
		var ok bool
		*target, ok = value.(bool)
		if !ok {
			return &Error{Problem: "write true or false, without quotes"}
		}
		return nil
	case *fixed.Vec:
		var pair [2]fixed.Num
		fault := r.read(value, tag, reflect.ValueOf(&pair).Elem())
		*target = fixed.Vec{X: pair[0], Y: pair[1]}
		return fault
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return r.read(value, tag, into.Elem())
	case reflect.Slice, reflect.Array:
		return r.readList(value, tag, into)
	case reflect.Struct, reflect.Map:
		return r.readTable(value, tag, into)
	default:
		return readNumber(value, tag, into)
	}
}

func (r reader) readTable(value any, tag reflect.StructTag, into reflect.Value) *Error {
	written, ok := value.(map[string]any)
	if !ok {
		return &Error{Problem: "write one table: keys under a [header], or inside { }"}
	}
	table, fault := foldKeys(written)
	if fault != nil {
		return fault
	}
	if into.Kind() == reflect.Map {
		return r.readMap(table, tag, into)
	}
	return r.readStruct(table, into)
}

func (r reader) readList(value any, tag reflect.StructTag, into reflect.Value) *Error {
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		return &Error{Problem: "write a list: values inside [ ], or tables under a [[header]] with double brackets"}
	}
	if into.Kind() == reflect.Slice {
		if fault := checkLength(list.Len(), "entries", tag); fault != nil {
			return fault
		}
		into.Set(reflect.MakeSlice(into.Type(), list.Len(), list.Len()))
	} else if list.Len() != into.Len() {
		return &Error{Problem: fmt.Sprintf("write %d entries, not %d", into.Len(), list.Len())}
	}
	for i := range list.Len() {
		if fault := r.read(list.Index(i).Interface(), tag, into.Index(i)); fault != nil {
			return fault.under(fmt.Sprintf("[%d]", i+1))
		}
	}
	return nil
}

func readText(value any, tag reflect.StructTag, into *string) *Error {
	text, ok := value.(string)
	if !ok {
		return &Error{Problem: "write text in quotes"}
	}
	if strings.ContainsFunc(text, unicode.IsControl) {
		return &Error{Problem: "write one line of text, without control characters"}
	}
	*into = text
	return checkLength(utf8.RuneCountInString(text), "characters", tag)
}

func checkLength(n int, of string, tag reflect.StructTag) *Error {
	if most, err := strconv.Atoi(tag.Get("most")); err == nil && n > most {
		return &Error{Problem: fmt.Sprintf("%d %s is over the limit of %d: remove some", n, of, most)}
	}
	return nil
}

func readNumber(value any, tag reflect.StructTag, into reflect.Value) *Error {
	loText, hiText, _ := strings.Cut(tag.Get("range"), ",")
	lo, loErr := strconv.ParseFloat(loText, 64)
	hi, hiErr := strconv.ParseFloat(hiText, 64)
	if loErr != nil || hiErr != nil || !into.CanInt() && !into.CanUint() {
		panic(fmt.Sprintf(`datafile: a field of type %s must be a whole or fixed-point number, with a tag such as range:"0,100"`, into.Type()))
	}
	n, ok := value.(float64)
	if whole, isWhole := value.(int64); isWhole {
		n, ok = float64(whole), true
	}
	if !ok {
		return &Error{Problem: fmt.Sprintf("write a number from %s to %s, without quotes", loText, hiText)}
	}
	if math.IsNaN(n) || n < lo || n > hi {
		return &Error{Problem: fmt.Sprintf("%v is out of range: write a number from %s to %s", value, loText, hiText)}
	}
	// Each step is one exactly rounded operation, so all machines agree.
	switch tag.Get("unit") {
	case "s":
		n = math.Round(n * engine.TickRate)
	case "/s":
		n /= engine.TickRate
	case "/s/s":
		n /= engine.TickRate * engine.TickRate
	}
	switch target := into.Addr().Interface().(type) {
	case *fixed.Num:
		*target = fixed.FromFloat(n)
	case *fixed.Angle:
		*target = fixed.Angle(fixed.FromFloat(n / 360))
	default:
		if n != math.Trunc(n) {
			return &Error{Problem: fmt.Sprintf("write a whole number, not %v", value)}
		}
		into.Set(reflect.ValueOf(int64(n)).Convert(into.Type()))
	}
	return nil
}
