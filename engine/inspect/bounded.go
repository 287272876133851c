package inspect

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/mullion/mullion/internal/plain"
)

// maxShownRunes is more of a text than a line has room for.
const maxShownRunes = 40

// bounded is an ecs.List or an ecs.Text in the world's memory.
type bounded struct {
	text   bool
	length *uint32
	cells  reflect.Value
}

func boundedAt(v reflect.Value) (bounded, bool) {
	b, ok := plain.BoundedOf(v.Type())
	if !ok || b.Check() != nil {
		return bounded{}, false
	}
	at := v.Addr().UnsafePointer()
	return bounded{b.Text, (*uint32)(at), reflect.NewAt(b.Cells, unsafe.Add(at, b.CellsOffset)).Elem()}, true
}

func (b bounded) len() int { return int(min(uint64(*b.length), uint64(b.cells.Len()))) }

// typed is a text as it is, or a list's length.
func (b bounded) typed() string {
	if b.text {
		return string(b.cells.Bytes()[:b.len()])
	}
	return strconv.Itoa(b.len())
}

func (b bounded) String() string {
	if b.text {
		return fmt.Sprintf("%.*q", maxShownRunes, b.typed())
	}
	return fmt.Sprintf("length %d of %d", b.len(), b.cells.Len())
}

// set replaces a text, or gives a list a new length. Items that it gains are zero.
func (b bounded) set(typed string) error {
	if b.text {
		typed = strings.ToValidUTF8(typed, "?")
		if len(typed) > b.cells.Len() {
			return fmt.Errorf("that is %d bytes, and %d fit", len(typed), b.cells.Len())
		}
		b.cells.SetZero()
		*b.length = uint32(copy(b.cells.Bytes(), typed))
		return nil
	}
	length, err := strconv.Atoi(strings.TrimSpace(typed))
	if err != nil || length < 0 || length > b.cells.Len() {
		return fmt.Errorf("type a length from 0 to %d", b.cells.Len())
	}
	b.cells.Slice(length, b.cells.Len()).Clear()
	*b.length = uint32(length)
	return nil
}
