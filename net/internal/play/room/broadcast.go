package room

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/transport"
)

const (
	// repeatedTicks puts each input in four updates. A client that loses all
	// four asks for the gap, so traffic does not grow with the round trip.
	repeatedTicks = 4 * netcode.UpdateTicks
	// hashTicks pass between hashes. One costs more than a tick does, so a hash
	// in every update would cut the rooms that a core can hold by a quarter.
	hashTicks = 8 * netcode.UpdateTicks
	// For repairInterval after a whole world has arrived, requests for one are taken
	// to be stragglers. That also bounds what a greedy client costs.
	repairInterval = 400 * time.Millisecond
)

// broadcast sends each follower what is due in this beat.
func (m *match) broadcast(now time.Time, out *transport.Outbox) error {
	config := &m.room.config
	defer m.states.endBeat(config.Sync == netcode.SyncSnapshots || config.Debug)
	if m.beats%netcode.UpdateTicks == 0 {
		m.sendUpdates(out)
	}
	for _, f := range m.followers {
		if f.member.silent || f.finished {
			continue
		}
		if err := m.sendState(f, now, out); err != nil {
			return err
		}
	}
	return nil
}

func (m *match) sendUpdates(out *transport.Outbox) {
	done := m.runner.Tick()
	u := m.composeUpdate(done, min(done, repeatedTicks), true)
	u.Paused, u.Over = m.paused && !m.over(), m.over()
	u.HasHash = m.room.config.Sync == netcode.SyncInputs && (m.beats%hashTicks == 0 || m.over())
	if u.HasHash {
		u.Hash = uint32(m.codec.Hash())
	}
	m.payload = u.Append(m.payload[:0])
	shared := len(m.payload)
	for _, f := range m.followers {
		m.payload = m.payload[:shared]
		if f.hasTiming && !m.paused {
			m.payload = netcode.AppendTiming(m.payload, f.timing)
		}
		f.hasTiming = false
		if !f.member.silent && !f.finished {
			f.peer.Send(out, transport.KindUpdate, m.payload)
		}
	}
	for _, f := range m.followers {
		if f.gapTicks > 0 {
			m.fillGap(f, out)
		}
	}
}

// composeUpdate returns an update of so many ticks up to last.
func (m *match) composeUpdate(last, ticks uint32, preview bool) *netcode.Update {
	u := &m.update
	*u = netcode.Update{Match: m.number, Tick: last, Ticks: uint8(ticks), Seats: u.Seats}
	for i := range m.seats {
		inputs := u.Seats[i][:0]
		for tick := last - ticks + 1; tick <= last; tick++ {
			inputs = append(inputs, m.history.at(tick)[i])
		}
		if preview {
			inputs = m.seats[i].appendPreview(inputs, last)
		}
		if !slices.ContainsFunc(inputs, func(in engine.Input) bool { return in.Present }) {
			inputs = inputs[:0]
		}
		u.Seats[i] = inputs
	}
	return u
}

// fillGap sends the inputs that a follower lacks, or has it repaired if they are forgotten.
func (m *match) fillGap(f *follower, out *transport.Outbox) {
	done, first, ticks := m.runner.Tick(), f.gapFirst, uint32(f.gapTicks)
	f.gapTicks = 0
	if first == 0 || first > done {
		return
	}
	if !m.history.has(first) {
		f.wantsRepair = true
		return
	}
	for end := min(first+ticks, done+1); first < end; {
		ticks = min(ticks, end-first)
		u := m.composeUpdate(first+ticks-1, ticks, false)
		u.Fill = true
		m.payload = u.Append(m.payload[:0])
		if len(m.payload) > transport.MaxPayloadBytes {
			ticks = ticks * 2 / 3
			continue
		}
		f.peer.Send(out, transport.KindUpdate, m.payload)
		first += ticks
	}
}

// sendState sends the world to a follower who needs it, whole or as a delta.
func (m *match) sendState(f *follower, now time.Time, out *transport.Outbox) (err error) {
	snapshotTicks, _ := netcode.SnapshotPace(m.states.worldBytes)
	deltaDue := m.room.config.Sync == netcode.SyncSnapshots && m.beats%snapshotTicks == 0
	if f.started && !f.sending && !f.wantsRepair && !deltaDue {
		return nil
	}
	connection := f.peer.State()
	f.sending = connection.Sending
	if f.sendingWhole {
		f.sendingWhole, f.wholeArrived = f.sending, now
	}
	f.wantsRepair = f.wantsRepair && now.Sub(f.wholeArrived) > repairInterval
	switch {
	case !connection.Reachable:
	case !f.started || f.wantsRepair:
		err = m.sendWhole(f)
	case deltaDue && !f.sending && f.baseline != nil && f.baseline.Tick() < m.runner.Tick():
		err = m.sendDelta(f, out)
	}
	if f.sending {
		f.peer.Pump(out, now)
	}
	return err
}

func (m *match) sendWhole(f *follower) error {
	present, err := m.states.capture()
	if err != nil {
		return err
	}
	config := &m.room.config
	message := netcode.State{Match: m.number, Tick: present.Tick(), Snapshots: m.states.encodeWhole(f.started)}
	if f.started {
		m.room.server.repairs.Add(1)
	} else {
		message.Start = &netcode.Start{Sync: config.Sync, Seat: f.member.seat, Debug: config.Debug, Match: m.encoded}
	}
	m.history.keep(netcode.KeptTicks(message.Size(), m.interval))
	f.releaseSnapshots(&m.states)
	if config.Sync == netcode.SyncSnapshots {
		f.holdSnapshot(present, &m.states)
	}
	f.started, f.wantsRepair, f.sendingWhole = true, false, true
	return f.sendReliably(message.Append(nil))
}

func (m *match) sendDelta(f *follower, out *transport.Outbox) error {
	present, err := m.states.capture()
	if err != nil {
		return err
	}
	message := m.states.encodeDelta(m.number, f.baseline)
	// While paused or over, one tick is sent again and again.
	if len(f.sent) == 0 || f.sent[len(f.sent)-1].Tick() != present.Tick() {
		f.holdSnapshot(present, &m.states)
	}
	if len(message) > transport.MaxUnreliableBytes {
		return f.sendReliably(bytes.Clone(message))
	}
	f.peer.SendUnreliably(out, message)
	return nil
}

func (f *follower) sendReliably(message []byte) error {
	if len(message) > transport.MaxMessageBytes {
		return fmt.Errorf("the world takes %d bytes to send, over the limit of %d", len(message), transport.MaxMessageBytes)
	}
	f.sending = true
	f.peer.SendReliably(message)
	return nil
}
