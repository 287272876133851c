package geom

import "math"

// Rot is a rotation. The zero value is not one: use NoRot.
type Rot struct{ Cos, Sin float32 }

// NoRot returns the rotation by nothing.
func NoRot() Rot { return Rot{Cos: 1} }

// NewRot returns the rotation by a finite angle in radians. The float32 nearest to a quarter turn gives an exact one.
func NewRot(angle float32) Rot {
	if angle == 0 {
		return NoRot()
	}
	quarters := math.Floor(float64(float64(angle)*(2/math.Pi)) + 0.5)
	whole := float64(quarters * (math.Pi / 2))
	x := float64(angle) - whole
	if float32(whole) == angle || math.Abs(x) > 1 {
		x = 0
	}
	// Taylor's series, which within an eighth of a turn are exact to a float32.
	q := float64(x * x)
	sin := -1.0/6 + float64(q*(1.0/120+float64(q*(-1.0/5040+float64(q*(1.0/362880))))))
	cos := -0.5 + float64(q*(1.0/24+float64(q*(-1.0/720+float64(q*(1.0/40320+float64(q*(-1.0/3628800))))))))
	s, c := float32(x+float64(float64(x*q)*sin)), float32(1+float64(q*cos))
	// A table, since among tumbling bodies a branch on the quarter is seldom guessed right.
	turned, quarter := [4]float32{c, -s, -c, s}, int64(0)
	if math.Abs(quarters) < 1<<60 {
		quarter = int64(quarters)
	}
	return Rot{turned[quarter&3], turned[(quarter+3)&3]}
}

// Atan2 returns the direction of (x, y), from -π to π.
func Atan2(y, x float32) float32 {
	ax, ay := float64(Abs(x)), float64(Abs(y))
	if ax == 0 && ay == 0 {
		return 0
	}
	t, angle := min(ax, ay)/max(ax, ay), 0.0
	if t > math.Sqrt2-1 {
		t, angle = (t-1)/(t+1), math.Pi/4
	}
	q := float64(t * t)
	sum := 1.0/9 + float64(q*(-1.0/11+float64(q*(1.0/13+float64(q*(-1.0/15+float64(q*(1.0/17))))))))
	sum = 1 + float64(q*(-1.0/3+float64(q*(1.0/5+float64(q*(-1.0/7+float64(q*sum)))))))
	angle += float64(t * sum)
	if ay > ax {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		angle = -angle
	}
	return float32(angle)
}

// Angle returns the rotation's angle, from -π to π.
func (r Rot) Angle() float32 { return Atan2(r.Sin, r.Cos) }

// Apply returns v rotated.
func (r Rot) Apply(v Vec) Vec {
	return Vec{float32(r.Cos*v.X) - float32(r.Sin*v.Y), float32(r.Sin*v.X) + float32(r.Cos*v.Y)}
}

// Undo returns v rotated back.
func (r Rot) Undo(v Vec) Vec {
	return Vec{float32(r.Cos*v.X) + float32(r.Sin*v.Y), float32(r.Cos*v.Y) - float32(r.Sin*v.X)}
}

// Mul returns the rotation by both angles.
func (r Rot) Mul(q Rot) Rot {
	v := r.Apply(Vec{q.Cos, q.Sin})
	return Rot{v.X, v.Y}
}

// To returns the rotation that leads from r to q.
func (r Rot) To(q Rot) Rot {
	v := r.Undo(Vec{q.Cos, q.Sin})
	return Rot{v.X, v.Y}
}

// Transform places a shape: it is rotated by R, and then moved by P.
type Transform struct {
	P Vec
	R Rot
}

// At returns the transform that only moves.
func At(p Vec) Transform { return Transform{p, NoRot()} }

// Apply takes a point from the shape's frame to the world.
func (t Transform) Apply(v Vec) Vec { return t.R.Apply(v).Add(t.P) }

// Undo takes a point from the world to the shape's frame.
func (t Transform) Undo(v Vec) Vec { return t.R.Undo(v.Sub(t.P)) }

// To returns u as it is seen from t's frame.
func (t Transform) To(u Transform) Transform { return Transform{t.Undo(u.P), t.R.To(u.R)} }
