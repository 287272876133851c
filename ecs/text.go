package ecs

import (
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/mullion/mullion/internal/plain"
)

// A Text holds a short string inside a component, a resource or a command. A is
// an array of bytes, whose length is the most UTF-8 that it holds:
//
//	type Label struct{ Name ecs.Text[[32]byte] }
//
// The zero Text is empty. Like a [List], it is copied by assignment and compared
// with ==. If A is not an array of bytes, registering the type panics, and so does Set.
type Text[A any] struct {
	// These are laid out, and kept, as a List's are.
	_      [0]byte
	length plain.TextLength
	cells  A
}

// Set replaces the text, and reports whether all of s fitted. If not, it keeps
// the whole characters that do. A byte that is not UTF-8 becomes U+FFFD.
func (t *Text[A]) Set(s string) bool {
	if t.length == 0 {
		mustBeArrayOf[byte, A](true)
	}
	*t = Text[A]{}
	cells := unsafe.Slice((*byte)(unsafe.Pointer(&t.cells)), unsafe.Sizeof(t.cells))
	for _, r := range s {
		free := cells[t.length:]
		if utf8.RuneLen(r) > len(free) {
			return false
		}
		t.length += plain.TextLength(utf8.EncodeRune(free, r))
	}
	return true
}

// Len returns the text's length in bytes.
func (t *Text[A]) Len() int { return int(min(uintptr(t.length), unsafe.Sizeof(t.cells))) }

// String returns the text, which is always valid UTF-8.
func (t Text[A]) String() string {
	return strings.ToValidUTF8(string(unsafe.Slice((*byte)(unsafe.Pointer(&t.cells)), t.Len())), "?")
}
