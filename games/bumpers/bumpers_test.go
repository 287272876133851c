package bumpers_test

import (
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/enginetest"
	"github.com/mullion/mullion/games/bumpers"
)

const fiveMinutes = 5 * 60 * engine.TickRate

func TestBotsShoveEachOtherOffUntilTheMatchEnds(t *testing.T) {
	for players := 2; players <= 8; players++ {
		m := enginetest.Start(t, bumpers.Game{}, engine.Match{Players: players})
		if err := m.CheckDeterminism(fiveMinutes, m.Bots()); err != nil {
			t.Fatal(err)
		}
		if got := m.Outcome(); !got.Over || got.Kills < int32(players) {
			t.Errorf("%d players: over %v after %d shoves", players, got.Over, got.Kills)
		}
	}
}

func TestWhoeverDrivesOffLosesEveryRound(t *testing.T) {
	m := enginetest.Start(t, bumpers.Game{}, engine.Match{Players: 2})
	discs := ecs.NewQuery[bumpers.Disc](m.World())
	m.Play(fiveMinutes, func(uint32) engine.Inputs {
		inputs := engine.Inputs{{Present: true}, {Present: true}}
		for _, d := range discs.All() {
			if d.Seat == 0 {
				inputs[0].X, inputs[0].Y = int8(d.X/4), int8(d.Y/4)
			}
		}
		return inputs
	})
	loser, winner := m.Standings()[0], m.Standings()[1]
	if loser.Score != 0 || loser.Place != 2 || loser.Verdict != engine.Defeat || winner.Score != 1500 || winner.Verdict != engine.Victory {
		t.Errorf("the standings are %+v", m.Standings())
	}
}

func TestHalfAStickGivesHalfTheThrust(t *testing.T) {
	m := enginetest.Start(t, bumpers.Game{}, engine.Match{Players: 2})
	m.Hold(100, engine.Input{X: 100}, engine.Input{X: 50})
	var speeds [2]float64
	for _, d := range ecs.NewQuery[bumpers.Disc](m.World()).All() {
		speeds[d.Seat] = d.VX
	}
	if speeds[1] <= 0 || speeds[0] != 2*speeds[1] {
		t.Errorf("speeds %v", speeds)
	}
}
