package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

const (
	fullAxis = 127
	// emberSlowness is how many times slower than a steady Swift an ember drifts.
	emberSlowness = 3
)

// flight turns each seat's stick into its Swift's velocity.
type flight struct {
	tuning *tuning.Swift
	seats  *engine.Seats
	swifts *ecs.Query3[state.Swift, motion.Position, motion.Velocity]
	moves  *ecs.Events[swiftMoved]
	ground ground
	air    air
}

func newFlight(w *ecs.World, c *Config) *flight {
	return &flight{
		tuning: &c.Tuning.Swift,
		seats:  engine.NewSeats(w),
		swifts: ecs.NewQuery3[state.Swift, motion.Position, motion.Velocity](w),
		moves:  ecs.NewEvents[swiftMoved](w),
		ground: newGround(w, c),
		air:    newAir(w),
	}
}

func (s *flight) Update(*ecs.World) {
	for e, row := range s.swifts.All() {
		swift, at, velocity := row.A, row.B.Vec, row.C
		input := s.seats.Input(int(swift.Seat))
		swift.Steady = input.Held(state.ButtonSteady)
		next, scraped := s.ground.fitSwift(at.Add(s.thrust(swift, input)).Add(s.air.push(at, 1)), s.tuning.Heart)
		velocity.Vec = next.Sub(at)
		if !swift.Fallen {
			s.moves.Send(swiftMoved{entity: e, seat: swift.Seat, at: next, scraped: scraped})
		}
	}
}

func (s *flight) thrust(swift *state.Swift, input engine.Input) fixed.Vec {
	speed := s.tuning.Speed
	if swift.Fallen {
		speed = s.tuning.SteadySpeed / emberSlowness
	} else if swift.Steady {
		speed = s.tuning.SteadySpeed
	}
	return fixed.Vec{X: speed.Scale(int(input.X), fullAxis), Y: speed.Scale(int(input.Y), fullAxis)}.Limit(speed)
}

// swiftNear returns the seat of the first Swift in play within reach of a place.
func swiftNear(moves *ecs.Events[swiftMoved], at fixed.Vec, reach fixed.Num) (seat uint8, found bool) {
	for move := range moves.All() {
		if move.at.Within(at, reach) {
			return move.seat, true
		}
	}
	return 0, false
}

// target returns the place to aim at. Successive turns go round the Swifts in
// play; with none, it is where Swifts enter.
func target(moves *ecs.Events[swiftMoved], turn uint32) fixed.Vec {
	i := uint32(0)
	for move := range moves.All() {
		if i == turn%uint32(moves.Len()) {
			return move.at
		}
		i++
	}
	return fixed.V(entryX, state.Height/2)
}
