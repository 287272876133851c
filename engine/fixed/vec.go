package fixed

// Vec is a point or a displacement. X grows to the right and Y downward.
type Vec struct{ X, Y Num }

// V returns the vector with whole coordinates x and y.
func V(x, y int) Vec { return Vec{Int(x), Int(y)} }

// Add returns v+u.
func (v Vec) Add(u Vec) Vec { return Vec{v.X + u.X, v.Y + u.Y} }

// Sub returns v-u.
func (v Vec) Sub(u Vec) Vec { return Vec{v.X - u.X, v.Y - u.Y} }

// Mul returns v scaled by n.
func (v Vec) Mul(n Num) Vec { return Vec{v.X.Mul(n), v.Y.Mul(n)} }

// Scale returns v*a/b, as [Num.Scale] does.
func (v Vec) Scale(a, b int) Vec { return Vec{v.X.Scale(a, b), v.Y.Scale(a, b)} }

// Lerp returns the point a share t of the way from v to u.
func (v Vec) Lerp(u Vec, t Num) Vec { return Vec{v.X.Lerp(u.X, t), v.Y.Lerp(u.Y, t)} }

// Dot returns the dot product with 32 fractional bits, since a Num is too small
// for it. Compare it with zero or with another product.
func (v Vec) Dot(u Vec) int64 { return int64(v.X)*int64(u.X) + int64(v.Y)*int64(u.Y) }

// Cross returns the cross product, scaled as [Vec.Dot] is. It is positive when
// u lies clockwise of v on the screen.
func (v Vec) Cross(u Vec) int64 { return int64(v.X)*int64(u.Y) - int64(v.Y)*int64(u.X) }

// Len returns the length, rounded down and at most [Max].
func (v Vec) Len() Num { return Num(min(wholeRoot(uint64(v.Dot(v))), uint64(Max))) }

// Within reports whether v is at most r from u. It takes no square root.
func (v Vec) Within(u Vec, r Num) bool {
	d := v.Sub(u)
	return r >= 0 && uint64(d.Dot(d)) <= uint64(int64(r)*int64(r))
}

// WithLen returns the vector of length n in v's direction. Zero stays zero.
func (v Vec) WithLen(n Num) Vec {
	l := int64(wholeRoot(uint64(v.Dot(v))))
	if l == 0 {
		return Vec{}
	}
	return Vec{Num(int64(v.X) * int64(n) / l), Num(int64(v.Y) * int64(n) / l)}
}

// Limit returns v, shortened to length n if it is longer.
func (v Vec) Limit(n Num) Vec {
	if v.Within(Vec{}, n) {
		return v
	}
	return v.WithLen(n)
}

// Rotate returns v turned clockwise on the screen by a.
func (v Vec) Rotate(a Angle) Vec {
	sin, cos := a.Sin(), a.Cos()
	return Vec{v.X.Mul(cos) - v.Y.Mul(sin), v.X.Mul(sin) + v.Y.Mul(cos)}
}

// Float returns v for drawing. The result must not flow back into rules.
func (v Vec) Float() (x, y float32) { return v.X.Float(), v.Y.Float() }
