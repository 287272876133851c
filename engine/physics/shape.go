package physics

import (
	"fmt"

	"github.com/mullion/mullion/engine/physics/internal/geom"
)

// Shape is a convex outline about a body's position. Make one with Box, Circle, Capsule or Polygon, which panic at a
// size that is not from 0.001 to 1,000,000. It is a plain value, and making one allocates nothing.
//
// A view may read its fields: the shape is all that lies within Radius of the polygon Points[:Count].
type Shape geom.Shape

// Box returns a rectangle with its middle at the origin.
func Box(width, height float32) Shape {
	checkSize("Box", "width", width)
	checkSize("Box", "height", height)
	x, y := width/2, height/2
	box := geom.Shape{Count: 4, Points: [geom.MaxPoints]Vec{V(-x, -y), V(x, -y), V(x, y), V(-x, y)}}
	*box.Normals() = [geom.MaxPoints]Vec{V(0, -1), V(1, 0), V(0, 1), V(-1, 0)}
	return Shape(box)
}

// Circle returns a disc with its middle at the origin.
func Circle(radius float32) Shape {
	checkSize("Circle", "radius", radius)
	return Shape{Count: 1, Radius: radius}
}

// Capsule returns the shape with two round ends that fills Box(width, height). It stands if it is higher than wide,
// and otherwise lies.
func Capsule(width, height float32) Shape {
	checkSize("Capsule", "width", width)
	checkSize("Capsule", "height", height)
	radius := geom.Max(geom.Min(width, height)/2, geom.MinSize)
	end := V(geom.Max(width-height, 0), geom.Max(height-width, 0)).Mul(0.5)
	if end.Len() < geom.MinSize {
		return Circle(radius)
	}
	return Shape(geom.NewShape(radius, end.Neg(), end))
}

// Polygon returns the convex polygon with 3 to 8 corners, which may go round either way. It panics if they enclose
// no area or are not convex.
func Polygon(corners ...Vec) Shape {
	s, err := geom.NewPolygon(corners)
	if err != nil {
		panic("physics: Polygon: " + err.Error())
	}
	return Shape(s)
}

// Rounded returns the shape grown by radius on every side, which rounds its corners. It panics at a negative radius.
func (s Shape) Rounded(radius float32) Shape {
	s.check("Shape.Rounded")
	if radius != 0 {
		checkSize("Shape.Rounded", "radius", radius)
	}
	s.Radius += radius
	return s
}

// Moved returns the shape turned about the origin by an angle in radians, and then moved by offset. Use it to
// place a part of a body, or to put a character's Position at its feet.
func (s Shape) Moved(offset Vec, angle float32) Shape {
	s.check("Shape.Moved")
	if !geom.InRange(offset) || !geom.InRange(V(angle, 0)) {
		panic(fmt.Sprintf("physics: Shape.Moved: the offset is %v and the angle %v; keep them within ±%d", offset, angle, geom.Limit))
	}
	var moved geom.Shape
	moved.Place((*geom.Shape)(&s), geom.Transform{P: offset, R: geom.NewRot(angle)})
	return Shape(moved)
}

func (s *Shape) check(function string) {
	if err := (*geom.Shape)(s).Check(); err != nil {
		panic(fmt.Sprintf("physics: %s: %v", function, err))
	}
}

func checkSize(function, name string, size float32) {
	if !(size >= geom.MinSize && size <= geom.Limit) {
		panic(fmt.Sprintf("physics: %s: the %s is %v; give one from %v to %d", function, name, size, geom.MinSize, geom.Limit))
	}
}
