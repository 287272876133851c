package room

import (
	"slices"

	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/net/internal/play/netcode"
)

// sharedSnapshot is recycled when its last holder releases it.
type sharedSnapshot struct {
	snapshot.Snapshot
	holders int
}

// sharedDelta is an encoded state message, shared by the followers with one baseline.
type sharedDelta struct {
	base    *sharedSnapshot
	message []byte
}

// snapshotPool captures the world once for a beat, and keeps each snapshot for just
// as long as a client may use it as a base.
type snapshotPool struct {
	codec *snapshot.Codec
	// present, whole and deltas last for one beat.
	present *sharedSnapshot
	whole   []byte
	deltas  []sharedDelta
	// history is kept only while debugging.
	history []*sharedSnapshot
	spare   []*sharedSnapshot
	scratch []byte
	// worldBytes is the size of the last snapshot.
	worldBytes int
}

// capture returns this beat's snapshot.
func (s *snapshotPool) capture() (*sharedSnapshot, error) {
	if s.present != nil {
		return s.present, nil
	}
	if last := len(s.spare) - 1; last >= 0 {
		s.present, s.spare = s.spare[last], s.spare[:last]
	} else {
		s.present = new(sharedSnapshot)
	}
	s.present.holders = 1
	err := s.codec.Capture(&s.present.Snapshot)
	s.worldBytes = netcode.WorldBytes(&s.present.Snapshot)
	return s.present, err
}

// endBeat forgets the present. Unless more snapshots are to come, it gives up
// their memory too.
func (s *snapshotPool) endBeat(recurring bool) {
	s.release(s.present)
	s.present, s.whole, s.deltas = nil, nil, s.deltas[:0]
	if !recurring {
		s.spare, s.scratch = nil, nil
	}
}

func (s *snapshotPool) release(held ...*sharedSnapshot) {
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

// remember adds the present to the history.
func (s *snapshotPool) remember() error {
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
func (s *snapshotPool) encodeWhole(withHistory bool) [][]byte {
	var encoded [][]byte
	var base *snapshot.Snapshot
	for _, past := range s.history {
		if withHistory && past.Tick() < s.present.Tick() {
			encoded, base = append(encoded, s.codec.Encode(nil, &past.Snapshot, base)), &past.Snapshot
		}
	}
	if base != nil {
		return append(encoded, s.codec.Encode(nil, &s.present.Snapshot, base))
	}
	if s.whole == nil {
		s.whole = s.codec.Encode(nil, &s.present.Snapshot, nil)
	}
	return [][]byte{s.whole}
}

// encodeDelta returns the message that leads from base to the present. It is
// valid for this beat.
func (s *snapshotPool) encodeDelta(match uint8, packed bool, base *sharedSnapshot) []byte {
	for _, d := range s.deltas {
		if d.base == base {
			return d.message
		}
	}
	s.scratch = s.codec.Encode(s.scratch[:0], &s.present.Snapshot, &base.Snapshot)
	message := netcode.State{Match: match, Packed: packed, Tick: s.present.Tick(), Delta: true, Base: base.Tick(), Snapshots: [][]byte{s.scratch}}
	s.deltas = slices.Grow(s.deltas, 1)[:len(s.deltas)+1]
	last := &s.deltas[len(s.deltas)-1]
	*last = sharedDelta{base, message.Append(last.message[:0])}
	return last.message
}
