package room

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// spare is a second world in which ticks can be tried without touching the
// match. It is built at the first trial, and most matches have none.
type spare struct {
	of     *engine.Runner
	saved  ecs.State
	runner *engine.Runner
	inputs []engine.Input
}

// save makes the match's present state the start of the trials that follow.
func (s *spare) save() { s.of.World().Save(&s.saved) }

// step runs the tick after the saved state with another input and outcome in
// one seat, and returns that seat's outcome.
func (s *spare) step(moves engine.Moves, seat int, in engine.Input, before engine.SeatOutcome) (_ engine.SeatOutcome, err error) {
	if s.runner == nil {
		s.runner, err = engine.NewRunner(s.of.Game(), s.of.Match())
		if err != nil {
			return before, err
		}
	}
	s.runner.World().Restore(&s.saved)
	seats := engine.NewSeats(s.runner.World())
	s.inputs = append(s.inputs[:0], moves.Inputs...)
	s.inputs[seat], *seats.Outcome(seat) = in, before
	s.runner.StepMoves(engine.Moves{Inputs: s.inputs, Commands: moves.Commands})
	return *seats.Outcome(seat), nil
}
