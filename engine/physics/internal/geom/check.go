package geom

import (
	"errors"
	"fmt"
	"slices"
)

// MinSize is the least radius or length of an edge that is accepted.
const MinSize = 0.001

// Check returns what is wrong with a shape that was edited or never made, with the remedy. It allocates only then.
func (s *Shape) Check() error {
	switch {
	case s.Count == 0:
		return errors.New("the shape is empty; make one with physics.Box, Circle, Capsule or Polygon")
	case s.Count < 0 || s.Count > MaxPoints || !(s.Radius >= 0 && s.Radius <= Limit) || s.Count < 3 && s.Radius < MinSize:
		return errors.New("the shape's Count or Radius is out of range; make it with physics.Box, Circle, Capsule or Polygon")
	}
	for i := range s.Count {
		j := i + 1
		if j == s.Count {
			j = 0
		}
		n, edge := s.normals[i], s.Points[j].Sub(s.Points[i])
		sound := s.Count == 1 && n == Vec{} || Abs(n.Dot(n)-1) < 0.01 && Abs(n.Dot(edge)) < float32(0.01*n.Cross(edge)) &&
			(s.Count == 2 || n.Cross(s.normals[j]) > 0)
		if !sound || !InRange(s.Points[i]) {
			return errors.New("the shape's Points have been changed; do not edit them, but make a new shape")
		}
	}
	return nil
}

// NewPolygon returns the convex polygon with the given corners, which may go round either way. A corner that repeats
// the one before it or lies on a straight edge is left out.
func NewPolygon(points []Vec) (Shape, error) {
	var room [2 * MaxPoints]Vec
	corners := room[:0]
	for i, p := range points {
		if !InRange(p) {
			return Shape{}, fmt.Errorf("point %d is %v; keep each coordinate within ±%d", i, p, Limit)
		}
		corners = append(corners, p)
	}
	turn := func(i int) (sine, cosine float32) {
		n := len(corners)
		in, out := corners[i].Sub(corners[(i+n-1)%n]), corners[(i+1)%n].Sub(corners[i])
		if out.Len() < MinSize {
			return 0, 1
		}
		return in.Unit().Cross(out.Unit()), in.Unit().Dot(out.Unit())
	}
	for i := 0; i < len(corners); i++ {
		if sine, cosine := turn(i); Abs(sine) < 1e-4 && cosine > 0 {
			corners, i = slices.Delete(corners, i, i+1), -1
		}
	}
	if len(corners) < 3 {
		return Shape{}, errors.New("the points enclose no area; give three or more that are not in a line, or use a Capsule")
	}
	if sine, _ := turn(0); sine < 0 {
		slices.Reverse(corners)
	}
	for i, p := range corners {
		edge := corners[(i+1)%len(corners)].Sub(p).Unit()
		sine, _ := turn(i)
		if sine < 1e-4 || slices.ContainsFunc(corners, func(q Vec) bool { return edge.Cross(q.Sub(p).Unit()) < -1e-4 }) {
			return Shape{}, errors.New("the outline is not convex; give the corners in order, and split a hollow shape " +
				"into convex ones or add it to the level with Space.AddSolid")
		}
	}
	if len(corners) > MaxPoints {
		return Shape{}, fmt.Errorf("there are %d corners; use at most %d, and Rounded for a smooth outline", len(corners), MaxPoints)
	}
	return NewShape(0, corners...), nil
}
