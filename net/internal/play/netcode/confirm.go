package netcode

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/snapshot"
)

const (
	// eventPatienceTicks is the longest gap in the inputs that holds a snapshot back.
	eventPatienceTicks = 150
	// maxBehindTicks leaves room in the timeline for the ticks being predicted.
	maxBehindTicks = TimelineTicks * 3 / 4
)

// takeStates decodes the snapshots that have arrived.
func (s *Session) takeStates() {
	if whole := s.mail.whole; whole != nil {
		s.takeWhole(whole)
	}
	for i := range s.mail.deltas {
		if delta := &s.mail.deltas[i]; s.sync == SyncSnapshots && s.snapshots.addDelta(s.codec, delta) != nil {
			s.askForRepair()
		}
	}
}

func (s *Session) takeWhole(state *State) {
	var previous *snapshot.Snapshot
	for _, data := range state.Snapshots {
		next := s.snapshots.blank()
		if err := s.codec.Decode(next, data, previous); err != nil {
			s.err = fmt.Errorf("the server's world cannot be read; is it running another version of the game? %w", err)
			return
		}
		if found := s.autopsy.compare(s.codec, next); found != "" {
			s.stats.Desync = found
		}
		s.snapshots.recycle(previous)
		previous = next
	}
	s.repairing = false
	s.snapshots.add(previous)
	s.timeline.newest = max(s.timeline.newest, previous.Tick())
}

// confirm advances the confirmed world as far as is known, but not beyond the
// tick being shown: a spectator's view runs behind the news.
func (s *Session) confirm() {
	limit := s.timeline.newest
	if s.seat == Spectator && s.clock.known() {
		limit = min(limit, s.clock.tick())
	}
	if due := s.snapshots.due(limit); due != nil {
		s.advanceTo(due)
	}
	if s.sync == SyncInputs && !s.repairing && !s.snapshots.pending() {
		s.step(limit, true)
	}
	if s.timeline.newest > s.confirmedTick()+maxBehindTicks && !s.snapshots.pending() {
		s.askForRepair()
	}
	if s.ending && !s.over && !s.repairing && s.confirmedTick() == s.timeline.newest {
		s.over = !s.hasFinalHash || s.hashIs(s.finalHash)
		if !s.over {
			s.askForRepair()
		}
	}
}

// advanceTo makes a snapshot the confirmed world. The ticks before it are run
// first for the sake of their events, so it waits a while for their inputs.
func (s *Session) advanceTo(state *snapshot.Snapshot) {
	s.step(state.Tick(), false)
	if reached := s.confirmedTick(); s.sync == SyncSnapshots && reached < state.Tick() && state.Tick() < reached+eventPatienceTicks {
		return
	}
	hits := s.confirmedHits()
	s.apply(state)
	s.countHits(s.confirmedHits()-hits, 0)
}

// step confirms the ticks up to last for which the inputs are known.
func (s *Session) step(last uint32, checking bool) {
	for tick := s.confirmedTick() + 1; tick <= last && s.timeline.confirmed(tick); tick++ {
		m, hits := s.timeline.at(tick), s.confirmedHits()
		s.feed.Confirm(m.inputs)
		s.countHits(s.confirmedHits()-hits, m.shownHits)
		s.mistaken = s.mistaken || tick > s.feed.Tick() || m.inputs != m.guessed
		if !checking {
			continue
		}
		s.autopsy.remember(s.codec)
		if m.hasHash && !s.hashIs(m.hash) {
			s.askForRepair()
			return
		}
	}
}

func (s *Session) hashIs(want uint32) bool { return uint32(s.codec.Hash()) == want }

// apply overwrites the confirmed world.
func (s *Session) apply(state *snapshot.Snapshot) {
	reached := s.confirmedTick()
	if err := s.codec.Apply(state); err != nil {
		s.err = fmt.Errorf("the server's world cannot be used: %w", err)
		return
	}
	// Updates can overtake a reconnection's snapshot. Their events have been raised.
	for tick := state.Tick() + 1; tick <= reached && s.timeline.confirmed(tick); tick++ {
		s.feed.Runner().Step(s.timeline.at(tick).inputs)
	}
	frame := ecs.Resource[engine.Frame](s.feed.Confirmed())
	for seat, tick := range s.timeline.latestTick {
		if tick < frame.Tick {
			s.timeline.latest[seat], s.timeline.latestTick[seat] = frame.Inputs[seat], frame.Tick
		}
	}
	s.mistaken, s.snapshots.next = true, state.Tick()+1
	s.autopsy.forget()
}

func (s *Session) askForRepair() {
	if !s.repairing {
		s.repairing = true
		s.stats.Resyncs++
	}
}

func (s *Session) confirmedHits() int32 {
	return s.hitsIn(ecs.Resource[engine.Outcome](s.feed.Confirmed()))
}

func (s *Session) countHits(given, shown int32) {
	if given > 0 {
		s.stats.Hits += int(given)
		if shown <= 0 {
			s.stats.UnseenHits += int(given)
		}
	}
}
