package fixed

import "math"

// Angle is a direction in 65536ths of a turn, so that it wraps by itself. Zero
// points right, and angles grow clockwise on the screen: QuarterTurn points down.
type Angle uint16

// Parts of a turn.
const (
	QuarterTurn Angle = 1 << 14
	HalfTurn    Angle = 1 << 15
)

// Degrees returns the angle of d degrees, which may be negative.
func Degrees(d int) Angle { return Turns(d, 360) }

// Turns returns a/b of a full turn. It panics if b is zero.
func Turns(a, b int) Angle { return Angle(int64(a) << 16 / int64(b)) }

// Sin returns the sine, to within 2/65536 and exact at the quarter turns.
func (a Angle) Sin() Num {
	x := int64(a % HalfTurn)
	x = min(x, int64(HalfTurn)-x) << 16 // quarter turns, with 30 fractional bits
	xx := x * x >> 30
	// An odd polynomial fitted to sin(x*pi/2) on 0..1.
	y := 85291978 - 4652626*xx>>30
	y = 693522166 - y*xx>>30
	y = 1686624005 - y*xx>>30
	sin := Num((y*x>>30 + 1<<13) >> 14)
	if a >= HalfTurn {
		return -sin
	}
	return sin
}

// Cos returns the cosine, as exactly as [Angle.Sin].
func (a Angle) Cos() Num { return (a + QuarterTurn).Sin() }

// Vec returns the vector of the given length that points along a.
func (a Angle) Vec(length Num) Vec { return Vec{a.Cos().Mul(length), a.Sin().Mul(length)} }

// Signed returns a as -32768 to 32767. (b - a).Signed() is the short way from a to b.
func (a Angle) Signed() int { return int(int16(a)) }

// Toward returns a turned the short way toward target, by at most step.
func (a Angle) Toward(target, step Angle) Angle {
	return a + Angle(min(max((target-a).Signed(), -int(step)), int(step)))
}

// Radians returns a for drawing, from 0 up to 2 pi.
func (a Angle) Radians() float32 { return float32(a) * (math.Pi / float32(HalfTurn)) }

// Angle returns v's direction, to within 2/65536 of a turn. Zero points right.
func (v Vec) Angle() Angle {
	x, y := max(int64(v.X), -int64(v.X)), max(int64(v.Y), -int64(v.Y))
	if x == 0 && y == 0 {
		return 0
	}
	t := min(x, y) << 30 / max(x, y)
	tt := t * t >> 30
	// An odd polynomial fitted to atan(t) on 0..1, in 2^32ths of a turn.
	p := 58193963 - 14242151*tt>>30
	p = 123138132 - p*tt>>30
	p = 225781269 - p*tt>>30
	p = 683473678 - p*tt>>30
	a := Angle((p*t>>30 + 1<<15) >> 16)
	if y > x {
		a = QuarterTurn - a
	}
	if v.X < 0 {
		a = HalfTurn - a
	}
	if v.Y < 0 {
		a = -a
	}
	return a
}
