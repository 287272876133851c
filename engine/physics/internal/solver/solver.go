// Package solver moves bodies through one step so that their contacts hold. It knows nothing of the world: a step
// fills it with bodies and bundles of contacts, and reads the results back.
//
// The method is that of small steps with soft constraints. Each sub-step applies forces, solves every contact once as
// a stiff spring, moves the bodies, and solves once more as rigid, so that being pushed apart leaves no speed behind.
//
// The loops over bundles are written by kernelgen, in AVX2 assembly and in Go that gives the same bits.
package solver

//go:generate go run ./kernelgen

import (
	"math"
	"unsafe"

	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/manifold"
)

const (
	// The spring between two bodies swings once in contactPeriod sub-steps; any stiffer, and a pyramid creeps apart.
	// Against what cannot move it is twice as fast.
	contactPeriod  = 8
	contactDamping = 10
	// maxPushMeters is the most speed, a second, with which an overlap is undone.
	maxPushMeters = 3
	// SlopMeters is the distance that is too small to matter.
	SlopMeters = 0.005
	// MarginMeters is the gap within which two shapes are in contact.
	MarginMeters = 4 * SlopMeters
)

// A Motion is a body's velocity, or how far it has moved in this step. InvMass rides along with a velocity, since
// the kernels read rows of four numbers.
type Motion struct {
	Linear           geom.Vec
	Angular, InvMass float32
}

// Mass is where a body's center of mass is at the start of the step, and how readily it moves and turns.
type Mass struct {
	Center              geom.Vec
	InvMass, InvInertia float32
}

// tuning is the kernels' constants, each in every lane.
type tuning struct {
	seconds, rate               Lanes // of a sub-step
	pushRate, maxPush, softness Lanes
	slop, tie, margin           Lanes
}

// A Stage is further constraints, such as joints, which are solved before the contacts in each pass. It changes
// velocities only through Solver.Apply, and so must apply its own impulses again in each sub-step.
type Stage interface {
	// WarmStart applies the impulses of the last sub-step.
	WarmStart()
	// Solve corrects them: with push, so as to undo errors of position too.
	Solve(push bool)
}

// Solver holds one step's bodies and contacts. Body 0 stands for everything that is at rest.
type Solver struct {
	// Vectors chooses the assembly. It may be set only if HasVectors.
	Vectors  bool
	Substeps int
	// Seconds is the length of a sub-step.
	Seconds float32

	Masses             []Mass
	Velocities, Shifts []Motion
	// free is the velocity before contacts acted in this sub-step. The difference from it is their total impulse,
	// which starts the next sub-step with no pass over them. gain and keep are what forces add and damping leaves.
	free, gain, keep []Motion

	// Bundles[:Loose] hold contacts between two bodies that can move, and the rest those with one that cannot.
	Bundles []Bundle
	Loads   []Load
	Loose   int
	tunings [2]tuning
}

// New returns a solver for steps of the given length, in a world where meter units make a meter.
func New(seconds float32, substeps int, meter float32) *Solver {
	s := &Solver{Vectors: HasVectors(), Substeps: substeps, Seconds: seconds / float32(substeps)}
	hertz := 1 / (contactPeriod * s.Seconds)
	for i := range s.tunings {
		spring := NewSpring(float32(hertz*float32(1+i)), contactDamping, s.Seconds)
		s.tunings[i] = tuning{
			seconds: all(s.Seconds), rate: all(1 / s.Seconds),
			pushRate: all(spring.Rate), maxPush: all(-maxPushMeters * meter), softness: all(spring.Softness),
			slop: all(SlopMeters * meter), tie: all(SlopMeters / 10 * meter), margin: all(MarginMeters * meter),
		}
	}
	return s
}

func all(x float32) Lanes { return Lanes{x, x, x, x, x, x, x, x} }

// A Spring makes a constraint soft. Its impulse becomes Softness × (impulse - mass × (speed + Rate × error)).
type Spring struct{ Rate, Softness float32 }

// NewSpring returns the spring with a frequency and a damping ratio, for sub-steps of the given length.
func NewSpring(hertz, damping, seconds float32) Spring {
	omega := float32(2 * math.Pi * hertz)
	turn := float32(omega * seconds)
	resistance := float32(2*damping) + turn
	stiffness := float32(turn * resistance)
	return Spring{omega / resistance, stiffness / (1 + stiffness)}
}

// Reset makes room for bodies 1 to n, each of which must then be set.
func (s *Solver) Reset(n int) {
	// The kernels take two bodies at a time, so there is a spare at the end.
	s.Masses = Resize(s.Masses, n+2)
	for _, column := range [...]*[]Motion{&s.Velocities, &s.Shifts, &s.free, &s.gain, &s.keep} {
		*column = Resize(*column, n+2)
	}
	s.SetBody(0, Mass{}, Motion{}, Motion{}, 0, 0)
	s.SetBody(int32(n+1), Mass{}, Motion{}, Motion{}, 0, 0)
	clear(s.Shifts)
}

// Resize returns a slice of n elements, with those of s if it had room for them.
func Resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/2)
	}
	return s[:n]
}

// SetBody describes body i. Dampings are rates, a second.
func (s *Solver) SetBody(i int32, mass Mass, velocity, acceleration Motion, damping, spinDamping float32) {
	// Adding zero turns -0 into 0. Lanes that share a fixed body would otherwise disagree about its sign.
	velocity = Motion{velocity.Linear.Add(geom.Vec{}), velocity.Angular + 0, mass.InvMass}
	s.Masses[i], s.Velocities[i], s.free[i] = mass, velocity, velocity
	s.gain[i] = Motion{acceleration.Linear.Mul(s.Seconds), float32(acceleration.Angular * s.Seconds), 0}
	keep := Motion{geom.Vec{X: 1, Y: 1}, 1, 1}
	if damping != 0 || spinDamping != 0 {
		linear := 1 / (1 + float32(damping*s.Seconds))
		keep = Motion{geom.Vec{X: linear, Y: linear}, 1 / (1 + float32(spinDamping*s.Seconds)), 1}
	}
	s.keep[i] = keep
}

// Apply gives body i a Stage's impulse, and the angular impulse that goes with it.
func (s *Solver) Apply(i int32, impulse geom.Vec, angular float32) {
	m, v, free := &s.Masses[i], &s.Velocities[i], &s.free[i]
	linear, spin := impulse.Mul(m.InvMass), float32(angular*m.InvInertia)
	v.Linear, v.Angular = v.Linear.Add(linear), v.Angular+spin
	free.Linear, free.Angular = free.Linear.Add(linear), free.Angular+spin
}

// Halt takes all its velocity from body i.
func (s *Solver) Halt(i int32) {
	s.Velocities[i] = Motion{InvMass: s.Masses[i].InvMass}
	s.free[i] = s.Velocities[i]
}

// CollideBoxes finds where each pair of rectangles touches.
func (s *Solver) CollideBoxes(pairs *Pairs, poses []Pose, sizes []Size, out *Manifolds) {
	collideBoxes(s.Vectors, unsafe.Slice(pairs, 1), unsafe.Slice(out, 1), poses, sizes, &s.tunings[0])
}

// Prepare completes bundle i, whose count, bodies, friction and impulses are set, from the manifolds of its contacts.
func (s *Solver) Prepare(i int, m *Manifolds) {
	t := &s.tunings[0]
	if i >= s.Loose {
		t = &s.tunings[1]
	}
	// A spare lane is a contact of body 0 with itself, and must do nothing.
	for b, lane := &s.Bundles[i], s.Bundles[i].Count; lane < Width; lane++ {
		none := manifold.None()
		m.Set(int(lane), &none)
		b.A[lane], b.B[lane], s.Loads[i].Friction[lane] = 0, 0, 0
	}
	prepare(s.Vectors, s.Bundles[i:i+1], s.Loads[i:i+1], unsafe.Slice(m, 1), s.Masses, t)
}

// Solve runs the sub-steps. stage may be nil.
func (s *Solver) Solve(stage Stage) {
	// What cannot move has the last word, so that a load does not press a body through it.
	groups := [2][]Bundle{s.Bundles[:s.Loose], s.Bundles[s.Loose:]}
	loads := [2][]Load{s.Loads[:s.Loose], s.Loads[s.Loose:]}
	velocities := flat(s.Velocities)
	for substep := range s.Substeps {
		accelerate(s.Vectors, velocities, flat(s.free), flat(s.gain), flat(s.keep))
		if substep == 0 {
			warmStart(s.Vectors, s.Bundles, s.Loads, s.Velocities)
		}
		if stage != nil {
			stage.WarmStart()
			stage.Solve(true)
		}
		for i, bundles := range groups {
			push(s.Vectors, bundles, loads[i], s.Velocities, &s.tunings[i])
		}
		advance(s.Vectors, flat(s.Shifts), velocities, &s.tunings[0])
		if stage != nil {
			stage.Solve(false)
		}
		for i, bundles := range groups {
			relax(s.Vectors, bundles, loads[i], s.Velocities, s.Shifts, &s.tunings[i])
		}
	}
}

// flat views bodies as plain numbers, for the kernels that treat them all alike.
func flat(motions []Motion) []Lanes {
	return unsafe.Slice((*Lanes)(unsafe.Pointer(&motions[0])), len(motions)/2)
}
