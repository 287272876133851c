package netcode

import (
	"fmt"

	"github.com/mullion/mullion/engine/snapshot"
)

// autopsy finds where a wrong hash began, when the server is debugging.
type autopsy struct {
	enabled bool
	// history holds the latest confirmed states, by tick.
	history map[uint32]*snapshot.Snapshot
	spare   *snapshot.Snapshot
}

// remember keeps the confirmed world for compare.
func (a *autopsy) remember(codec *snapshot.Codec) {
	if !a.enabled {
		return
	}
	if a.history == nil {
		a.history = map[uint32]*snapshot.Snapshot{}
	}
	state := a.spare
	if state == nil {
		state = new(snapshot.Snapshot)
	}
	if codec.Capture(state) == nil {
		oldest := state.Tick() - HistoryTicks
		a.history[state.Tick()], a.spare = state, a.history[oldest]
		delete(a.history, oldest)
	}
}

// compare takes the server's past states in order, and describes the first
// that differs from the client's.
func (a *autopsy) compare(codec *snapshot.Codec, servers *snapshot.Snapshot) string {
	own := a.history[servers.Tick()]
	if own == nil {
		return ""
	}
	difference, differs := codec.Diff(own, servers)
	if !differs {
		return ""
	}
	a.forget()
	return fmt.Sprintf("tick %d, %v on the server", servers.Tick(), difference)
}

func (a *autopsy) forget() { clear(a.history) }
