package ecsbench

import (
	"runtime"
	"slices"
	"testing"
)

// offsetAfterShift returns how far into a function the code after shift lies.
//
//go:noinline
func offsetAfterShift[P placement]() uintptr {
	shift[P]()
	pc, _, _, _ := runtime.Caller(0)
	return pc - runtime.FuncForPC(pc).Entry()
}

// If shift stopped inlining, every copy of a loop would lie alike, and the
// spread would vanish without a sign.
func TestShiftMovesTheCodeAfterIt(t *testing.T) {
	if testing.CoverMode() != "" {
		t.Skip("the counters of -cover stop shift from inlining")
	}
	offsets := []uintptr{offsetAfterShift[unshifted](), offsetAfterShift[[7]byte](), offsetAfterShift[[15]byte]()}
	if !slices.IsSorted(offsets) || offsets[0] == offsets[2] {
		t.Errorf("the code after shift lies at %v, want rising offsets", offsets)
	}
}
