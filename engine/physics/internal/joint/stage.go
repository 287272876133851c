package joint

import (
	"math"

	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

const (
	// An error is undone by a spring that takes stiffSubsteps to swing once: about the stiffest that stays steady.
	stiffSubsteps = 4
	stiffDamping  = 2
	// runaway is a speed, or a spin, that only joints which fight each other reach, on their way to overflow.
	runaway = 1e8
)

// A Stage is the joints of a step. It is a solver.Stage.
type Stage struct {
	Joints []Joint
	solver *solver.Solver
	stiff  solver.Spring
}

// NewStage returns an empty stage for a solver.
func NewStage(s *solver.Solver) Stage {
	return Stage{solver: s, stiff: solver.NewSpring(1/float32(stiffSubsteps*s.Seconds), stiffDamping, s.Seconds)}
}

// NewSpring returns a spring that loses as much in a swing as its damping says. The solver's own spring damps by
// half the angle that it turns in a sub-step, which is taken off here, unless it is so stiff as to need that.
func NewSpring(hertz, damping, seconds float32) solver.Spring {
	const leastResistance = 1e-4
	omega := float32(2 * math.Pi * hertz)
	turn := float32(omega * seconds)
	share := geom.Min(float32(2*turn), 1)
	resistance := geom.Max(geom.Max(float32(2*damping), leastResistance), float32(turn*float32(share*share)))
	stiffness := float32(turn * resistance)
	return solver.Spring{Rate: omega / resistance, Softness: stiffness / (1 + stiffness)}
}

// Add takes in a joint, once the solver has its bodies. It drops the impulses of what the joint no longer has.
func (s *Stage) Add(joint *Joint) {
	s.Joints = append(s.Joints, *joint)
	j := &s.Joints[len(s.Joints)-1]
	p := plans[j.Kind]
	for i := p.held; i < len(j.Rows); i++ {
		if i > p.held || j.Spring.Softness == 0 {
			j.Rows[i] = 0
		}
	}
	if !j.HasMin {
		j.Lower = 0
	}
	if !j.HasMax {
		j.Upper = 0
	}
	j.Motor = geom.Clamp(j.Motor, -j.Effort, j.Effort)
	s.follow(j)
}

func (s *Stage) follow(j *Joint) {
	j.Place(&s.solver.Shifts[j.A], &s.solver.Shifts[j.B])
	j.weigh(&s.solver.Masses[j.A], &s.solver.Masses[j.B])
}

// WarmStart applies the impulses of the last sub-step.
func (s *Stage) WarmStart() {
	for i := range s.Joints {
		j := &s.Joints[i]
		s.apply(j, j.totals())
	}
}

// Solve corrects the impulses. The pass without push comes after the bodies have moved.
func (s *Stage) Solve(push bool) {
	for i := range s.Joints {
		j := &s.Joints[i]
		if !push {
			s.follow(j)
		}
		p := plans[j.Kind]
		if j.Spring.Softness != 0 && push {
			s.spring(j, p.held)
		}
		if j.Effort != 0 {
			s.motor(j, p.motor)
		}
		if j.HasMin {
			s.limit(j, p.held, &j.Lower, 1, j.Min, push)
		}
		if j.HasMax {
			s.limit(j, p.held, &j.Upper, -1, j.Max, push)
		}
		if p.held > 0 {
			s.hold(j, p.held, push)
		}
		if !push {
			for i, total := range j.totals() {
				j.Given[i] += total
			}
		}
	}
	if push {
		s.haltRunaways()
	}
}

func (s *Stage) haltRunaways() {
	for i := range s.Joints {
		j := &s.Joints[i]
		for _, body := range [...]int32{j.A, j.B} {
			if v := &s.solver.Velocities[body]; !(geom.Abs(v.Linear.X)+geom.Abs(v.Linear.Y)+geom.Abs(v.Angular) < runaway) {
				s.solver.Halt(body)
				j.Impulses = Impulses{}
			}
		}
	}
}

func (s *Stage) apply(j *Joint, impulses [3]float32) {
	var linear geom.Vec
	var onA, onB float32
	for i := range j.rows {
		r, impulse := &j.rows[i], impulses[i]
		linear = geom.MulAdd(linear, impulse, r.direction)
		onA -= float32(impulse * r.armA)
		onB += float32(impulse * r.armB)
	}
	s.solver.Apply(j.A, linear.Neg(), onA)
	s.solver.Apply(j.B, linear, onB)
}

func (s *Stage) speeds(j *Joint) (speeds [3]float32) {
	a, b := &s.solver.Velocities[j.A], &s.solver.Velocities[j.B]
	linear := b.Linear.Sub(a.Linear)
	for i := range j.rows {
		r := &j.rows[i]
		speeds[i] = r.direction.Dot(linear) + (float32(r.armB*b.Angular) - float32(r.armA*a.Angular))
	}
	return speeds
}

// separate returns the speed that each row would have if the held rows before it were stopped.
func (j *Joint) separate(speeds [3]float32) [3]float32 {
	speeds[1] -= float32(j.shares[1][0] * speeds[0])
	speeds[2] -= float32(j.shares[2][0]*speeds[0]) + float32(j.shares[2][1]*speeds[1])
	return speeds
}

// toward returns the impulse that brings a free row to a speed.
func (s *Stage) toward(j *Joint, row int, speed float32) float32 {
	return float32(j.rows[row].mass * (speed - j.separate(s.speeds(j))[row]))
}

// change sets one of a free row's impulses, which acts with the given sign.
func (s *Stage) change(j *Joint, row int, impulse *float32, sign, to float32) {
	if to == *impulse {
		return
	}
	var impulses [3]float32
	impulses[row], *impulse = float32(sign*(to-*impulse)), to
	s.apply(j, impulses)
}

func (s *Stage) spring(j *Joint, row int) {
	more := s.toward(j, row, float32(j.Spring.Rate*(j.Length-j.rows[row].value)))
	s.change(j, row, &j.Rows[row], 1, float32(j.Spring.Softness*(j.Rows[row]+more)))
}

func (s *Stage) motor(j *Joint, row int) {
	s.change(j, row, &j.Motor, 1, geom.Clamp(j.Motor+s.toward(j, row, j.MotorSpeed), -j.Effort, j.Effort))
}

// limit lets a row come up to a bound within the sub-step, and no further.
func (s *Stage) limit(j *Joint, row int, impulse *float32, sign, bound float32, push bool) {
	over := bound - j.rows[row].value
	speed, softness := float32(0), float32(1)
	if sign*over < 0 {
		speed = over / s.solver.Seconds
	} else if push {
		speed, softness = float32(s.stiff.Rate*over), s.stiff.Softness
	}
	more := float32(sign * s.toward(j, row, speed))
	s.change(j, row, impulse, sign, geom.Max(float32(softness*(*impulse+more)), 0))
}

func (s *Stage) hold(j *Joint, held int, push bool) {
	speeds := s.speeds(j)
	if push {
		for i := range held {
			speeds[i] += float32(s.stiff.Rate * j.rows[i].value)
		}
	}
	speeds = j.separate(speeds)
	var more [3]float32
	for i := range held {
		more[i] = -float32(j.rows[i].mass * speeds[i])
	}
	more[1] -= float32(j.shares[2][1] * more[2])
	more[0] -= float32(j.shares[1][0]*more[1]) + float32(j.shares[2][0]*more[2])
	for i := range held {
		if push {
			more[i] = float32(s.stiff.Softness*(j.Rows[i]+more[i])) - j.Rows[i]
		}
		j.Rows[i] += more[i]
	}
	s.apply(j, more)
}
