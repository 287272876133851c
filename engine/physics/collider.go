package physics

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics/internal/geom"
)

// Layers is a set of up to 32 kinds of thing, one to a bit. The game names them. A collider or surface that names
// none is on layer 1, the lowest bit.
type Layers uint32

// Collider is the component that gives a [Body] a shape. On an entity with no Body it is a further part of its
// parent's, placed as if it were on the parent: see [Shape.Moved] and [ecs.World.SetParent]. A step panics if
// there is no such Body, if the Shape is empty, or if a number is out of range.
type Collider struct {
	Shape Shape
	// Friction is 0 for ice, and about 0.6 for wood. Characters feel none. Two that touch use the square root of their product.
	Friction float32
	// Restitution is the share of its speed, from 0 to 1, that a bounce keeps. Two that touch use the larger.
	Restitution float32
	// Density is the mass of a square meter, from 0.000001 to 1,000,000. Zero means 1.
	Density float32
	// Layer is what this is, and zero means 1. Two colliders pass through each other if either's Ignore has a bit of
	// the other's Layer.
	Layer, Ignore Layers
	// Sensor makes it stop nothing, and only report what it overlaps. A part that is a sensor weighs nothing.
	Sensor bool
	// OneWay makes it stop only what lands on it from above, which is against gravity.
	OneWay bool
}

func (c *Collider) layer() Layers { return cmp.Or(c.Layer, 1) }

func (c *Collider) shape() *geom.Shape { return (*geom.Shape)(&c.Shape) }

const minDensity, maxDensity = 1e-6, 1e6

func (c *Collider) check(e ecs.Entity) {
	if err := c.shape().Check(); err != nil {
		panic(fmt.Sprintf("physics: the Collider of entity %v: %v", e, err))
	}
	checkFields("Collider", e, []field{
		{"Friction", c.Friction, 0, geom.Limit}, {"Restitution", c.Restitution, 0, 1},
		{"Density", cmp.Or(c.Density, 1), minDensity, maxDensity},
	})
}

// A form is what is worked out from a collider, and kept for as long as the collider is unchanged.
type form struct {
	from  colliderBytes
	known bool
	// A rectangle has a faster test than other shapes. frame places it on its body, unless it is centered there.
	rectangle, centered bool
	frame               geom.Transform
	half                Vec
	heft                heft
	// grip is the square root of the friction.
	grip float32
}

// colliderBytes compares several times as fast as a Collider does.
type colliderBytes [unsafe.Sizeof(Collider{})]byte

func (f *form) fits(c *Collider) bool {
	return f.known && f.from == *(*colliderBytes)(unsafe.Pointer(c))
}

func (f *form) make(e ecs.Entity, c *Collider, meter float32) {
	c.check(e)
	*f = form{from: *(*colliderBytes)(unsafe.Pointer(c)), known: true, heft: c.heft(meter), grip: geom.Sqrt(c.Friction)}
	s := c.shape()
	if n := s.Normals(); s.Count == 4 && s.Radius == 0 && n[1] == geom.Perp(n[0]) && n[2] == n[0].Neg() && n[3] == n[1].Neg() {
		diagonal := s.Points[2].Sub(s.Points[0]).Mul(0.5)
		f.frame = geom.Transform{P: s.Points[0].Add(diagonal), R: geom.Rot{Cos: n[1].X, Sin: n[1].Y}}
		f.rectangle, f.centered, f.half = true, f.frame == geom.At(Vec{}), f.frame.R.Undo(diagonal)
	}
}

// A heft is how the mass of a collider or a whole body lies.
type heft struct {
	// inertia is about center. No point of the outline is farther from center than reach.
	mass, inertia, reach float32
	center               Vec
	// core is half the width of the thinnest part.
	core float32
}

func (c *Collider) heft(meter float32) heft {
	m, density := c.shape().Mass(), cmp.Or(c.Density, 1)/float32(meter*meter)
	core, reach := c.shape().Extents(m.Center)
	return heft{float32(m.Area * density), float32(m.Inertia * density), reach, m.Center, core}
}

func (h heft) plus(part heft) heft {
	if h.mass == 0 {
		return part
	}
	mass, offset := h.mass+part.mass, part.center.Sub(h.center)
	share, distance := part.mass/mass, offset.Len()
	return heft{
		mass:    mass,
		inertia: h.inertia + part.inertia + float32(float32(h.mass*share)*offset.Dot(offset)),
		reach:   geom.Max(h.reach+float32(share*distance), part.reach+float32((1-share)*distance)),
		center:  geom.MulAdd(h.center, share, offset),
		core:    geom.Min(h.core, part.core),
	}
}
