package navigate

import (
	"math"
	"unsafe"

	"github.com/mullion/mullion/engine/fixed"
)

// Vec is the type of a game's positions: [fixed.Vec], or a pair of float32 such as physics.Vec. The grid turns
// either into whole numbers before it does any sum.
type Vec interface {
	fixed.Vec | ~struct{ X, Y float32 }
}

type floats struct{ X, Y float32 }

// wide is a place in the world, scaled as a fixed.Vec is but with room for products.
type wide struct{ x, y int64 }

// Go converts a type parameter only if all its types convert, so these two go through a pointer.

func toWide[V Vec](v V) wide {
	if exact, ok := any(v).(fixed.Vec); ok {
		return wide{int64(exact.X), int64(exact.Y)}
	}
	f := *(*floats)(unsafe.Pointer(&v))
	return wide{widen(f.X), widen(f.Y)}
}

func fromWide[V Vec](p wide) (v V) {
	if exact, ok := any(&v).(*fixed.Vec); ok {
		*exact = fixed.Vec{X: fixed.Num(p.x), Y: fixed.Num(p.y)}
	} else {
		*(*floats)(unsafe.Pointer(&v)) = toFloats(p)
	}
	return v
}

func toFloats(p wide) floats {
	// The outer conversions keep Go from fusing these with a caller's sums.
	return floats{float32(float64(p.x) / float64(fixed.One)), float32(float64(p.y) / float64(fixed.One))}
}

// widen clamps what is far outside any grid.
func widen(f float32) int64 {
	const far = 1 << 16
	if math.IsNaN(float64(f)) {
		panic("navigate: a position or size is NaN; look for a division by zero where it was made")
	}
	return int64(float64(min(max(f, -far), far)) * float64(fixed.One))
}

func floorDiv(a, b int64) int64 {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}
