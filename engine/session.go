package engine

import (
	"fmt"
	"time"

	"github.com/mullion/mullion/engine/internal/pace"
)

// Session is a match in progress as a client sees it: [Local] play, an online
// match or a replay.
type Session interface {
	// Update runs the ticks that are due after elapsed. Call it once a frame,
	// with an input for each of the feed's seats. It never blocks.
	Update(elapsed time.Duration, local []Input)
	// Feed returns what to draw, the same one for the session's whole life.
	Feed() *Feed
}

// Local is a [Session] played on this machine alone.
type Local struct {
	// AfterStep, if set, is called after each tick with its inputs. A replay
	// recorder's Record method fits it.
	AfterStep func(Inputs)

	feed  *Feed
	bots  []Bot
	pacer pace.Pacer
	// tapped holds the buttons seen since the last tick, so that on a fast
	// display a tap between two ticks still counts.
	tapped [MaxSeats]Buttons
}

// NewLocal prepares m (see [Prepare]) and starts it. The first seats go to the
// humans. The rest of m.Players go to bots, which takes a [BotMaker].
func NewLocal(game Game, m Match, humans int) (*Local, error) {
	if humans < 0 {
		return nil, fmt.Errorf("a match cannot have %d human players", humans)
	}
	if m.Players >= 0 {
		m.Players = max(m.Players, humans)
	}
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
	l := &Local{feed: feed}
	for seat := humans; seat < m.Players; seat++ {
		maker, ok := game.(BotMaker)
		if !ok {
			return nil, fmt.Errorf("%s has no bot to fill seat %d: give the game a NewBot method", game.Info().Name, seat+1)
		}
		l.bots = append(l.bots, maker.NewBot(feed.World(), seat, m.Seed))
	}
	return l, nil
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
	var inputs Inputs
	humans := len(l.feed.seats)
	copy(inputs[:humans], local)
	for i, bot := range l.bots {
		inputs[humans+i] = bot()
	}
	for seat := range humans + len(l.bots) {
		inputs[seat].Buttons |= l.tapped[seat]
		inputs[seat].Present = true
	}
	l.tapped = [MaxSeats]Buttons{}
	l.feed.Confirm(inputs)
	if l.AfterStep != nil {
		l.AfterStep(inputs)
	}
}
