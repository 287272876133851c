// Package joint solves the joints of one step, as a stage of the solver. It knows nothing of the world.
//
// Two bodies can move against each other in three ways, and a joint has a row for each way that it cares about. The
// first rows are held, and are solved together. The others are free, and may have a spring, limits or a motor. Those
// see the mass that is left once the held rows have had their say, so a hinge at the end of a long arm is as exact as
// one at its middle.
package joint

import (
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

// Kind chooses a joint's rows.
type Kind uint8

// The rows of each kind, with the free ones after the bar.
const (
	Rod       Kind = iota // length |
	Rope                  // | length
	Revolute              // x, y | angle
	Prismatic             // angle, across | along
	Wheel                 // across | along, angle
	Weld                  // x, y, angle |
)

// A plan counts a kind's rows and those that are held, and names the row of its motor. The spring and the limits are
// on the first free row.
type plan struct{ rows, held, motor int }

var plans = [...]plan{Rod: {1, 1, 0}, Rope: {1, 0, 0}, Revolute: {3, 2, 2}, Prismatic: {3, 2, 2}, Wheel: {3, 1, 2}, Weld: {3, 3, 0}}

// Impulses are those of one sub-step. That of a free row is its spring's.
type Impulses struct {
	Rows                [3]float32
	Motor, Lower, Upper float32
}

// A Joint is one joint, as it is at the start of a step.
type Joint struct {
	Kind Kind
	// A and B are the solver's bodies, and ArmA and ArmB lead from their centers to the anchors.
	A, B       int32
	ArmA, ArmB geom.Vec
	// Span leads from A's anchor to B's. Axis is a unit vector that turns with A.
	Span, Axis geom.Vec
	// Angle is zero when the joint is at rest, and Length is the length that it then has.
	Angle, Length float32

	Spring             solver.Spring
	HasMin, HasMax     bool
	Min, Max           float32
	MotorSpeed, Effort float32 // Effort is the motor's greatest impulse.
	Impulses
	// Given is the impulse on each row in all the sub-steps so far.
	Given [3]float32

	rows [3]row
	// shares[i][j] is how much of row j is taken out of row i to leave it independent.
	shares [3][2]float32
}

// A row is one way of moving. An impulse on it pushes B along direction, and A against it.
type row struct {
	direction  geom.Vec
	armA, armB float32
	// value is the length or angle that the row measures, and mass the impulse that changes its speed by one.
	value, mass float32
}

func line(direction, armA, armB, span geom.Vec) row {
	return row{direction: direction, armA: armA.Cross(direction), armB: armB.Cross(direction), value: span.Dot(direction)}
}

// Place makes the rows for bodies that have moved so far since the start of the step.
func (j *Joint) Place(a, b *solver.Motion) {
	turnA := geom.NewRot(a.Angular)
	armA, armB := turnA.Apply(j.ArmA), j.ArmB.Rotate(b.Angular)
	span := j.Span.Add(b.Linear.Sub(a.Linear).Add(armB.Sub(j.ArmB)).Sub(armA.Sub(j.ArmA)))
	angle := row{armA: 1, armB: 1, value: j.Angle + (b.Angular - a.Angular)}
	switch j.Kind {
	case Rod, Rope:
		direction := span.Unit()
		if direction == (geom.Vec{}) {
			direction.Y = 1
		}
		j.rows[0] = line(direction, armA, armB, span)
		if j.Kind == Rod {
			j.rows[0].value -= j.Length
		}
	case Revolute, Weld:
		j.rows = [3]row{line(geom.Vec{X: 1}, armA, armB, span), line(geom.Vec{Y: 1}, armA, armB, span), angle}
	case Prismatic, Wheel:
		// The track belongs to A, which is pushed where B's anchor now is.
		axis, reach := turnA.Apply(j.Axis), armA.Add(span)
		across, along := line(geom.Perp(axis), reach, armB, span), line(axis, reach, armB, span)
		j.rows = [3]row{across, along, angle}
		if j.Kind == Prismatic {
			j.rows = [3]row{angle, across, along}
		}
	}
}

// weigh factors the rows' matrix of inverse masses as L D Lᵀ, with only the held rows as pivots.
func (j *Joint) weigh(a, b *solver.Mass) {
	// A pivot smaller than this share of its row is all rounding.
	const leastPivot = 1e-6
	p, invMass := plans[j.Kind], a.InvMass+b.InvMass
	couple := func(r, q *row) float32 {
		return float32(invMass*r.direction.Dot(q.direction)) +
			(float32(a.InvInertia*float32(r.armA*q.armA)) + float32(b.InvInertia*float32(r.armB*q.armB)))
	}
	for i := range p.rows {
		r, shares := &j.rows[i], &j.shares[i]
		whole := couple(r, r)
		pivot, first := whole, float32(0)
		for k := range min(i, p.held) {
			c := couple(r, &j.rows[k]) - float32(first*j.shares[k][0])
			shares[k], first = float32(c*j.rows[k].mass), c
			pivot -= float32(c * shares[k])
		}
		r.mass = 0
		if whole > 0 {
			r.mass = 1 / geom.Max(pivot, float32(leastPivot*whole))
		}
	}
}

// totals returns the whole impulse on each row.
func (j *Joint) totals() [3]float32 {
	p, totals := plans[j.Kind], j.Rows
	if p.held < p.rows {
		totals[p.held] += j.Lower - j.Upper
		totals[p.motor] += j.Motor
	}
	return totals
}

// Load returns the impulse and the angular impulse that a placed joint has given B at its anchor.
func (j *Joint) Load() (impulse geom.Vec, angular float32) {
	for i, total := range j.Given {
		if r := &j.rows[i]; r.direction != (geom.Vec{}) {
			impulse = geom.MulAdd(impulse, total, r.direction)
		} else {
			angular += total
		}
	}
	return impulse, angular
}

// Driving reports whether the motor is to move the joint, and has the strength to.
func (j *Joint) Driving() bool { return j.MotorSpeed != 0 && geom.Abs(j.Motor) < j.Effort }
