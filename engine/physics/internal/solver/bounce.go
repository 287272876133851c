package solver

import "github.com/mullion/mullion/engine/physics/internal/geom"

// bounceRounds lets the two points of a flat landing agree, so that it rebounds without spin.
const bounceRounds = 8

// A Bounce is a contact with restitution, and the speeds at which its points are to part.
type Bounce struct {
	bundle, lane int
	speeds       [2]float32
}

// NewBounce is called between Prepare and Solve. It reports false if neither point closes faster than threshold.
func (s *Solver) NewBounce(bundle, lane int, restitution, threshold float32) (Bounce, bool) {
	b, bounce := &s.Bundles[bundle], Bounce{bundle: bundle, lane: lane}
	for point := range bounce.speeds {
		if closing := -s.parting(s.Velocities, b, lane, point); closing > threshold {
			bounce.speeds[point] = float32(closing * restitution)
		}
	}
	return bounce, bounce.speeds != [2]float32{}
}

// Rebound is called after Solve, which has stopped the points that met. It sends them apart again.
func (s *Solver) Rebound(bounce Bounce) {
	b, load, i := &s.Bundles[bounce.bundle], &s.Loads[bounce.bundle], bounce.lane
	for point, gap := range [2]float32{load.Gap0[i], load.Gap1[i]} {
		if gap+s.parting(s.Shifts, b, i, point) > s.tunings[0].tie[0] {
			bounce.speeds[point] = 0
		}
	}
	var totals [2]float32
	for range bounceRounds {
		for point, speed := range bounce.speeds {
			if speed == 0 {
				continue
			}
			armA, armB, mass := b.point(i, point)
			total := geom.Max(totals[point]+float32(mass*(speed-s.parting(s.Velocities, b, i, point))), 0)
			impulse := total - totals[point]
			totals[point] = total
			s.Apply(b.A[i], b.normal(i).Mul(-impulse), -float32(armA*impulse))
			s.Apply(b.B[i], b.normal(i).Mul(impulse), float32(armB*impulse))
		}
		if bounce.speeds[0] == 0 || bounce.speeds[1] == 0 {
			break
		}
	}
}

func (b *Bundle) normal(lane int) geom.Vec { return geom.Vec{X: b.NormalX[lane], Y: b.NormalY[lane]} }

func (b *Bundle) point(lane, point int) (armA, armB, mass float32) {
	if point == 0 {
		return b.ArmA0[lane], b.ArmB0[lane], b.Mass0[lane]
	}
	return b.ArmA1[lane], b.ArmB1[lane], b.Mass1[lane]
}

// parting is the relative motion of a point along the normal.
func (s *Solver) parting(motions []Motion, b *Bundle, lane, point int) float32 {
	armA, armB, _ := b.point(lane, point)
	from, to := &motions[b.A[lane]], &motions[b.B[lane]]
	return b.normal(lane).Dot(to.Linear.Sub(from.Linear)) + (float32(to.Angular*armB) - float32(from.Angular*armA))
}
