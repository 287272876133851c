// Package fixed is the arithmetic of deterministic rules: fixed-point numbers,
// vectors, angles and seeded random numbers. Every result is the same on every
// platform that Go supports, which floats cannot promise.
//
// Add, subtract, negate and compare a [Num] with Go's operators, and scale it
// by an untyped constant (n*3, n/2). Use [Num.Mul] and [Num.Div] between two.
package fixed

import (
	"math"
	"strconv"
)

// Num is a signed number with 16 whole and 16 fractional bits: -32768 up to
// just under 32768, in steps of 1/65536. It wraps on overflow, as int32 does.
type Num int32

const fractionBits = 16

// Common values. Write other constants in terms of One: 3 * fixed.One / 4.
const (
	One  Num = 1 << fractionBits
	Half Num = One / 2
	Max  Num = math.MaxInt32
	Min  Num = math.MinInt32
)

// Int returns the whole number i.
func Int[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32](i T) Num {
	return Num(i) << fractionBits
}

// Ratio returns a/b, rounded toward zero. It panics if b is zero.
func Ratio(a, b int) Num { return Num(int64(a) << fractionBits / int64(b)) }

// FromFloat returns the Num nearest to f, clamped to the range; NaN gives zero.
// It is for reading data files: a given f has the same result everywhere, but
// an f that was computed may differ between machines.
func FromFloat(f float64) Num {
	if math.IsNaN(f) {
		return 0
	}
	return Num(min(max(math.Round(f*float64(One)), math.MinInt32), math.MaxInt32))
}

// Mul returns n*m, rounded down.
func (n Num) Mul(m Num) Num { return Num(int64(n) * int64(m) >> fractionBits) }

// Div returns n/m, rounded toward zero. It panics if m is zero.
func (n Num) Div(m Num) Num { return Num(int64(n) << fractionBits / int64(m)) }

// Scale returns n*a/b, rounded toward zero, without overflow in between.
// It panics if b is zero.
func (n Num) Scale(a, b int) Num { return Num(int64(n) * int64(a) / int64(b)) }

// Abs returns n without its sign.
func (n Num) Abs() Num { return max(n, -n) }

// Clamp returns the value from lo to hi that is nearest to n.
func (n Num) Clamp(lo, hi Num) Num { return min(max(n, lo), hi) }

// Lerp returns the value a share t of the way from n to m.
func (n Num) Lerp(m, t Num) Num {
	return n + Num((int64(m)-int64(n))*int64(t)>>fractionBits)
}

// Ease clamps n to 0..1 and maps it onto a curve that starts and ends at rest.
func (n Num) Ease() Num {
	t := n.Clamp(0, One)
	return t.Mul(t).Mul(3*One - 2*t)
}

// Sqrt returns the square root, rounded down, or zero if n is negative.
func (n Num) Sqrt() Num { return Num(wholeRoot(uint64(max(n, 0)) << fractionBits)) }

// Floor returns the greatest whole number that is not above n.
func (n Num) Floor() int { return int(n >> fractionBits) }

// Round returns the nearest whole number; halves round up.
func (n Num) Round() int { return int((int64(n) + int64(Half)) >> fractionBits) }

// Float returns n for drawing. The result must not flow back into rules.
func (n Num) Float() float32 { return float32(n) / float32(One) }

// String formats n in decimal.
func (n Num) String() string {
	return strconv.FormatFloat(float64(n)/float64(One), 'f', -1, 32)
}

// wholeRoot is the exact floor of the root of x, for x up to 2^63. The float
// is only a first guess, so the result does not depend on the platform.
func wholeRoot(x uint64) uint64 {
	r := uint64(math.Sqrt(float64(x)))
	for r*r > x {
		r--
	}
	for (r+1)*(r+1) <= x {
		r++
	}
	return r
}
