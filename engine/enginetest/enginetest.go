// Package enginetest helps to test a game's rules: step a match with scripted
// inputs or bots, and find what breaks determinism. For a match over a bad
// link, see net/nettest.
package enginetest

import (
	"testing"

	"github.com/mullion/mullion/engine"
)

// Match is a match under test. Its Runner gives the world and the standings. To
// give a command, call [engine.Send] with its world: the next tick runs it.
type Match struct {
	*engine.Runner
	t testing.TB
	// checked is set once CheckDeterminism has had something to check.
	checked bool
	// further holds the inputs of the seats that a Script has no room for.
	further []engine.Input
	refused []engine.Refusal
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
	further := make([]engine.Input, max(game.Info().MaxPlayers-engine.MaxSeats, 0))
	for i := range further {
		further[i].Present = engine.MaxSeats+i < m.Players
	}
	return &Match{Runner: runner, t: t, further: further}
}

// Hold runs a number of ticks with the same inputs, the first for seat 0. All
// of the match's players are present, and those given no input stand still.
func (m *Match) Hold(ticks int, seats ...engine.Input) {
	inputs := make([]engine.Input, max(len(seats), m.Match().Players))
	copy(inputs, seats)
	for seat := range m.Match().Players {
		inputs[seat].Present = true
	}
	for range ticks {
		m.StepMoves(engine.Moves{Inputs: inputs, Commands: m.TakeCommands(nil)})
		m.noteRefusals()
	}
}

// Script gives the inputs of a tick, and may send commands. The first tick is 1.
// It sets seats after the eighth through [Match.SetInput].
type Script func(tick uint32) engine.Inputs

// SetInput sets what a seat after the eighth does in scripted ticks from now on.
// Until then the match's players are present there, and stand still.
func (m *Match) SetInput(seat int, in engine.Input) {
	m.t.Helper()
	if seat < engine.MaxSeats || seat-engine.MaxSeats >= len(m.further) {
		m.t.Fatalf("SetInput is for the game's seats from %d on, not seat %d: a script returns the first eight", engine.MaxSeats, seat)
	}
	m.further[seat-engine.MaxSeats] = in
}

// next returns the moves of the next tick.
func (m *Match) next(script Script) engine.Moves {
	first := script(m.Tick() + 1)
	return engine.Moves{Inputs: append(first[:], m.further...), Commands: m.TakeCommands(nil)}
}

// Play runs a number of ticks from a script, and stops early if the match ends.
func (m *Match) Play(ticks int, script Script) {
	for i := 0; i < ticks && !m.Outcome().Over; i++ {
		m.StepMoves(m.next(script))
		m.noteRefusals()
	}
}

func (m *Match) noteRefusals() { m.refused = append(m.refused, m.Refusals()...) }

// Refused returns every refusal of a command so far, in order.
func (m *Match) Refused() []engine.Refusal { return m.refused }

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
			in := bot()
			in.Present = true
			if seat < len(inputs) {
				inputs[seat] = in
			} else {
				m.SetInput(seat, in)
			}
		}
		return inputs
	}
}
