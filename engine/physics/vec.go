package physics

import (
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/physics/internal/geom"
)

// Vec is a point or a displacement, with the float32 fields X and Y. Its methods round every product, so they give
// the same bits on every processor:
//
//	v.Add(u), v.Sub(u), v.Mul(n), v.Neg()  Vec
//	v.Dot(u), v.Cross(u), v.Len()          float32
//	v.Unit()                               Vec: v's direction, or zero if it has none
//	v.Limit(length)                        Vec: shortened if it is longer
//	v.Rotate(radians)                      Vec: turned clockwise on the screen
//	v.Angle()                              float32: radians, from -π to π
//	v.Fixed()                              fixed.Vec
type Vec = geom.Vec

// V returns the vector (x, y).
func V(x, y float32) Vec { return Vec{X: x, Y: y} }

// FromFixed returns the vector nearest to one in fixed point, such as a position on a tile map.
func FromFixed(v fixed.Vec) Vec {
	return V(float32(v.X), float32(v.Y)).Mul(1 / float32(fixed.One))
}
