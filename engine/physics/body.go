package physics

import (
	"fmt"
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics/internal/geom"
)

// Kind says what moves a [Body].
type Kind uint8

const (
	// Static bodies stay where they are put.
	Static Kind = iota
	// Kinematic bodies move by their Velocity and Spin alone. They push dynamic bodies, and nothing stops them.
	Kinematic
	// Dynamic bodies fall, collide and are pushed.
	Dynamic
)

// Body is the component of a thing that a [Space] moves. Rules may change any field at any time. After changing a
// body that is static or may be asleep, call [Space.Wake]. The zero value is a static body at the origin.
//
// A step panics at a field that is not a number, at a Position beyond ±1,000,000, and at a dynamic body with no
// [Collider] to give it mass. It cuts a speed to 400 meters a second, and a spin to 200 radians.
type Body struct {
	// Position is the origin of the body's shapes, and Velocity is in units a second.
	Position, Velocity Vec
	// Angle is in radians, clockwise on the screen, and Spin in radians a second. A body that turns keeps its Angle
	// from -π to π. A dynamic one turns about its center of mass, and any other about its Position.
	Angle float32 `blend:"radians"`
	Spin  float32
	// Force and Torque act on the center of mass through the next step, which then clears them.
	Force  Vec
	Torque float32
	// Damping and SpinDamping slow a dynamic body as air does. At 1, it loses about two thirds of its speed in a second.
	Damping, SpinDamping float32

	Kind Kind
	// Upright keeps contacts and torques from turning the body.
	Upright bool
	// Weightless frees the body from gravity.
	Weightless bool
	// Bullet keeps a fast dynamic body from passing through other dynamic bodies. With or without it, none passes
	// through the level, or a static or kinematic body.
	Bullet bool
	// idle counts the ticks, up to idleTicks, for which the body has been still.
	idle uint8
}

// XY returns the position. Pass (*physics.Body).XY to engine.NewSmoother.
func (b *Body) XY() (x, y float32) { return b.Position.X, b.Position.Y }

func (b *Body) transform() geom.Transform {
	return geom.Transform{P: b.Position, R: geom.NewRot(b.Angle)}
}

// maxForce is far above any force that has a use, and far enough below the largest float32 that no sum overflows.
const maxForce = 1e18

// check panics if a field is out of range.
func (b *Body) check(e ecs.Entity) {
	// A sum of squares is small only if each of its terms is, and is a number.
	square := func(v Vec) float32 { return v.Dot(v) }
	sum := square(b.Position) + square(b.Velocity) + (square(V(b.Angle, b.Spin)) + square(b.Force)) +
		(square(V(b.Damping, b.SpinDamping)) + float32(b.Torque*b.Torque))
	if sum < geom.Limit*geom.Limit && b.Damping >= 0 && b.SpinDamping >= 0 && b.Kind <= Dynamic {
		return
	}
	if b.Kind > Dynamic {
		panic(fmt.Sprintf("physics: the Body of entity %v has the Kind %d; use Static, Kinematic or Dynamic", e, b.Kind))
	}
	checkFields("Body", e, []field{
		{"Position.X", b.Position.X, -geom.Limit, geom.Limit}, {"Position.Y", b.Position.Y, -geom.Limit, geom.Limit},
		{"Velocity.X", b.Velocity.X, -maxForce, maxForce}, {"Velocity.Y", b.Velocity.Y, -maxForce, maxForce},
		{"Angle", b.Angle, -geom.Limit, geom.Limit}, {"Spin", b.Spin, -maxForce, maxForce},
		{"Force.X", b.Force.X, -maxForce, maxForce}, {"Force.Y", b.Force.Y, -maxForce, maxForce},
		{"Torque", b.Torque, -maxForce, maxForce},
		{"Damping", b.Damping, 0, geom.Limit}, {"SpinDamping", b.SpinDamping, 0, geom.Limit},
	})
}

// A field is a number that a game set, and the range that it must be in.
type field struct {
	name             string
	value, low, high float32
}

func checkFields(component string, e ecs.Entity, fields []field) {
	for _, f := range fields {
		if !(f.value >= f.low && f.value <= f.high) {
			panic(fmt.Sprintf("physics: the %s of entity %v has the %s %v; give a number from %v to %v", component, e, f.name, f.value, f.low, f.high))
		}
	}
}

// fingerprint changes when a rule moves or pushes the body.
func (b *Body) fingerprint() uint32 {
	return uint32(mix(bitsOf(b.Position)+3*bitsOf(b.Velocity)+5*bitsOf(b.Force)+7*bitsOf(V(b.Angle, b.Spin)), bitsOf(V(b.Torque, float32(b.Kind)))))
}

func bitsOf(v Vec) uint64 { return uint64(math.Float32bits(v.X))<<32 | uint64(math.Float32bits(v.Y)) }

// mix hashes two numbers.
func mix(a, b uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	a *= odd
	a = (a ^ a>>32 + b) * odd
	a = (a ^ a>>29) * odd
	return a ^ a>>32
}

func mixBox(seed uint64, box geom.Box) uint64 {
	return mix(mix(seed, bitsOf(box.Min)), bitsOf(box.Max))
}
