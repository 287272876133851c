package engine_test

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// guessing is won by the first player to name the number.
type guessing struct{}

type guess struct{ Number uint8 }

func (guessing) Info() engine.Info {
	return engine.Info{Name: "guessing", MaxPlayers: 2, Names: true, Places: engine.PlacesByRules, Stats: []engine.Stat{{Name: "tries"}}}
}

func (guessing) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	seats, outcome, guesses := engine.NewSeats(w), ecs.Resource[engine.Outcome](w), engine.NewCommands[guess](w, "guess")
	s.Add("judge", ecs.SystemFunc(func(*ecs.World) {
		for seat, g := range guesses.All() {
			seats.AddStat(seat, "tries", 1)
			if g.Number != 7 {
				guesses.Refuse(seat, "Not that one, "+seats.Name(seat)+".")
				continue
			}
			seats.SetPlace(seat, 1)
			outcome.Over = true
		}
	}))
	return nil
}

func ExampleNewCommands() {
	local, err := engine.NewLocal(guessing{}, engine.Match{Roster: []engine.Player{{Name: "Ada"}, {Name: "Bo"}}}, 2)
	if err != nil {
		panic(err)
	}
	feed := local.Feed()
	engine.OnRefusal(feed, func(r engine.Refusal) { fmt.Println(r.Reason) })
	for _, number := range []uint8{3, 7} {
		if err := engine.Send(feed.World(), 1, guess{number}); err != nil {
			panic(err)
		}
		local.Step()
	}
	for _, s := range feed.Runner().Standings() {
		fmt.Println(s.Name, s.Place, s.Verdict, s.Stats)
	}
	// Output:
	// Not that one, Bo.
	// Ada 2 defeat map[tries:0]
	// Bo 1 victory map[tries:2]
}
