package netcode

import (
	"fmt"

	"github.com/mullion/mullion/engine/snapshot"
)

// desyncFinder finds where a wrong hash began, when the server is debugging.
type desyncFinder struct {
	enabled bool
	// history holds the latest confirmed states, by tick.
	history map[uint32]*snapshot.Snapshot
	spare   *snapshot.Snapshot
}

// remember keeps the confirmed world for compare.
func (d *desyncFinder) remember(codec *snapshot.Codec) {
	if !d.enabled {
		return
	}
	if d.history == nil {
		d.history = map[uint32]*snapshot.Snapshot{}
	}
	state := d.spare
	if state == nil {
		state = new(snapshot.Snapshot)
	}
	if codec.Capture(state) == nil {
		oldest := state.Tick() - HistoryTicks
		d.history[state.Tick()], d.spare = state, d.history[oldest]
		delete(d.history, oldest)
	}
}

// compare takes the server's past states in order, and describes the first
// that differs from the client's.
func (d *desyncFinder) compare(codec *snapshot.Codec, servers *snapshot.Snapshot) string {
	own := d.history[servers.Tick()]
	if own == nil {
		return ""
	}
	difference, differs := codec.Diff(own, servers)
	if !differs {
		return ""
	}
	d.reset()
	return fmt.Sprintf("tick %d, %v on the server", servers.Tick(), difference)
}

func (d *desyncFinder) reset() { clear(d.history) }
