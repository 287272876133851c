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
	// LeaveRoom gives up the seat, without asking.
	LeaveRoom()
	// PushesToTalk reports whether the microphone waits for a button.
	PushesToTalk() bool
}

// Talking is published when a finger takes, or leaves, a match's button for talking.
type Talking bool

// Link is what the graphs on F3 show of the way to the server.
type Link struct {
	RoundTrip, Jitter time.Duration
	// Loss is a share, from 0 to 1.
	Loss                                 float64
	DownBytesPerSecond, UpBytesPerSecond float64
	RollbackTicks                        float64
	// Carrier is "UDP", "WebSocket" or "WebRTC".
	Carrier string

	// ByViews says that the match syncs by views, which the rest is for. Corrections is a total.
	ByViews            bool
	InterpolationDelay time.Duration
	Corrections        int
	// Parts took the most bytes, most first. Those left over have no name.
	Parts [6]PartTraffic
}

// PartTraffic is what one component, resource or event takes of a view's traffic.
type PartTraffic struct {
	Name           string
	BytesPerSecond float64
}

// Play is an online match on the screen.
type Play interface {
	Scene() scene.Scene
	// ShowsDifferences reports whether the player has asked, and is allowed, to see where their world went wrong.
	ShowsDifferences() bool
	// Pause pushes the game's own menu, or else the one that builtIn makes.
	Pause(pause Pause, builtIn func() *ui.Screen) *ui.Screen
	// ShowStandings lays the seats' figures so far over the match, and keeps them up to date.
	ShowStandings()
	// Finish publishes that the match is over, and replaces whatever covers it with the results. The built-in ones
	// have the widgets below them. It returns a function that shows the same players with later figures.
	Finish(results Results, below ...ui.Widget) (update func(Results))
	// Quit takes the match, and whatever covers it, off the screen.
	Quit()
}

// Pause is a shell.Pause.
type Pause struct {
	Online                      bool
	Retry, Leave, Chat, Players func()
}

// Results is how a match ended, ready to show.
type Results struct {
	Cleared bool
	Score   int64
	Lines   []Line
	// Rated says that the lines have ratings, or will.
	Rated bool
	// Unfinished says that the match goes on, as in the middle of a replay.
	Unfinished bool
	// Status and Again are those of shell.Results.
	Status string
	Again  func()
}

// Own returns the line of the player at this machine, or the zero line.
func (r Results) Own() Line {
	for _, line := range r.Lines {
		if line.Own {
			return line
		}
	}
	return Line{}
}

// Line is one player's part of the [Results]. Online it has what they earned themselves, which is less than their
// seat's total if someone else held it before.
type Line struct {
	engine.Standing
	// Own marks the player at this machine, if there is exactly one.
	Own bool
	// Rating is nil unless the match has changed it.
	Rating *RatingChange
}

// RatingChange is a player's rating before and after a match.
type RatingChange struct{ Before, After int64 }

// BotName is the format, with its seat's number from 1, for a bot that has no name of its own.
const BotName = "Bot %d"
