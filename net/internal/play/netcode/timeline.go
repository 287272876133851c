package netcode

import "github.com/mullion/mullion/engine"

// TimelineTicks is how many ticks of inputs a client remembers, and the fewest
// that a server does (see [KeptTicks]).
const TimelineTicks = 1024

// tickRecord is what a client knows of one tick.
type tickRecord struct {
	tick uint32
	// inputs holds what the server has told: all seats if confirmed, else those
	// with a bit in previewed.
	inputs    engine.Inputs
	confirmed bool
	previewed uint8
	hash      uint32
	hasHash   bool

	// own is this player's input, if it is Present, and clockStart the clock's start when it was taken.
	own        engine.Input
	clockStart float64
	// guessed is what the predicted world ran with.
	guessed engine.Inputs
	// shownHits counts the hits on this player in the tick's first prediction.
	shownHits int32
}

// timeline is a ring that holds the TimelineTicks after the confirmed one.
type timeline struct {
	records [TimelineTicks]tickRecord
	// newest is the highest tick that the server is known to have run.
	newest uint32
	// latest holds each seat's input at the highest tick known for it.
	latest     engine.Inputs
	latestTick [engine.MaxSeats]uint32
}

// find returns nil for a tick of which nothing is known.
func (t *timeline) find(tick uint32) *tickRecord {
	if r := &t.records[tick%TimelineTicks]; r.tick == tick {
		return r
	}
	return nil
}

// at returns a tick's record, displacing the one that shares its place.
func (t *timeline) at(tick uint32) *tickRecord {
	r := &t.records[tick%TimelineTicks]
	if r.tick != tick {
		*r = tickRecord{tick: tick}
	}
	return r
}

func (t *timeline) confirmed(tick uint32) bool {
	r := t.find(tick)
	return r != nil && r.confirmed
}

// store keeps what an update says of the ticks after done that the ring has room
// for. Later ones show as a gap when their turn comes.
func (t *timeline) store(u *Update, done uint32) {
	t.newest = max(t.newest, u.Tick)
	first, end := u.First(), done+TimelineTicks
	for tick := max(first, done+1); tick <= min(u.Tick, end); tick++ {
		r := t.at(tick)
		r.confirmed, r.inputs = true, engine.Inputs{}
	}
	if u.HasHash && u.Tick > done && u.Tick <= end {
		r := t.at(u.Tick)
		r.hash, r.hasHash = u.Hash, true
	}
	for seat, inputs := range u.Seats {
		last, lastTick := engine.Input{}, u.Tick
		for i, in := range inputs {
			last, lastTick = in, first+uint32(i)
			if lastTick <= done || lastTick > end {
				continue
			}
			if r := t.at(lastTick); lastTick <= u.Tick || !r.confirmed {
				r.inputs[seat] = in
				r.previewed |= 1 << seat
			}
		}
		if lastTick >= t.latestTick[seat] && lastTick > 0 {
			t.latest[seat], t.latestTick[seat] = last, lastTick
		}
	}
}

// storeFrame takes a snapshot's inputs as the latest, for each seat of which nothing newer is known.
func (t *timeline) storeFrame(frame *engine.Frame) {
	for seat, tick := range t.latestTick {
		if tick < frame.Tick {
			t.latest[seat], t.latestTick[seat] = frame.Inputs[seat], frame.Tick
		}
	}
}

// guess returns the best that is known of a tick's inputs. Like the server, it
// takes a missing input to repeat the last.
func (t *timeline) guess(tick uint32, ownSeat int) engine.Inputs {
	r := t.at(tick)
	if r.confirmed {
		return r.inputs
	}
	inputs := t.latest
	for seat := range inputs {
		if r.previewed>>seat&1 != 0 {
			inputs[seat] = r.inputs[seat]
		} else if seat == ownSeat && r.own.Present {
			inputs[seat] = r.own
		}
	}
	return inputs
}

// gap returns the first ticks after done that are missing although later ones
// have come. It reaches as far as one request can.
func (t *timeline) gap(done uint32) (first uint32, ticks uint8) {
	for first = done + 1; first <= t.newest && t.confirmed(first); {
		first++
	}
	for i := uint32(0); i < 255 && first+i <= min(t.newest, done+TimelineTicks); i++ {
		if !t.confirmed(first + i) {
			ticks = uint8(i + 1)
		}
	}
	return first, ticks
}
