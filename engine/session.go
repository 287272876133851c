package engine

import (
	"fmt"
	"time"

	"github.com/mullion/mullion/engine/internal/pace"
)

// Session is a match in progress as a client sees it: [Local] play, an online
// match or a replay.
//
// To write one, give each tick's [Moves] to [Runner.StepMoves] or [Feed.ConfirmMoves], with the commands from
// TakeCommands. Pass each of [Runner.Refusals] to [Feed.Refused]. A tick refuses a malformed command by itself,
// but obeys one of Kind 0, so take that from no player.
type Session interface {
	// Update runs the ticks that are due after elapsed. Call it once a frame,
	// with an input for each of the feed's seats. It never blocks.
	Update(elapsed time.Duration, local []Input)
	// Feed returns what to draw, the same one for the session's whole life.
	Feed() *Feed
}

// Local is a [Session] played on this machine alone.
type Local struct {
	// AfterMoves, if set, is called after each tick. A replay recorder's
	// RecordMoves method fits it.
	AfterMoves func(Moves)
	// AfterStep is AfterMoves for the inputs of the first eight seats.
	//
	// Deprecated: Use AfterMoves, which has every seat and commands.
	AfterStep func(Inputs)

	feed  *Feed
	bots  []Bot
	pacer pace.Pacer
	// tapped holds the buttons seen since the last tick, so that on a fast
	// display a tap between two ticks still counts.
	tapped []Buttons
	moves  Moves
}

// NewLocal prepares m (see [Prepare]) and starts it. The first seats go to the
// humans. The rest of m.Players go to bots, which takes a [BotMaker].
func NewLocal(game Game, m Match, humans int) (*Local, error) {
	if humans < 0 {
		return nil, fmt.Errorf("a match cannot have %d human players", humans)
	}
	if m.Players >= 0 {
		m.Players = max(m.Players, humans, len(m.Roster))
	}
	m.Roster = withBots(m.Roster, humans, min(max(m.Players, game.Info().MinPlayers), MaxPlayers))
	m, err := Prepare(game, m)
	if err != nil {
		return nil, err
	}
	seats := make([]int, humans)
	for i := range seats {
		seats[i] = i
	}
	feed, err := NewFeed(game, m, seats...)
	if err != nil {
		return nil, err
	}
	feed.confirmed.mail.outbox.mayUse = func(seat int) bool { return seat < m.Players }
	l := &Local{feed: feed, tapped: make([]Buttons, humans), moves: Moves{Inputs: make([]Input, m.Players)}}
	for seat := humans; seat < m.Players; seat++ {
		maker, ok := game.(BotMaker)
		if !ok {
			return nil, fmt.Errorf("%s has no bot to fill seat %d: give the game a NewBot method", game.Info().Name, seat+1)
		}
		l.bots = append(l.bots, maker.NewBot(feed.World(), seat, m.Seed))
	}
	return l, nil
}

// withBots returns a copy of roster with at least so many players, in which all
// after the humans are bots.
func withBots(roster []Player, humans, players int) []Player {
	all := make([]Player, max(players, len(roster)))
	copy(all, roster)
	for seat := range all {
		all[seat].Bot = seat >= humans
	}
	return all
}

// Feed returns what to draw.
func (l *Local) Feed() *Feed { return l.feed }

// Update runs the ticks that are due. Of a long stall, only a quarter of a
// second is made up. To pause, do not call it.
func (l *Local) Update(elapsed time.Duration, local []Input) {
	for seat, in := range local[:min(len(local), len(l.feed.seats))] {
		l.tapped[seat] |= in.Buttons
	}
	ticks, alpha := l.pacer.Advance(elapsed, l.feed.Match().TickDuration())
	for range ticks {
		l.Step(local...)
	}
	l.feed.EndFrame(elapsed, alpha)
}

// Step runs exactly one tick, whatever the time. A human seat with no input
// given stands still.
func (l *Local) Step(local ...Input) {
	inputs, humans, runner := l.moves.Inputs, len(l.tapped), l.feed.confirmed
	clear(inputs)
	copy(inputs[:humans], local)
	for seat, buttons := range l.tapped {
		inputs[seat].Buttons |= buttons
	}
	clear(l.tapped)
	for i, bot := range l.bots {
		inputs[humans+i] = bot()
	}
	for seat := range inputs {
		inputs[seat].Present = true
	}
	l.moves.Commands = runner.TakeCommands(l.moves.Commands[:0])
	l.feed.ConfirmMoves(l.moves)
	if l.AfterMoves != nil {
		l.AfterMoves(l.moves)
	}
	if l.AfterStep != nil {
		l.AfterStep(runner.frame.Inputs)
	}
	for _, refusal := range runner.Refusals() {
		l.feed.Refused(refusal)
	}
}
