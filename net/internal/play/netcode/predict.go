package netcode

import (
	"time"

	"github.com/mullion/mullion/engine"
)

const (
	// maxFrameTicks is the most ticks that one frame's input is used for. The
	// earlier ticks of a longer stall have passed on the server already.
	maxFrameTicks = 15
	// maxAheadTicks bounds the depth of a rollback.
	maxAheadTicks = TimelineTicks / 2
)

// controls turns the player's input in each frame into one for each tick.
type controls struct {
	// tapped holds the buttons seen since the last tick, so that a tap between
	// two ticks still counts.
	tapped engine.Buttons
	// held has been the input ever since the tick heldSince.
	held      engine.Input
	heldSince uint32
}

// take returns a tick's input, given this frame's.
func (c *controls) take(in engine.Input, tick uint32) engine.Input {
	in = engine.Input{Buttons: in.Buttons | c.tapped, X: max(in.X, -127), Y: max(in.Y, -127), Present: true}
	c.tapped = 0
	if in != c.held {
		c.held, c.heldSince = in, tick
	}
	return in
}

// predict runs the shown world through the ticks that the clock has begun, and
// returns how many of them took the player's input.
func (s *Session) predict(in engine.Input, now time.Time) (newInputs uint32) {
	inControl := s.seat != Spectator && s.Playing()
	s.controls.tapped |= in.Buttons
	if !inControl {
		s.controls.tapped = 0
	}
	if s.catchUp.behind {
		return 0
	}
	last := min(s.clock.tick(), s.confirmedTick()+maxAheadTicks)
	for tick := s.feed.Tick() + 1; tick <= last; tick++ {
		record := s.timeline.at(tick)
		if inControl && tick > s.timeline.newest && last-tick < maxFrameTicks {
			record.own, record.clockStart = s.controls.take(in, tick), s.clock.start(now)
			newInputs++
		}
		hits := s.hitsIn(s.feed.World())
		s.feed.Predict(s.guess(tick))
		record.shownHits = s.hitsIn(s.feed.World()) - hits
	}
	return newInputs
}

// guess chooses the inputs for a tick of the shown world, and notes them for correct.
func (s *Session) guess(tick uint32) engine.Inputs {
	record := s.timeline.at(tick)
	record.guessed = s.timeline.guess(tick, s.seat)
	return record.guessed
}
