package connection

import "sync/atomic"

// fault is a kind of bad behaviour by a client.
type fault int

const (
	malformed  fault = iota // a frame or a body that makes no sense
	tooFast                 // over a connection's rate
	loginRate               // over an address's rate
	silent                  // nothing heard in time
	unfinished              // no login in time
	notReading              // too much left unread
	crowded                 // the oldest of too many that have not logged in
	notOffered              // a choice that is unknown, hidden or locked
	faultKinds
)

type counts struct {
	requests atomic.Uint64
	faults   [faultKinds]atomic.Uint64
}

func (c *counts) note(f fault) { c.faults[f].Add(1) }

// Stats is a gate's connections now, and its totals since it was made.
type Stats struct {
	Open     int
	Requests uint64
	// Faults counts clients' bad behaviour, by a word fit for a metric's label.
	Faults map[string]uint64
}

// Stats returns the present figures.
func (g *Gate) Stats() Stats {
	g.lock.Lock()
	defer g.lock.Unlock()
	stats := Stats{Open: len(g.open), Requests: g.counts.requests.Load(), Faults: map[string]uint64{}}
	for f, name := range [faultKinds]string{"malformed", "too_fast", "login_rate", "silent", "unfinished", "not_reading", "crowded", "not_offered"} {
		stats.Faults[name] = g.counts.faults[f].Load()
	}
	return stats
}

// CountMalformed notes a request of an unknown type, or whose body does not parse.
func (c *Conn) CountMalformed() { c.gate.counts.note(malformed) }

// CountNotOffered notes a choice for a seat option that the player is not offered.
func (c *Conn) CountNotOffered() { c.gate.counts.note(notOffered) }
