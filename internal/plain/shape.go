package plain

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Kind is what a Shape is made of.
type Kind uint8

// The kinds. Other is anything that is not plain data.
const (
	Other Kind = iota
	Bool
	Int
	Uint
	Float
	Struct
	Array
	List
	Text
)

// A Shape is the tree of a type's fields and cells. It is immutable. Its methods
// take a value as its memory, on a little-endian processor.
type Shape struct {
	Type reflect.Type
	Kind Kind
	// Size is the bytes that a value takes in memory.
	Size int
	// Fields are a struct's, unexported ones included and blank ones left out.
	Fields []Field
	// An array, a list or a text has Count cells of the shape Item, from CellsOffset on.
	Item               *Shape
	Count, CellsOffset int

	// restricted is whether some bytes would not be a value, and restrictedFields
	// are the fields for which that holds.
	restricted       bool
	restrictedFields []Field
}

// A Field is one field of a struct.
type Field struct {
	*Shape
	Name   string
	Tag    reflect.StructTag
	Offset int
}

// ShapeOf describes t, in time that does not depend on the length of its arrays.
func ShapeOf(t reflect.Type) *Shape {
	s := &Shape{Type: t, Size: int(t.Size())}
	if b, ok := BoundedOf(t); ok {
		s.describeBounded(b)
		return s
	}
	switch t.Kind() { //nolint:exhaustive // The rest are Other.
	case reflect.Bool:
		s.Kind, s.restricted = Bool, true
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		s.Kind = Int
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		s.Kind = Uint
	case reflect.Float32, reflect.Float64:
		s.Kind = Float
	case reflect.Array:
		s.Kind, s.Item, s.Count = Array, ShapeOf(t.Elem()), t.Len()
		s.restricted = s.Item.restricted
	case reflect.Struct:
		s.describeStruct()
	}
	return s
}

func (s *Shape) describeBounded(b Bounded) {
	if b.Check() != nil {
		return
	}
	s.Kind, s.restricted = List, true
	if b.Text {
		s.Kind = Text
	}
	s.Item, s.Count, s.CellsOffset = ShapeOf(b.Item), b.Cells.Len(), int(b.CellsOffset)
}

func (s *Shape) describeStruct() {
	s.Kind = Struct
	for f := range s.Type.Fields() {
		if f.Name == "_" {
			continue
		}
		field := Field{ShapeOf(f.Type), f.Name, f.Tag, int(f.Offset)}
		s.Fields = append(s.Fields, field)
		if field.restricted {
			s.restricted, s.restrictedFields = true, append(s.restrictedFields, field)
		}
	}
}

// CheckPlain names the first field that is not plain data, and gives the remedy.
func (s *Shape) CheckPlain() error { return s.checkPlain("") }

func (s *Shape) checkPlain(path string) error {
	for _, f := range s.Fields {
		if err := f.checkPlain(path + "." + f.Name); err != nil {
			return err
		}
	}
	if s.Count > 0 {
		return s.Item.checkPlain(path + "[i]")
	}
	if s.Kind != Other {
		return nil
	}
	subject := "it"
	if path != "" {
		subject = "field " + strings.TrimPrefix(path, ".")
	}
	if b, ok := BoundedOf(s.Type); ok {
		return fmt.Errorf("%s: %w", subject, b.Check())
	}
	return fmt.Errorf("%s is a %v; use only numbers, bools, arrays and structs of them, with ecs.List for a slice and ecs.Text for a string", subject, s.Type.Kind())
}

// Len returns how many cells of an array, a list or a text are in use. It is
// never over Count, whatever the value holds.
func (s *Shape) Len(value []byte) int {
	if s.Kind == Array {
		return s.Count
	}
	return int(min(uint64(binary.LittleEndian.Uint32(value)), uint64(s.Count)))
}

// Cell returns the memory of the i'th cell of an array, a list or a text.
func (s *Shape) Cell(value []byte, i int) []byte {
	return value[s.CellsOffset+i*s.Item.Size:][:s.Item.Size]
}

// CheckValues says why the memory of zero or more values, with their padding
// zeroed, holds one that Go code could not have made. It names the field.
func (s *Shape) CheckValues(values []byte) error {
	if !s.restricted || s.Size == 0 {
		return nil
	}
	for ; len(values) > 0; values = values[s.Size:] {
		if err := s.checkValue(values); err != nil {
			return err
		}
	}
	return nil
}

var (
	errBool = errors.New("a bool is neither 0 nor 1")
	errUTF8 = errors.New("the text is not UTF-8")
	errTail = errors.New("a cell past the length is not zero; keep no slice from Items across a change of length")
)

func (s *Shape) checkValue(value []byte) error {
	switch s.Kind {
	case Bool:
		// Any other byte would be neither true nor false to compiled code.
		if value[0] > 1 {
			return errBool
		}
		return nil
	case Struct:
		for i := range s.restrictedFields {
			f := &s.restrictedFields[i]
			if err := f.checkValue(value[f.Offset:]); err != nil {
				return inField(f.Name, err)
			}
		}
		return nil
	case Array:
		return s.checkCells(value)
	default:
		return s.checkBounded(value)
	}
}

func (s *Shape) checkBounded(value []byte) error {
	if length := uint64(binary.LittleEndian.Uint32(value)); length > uint64(s.Count) {
		return s.lengthError(length)
	}
	cells, used := value[s.CellsOffset:][:s.Count*s.Item.Size], s.Len(value)*s.Item.Size
	if !AllZero(cells[used:]) {
		return errTail
	}
	if s.Kind == Text && !utf8.Valid(cells[:used]) {
		return errUTF8
	}
	return s.checkCells(value)
}

func (s *Shape) checkCells(value []byte) error {
	if !s.Item.restricted {
		return nil
	}
	for i := range s.Len(value) {
		if err := s.Item.checkValue(s.Cell(value, i)); err != nil {
			return inCell(i, err)
		}
	}
	return nil
}

func (s *Shape) lengthError(length uint64) error {
	return fmt.Errorf("the length %d is over the capacity of %d", length, s.Count)
}

// AllZero reports whether every byte is 0.
func AllZero(data []byte) bool {
	// Each byte equals the next, and the processor compares many at once.
	return len(data) == 0 || data[0] == 0 && bytes.Equal(data[1:], data[:len(data)-1])
}

// A fieldError gains its path on the way out, so that success costs nothing.
type fieldError struct {
	path  string
	cause error
}

func (e *fieldError) Error() string {
	return fmt.Sprintf("field %s: %v", strings.TrimPrefix(e.path, "."), e.cause)
}

func inField(name string, err error) error { return within("."+name, err) }
func inCell(i int, err error) error        { return within("["+strconv.Itoa(i)+"]", err) }

func within(step string, err error) error {
	if inner, ok := errors.AsType[*fieldError](err); ok {
		return &fieldError{step + inner.path, inner.cause}
	}
	return &fieldError{step, err}
}
