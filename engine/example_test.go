package engine_test

import (
	"fmt"
	"log"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// Taps is a whole game: the first to press a button three times wins.
type Taps struct{}

// Tapped is the event of a press.
type Tapped struct{ Seat int }

func (Taps) Info() engine.Info {
	return engine.Info{Name: "taps", Rules: 1, MaxPlayers: 2, Deterministic: true}
}

func (Taps) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	seats, outcome := engine.NewSeats(w), ecs.Resource[engine.Outcome](w)
	taps := engine.NewEmitter[Tapped](w)
	s.Add("count", ecs.SystemFunc(func(*ecs.World) {
		for seat := range m.Players {
			if seats.Pressed(seat, 1) {
				seats.Outcome(seat).Score++
				outcome.Over = outcome.Over || seats.Outcome(seat).Score == 3
				taps.Emit(uint32(seat), Tapped{seat})
			}
		}
	}))
	return nil
}

func ExampleRunner() {
	runner, err := engine.NewRunner(Taps{}, engine.Match{Players: 2})
	if err != nil {
		log.Fatal(err)
	}
	for !runner.Outcome().Over {
		runner.StepMoves(engine.Moves{Inputs: []engine.Input{{Buttons: engine.Buttons(runner.Tick() % 2), Present: true}}})
	}
	fmt.Println("over at tick", runner.Tick())
	// Output: over at tick 6
}

func ExampleOn() {
	session, err := engine.NewLocal(Taps{}, engine.Match{}, 2)
	if err != nil {
		log.Fatal(err)
	}
	engine.On(session.Feed(), func(t Tapped) { fmt.Println("seat", t.Seat, "tapped") })
	session.Step(engine.Input{}, engine.Input{Buttons: 1})
	// Output: seat 1 tapped
}
