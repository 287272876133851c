package hub

import (
	"sync/atomic"

	"github.com/mullion/mullion/net/lobby"
)

// Fault is a kind of bad behaviour by a client.
type Fault int

// The faults.
const (
	Malformed  Fault = iota // a frame or a body that makes no sense
	TooFast                 // over a connection's rate
	LoginRate               // over an address's rate
	Silent                  // nothing heard in time
	Unfinished              // no login in time
	NotReading              // too much left unread
	Crowded                 // the oldest of too many that have not logged in
	faultKinds
)

// String returns a word fit for a metric's label.
func (f Fault) String() string {
	return [faultKinds]string{"malformed", "too_fast", "login_rate", "silent", "unfinished", "not_reading", "crowded"}[f]
}

type counts struct {
	requests, failures, logins, matches, crashes atomic.Uint64

	faults [faultKinds]atomic.Uint64
}

func (c *counts) note(f Fault) { c.faults[f].Add(1) }

// Stats is the state of one node, and its totals since it started.
type Stats struct {
	Connections int  `json:"connections"`
	Players     int  `json:"players"`
	Rooms       int  `json:"rooms"`
	Playing     int  `json:"playing"`
	OtherNodes  int  `json:"other_nodes"`
	Draining    bool `json:"draining"`

	Requests uint64 `json:"requests"`
	// Failures counts the requests that failed by the server's fault.
	Failures uint64 `json:"failures"`
	Logins   uint64 `json:"logins"`
	Matches  uint64 `json:"matches"`
	// Crashes counts the rooms that a game's fault closed.
	Crashes uint64            `json:"crashes"`
	Faults  map[string]uint64 `json:"faults"`
}

// Stats returns the present figures.
func (h *Hub) Stats() Stats {
	h.lock.Lock()
	defer h.lock.Unlock()
	c := &h.counts
	stats := Stats{
		Connections: len(h.sessions), Players: len(h.players), Rooms: len(h.rooms), OtherNodes: len(h.config.Peers.Nodes()), Draining: h.draining,
		Requests: c.requests.Load(), Failures: c.failures.Load(), Logins: c.logins.Load(), Matches: c.matches.Load(), Crashes: c.crashes.Load(),
		Faults: map[string]uint64{},
	}
	for _, r := range h.rooms {
		if r.state == lobby.InGame {
			stats.Playing++
		}
	}
	for f := range faultKinds {
		stats.Faults[f.String()] = c.faults[f].Load()
	}
	return stats
}
