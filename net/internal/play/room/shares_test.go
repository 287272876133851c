package room

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/private"
)

const (
	stepButton engine.Buttons = 1 << iota
	finishButton
)

type purse struct{ Coins int }

// race counts a step and a coin for each tick with a button held.
type race struct {
	places engine.Places
	// clears has the rules wipe a seat for each newcomer.
	clears bool
}

func (g race) Info() engine.Info {
	return engine.Info{
		Name: "race", MaxPlayers: 12, Places: g.places, Saved: engine.Saved[purse]{},
		Teams: []engine.Team{{Name: "odd", Size: 12}, {Name: "even", Size: 12}},
		Stats: []engine.Stat{{Name: "steps"}, {Name: engine.StatScore}},
	}
}

func (g race) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	seats, purses := engine.NewSeats(w), engine.SavedIn[purse](w)
	s.Add("run", ecs.SystemFunc(func(*ecs.World) {
		for seat, in := range seats.All() {
			switch {
			case seats.Arrived(seat) && g.clears:
				seats.AddStat(seat, "steps", -seats.Stat(seat, "steps"))
				*seats.Outcome(seat) = engine.SeatOutcome{}
			case seats.Arrived(seat):
			case in.Held(stepButton):
				seats.AddStat(seat, "steps", 1)
				seats.AddStat(seat, engine.StatScore, 10)
				purses[seat].Coins++
			case in.Held(finishButton):
				seats.SetPlace(seat, 1)
			}
		}
	}))
	return nil
}

// track drives a ledger as a match does. An odd member is in the team "odd".
type track struct {
	t       *testing.T
	ledger  ledger
	holders []holder
	moves   engine.Moves
}

func newTrack(t *testing.T, game race) *track {
	runner, err := engine.NewRunner(game, engine.Match{})
	if err != nil {
		t.Fatal(err)
	}
	return &track{t, newLedger(runner), make([]holder, 12), engine.Moves{Inputs: make([]engine.Input, 12)}}
}

func (k *track) seat(seat int, h holder) {
	player := engine.Player{Name: fmt.Sprint("m", h.member), Bot: h.isBot, Team: []string{"even", "odd"}[h.member%2]}
	seating, err := private.Seating(k.ledger.runner, seat, player)
	if err != nil {
		k.t.Fatal(err)
	}
	k.holders[seat], k.moves.Inputs[seat], k.moves.Commands = h, engine.Input{Present: true}, append(k.moves.Commands, seating)
}

func (k *track) leave(seat int) {
	k.ledger.noteLeaving(seat, false)
	k.holders[seat], k.moves.Inputs[seat] = holder{}, engine.Input{}
}

func (k *track) step() {
	k.ledger.beforeStep(k.holders, k.moves)
	k.ledger.runner.StepMoves(k.moves)
	if err := k.ledger.afterStep(k.moves); err != nil {
		k.t.Fatal(err)
	}
	k.moves.Commands = nil
}

func TestEachMemberIsCreditedWithTheirOwnStatistics(t *testing.T) {
	for seed := range uint64(20) {
		random, k := rand.New(rand.NewPCG(seed, 0)), newTrack(t, race{engine.PlacesByScore, seed%2 == 0})
		steps := map[Member]int64{}
		for range 400 {
			changing, newcomer := random.IntN(12), holder{member: Member(1 + random.IntN(20)), isMember: true}
			switch h := k.holders[changing]; {
			case h.isMember && random.IntN(3) == 0:
				k.leave(changing)
			case h == holder{} && random.IntN(2) == 0:
				k.seat(changing, holder{isBot: true})
			case !h.isMember && !slices.Contains(k.holders, newcomer):
				k.seat(changing, newcomer)
			}
			for seat, h := range k.holders {
				if k.moves.Inputs[seat].Present && seat != changing {
					pressed := random.IntN(2)
					k.moves.Inputs[seat].Buttons = engine.Buttons(pressed)
					steps[h.member] += int64(pressed)
				} else {
					k.moves.Inputs[seat].Buttons = 0
				}
			}
			k.step()
		}
		shares, _, _ := k.ledger.shares()
		if len(shares) < 15 {
			t.Fatalf("seed %d: only %d shares", seed, len(shares))
		}
		for _, s := range shares {
			want, team := steps[s.Member], []string{"even", "odd"}[s.Member%2]
			if s.Stats["steps"] != want || s.Stats[engine.StatScore] != 10*want || s.Team != team || s.Name != fmt.Sprint("m", s.Member) {
				t.Errorf("seed %d: member %d made %d steps for %s, and has %+v", seed, s.Member, want, team, s.Standing)
			}
			if seated := slices.Contains(k.holders, holder{member: s.Member, isMember: true}); s.Left == seated || s.Left && s.Verdict != engine.Defeat {
				t.Errorf("seed %d: member %d is seated: %v, and has %+v", seed, s.Member, seated, s.Standing)
			}
		}
	}
}

func TestWhoeverStopsAMatchByLeavingLosesIt(t *testing.T) {
	k := newTrack(t, race{places: engine.PlacesByScore})
	k.seat(0, holder{member: 1, isMember: true})
	k.seat(1, holder{member: 2, isMember: true})
	k.step()
	k.moves.Inputs[0].Buttons = stepButton
	k.step()
	k.leave(0) // and no tick follows
	shares, _, _ := k.ledger.shares()
	if leader, other := shares[0], shares[1]; !leader.Left || leader.Verdict != engine.Defeat || other.Verdict != engine.Victory {
		t.Errorf("the leaver has %+v, and the other %+v", leader, other)
	}
}

func TestAPlayerWhoHasFinishedKeepsThePlaceAndTheSavedData(t *testing.T) {
	k := newTrack(t, race{places: engine.PlacesByRules})
	k.seat(9, holder{member: 1, isMember: true})
	k.seat(1, holder{isBot: true})
	for _, buttons := range []engine.Buttons{0, stepButton, stepButton, finishButton} {
		k.moves.Inputs[9].Buttons = buttons
		k.step()
	}
	k.leave(9)
	k.step()
	k.seat(9, holder{member: 2, isMember: true})
	k.step()
	ecs.Resource[engine.Outcome](k.ledger.runner.World()).Over = true
	shares, bots, _ := k.ledger.shares()
	if s := shares[0]; s.Left || s.Verdict != engine.Victory || string(s.Saved) != `{"version":0,"data":{"Coins":2}}` {
		t.Errorf("the finisher has %+v, with %s", s, s.Saved)
	}
	if shares[1].Verdict != engine.Defeat || len(bots) != 1 || !bots[0].Bot || bots[0].Place != 2 {
		t.Errorf("the seat's next player has %+v, and the bots %+v", shares[1], bots)
	}
}
