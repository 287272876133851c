package geom

// Hull is the set of moves of one shape that make it overlap another: their Minkowski difference. It turns each
// question about two shapes into one about a point, which has an exact answer with no iteration.
type Hull struct {
	Count           int
	Radius          float32
	Points, Normals [2 * MaxPoints]Vec
}

// Set makes h the hull of a shape that moves and one that stays, both in one frame. Its normals are those of the
// contact, and point at the moving shape.
func (h *Hull) Set(moving, still *Shape) {
	h.Radius = moving.Radius + still.Radius
	switch {
	case moving.Count == 1:
		h.Count = int(still.Count)
		for i := range still.Count {
			h.Points[i], h.Normals[i] = still.Points[i].Sub(moving.Points[0]), still.normals[i]
		}
		return
	case still.Count == 1:
		h.Count = int(moving.Count)
		for i := range moving.Count {
			h.Points[i], h.Normals[i] = still.Points[0].Sub(moving.Points[i]), moving.normals[i].Neg()
		}
		return
	}
	// The edges of both, merged in the order of their directions.
	i, j := firstEdge(still, false), firstEdge(moving, true)
	count := 0
	for ours, theirs := still.Count, moving.Count; ours > 0 || theirs > 0; count++ {
		a, b := still.normals[i], moving.normals[j].Neg()
		order := a.Cross(b)
		switch {
		case ours == 0:
			order = -1
		case theirs == 0:
			order = 1
		case late(a) != late(b):
			order = 1
			if late(a) {
				order = -1
			}
		}
		h.Points[count], h.Normals[count] = still.Points[i].Sub(moving.Points[j]), b
		if order >= 0 {
			h.Normals[count] = a
			i, ours = still.next(i), ours-1
		}
		if order <= 0 {
			j, theirs = moving.next(j), theirs-1
		}
	}
	h.Count = count
}

func (s *Shape) next(i int32) int32 {
	if i+1 == s.Count {
		return 0
	}
	return i + 1
}

// late reports whether a direction lies in the second half of a turn.
func late(n Vec) bool { return n.Y < 0 || n.Y == 0 && n.X < 0 }

// firstEdge returns the edge whose normal has the least angle, in the shape or in its mirror image through a point.
func firstEdge(s *Shape, mirrored bool) int32 {
	before := late(s.normals[s.Count-1]) != mirrored
	for i := range s.Count {
		now := late(s.normals[i]) != mirrored
		if before && !now {
			return i
		}
		before = now
	}
	return 0
}

func (h *Hull) after(i int) Vec {
	if i+1 == h.Count {
		return h.Points[0]
	}
	return h.Points[i+1]
}

// Distance returns how far p lies outside the hull, or below zero inside it, and the way out.
func (h *Hull) Distance(p Vec) (distance float32, normal Vec) {
	if h.Count == 1 {
		return h.fromCorner(p.Sub(h.Points[0]), Vec{0, -1})
	}
	face, height := 0, h.Normals[0].Dot(p.Sub(h.Points[0]))
	for i := 1; i < h.Count; i++ {
		if d := h.Normals[i].Dot(p.Sub(h.Points[i])); d > height {
			face, height = i, d
		}
	}
	if height <= 0 && h.Count > 2 || h.beside(face, p) {
		return height - h.Radius, h.Normals[face]
	}
	nearest := p.Sub(h.Points[0])
	for i := 1; i < h.Count; i++ {
		if d := p.Sub(h.Points[i]); d.Dot(d) < nearest.Dot(nearest) {
			nearest = d
		}
	}
	distance, normal = h.fromCorner(nearest, h.Normals[face])
	// Of two faces that are almost in line, rounding may have chosen the wrong one.
	for i := range h.Count {
		if d := h.Normals[i].Dot(p.Sub(h.Points[i])); d >= 0 && d-h.Radius < distance && h.beside(i, p) {
			distance, normal = d-h.Radius, h.Normals[i]
		}
	}
	return distance, normal
}

// beside reports whether p lies between the ends of a face.
func (h *Hull) beside(face int, p Vec) bool {
	n := h.Normals[face]
	return n.Cross(p.Sub(h.Points[face])) >= 0 && n.Cross(p.Sub(h.after(face))) <= 0
}

func (h *Hull) fromCorner(d, fallback Vec) (float32, Vec) {
	length := d.Len()
	if length < 1e-12 {
		return -h.Radius, fallback
	}
	return length - h.Radius, Vec{d.X / length, d.Y / length}
}

// Reach returns how far the hull goes along a unit vector.
func (h *Hull) Reach(d Vec) float32 {
	reach := h.Points[0].Dot(d)
	for _, p := range h.Points[1:h.Count] {
		reach = Max(reach, p.Dot(d))
	}
	return reach + h.Radius
}

// Cast returns how far a ray from p along the unit vector d goes, up to limit, before it enters the hull, which is
// first shrunk by inset. Only a hull with an area can be shrunk. From inside, or from less than a tenth of inset
// outside, a ray that leads deeper is stopped at once and any other is free.
func (h *Hull) Cast(p, d Vec, limit, inset float32) (distance float32, normal Vec, found Finding) {
	surface, outside := h.Radius-float32(0.9*inset), false
	for i := range h.Count {
		n := h.Normals[i]
		if height := n.Dot(p.Sub(h.Points[i])); height > surface {
			if height+float32(limit*n.Dot(d)) > surface {
				return 0, Vec{}, Nothing
			}
			outside = true
		}
	}
	if !outside {
		if gap, way := h.Distance(p); gap+h.Radius <= surface && (gap < 0 || h.Count > 2 || h.Radius > 0) {
			if way.Dot(d) < -1e-4 {
				return 0, way, Inside
			}
			return 0, Vec{}, Nothing
		}
	}
	if distance, normal, ok := h.enter(p, d, limit, h.Radius-inset); ok {
		return distance, normal, Ahead
	}
	return 0, Vec{}, Nothing
}

// Finding is the outcome of a cast.
type Finding uint8

// The findings.
const (
	Nothing Finding = iota
	Ahead
	Inside
)

// enter casts a ray that starts outside the hull, taken with the given radius.
func (h *Hull) enter(p, d Vec, limit, radius float32) (distance float32, normal Vec, ok bool) {
	if radius <= 0 && h.Count > 2 {
		return h.sharpRay(p, d, limit, radius)
	}
	distance = limit
	for i := range h.Count {
		n, corner := h.Normals[i], h.Points[i].Sub(p)
		side := d.Cross(corner)
		if closing := -n.Dot(d); closing > 0 {
			// The ends' sides of the ray decide, so that no ray slips between two edges that share an end.
			shift, height := float32(radius*d.Cross(n)), -n.Dot(corner)-radius
			if height >= 0 && side+shift >= 0 && d.Cross(h.after(i).Sub(p))+shift <= 0 && height <= float32(distance*closing) {
				distance, normal, ok = height/closing, n, true
			}
		}
		if Abs(side) < radius {
			half := Sqrt(float32((radius - side) * (radius + side)))
			if t := d.Dot(corner) - half; t >= 0 && t < distance {
				distance, normal, ok = t, MulAdd(d.Mul(-half), -side, Perp(d)).Unit(), true
			}
		}
	}
	return distance, normal, ok
}

// sharpRay clips the ray by each face, moved out by offset.
func (h *Hull) sharpRay(p, d Vec, limit, offset float32) (distance float32, normal Vec, ok bool) {
	leaves := limit
	for i := range h.Count {
		n := h.Normals[i]
		height, closing := n.Dot(p.Sub(h.Points[i]))-offset, -n.Dot(d)
		switch {
		case closing > 0:
			if height >= float32(distance*closing) {
				distance, normal, ok = height/closing, n, true
			}
		case height >= 0:
			return 0, Vec{}, false
		case height > float32(leaves*closing):
			leaves = height / closing
		}
	}
	return distance, normal, ok && distance <= leaves
}
