package netcode

import (
	"fmt"
	"time"

	"github.com/mullion/mullion/engine/snapshot"
)

// repairPatience, plus some round trips, passes before a repair is asked for again.
const repairPatience = 2 * time.Second

// repair tracks a client's request for the whole world.
type repair struct {
	requests uint8
	waiting  bool
	asked    time.Time

	finalHash    uint32
	hasFinalHash bool

	// While debugging, history holds the latest confirmed states by tick.
	debug   bool
	history map[uint32]*snapshot.Snapshot
	spare   *snapshot.Snapshot
}

// ask returns false if a request is open already.
func (r *repair) ask() bool {
	if r.waiting {
		return false
	}
	r.requests, r.waiting, r.asked = r.requests+1, true, time.Now()
	return true
}

// insist asks again if the server has passed a request over.
func (r *repair) insist(now time.Time, rtt time.Duration) {
	if r.waiting && now.Sub(r.asked) > repairPatience+4*rtt {
		r.requests, r.asked = r.requests+1, now
	}
}

// remember keeps the confirmed world for compare.
func (r *repair) remember(codec *snapshot.Codec) {
	if !r.debug {
		return
	}
	if r.history == nil {
		r.history = map[uint32]*snapshot.Snapshot{}
	}
	state := r.spare
	if state == nil {
		state = new(snapshot.Snapshot)
	}
	if codec.Capture(state) == nil {
		oldest := state.Tick() - HistoryTicks
		r.history[state.Tick()], r.spare = state, r.history[oldest]
		delete(r.history, oldest)
	}
}

// compare takes the server's past states in order, and describes the first
// that differs from the client's.
func (r *repair) compare(codec *snapshot.Codec, servers *snapshot.Snapshot) string {
	own := r.history[servers.Tick()]
	if own == nil {
		return ""
	}
	difference, differs := codec.Diff(own, servers)
	if !differs {
		return ""
	}
	r.clearHistory()
	return fmt.Sprintf("tick %d, %v on the server", servers.Tick(), difference)
}

func (r *repair) clearHistory() { clear(r.history) }
