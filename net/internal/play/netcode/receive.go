package netcode

import (
	"time"

	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/net/internal/play/transport"
)

// maxSilentPrediction is how long the prediction goes on once the server falls silent.
const maxSilentPrediction = time.Second

// maxMarginTicks bounds what the clock's margin adds to that. On a server that runs slow the
// margin grows and grows, and the server would refuse every input as too far ahead.
const maxMarginTicks = 30

// receive stores this frame's mail, moves in the timeline and worlds in
// snapshots, and moves the clock on. It changes neither world.
func (s *Session) receive(now time.Time, elapsed time.Duration) {
	client := s.conn.client.Load()
	quality := client.Quality()
	for _, queued := range s.mail.updates {
		if queued.kind == transport.KindRefusals {
			client.CountDrop(s.takeRefusals(queued.payload))
		} else {
			client.CountDrop(s.takeUpdate(queued, quality))
		}
	}
	if whole := s.mail.whole; whole != nil && s.needs(whole) {
		s.takeWhole(whole)
	}
	for i := range s.mail.deltas {
		s.takeDelta(&s.mail.deltas[i])
	}
	s.clock.advance(now, elapsed, s.furthestTick(quality.RTT))
}

func (s *Session) takeUpdate(queued queuedUpdate, quality transport.Quality) transport.Drop {
	u := &s.update
	if u.Decode(queued.payload) != nil {
		return transport.DropMalformed
	}
	if u.Match != s.match {
		return transport.DropNone
	}
	if err := s.storeMoves(u); err != nil {
		return transport.DropMalformed
	}
	if u.Fill || u.Tick < s.timeline.newest || s.ending {
		return transport.DropNone
	}
	s.paused, s.ending = u.Paused, u.Over
	if u.Over && u.HasHash {
		// The last tick may have been confirmed before it was known to be the last.
		s.finalHash, s.hasFinalHash = u.Hash, true
	}
	s.setClock(u, queued.arrived, quality)
	return transport.DropNone
}

// storeMoves puts an update into the timeline, with this player's inputs if the server left them out.
func (s *Session) storeMoves(u *Update) error {
	for i := range u.LeftOutTicks {
		own, inputs := s.timeline.ownInput(u.First()+uint32(i)), &u.Seats[u.LeftOutSeat-u.FirstSeat]
		if !own.Present || u.LeftOutSeat != s.seat {
			return ErrMalformed
		}
		*inputs = append(*inputs, own)
	}
	s.timeline.store(u, s.confirmedTick())
	for _, p := range u.Pieces {
		commands, err := s.timeline.storePiece(p, s.confirmedTick())
		if err != nil {
			return err
		}
		for _, c := range commands {
			if c.Seat == s.seat {
				s.outgoing.ran(c.Number, p.Tick)
			}
		}
	}
	return nil
}

// takeRefusals passes on those that are news.
func (s *Session) takeRefusals(payload []byte) transport.Drop {
	refusals, err := DecodeRefusals(payload)
	if err != nil || !s.format.Packed {
		return transport.DropMalformed
	}
	if refusals.Match != s.match || refusals.Stay != s.stay {
		return transport.DropNone
	}
	s.outgoing.owesHeard = true
	for _, r := range refusals.List {
		if r.Number > s.outgoing.heard {
			s.outgoing.heard, r.Seat = r.Number, s.seat
			s.outgoing.settle(r.Number, r.Tick)
			s.feed.Refused(r.Refusal)
		}
	}
	return transport.DropNone
}

// setClock takes from an update one estimate of when tick 1 should have begun
// here. A spectator's ticks should begin as their updates arrive. A player's
// should begin early enough for their inputs to reach the server: at first that
// is reckoned from the round trip, and afterwards the server's timing tells.
func (s *Session) setClock(u *Update, arrived time.Time, quality transport.Quality) {
	c := &s.clock
	// By this start, the update came just as the first of its new ticks was to begin.
	start := c.at(arrived) - float64(u.Tick) + UpdateTicks
	switch {
	case u.Paused:
		c.stop()
	case !c.known() && s.seat == Spectator:
		c.restart(start, 1)
	case s.seat == Spectator:
		c.sample(start)
	// A clock that was set by a late update may trail the server. It then takes no
	// input, so no timing would ever come to put it right.
	case !c.known() || c.mean-c.margin() >= start-UpdateTicks:
		c.restart(start-UpdateTicks-c.ticks(quality.RTT), 0.5+c.ticks(quality.Jitter))
	case u.HasTiming:
		tick := s.inputTick() - uint32(uint16(s.inputTick())-u.Timing.Tick)
		if s.timeline.ownInput(tick).Present {
			c.sample(s.timeline.at(tick).clockStart + c.ticks(u.Timing.Early))
		}
	}
}

// furthestTick returns the last tick that the clock may reach before more is heard.
func (s *Session) furthestTick(rtt time.Duration) uint32 {
	limit := s.timeline.newest
	if s.seat != Spectator && !s.ending {
		limit += uint32(s.clock.ticks(rtt+maxSilentPrediction) + min(s.clock.margin(), maxMarginTicks))
	} else {
		limit += s.delay
	}
	return limit
}

// needs reports whether a whole world is of any use. Every reconnection brings
// one, which a client that syncs by inputs may have passed by the time it comes.
func (s *Session) needs(whole *State) bool {
	return s.sync == SyncSnapshots || s.repairing || whole.Tick > s.confirmedTick()
}

// takeWhole decodes a whole world, which ends any repair.
func (s *Session) takeWhole(whole *State) {
	var previous *snapshot.Snapshot
	for _, data := range whole.Snapshots {
		next := s.snapshots.takeSpare()
		if err := s.codec.Decode(next, data, previous); err != nil {
			s.err = unreadable(err)
			return
		}
		if found := s.desync.compare(s.codec, next); found != "" {
			s.stats.Desync = found
		}
		s.snapshots.recycle(previous)
		previous = next
	}
	s.repairing, s.catchUp.worldBytes = false, whole.Size()
	s.snapshots.addWhole(previous)
	s.outgoing.settle(whole.Settled, whole.Tick)
	s.timeline.newest = max(s.timeline.newest, previous.Tick())
}

func (s *Session) takeDelta(delta *State) {
	if s.sync != SyncSnapshots {
		return
	}
	s.outgoing.settle(delta.Settled, delta.Tick)
	if err := s.snapshots.addDelta(s.codec, delta); err != nil {
		s.askForRepair()
	}
}
