package plain

import (
	"fmt"
	"reflect"
)

// These are the types of the length of an ecs.List and of an ecs.Text.
// Reflection knows the two by them, since this package lies below ecs.
type (
	// ListLength counts items.
	ListLength uint32
	// TextLength counts bytes.
	TextLength uint32
)

// Bounded describes an ecs.List or an ecs.Text. Each begins with its length, in
// 32 bits.
type Bounded struct {
	Text bool
	// Item is the type of one cell, and Cells should be an array of it.
	Item, Cells reflect.Type
	// CellsOffset is where the cells begin, in bytes.
	CellsOffset uintptr
}

// BoundedOf describes t, and reports whether it is an ecs.List or an ecs.Text.
func BoundedOf(t reflect.Type) (Bounded, bool) {
	if t.Kind() != reflect.Struct || t.NumField() != 3 {
		return Bounded{}, false
	}
	length := t.Field(1).Type
	text := length == reflect.TypeFor[TextLength]()
	if !text && length != reflect.TypeFor[ListLength]() {
		return Bounded{}, false
	}
	cells := t.Field(2)
	return Bounded{text, t.Field(0).Type.Elem(), cells.Type, cells.Offset}, true
}

// Check says what is wrong with the type arguments, and how to mend them.
func (b Bounded) Check() error {
	switch {
	case b.Cells.Kind() == reflect.Array && b.Cells.Elem() == b.Item && b.Cells.Size() > 0:
		return nil
	case b.Text:
		return fmt.Errorf("ecs.Text[%v] needs an array of one or more bytes, as in ecs.Text[[32]byte]", b.Cells)
	case b.Item.Size() == 0:
		return fmt.Errorf("ecs.List[%v, %v] has items that hold nothing; keep a count instead", b.Item, b.Cells)
	}
	return fmt.Errorf("ecs.List[%v, %v] needs an array of one or more of its items, as in ecs.List[%[1]v, [10]%[1]v]", b.Item, b.Cells)
}

// CheckBounded checks the type arguments of every List and Text that lies within
// a value of type t, and names the field at fault.
func CheckBounded(t reflect.Type) error {
	if b, ok := BoundedOf(t); ok {
		if err := b.Check(); err != nil {
			return err
		}
		return CheckBounded(b.Item)
	}
	if t.Kind() == reflect.Array {
		return CheckBounded(t.Elem())
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if err := CheckBounded(f.Type); err != nil {
				return fmt.Errorf("field %s: %w", f.Name, err)
			}
		}
	}
	return nil
}
