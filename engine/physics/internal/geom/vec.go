// Package geom is the plane geometry of package physics. It gives the same bits on every processor: it uses only
// + - * / and square roots, and rounds every product, so that the compiler cannot fuse one with a sum.
package geom

import (
	"math"

	"github.com/mullion/mullion/engine/fixed"
)

// Vec is a point or a displacement. It is exported as physics.Vec, so its methods are kept for ever: machinery is
// written as functions.
type Vec struct{ X, Y float32 }

// Add returns v + u.
func (v Vec) Add(u Vec) Vec { return Vec{v.X + u.X, v.Y + u.Y} }

// Sub returns v - u.
func (v Vec) Sub(u Vec) Vec { return Vec{v.X - u.X, v.Y - u.Y} }

// Mul returns v times n.
func (v Vec) Mul(n float32) Vec { return Vec{float32(v.X * n), float32(v.Y * n)} }

// Neg returns v turned round.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Dot returns the dot product.
func (v Vec) Dot(u Vec) float32 { return float32(v.X*u.X) + float32(v.Y*u.Y) }

// Cross returns the cross product, which is positive if u lies clockwise of v on the screen.
func (v Vec) Cross(u Vec) float32 { return float32(v.X*u.Y) - float32(v.Y*u.X) }

// Len returns the length.
func (v Vec) Len() float32 { return Sqrt(v.Dot(v)) }

// Unit returns v's direction with a length of one, or zero if v is too short to have one.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length < 1e-18 {
		return Vec{}
	}
	return Vec{v.X / length, v.Y / length}
}

// Limit returns v, shortened to the given length if it is longer.
func (v Vec) Limit(length float32) Vec {
	if v.Len() <= length {
		return v
	}
	return v.Unit().Mul(Max(length, 0))
}

// Rotate returns v turned by an angle in radians, clockwise on the screen.
func (v Vec) Rotate(angle float32) Vec { return NewRot(angle).Apply(v) }

// Angle returns v's direction in radians, from -π to π. That of zero is 0.
func (v Vec) Angle() float32 { return Atan2(v.Y, v.X) }

// Fixed returns v in fixed point. A value beyond the range of a fixed.Num stops at its end.
func (v Vec) Fixed() fixed.Vec { return fixed.Vec{X: toFixed(v.X), Y: toFixed(v.Y)} }

func toFixed(x float32) fixed.Num {
	if math.IsNaN(float64(x)) {
		return 0
	}
	return fixed.Num(max(-math.MaxInt32, min(math.Round(float64(float64(x)*float64(fixed.One))), math.MaxInt32)))
}

// MulAdd returns v + n*u.
func MulAdd(v Vec, n float32, u Vec) Vec { return Vec{v.X + float32(n*u.X), v.Y + float32(n*u.Y)} }

// Lerp returns the point at the share t of the way from a to b.
func Lerp(a, b Vec, t float32) Vec { return MulAdd(a, t, b.Sub(a)) }

// Perp returns v turned by +π/2. The velocity of a point at r on a body that spins at w is Perp(r).Mul(w).
func Perp(v Vec) Vec { return Vec{-v.Y, v.X} }

// Outward returns v turned by -π/2: the normal of an edge that runs along v. Perp undoes it.
func Outward(v Vec) Vec { return Vec{v.Y, -v.X} }

// Sqrt returns the square root, correctly rounded.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Abs returns the magnitude.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Min is the built-in min without its slow care for NaN and the sign of zero.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max is the built-in max without its slow care for NaN and the sign of zero.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Clamp returns the value from lo to hi that is nearest x.
func Clamp(x, lo, hi float32) float32 { return Max(lo, Min(x, hi)) }

// Limit is the largest coordinate or size that is accepted. A float32 resolves a sixteenth of a unit there.
const Limit = 1_000_000

// InRange reports whether both coordinates are numbers within Limit.
func InRange(v Vec) bool { return Abs(v.X) <= Limit && Abs(v.Y) <= Limit }
