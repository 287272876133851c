// Package datafile reads TOML files that people write, such as stages and
// tuning tables, into structs that rules can use. It is strict: an unknown key,
// a missing one, or a value out of range is an [Error] that says where it is and
// what to write.
//
// A field's key is its name in snake_case, in any letter case. An embedded
// struct's fields count as the outer one's. Tags describe the rest:
//
//	range:"0,100"  the least and greatest value as written; every number needs one
//	unit:"s"       written in seconds, stored in ticks
//	unit:"/s"      written per second, stored per tick
//	unit:"/s/s"    written per second squared, stored per tick squared
//	default:"1.5"  makes the key optional; an empty default is the zero value
//	most:"64"      the longest that a list, a map or a text may be
//
// Fields may be whole numbers, bool, string, fixed.Num, fixed.Angle (written in
// degrees), fixed.Vec (written [x, y]), an encoding.TextUnmarshaler, and structs,
// arrays, slices, pointers and string-keyed maps of those.
package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"
)

// Error is a fault in a file.
type Error struct {
	File string
	// Line is set for a fault of syntax, and Key for any other. A key counts
	// list entries from 1, as in "wave[3].enemy".
	Line int
	Key  string
	// Problem says what is wrong and how to mend it.
	Problem string
}

// Error returns one line, free of the control characters that a file could
// otherwise send to a terminal.
func (e *Error) Error() string {
	where := e.File
	if e.Line > 0 {
		where += fmt.Sprintf(":%d", e.Line)
	}
	if e.Key != "" {
		where += ": " + e.Key
	}
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, where+": "+e.Problem)
}

// Decode reads content into the struct that into points to; name is for
// errors. The file must say "version = N" with N from 1 to version, and the
// struct needs no field for that key. Any error is an [*Error].
func Decode[T any](name string, content []byte, version int, into *T) error {
	fault := decode(bytes.TrimPrefix(content, []byte("\ufeff")), version, reflect.ValueOf(into).Elem())
	if fault == nil {
		return nil
	}
	fault.File = name
	return fault
}

func decode(content []byte, version int, into reflect.Value) *Error {
	if fault := checkLimits(content); fault != nil {
		return fault
	}
	var written map[string]any
	if err := toml.Unmarshal(content, &written); err != nil {
		if syntax, ok := errors.AsType[toml.ParseError](err); ok {
			return &Error{Line: syntax.Position.Line, Problem: syntax.Message}
		}
		return &Error{Problem: err.Error()}
	}
	table, fault := foldKeys(written)
	if fault != nil {
		return fault
	}
	switch n, _ := table["version"].(int64); {
	case n < 1:
		return &Error{Key: "version", Problem: fmt.Sprintf("start the file with this line, without quotes: version = %d", version)}
	case n > int64(version):
		return &Error{Key: "version", Problem: fmt.Sprintf("this program reads up to version %d, not %d: update it", version, n)}
	}
	delete(table, "version")
	return reader{}.readStruct(table, into)
}
