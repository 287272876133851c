package mover

import "github.com/mullion/mullion/engine/physics/internal/geom"

// A face is the side of an edge's hull that lies before the edge. Most questions about the level are settled by it,
// and the rest of the hull is then never made.
type face struct {
	// height is along the edge's normal, and from and to are along the edge.
	height, from, to float32
}

func faceOf(shape *geom.Shape, a, b, n Vec) face {
	lowest := n.Dot(shape.Points[0])
	for _, p := range shape.Points[1:shape.Count] {
		lowest = min(lowest, n.Dot(p))
	}
	first, last := float32(4*geom.Limit), float32(-4*geom.Limit)
	for _, p := range shape.Points[:shape.Count] {
		if n.Dot(p) == lowest {
			first, last = min(first, n.Cross(p)), max(last, n.Cross(p))
		}
	}
	return face{n.Dot(a) - lowest + shape.Radius, n.Cross(a) - last, n.Cross(b) - first}
}

// heightOver returns how far the character is before the line of an edge.
func (m *Mover) heightOver(o *Obstacle) float32 { return o.top.Dot(m.p) - o.face.height }

// staysBefore reports whether all of a way is clear of the line of an edge.
func (m *Mover) staysBefore(o *Obstacle, direction Vec, reach float32) bool {
	return m.heightOver(o)+min(float32(reach*o.top.Dot(direction)), 0) > float32(-0.9*m.skin)
}

// meetFace returns where a way meets an edge, if it goes through the skin well within the face.
func (m *Mover) meetFace(o *Obstacle, direction Vec, reach float32) (distance float32, ok bool) {
	height, closing := m.heightOver(o), -o.top.Dot(direction)
	if height <= float32(-0.9*m.skin) || height+m.skin > float32(reach*closing) {
		return 0, false
	}
	distance = max(height/closing, 0)
	touch, through := o.top.Cross(geom.MulAdd(m.p, distance, direction)), o.top.Cross(geom.MulAdd(m.p, (height+m.skin)/closing, direction))
	rim := float32(4 * m.skin)
	return distance, min(touch, through) > o.face.from+rim && max(touch, through) < o.face.to-rim
}
