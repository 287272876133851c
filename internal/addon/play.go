package addon

import (
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/scene"
	"github.com/mullion/mullion/engine/ui"
)

// ResultsDelay lets the last moment of a match be seen, and the fire button be let go, before a menu covers it.
const ResultsDelay = 1200 * time.Millisecond

// Mode is what differs between a local match, an online one and a replay.
type Mode interface {
	// Handle gets each event after the players' controls have seen it.
	Handle(e input.Event)
	// Update reports whether the session, and the view, should advance this frame.
	Update(elapsed time.Duration, covered bool) (session, view bool)
	// Draw draws over the game's view.
	Draw(canvas *gfx.Canvas)
	// SeatName returns who holds a seat, or "" for "Player" and its number.
	SeatName(seat int) string
	// Close is called when the match leaves the screen.
	Close()
}

// OnlineMode is the [Mode] of a match on a server.
type OnlineMode interface {
	Mode
	Link() Link
}

// Link is what the graphs on F3 show of the way to the server.
type Link struct {
	RoundTrip, Jitter time.Duration
	// Loss is a share, from 0 to 1.
	Loss                                 float64
	DownBytesPerSecond, UpBytesPerSecond float64
	RollbackTicks                        float64
}

// Play is an online match on the screen.
type Play interface {
	Scene() scene.Scene
	GraphsShown() bool
	// Finish publishes that the match is over, and replaces whatever covers it with the results and the widgets below.
	Finish(results Results, below ...ui.Widget)
	// Quit takes the match, and whatever covers it, off the screen.
	Quit()
}

// Results is how a match ended, ready to show.
type Results struct {
	Cleared bool
	Score   int64
	Shares  []Share
	// Own is what this machine's player earned in an online match, which is less than the seat's total if someone
	// else held the seat before.
	Own engine.SeatOutcome
	// OwnRow is that player's place in Shares, which a long table scrolls to.
	OwnRow int
}

// Share is one player's row of the [Results].
type Share struct {
	Name               string
	Color              gfx.Color
	Score, Kills, Hits int64
}
