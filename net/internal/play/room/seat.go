package room

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/play/netcode"
)

const (
	// maxLeadTicks is how far ahead of the server an input may be.
	maxLeadTicks = 128
	// repeatTicks is how long a missing input repeats the last. After that the
	// player has gone, and their keys are let go.
	repeatTicks = 2 * engine.TickRate
	// previewTicks bounds the early inputs that are passed on to teammates.
	previewTicks = 6
)

type earlyInput struct {
	tick  uint32
	input engine.Input
}

// seat turns one player's reports into exactly one input for each tick.
type seat struct {
	early [maxLeadTicks]earlyInput
	// newest is the highest tick that the player has sent.
	newest uint32
	// last is the input of lastTick, and stands in for those that are missing.
	last     engine.Input
	lastTick uint32
	// missed holds presses that came too late, so that a tap is not lost.
	missed engine.Buttons
	// vacant keeps the seat empty for a tick, so that rules see a change of player.
	vacant bool
	bot    engine.Bot
	// member is whose reports these are.
	member Member
}

// accept stores a report's inputs, given the last tick run. The first input
// for a tick stands. It returns false if they reach too far ahead.
func (s *seat) accept(r *netcode.Report, done uint32) bool {
	if uint64(r.First)+uint64(len(r.Inputs)) > uint64(done)+maxLeadTicks {
		return false
	}
	for i, in := range r.Inputs {
		tick := r.First + uint32(i)
		in.Present = true
		if slot := &s.early[tick%maxLeadTicks]; tick > done && slot.tick != tick {
			*slot = earlyInput{tick, in}
		} else if tick <= done && tick > s.lastTick {
			s.missed |= in.Buttons &^ s.last.Buttons
			s.last, s.lastTick = in, tick
		}
		s.newest = max(s.newest, tick)
	}
	return true
}

// take returns the input for the tick about to run, and whose it is.
func (s *seat) take(tick uint32) (engine.Input, holder) {
	if s.vacant {
		s.vacant = false
		return engine.Input{}, holder{}
	}
	if slot := s.early[tick%maxLeadTicks]; slot.tick == tick {
		s.last, s.lastTick = slot.input, tick
	} else if tick-s.lastTick > repeatTicks {
		s.last = engine.Input{Present: s.last.Present}
	}
	in, by := s.last, holder{member: s.member, isMember: s.last.Present, isBot: s.bot != nil && !s.last.Present}
	if by.isBot {
		in = s.bot()
		in.X, in.Y, in.Present = max(in.X, -127), max(in.Y, -127), true
	}
	in.Buttons, s.missed = in.Buttons|s.missed, 0
	return in, by
}

// appendPreview appends the inputs that have come for the ticks after done.
func (s *seat) appendPreview(inputs []engine.Input, done uint32) []engine.Input {
	for tick := done + 1; tick <= done+previewTicks && s.early[tick%maxLeadTicks].tick == tick; tick++ {
		inputs = append(inputs, s.early[tick%maxLeadTicks].input)
	}
	return inputs
}
