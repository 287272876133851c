package room

import (
	"slices"
	"time"

	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/transport"
)

// follower is what one connection has been sent of a match, and has asked for.
type follower struct {
	member *member
	peer   *transport.Peer
	// started is set once the match has been sent, and finished once the client has its last state.
	started, finished bool

	// timing is the worst since the last update.
	timing    netcode.Timing
	hasTiming bool
	gapFirst  uint32
	gapTicks  uint8

	wantsRepair bool
	// sending is set while a reliable message is on its way, and sendingWhole if
	// that is a whole world.
	sending, sendingWhole bool
	// wholeArrived is when the last one did.
	wholeArrived time.Time

	// baseline is the newest snapshot acknowledged, and sent are those after it.
	baseline *sharedSnapshot
	sent     []*sharedSnapshot

	viewState
}

// noteArrival follows the reliable message that is on its way, if there is one.
func (f *follower) noteArrival(connection transport.PeerState, now time.Time) {
	f.sending = connection.Sending
	if f.sendingWhole {
		f.sendingWhole, f.wholeArrived = f.sending, now
	}
	f.wantsRepair = f.wantsRepair && now.Sub(f.wholeArrived) > repairInterval
}

// noteTiming keeps the timing of the input that had least time to spare.
func (f *follower) noteTiming(t netcode.Timing) {
	if !f.hasTiming || t.Early < f.timing.Early {
		f.timing, f.hasTiming = t, true
	}
}

// acknowledge takes from a report what the client asks for, and its baseline.
func (f *follower) acknowledge(r *netcode.Report, pool *snapshotPool) {
	f.gapFirst, f.gapTicks, f.wantsRepair = r.GapFirst, r.GapTicks, r.Repair
	i := slices.IndexFunc(f.sent, func(s *sharedSnapshot) bool { return s.Tick() == r.Baseline })
	if i < 0 || !r.HasBaseline {
		return
	}
	pool.release(f.baseline)
	pool.release(f.sent[:i]...)
	f.baseline = f.sent[i]
	f.sent = slices.Delete(f.sent, 0, i+1)
}

// holdSnapshot keeps a snapshot until the client acknowledges it or a later one.
func (f *follower) holdSnapshot(s *sharedSnapshot, pool *snapshotPool) {
	for _, kept := netcode.SnapshotPace(netcode.WorldBytes(&s.Snapshot)); len(f.sent) >= kept; {
		pool.release(f.sent[0])
		f.sent = slices.Delete(f.sent, 0, 1)
	}
	s.holders++
	f.sent = append(f.sent, s)
}

func (f *follower) releaseSnapshots(pool *snapshotPool) {
	pool.release(f.baseline)
	pool.release(f.sent...)
	f.baseline, f.sent = nil, f.sent[:0]
}
