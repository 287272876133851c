// Package enginetest helps to test a game's rules: step a match with scripted
// inputs or bots, and find what breaks determinism. For a match over a bad
// link, see net/nettest.
package enginetest

import (
	"testing"

	"github.com/mullion/mullion/engine"
)

// Match is a match under test. Its Runner gives the world and the outcome.
type Match struct {
	*engine.Runner
	t testing.TB
	// checked is set once CheckDeterminism has had something to check.
	checked bool
}

// Start prepares m and sets it up, or ends the test.
func Start(t testing.TB, game engine.Game, m engine.Match) *Match {
	t.Helper()
	m, err := engine.Prepare(game, m)
	if err != nil {
		t.Fatalf("preparing the match: %v", err)
	}
	runner, err := engine.NewRunner(game, m)
	if err != nil {
		t.Fatalf("setting up the match: %v", err)
	}
	return &Match{Runner: runner, t: t}
}

// Hold runs a number of ticks with the same inputs, the first for seat 0. All
// of the match's players are present, and those given no input stand still.
func (m *Match) Hold(ticks int, seats ...engine.Input) {
	var inputs engine.Inputs
	copy(inputs[:], seats)
	for seat := range m.Match().Players {
		inputs[seat].Present = true
	}
	for range ticks {
		m.Step(inputs)
	}
}

// Script gives the inputs of a tick. The first tick is 1.
type Script func(tick uint32) engine.Inputs

// Play runs a number of ticks from a script, and stops early if the match ends.
func (m *Match) Play(ticks int, script Script) {
	for i := 0; i < ticks && !m.Outcome().Over; i++ {
		m.Step(script(m.Tick() + 1))
	}
}

// Bots returns a script in which the game's bots take every seat. It ends the
// test if the game is not an [engine.BotMaker].
func (m *Match) Bots() Script {
	m.t.Helper()
	maker, ok := m.Game().(engine.BotMaker)
	if !ok {
		m.t.Fatalf("%s has no NewBot method", m.Game().Info().Name)
	}
	bots := make([]engine.Bot, m.Match().Players)
	for seat := range bots {
		bots[seat] = maker.NewBot(m.World(), seat, m.Match().Seed)
	}
	return func(uint32) (inputs engine.Inputs) {
		for seat, bot := range bots {
			inputs[seat] = bot()
			inputs[seat].Present = true
		}
		return inputs
	}
}
