package replay

import (
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/pace"
)

const (
	minSpeed = 1.0 / 16
	maxSpeed = 16
	// Past maxBookmarks, every other one is dropped, so memory stays bounded.
	maxBookmarks      = 64
	firstBookmarkStep = 5 * blockTicks
)

// Player is an [engine.Session] that shows a replay.
type Player struct {
	// Paused holds the picture still. Seek still works.
	Paused bool
	// Speed is 1 for the pace of the match, and is kept within 1/16 and 16.
	Speed float64

	cursor *cursor
	pacer  pace.Pacer
	err    error
	// bookmarks[i] is the world at i*bookmarkStep, from which seeking starts.
	bookmarks    []*ecs.State
	bookmarkStep int
}

// NewPlayer returns a player at the start of r.
func NewPlayer(game engine.Game, r *Replay) (*Player, error) {
	c, err := newCursor(game, r)
	if err == nil {
		err = c.load(r.first)
	}
	if err != nil {
		return nil, err
	}
	p := &Player{Speed: 1, cursor: c, bookmarkStep: firstBookmarkStep}
	p.bookmark()
	return p, nil
}

// Feed returns what to draw.
func (p *Player) Feed() *engine.Feed { return p.cursor.feed }

// Replay returns what is being played.
func (p *Player) Replay() *Replay { return p.cursor.replay }

// Position returns the number of ticks played, from 0 to Replay.Ticks.
func (p *Player) Position() int { return p.cursor.position }

// Err says why playing stopped before the end. Seeking back clears it.
func (p *Player) Err() error { return p.err }

// Update plays the ticks that are due. It ignores input.
func (p *Player) Update(elapsed time.Duration, _ []engine.Input) {
	if p.Paused {
		return
	}
	tick := float64(p.Feed().Match().TickDuration()) / min(max(p.Speed, minSpeed), maxSpeed)
	ticks, alpha := p.pacer.Advance(elapsed, time.Duration(tick))
	p.playTo(p.Position()+ticks, p.Feed().ConfirmMoves)
	if p.err != nil || p.Position() == p.Replay().Ticks {
		alpha = 1
	}
	p.Feed().EndFrame(elapsed, alpha)
}

// Seek moves to a position, or to the nearer end, raising no events on the way.
func (p *Player) Seek(position int) {
	position = min(max(position, 0), p.Replay().Ticks)
	i := min(position/p.bookmarkStep, len(p.bookmarks)-1)
	if start := i * p.bookmarkStep; position < p.Position() || start > p.Position() {
		p.Feed().World().Restore(p.bookmarks[i])
		p.cursor.position, p.err = start, nil
	}
	p.playTo(position, p.Feed().Runner().StepMoves)
	p.Feed().Jump()
}

func (p *Player) playTo(position int, step func(engine.Moves)) {
	for p.err == nil && p.Position() < min(position, p.Replay().Ticks) {
		p.err = p.cursor.advance(step)
		if p.err == nil && p.Position() == len(p.bookmarks)*p.bookmarkStep {
			p.bookmark()
		}
	}
}

func (p *Player) bookmark() {
	state := &ecs.State{}
	p.Feed().World().Save(state)
	p.bookmarks = append(p.bookmarks, state)
	if len(p.bookmarks) <= maxBookmarks {
		return
	}
	kept := make([]*ecs.State, 0, maxBookmarks+1)
	for i := 0; i < len(p.bookmarks); i += 2 {
		kept = append(kept, p.bookmarks[i])
	}
	p.bookmarks, p.bookmarkStep = kept, 2*p.bookmarkStep
}
