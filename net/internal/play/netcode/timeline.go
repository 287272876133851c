package netcode

import "github.com/mullion/mullion/engine"

// TimelineTicks is how many ticks of inputs each end remembers. A client that
// falls further behind gets the whole world.
const TimelineTicks = 1024

// moment is what a client knows of one tick.
type moment struct {
	tick uint32
	// inputs holds what the server has told: all seats if confirmed, else those
	// with a bit in previewed.
	inputs    engine.Inputs
	confirmed bool
	previewed uint8
	hash      uint32
	hasHash   bool

	// own is this player's input, if it is Present, and slack the clock's at the time.
	own   engine.Input
	slack float64
	// guessed is what the predicted world ran with.
	guessed engine.Inputs
	// shownHits counts the hits on this player in the tick's first prediction.
	shownHits int32
}

// timeline holds the ticks around the present.
type timeline struct {
	moments [TimelineTicks]moment
	// newest is the highest tick that the server is known to have run.
	newest uint32
	// latest holds each seat's input at the highest tick known for it.
	latest     engine.Inputs
	latestTick [engine.MaxSeats]uint32
}

// find returns nil for a tick of which nothing is known.
func (t *timeline) find(tick uint32) *moment {
	if m := &t.moments[tick%TimelineTicks]; m.tick == tick {
		return m
	}
	return nil
}

// at returns a tick's moment, displacing the one that shares its place.
func (t *timeline) at(tick uint32) *moment {
	m := &t.moments[tick%TimelineTicks]
	if m.tick != tick {
		*m = moment{tick: tick}
	}
	return m
}

func (t *timeline) confirmed(tick uint32) bool {
	m := t.find(tick)
	return m != nil && m.confirmed
}

// learn stores what an update says of the ticks after done.
func (t *timeline) learn(u *Update, done uint32) {
	t.newest = max(t.newest, u.Tick)
	first := u.First()
	for tick := max(first, done+1); tick <= u.Tick; tick++ {
		m := t.at(tick)
		m.confirmed, m.inputs = true, engine.Inputs{}
	}
	if u.HasHash && u.Tick > done {
		m := t.at(u.Tick)
		m.hash, m.hasHash = u.Hash, true
	}
	for seat, inputs := range u.Seats {
		last, lastTick := engine.Input{}, u.Tick
		for i, in := range inputs {
			last, lastTick = in, first+uint32(i)
			if lastTick <= done {
				continue
			}
			if m := t.at(lastTick); lastTick <= u.Tick || !m.confirmed {
				m.inputs[seat] = in
				m.previewed |= 1 << seat
			}
		}
		if lastTick >= t.latestTick[seat] && lastTick > 0 {
			t.latest[seat], t.latestTick[seat] = last, lastTick
		}
	}
}

// guess returns the best that is known of a tick's inputs. Like the server, it
// takes a missing input to repeat the last.
func (t *timeline) guess(tick uint32, ownSeat int) engine.Inputs {
	m := t.at(tick)
	if m.confirmed {
		return m.inputs
	}
	inputs := t.latest
	for seat := range inputs {
		if m.previewed>>seat&1 != 0 {
			inputs[seat] = m.inputs[seat]
		} else if seat == ownSeat && m.own.Present {
			inputs[seat] = m.own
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
	for i := uint32(0); i < 255 && first+i <= t.newest; i++ {
		if !t.confirmed(first + i) {
			ticks = uint8(i + 1)
		}
	}
	return first, ticks
}
