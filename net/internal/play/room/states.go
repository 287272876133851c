package room

import (
	"slices"

	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/net/internal/play/netcode"
)

// state is a snapshot that followers share.
type state struct {
	snapshot.Snapshot
	holders int
}

// delta is an encoded state message, shared by the followers with one baseline.
type delta struct {
	base    *state
	message []byte
}

// states captures the world once for a beat, and keeps each snapshot for just
// as long as a client may use it as a base.
type states struct {
	codec *snapshot.Codec
	// present and deltas last for one beat.
	present *state
	deltas  []delta
	// history is kept only while debugging.
	history []*state
	spare   []*state
	scratch []byte
}

func (s *states) capture() (*state, error) {
	if s.present != nil {
		return s.present, nil
	}
	if last := len(s.spare) - 1; last >= 0 {
		s.present, s.spare = s.spare[last], s.spare[:last]
	} else {
		s.present = new(state)
	}
	s.present.holders = 1
	return s.present, s.codec.Capture(&s.present.Snapshot)
}

// endBeat forgets the present. Unless more snapshots are to come, it gives up
// their memory too.
func (s *states) endBeat(recurring bool) {
	s.release(s.present)
	s.present, s.deltas = nil, s.deltas[:0]
	if !recurring {
		s.spare, s.scratch = nil, nil
	}
}

func (s *states) release(held ...*state) {
	for _, h := range held {
		if h == nil {
			continue
		}
		h.holders--
		if h.holders == 0 {
			s.spare = append(s.spare, h)
		}
	}
}

func (s *states) remember() error {
	present, err := s.capture()
	if len(s.history) == netcode.HistoryTicks {
		s.release(s.history[0])
		s.history = slices.Delete(s.history, 0, 1)
	}
	present.holders++
	s.history = append(s.history, present)
	return err
}

// encodeWhole codes the present with no base, after the history if asked.
func (s *states) encodeWhole(withHistory bool) [][]byte {
	var encoded [][]byte
	var base *snapshot.Snapshot
	for _, past := range s.history {
		if withHistory && past.Tick() < s.present.Tick() {
			encoded, base = append(encoded, s.codec.Encode(nil, &past.Snapshot, base)), &past.Snapshot
		}
	}
	return append(encoded, s.codec.Encode(nil, &s.present.Snapshot, base))
}

// encodeDelta returns the message that leads from base to the present. It is
// valid for this beat.
func (s *states) encodeDelta(match uint8, base *state) []byte {
	for _, d := range s.deltas {
		if d.base == base {
			return d.message
		}
	}
	s.scratch = s.codec.Encode(s.scratch[:0], &s.present.Snapshot, &base.Snapshot)
	message := netcode.State{Match: match, Tick: s.present.Tick(), Delta: true, Base: base.Tick(), Snapshots: [][]byte{s.scratch}}
	s.deltas = slices.Grow(s.deltas, 1)[:len(s.deltas)+1]
	last := &s.deltas[len(s.deltas)-1]
	*last = delta{base, message.Append(last.message[:0])}
	return last.message
}
