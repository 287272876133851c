package datafile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// field is what a struct's field and its tags say about one key.
type field struct {
	key      string
	index    []int
	tag      reflect.StructTag
	optional bool
	// fallback is the default as the parser would give it, or nil for zero.
	fallback any
}

// reader remembers each struct type's fields for the length of one file.
type reader map[reflect.Type][]field

func (r reader) fields(t reflect.Type) []field {
	if fields, known := r[t]; known {
		return fields
	}
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		if f.Anonymous || !f.IsExported() {
			continue
		}
		described := field{key: snakeCase(f.Name), index: f.Index, tag: f.Tag}
		var text string
		text, described.optional = f.Tag.Lookup("default")
		if text != "" {
			described.fallback = text
			if n, err := strconv.ParseFloat(text, 64); err == nil {
				described.fallback = n
			}
		}
		fields = append(fields, described)
	}
	r[t] = fields
	return fields
}

func (r reader) readStruct(table map[string]any, into reflect.Value) *Error {
	fields := r.fields(into.Type())
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if !slices.ContainsFunc(fields, func(f field) bool { return f.key == key }) {
			return unknownKey(key, fields)
		}
	}
	for _, f := range fields {
		value, given := table[f.key]
		if !given && !f.optional {
			return &Error{Problem: fmt.Sprintf("the key %q is missing: add it", f.key)}
		}
		if !given {
			value = f.fallback
			if value == nil {
				continue
			}
		}
		if fault := r.read(value, f.tag, into.FieldByIndex(f.index)); fault != nil {
			return fault.under(f.key)
		}
	}
	return nil
}

func (r reader) readMap(table map[string]any, tag reflect.StructTag, into reflect.Value) *Error {
	if fault := checkLength(len(table), "entries", tag); fault != nil {
		return fault
	}
	into.Set(reflect.MakeMap(into.Type()))
	for _, key := range slices.Sorted(maps.Keys(table)) {
		entry := reflect.New(into.Type().Elem()).Elem()
		if fault := r.read(table[key], tag, entry); fault != nil {
			return fault.under(key)
		}
		into.SetMapIndex(reflect.ValueOf(key), entry)
	}
	return nil
}

func unknownKey(key string, fields []field) *Error {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	return &Error{Key: key, Problem: "unknown key: choose from " + strings.Join(keys, ", ")}
}

// foldKeys returns a table with its keys in lower case.
func foldKeys(table map[string]any) (map[string]any, *Error) {
	folded := make(map[string]any, len(table))
	for _, key := range slices.Sorted(maps.Keys(table)) {
		lower := strings.ToLower(key)
		if _, twice := folded[lower]; twice {
			return nil, &Error{Key: lower, Problem: "written in two letter cases: spell it one way"}
		}
		folded[lower] = table[key]
	}
	return folded, nil
}

// under puts the error's key inside a table's key or a list's index.
func (e *Error) under(outer string) *Error {
	if e.Key != "" && e.Key[0] != '[' {
		outer += "."
	}
	e.Key = outer + e.Key
	return e
}

func snakeCase(name string) string {
	var key strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			key.WriteByte('_')
		}
		key.WriteRune(unicode.ToLower(r))
	}
	return key.String()
}
