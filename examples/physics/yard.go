package main

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
)

// Lengths are in the canvas's units.
const (
	meter         = 60
	width, height = 1920, 1080
	floor         = 900
	crate         = 54
)

// paint is a thing's color, as 0xRRGGBB.
type paint struct{ RGB uint32 }

const wood, clay, steel, brass, mint, cream = 0xe9a35b, 0xe2694f, 0x8f9bc4, 0xffd166, 0x5fe0b7, 0xfff3d6

type thing struct {
	physics.Body
	physics.Collider
	paint
}

// land returns the outlines of the ground, a hill and three islands.
func land() [][]physics.Vec {
	v := physics.V
	return [][]physics.Vec{
		{v(-60, floor), v(width+60, floor), v(width+60, 1200), v(-60, 1200)},
		{v(-60, 780), v(180, 780), v(360, floor), v(360, 1200), v(-60, 1200)},
		{v(360, 330), v(660, 330), v(630, 400), v(510, 450), v(390, 390)},
		{v(780, 180), v(1140, 180), v(1110, 250), v(930, 300), v(810, 250)},
		{v(1500, 480), v(1770, 480), v(1730, 540), v(1640, 580), v(1530, 540)},
	}
}

// A yard puts things in the world.
type yard struct {
	things *ecs.Spawner[thing]
	joints *ecs.Spawner[struct{ physics.Joint }]
}

func (y yard) put(at physics.Vec, shape physics.Shape, density float32, color uint32) ecs.Entity {
	return y.things.Spawn(thing{
		physics.Body{Kind: physics.Dynamic, Position: at, SpinDamping: 0.3},
		physics.Collider{Shape: shape, Friction: 0.6, Density: density}, paint{color},
	})
}

func (y yard) join(j physics.Joint) { y.joints.Spawn(struct{ physics.Joint }{j}) }

func (y yard) build() {
	v := physics.V
	for row := range 6 {
		for i := range 6 - row {
			at := v(float32(1070+(2*i+row)*(crate/2+2)), float32(floor-crate/2-row*crate))
			y.put(at, physics.Box(crate, crate), 1, [...]uint32{wood, clay, wood, brass}[(i+2*row)%4])
		}
	}

	// A see-saw is a hinge with limits.
	plank := y.put(v(680, floor-64), physics.Box(400, 16), 2, wood)
	y.join(physics.Joint{Kind: physics.Revolute, B: plank, AnchorA: v(680, floor-64), Min: -0.28, Max: 0.28})
	y.put(v(520, floor-99), physics.Box(crate, crate), 1, clay)

	// A mill is a hinge with a motor, and a second sail welded across the first.
	sail := y.put(v(510, 190), physics.Capsule(230, 24), 1, cream)
	y.join(physics.Joint{Kind: physics.Revolute, B: sail, AnchorA: v(510, 190), MotorSpeed: 1.2, MotorForce: 1e6})
	y.join(physics.Joint{Kind: physics.Weld, A: sail, B: y.put(v(510, 190), physics.Capsule(24, 230), 1, clay)})

	// A lantern bobs on a spring.
	lantern := y.put(v(520, 530), physics.Box(26, 34).Rounded(8), 1, brass)
	y.join(physics.Joint{Kind: physics.Distance, B: lantern, AnchorA: v(510, 450), AnchorB: v(0, -25), Length: 50, Hertz: 1})

	y.hangBall(v(930, 300), v(-0.6, 0.8))
}

// hangBall makes a chain of hinges from a hook, with a heavy ball at its end.
func (y yard) hangBall(hook, direction physics.Vec) {
	const links, length, radius = 8, 32, 42
	half := direction.Mul(length / 2)
	hinge := physics.Joint{Kind: physics.Revolute, AnchorA: hook, AnchorB: half.Neg()}
	for i := range links {
		link := physics.Capsule(length+6, 11).Moved(physics.Vec{}, direction.Angle())
		hinge.B = y.put(hook.Add(half.Mul(float32(2*i+1))), link, 3, steel)
		y.join(hinge)
		hinge.A, hinge.AnchorA = hinge.B, half
	}
	hinge.B, hinge.AnchorB = y.put(hook.Add(direction.Mul(links*length+radius)), physics.Circle(radius), 3, steel), direction.Mul(-radius)
	y.join(hinge)
}
