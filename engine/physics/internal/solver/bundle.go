package solver

import (
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/manifold"
)

// Width is how many contacts are solved at once.
const Width = 8

// Lanes is one number for each contact of a bundle.
type Lanes [Width]float32

// A Bundle is up to eight contacts, no two of which move the same body. Each has a constraint at its points 0 and 1,
// and one, T, for friction.
type Bundle struct {
	// A and B are the bodies. The normal points from A to B.
	A, B [Width]int32
	// A bias is the speed at which a point may close.
	Bias0, Bias1             Lanes
	NormalX, NormalY         Lanes
	InvInertiaA, InvInertiaB Lanes
	// An arm is the torque of a unit impulse, and a mass the impulse that changes the relative speed by one.
	ArmA0, ArmB0, Mass0 Lanes
	ArmA1, ArmB1, Mass1 Lanes
	ArmAT, ArmBT, MassT Lanes
	Count               int32
	_                   [Width - 1]int32
}

// A Load is the part of a bundle that is read after the step, kept apart so that reading it is quick. Gaps are those
// at the start of the step, and impulses those of one sub-step.
type Load struct {
	Impulse0, Impulse1, ImpulseT, Friction, Gap0, Gap1 Lanes
}

// Pairs names up to eight pairs of rectangles, as indices of poses and sizes. Lanes past Count must be valid too.
type Pairs struct {
	A, B  [Width]int32
	Count int32
}

// A Pose is where a rectangle's middle is, and how it is turned.
type Pose geom.Transform

// A Size is half a rectangle's width and height, padded to a row of four numbers.
type Size struct{ Half, _ geom.Vec }

// Manifolds is eight of manifold.Manifold.
type Manifolds struct {
	NormalX, NormalY       Lanes
	Point0X, Point0Y, Gap0 Lanes
	Point1X, Point1Y, Gap1 Lanes
}

// Get returns one lane.
func (m *Manifolds) Get(i int) manifold.Manifold {
	return manifold.Manifold{
		Normal: geom.Vec{X: m.NormalX[i], Y: m.NormalY[i]},
		Points: [2]geom.Vec{{X: m.Point0X[i], Y: m.Point0Y[i]}, {X: m.Point1X[i], Y: m.Point1Y[i]}},
		Gaps:   [2]float32{m.Gap0[i], m.Gap1[i]},
	}
}

// Set fills one lane.
func (m *Manifolds) Set(i int, from *manifold.Manifold) {
	m.NormalX[i], m.NormalY[i] = from.Normal.X, from.Normal.Y
	m.Point0X[i], m.Point0Y[i], m.Gap0[i] = from.Points[0].X, from.Points[0].Y, from.Gaps[0]
	m.Point1X[i], m.Point1Y[i], m.Gap1[i] = from.Points[1].X, from.Points[1].Y, from.Gaps[1]
}

func pick(condition bool, yes, no float32) float32 {
	if condition {
		return yes
	}
	return no
}
