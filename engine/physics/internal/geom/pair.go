package geom

// Gap is how two shapes lie to each other.
type Gap struct {
	// Distance is below zero, by the least move that parts them, if they overlap.
	Distance float32
	// Normal is a unit vector from the first shape to the second.
	Normal Vec
	// Point lies on the first shape's outline. The second's is Distance further along Normal.
	Point Vec
}

// Distance returns the exact gap between two shapes.
func Distance(a *Shape, at Transform, b *Shape, bt Transform) Gap {
	var placed Shape
	var hull Hull
	placed.Place(b, at.To(bt))
	hull.Set(&placed, a)
	distance, normal := hull.Distance(Vec{})
	return Gap{distance, at.R.Apply(normal), at.Apply(Touch(&placed, Vec{}, a, normal))}
}

// Touch returns the point of still's outline that is nearest to moving, which has moved by offset, given the normal
// from the one to the other. Where two faces meet it is the middle of what they share.
func Touch(moving *Shape, offset Vec, still *Shape, normal Vec) Vec {
	return BroadTouch(moving, offset, still, normal, 1e-4)
}

// BroadTouch is Touch for faces that count as meeting while they are tilted to the normal by a small angle.
func BroadTouch(moving *Shape, offset Vec, still *Shape, normal Vec, tilt float32) Vec {
	along := Perp(normal)
	lo, hi, height := still.face(normal, along, tilt)
	from, to, _ := moving.face(normal.Neg(), along, tilt)
	shift := offset.Dot(along)
	middle := float32((Clamp(from+shift, lo, hi) + Clamp(to+shift, lo, hi)) / 2)
	return MulAdd(normal.Mul(height+still.Radius), middle, along)
}

// face returns the stretch along a tangent, and the height, of the edge or corner of the core that is farthest along n.
func (s *Shape) face(n, along Vec, tilt float32) (lo, hi, height float32) {
	for i := range s.Count {
		if m := s.normals[i]; Abs(m.Cross(n)) < tilt && m.Dot(n) > 0 {
			a, b := s.Points[i].Dot(along), s.Points[s.next(i)].Dot(along)
			return Min(a, b), Max(a, b), s.Points[i].Dot(n)
		}
	}
	p := s.Points[s.Support(n)]
	return p.Dot(along), p.Dot(along), p.Dot(n)
}

// Sweep is a steady motion of a shape's frame, from time 0 to 1.
type Sweep struct {
	From Transform
	// Pivot is the point of the shape's frame that moves in a straight line, by Move, while the frame turns about it by Turn radians.
	Pivot, Move Vec
	Turn        float32
}

// At returns the frame at time t.
func (s *Sweep) At(t float32) Transform {
	r := s.From.R.Mul(NewRot(float32(s.Turn * t)))
	return Transform{MulAdd(s.From.P, t, s.Move).Add(s.From.R.Apply(s.Pivot).Sub(r.Apply(s.Pivot))), r}
}

// TimeOfImpact returns the first time at which two shapes come within tolerance of the distance target, which may be
// below zero, and their gap then. It advances conservatively: the time is never late, and is early only for a shape
// that spins fast while it grazes the other.
func TimeOfImpact(a *Shape, as Sweep, b *Shape, bs Sweep, target, tolerance float32) (t float32, gap Gap, ok bool) {
	// Far from the origin, a small advance would be lost to rounding.
	origin := as.From.P
	as.From.P, bs.From.P = Vec{}, bs.From.P.Sub(origin)
	_, reachA := a.Extents(as.Pivot)
	_, reachB := b.Extents(bs.Pivot)
	spin := float32(Abs(as.Turn)*(reachA-a.Radius)) + float32(Abs(bs.Turn)*(reachB-b.Radius))
	for tries := 1; ; tries++ {
		gap = Distance(a, as.At(t), b, bs.At(t))
		gap.Point = gap.Point.Add(origin)
		room := gap.Distance - target
		if room <= tolerance || tries == 64 {
			return t, gap, true
		}
		closing := as.Move.Sub(bs.Move).Dot(gap.Normal) + spin
		if room > float32(closing*(1-t)) {
			return 1, gap, false
		}
		t += room / closing
	}
}
