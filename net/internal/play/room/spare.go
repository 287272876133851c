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
}

// save makes the match's present state the start of the trials that follow.
func (s *spare) save() { s.of.World().Save(&s.saved) }

// trial returns a runner at the saved state.
func (s *spare) trial() (_ *engine.Runner, err error) {
	if s.runner == nil {
		s.runner, err = engine.NewRunner(s.of.Game(), s.of.Match())
		if err != nil {
			return nil, err
		}
	}
	s.runner.World().Restore(&s.saved)
	return s.runner, nil
}

// endsWithin reports whether the match would be over within so many ticks with every seat empty.
func (s *spare) endsWithin(ticks uint32) (bool, error) {
	s.save()
	trial, err := s.trial()
	if err != nil {
		return false, err
	}
	for range ticks {
		trial.Step(engine.Inputs{})
		if trial.Outcome().Over {
			return true, nil
		}
	}
	return false, nil
}

// step runs the tick after the saved state with another input and outcome in
// one seat, and returns that seat's outcome.
func (s *spare) step(inputs engine.Inputs, seat int, in engine.Input, before engine.SeatOutcome) (engine.SeatOutcome, error) {
	trial, err := s.trial()
	if err != nil {
		return before, err
	}
	inputs[seat], ecs.Resource[engine.Outcome](trial.World()).Seats[seat] = in, before
	trial.Step(inputs)
	return trial.Outcome().Seats[seat], nil
}
