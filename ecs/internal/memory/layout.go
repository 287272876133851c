// Package memory allocates, copies and compares values whose type is known
// only at run time, without hiding a pointer from the garbage collector.
package memory

import (
	"encoding/binary"
	"reflect"
	"unsafe"

	"github.com/mullion/mullion/internal/plain"
)

const wordBytes = unsafe.Sizeof(uintptr(0))

// manyGaps is where it becomes quicker to mask every word of a value than to visit its gaps.
const manyGaps = 16

// A Layout says what each byte of a type is for. Only [Layout.CheckValues] changes it.
type Layout struct {
	Type reflect.Type
	Size uintptr

	pointerWords []bool // nil for plain data
	fields       []span // every byte that is not padding
	// keep has ones in those bytes, if the gaps between them are many.
	keep []byte
	// shape is made when it is first needed, since a server never imports a world.
	shape *plain.Shape
}

type span struct{ start, end uintptr }

// LayoutOf describes t.
func LayoutOf(t reflect.Type) Layout {
	l := Layout{Type: t, Size: t.Size()}
	l.describe(t, 0)
	if len(l.fields) > manyGaps {
		l.keep = make([]byte, l.Size)
		for _, f := range l.fields {
			for at := f.start; at < f.end; at++ {
				l.keep[at] = 0xff
			}
		}
	}
	return l
}

func (l *Layout) describe(t reflect.Type, offset uintptr) {
	if t.Size() == 0 {
		return
	}
	switch t.Kind() { //nolint:exhaustive // The other kinds are numbers.
	case reflect.Struct:
		for i := range t.NumField() {
			field := t.Field(i)
			l.describe(field.Type, offset+field.Offset)
		}
		return
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			l.describe(t.Elem(), offset+i*t.Elem().Size())
		}
		return
	case reflect.Interface:
		l.markPointer(offset)
		l.markPointer(offset + wordBytes)
	case reflect.Pointer, reflect.UnsafePointer, reflect.String, reflect.Slice, reflect.Map, reflect.Chan, reflect.Func:
		l.markPointer(offset)
	}
	if n := len(l.fields); n > 0 && l.fields[n-1].end == offset {
		l.fields[n-1].end += t.Size()
	} else {
		l.fields = append(l.fields, span{offset, offset + t.Size()})
	}
}

func (l *Layout) markPointer(offset uintptr) {
	if l.pointerWords == nil {
		l.pointerWords = make([]bool, l.Size/wordBytes)
	}
	l.pointerWords[offset/wordBytes] = true
}

// Plain reports whether the type holds no pointer of any kind.
func (l *Layout) Plain() bool { return l.pointerWords == nil }

// Alloc returns zeroed memory for n values. The result is never nil.
func (l *Layout) Alloc(n int) unsafe.Pointer {
	if l.Plain() {
		return unsafe.Pointer(unsafe.SliceData(make([]uint64, (l.Size*uintptr(n)+7)/8)))
	}
	return reflect.MakeSlice(reflect.SliceOf(l.Type), n, n).UnsafePointer()
}

// At returns the address of the i'th value after base.
func (l *Layout) At(base unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(base, l.Size*uintptr(i))
}

// Bytes returns the memory of n values. Only plain data may be written through it.
func (l *Layout) Bytes(p unsafe.Pointer, n int) []byte {
	return unsafe.Slice((*byte)(p), l.Size*uintptr(n))
}

// Copy copies n values. The two ranges must be the same or not overlap.
func (l *Layout) Copy(dst, src unsafe.Pointer, n int) {
	if l.Plain() {
		copy(l.Bytes(dst, n), l.Bytes(src, n))
		return
	}
	var offset uintptr
	for range n {
		for _, pointer := range l.pointerWords {
			to, from := unsafe.Add(dst, offset), unsafe.Add(src, offset)
			if pointer {
				// Assigning it as a pointer runs the collector's write barrier.
				*(*unsafe.Pointer)(to) = *(*unsafe.Pointer)(from)
			} else {
				*(*uintptr)(to) = *(*uintptr)(from)
			}
			offset += wordBytes
		}
	}
}

// Fill sets n values to the one at src, which must lie outside them.
func (l *Layout) Fill(dst, src unsafe.Pointer, n int) {
	if n == 0 {
		return
	}
	if plain.AllZero(l.Bytes(src, 1)) {
		l.Clear(dst, n)
		return
	}
	l.Copy(dst, src, 1)
	// Doubling stops at a block that stays in the first-level cache.
	const blockBytes = 4096
	for done, block := 1, 1; done < n; {
		step := min(block, n-done)
		l.Copy(l.At(dst, done), dst, step)
		done += step
		if uintptr(block)*l.Size < blockBytes {
			block = done
		}
	}
}

// Clear zeroes n values.
func (l *Layout) Clear(p unsafe.Pointer, n int) {
	if l.Plain() {
		clear(l.Bytes(p, n))
		return
	}
	var offset uintptr
	for range n {
		for _, pointer := range l.pointerWords {
			if pointer {
				*(*unsafe.Pointer)(unsafe.Add(p, offset)) = nil
			} else {
				*(*uintptr)(unsafe.Add(p, offset)) = 0
			}
			offset += wordBytes
		}
	}
}

// Equal reports whether two values have the same bits, padding aside.
func (l *Layout) Equal(a, b unsafe.Pointer) bool {
	x, y := l.Bytes(a, 1), l.Bytes(b, 1)
	for _, f := range l.fields {
		if string(x[f.start:f.end]) != string(y[f.start:f.end]) {
			return false
		}
	}
	return true
}

// ClearPadding zeroes the bytes between fields, which Go leaves undefined.
func (l *Layout) ClearPadding(values []byte) {
	if l.Size == 0 || l.fields[0] == (span{0, l.Size}) {
		return
	}
	if l.keep != nil {
		l.maskPadding(values)
		return
	}
	for i, f := range l.fields {
		end := l.Size
		if i+1 < len(l.fields) {
			end = l.fields[i+1].start
		}
		for gap := f.end; gap < end; gap++ {
			for at := gap; at < uintptr(len(values)); at += l.Size {
				values[at] = 0
			}
		}
	}
}

// CheckValues refuses bytes that are not values of the type.
func (l *Layout) CheckValues(values []byte) error {
	if l.shape == nil {
		l.shape = plain.ShapeOf(l.Type)
	}
	return l.shape.CheckValues(values)
}

func (l *Layout) maskPadding(values []byte) {
	for ; len(values) > 0; values = values[l.Size:] {
		value, keep := values[:l.Size], l.keep
		for ; len(value) >= 8 && len(keep) >= 8; value, keep = value[8:], keep[8:] {
			binary.NativeEndian.PutUint64(value, binary.NativeEndian.Uint64(value)&binary.NativeEndian.Uint64(keep))
		}
		for i := range value {
			value[i] &= keep[i]
		}
	}
}
