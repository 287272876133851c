// Package connection runs the lobby's links to its clients: it reads and writes
// their frames, holds them to their rates, and ends those that are dead. It
// knows nothing of players or rooms, and takes no lock but its own.
package connection

import (
	"io"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/mullion/mullion/net/lobby"
)

// Connections that have not logged in are bounded. Past a bound the oldest
// goes, so that hoarding them locks no one out.
const (
	maxStrangers           = 1024
	maxStrangersPerAddress = 256
)

// Link is a client's stream of bytes.
type Link struct {
	// Stream's Close must end a Read or Write that is waiting.
	Stream io.ReadWriteCloser
	// Address is where it comes from, for limits and bans.
	Address netip.Addr
	// Private says that no one else can read it, so that it may carry passwords.
	Private bool
}

// Limits are the rates that clients are held to.
type Limits struct {
	// LoginBurst and LoginRate, a second, are for each address.
	LoginBurst int
	LoginRate  float64
	// RequestRate and ChatRate, a second, are for each connection.
	RequestRate, ChatRate float64
}

// Gate is all of one server's connections. It is safe for concurrent use.
type Gate struct {
	limits  Limits
	now     func() time.Time
	counts  counts
	serving sync.WaitGroup

	lock       sync.Mutex
	open       map[*Conn]struct{}
	strangers  []*Conn // not logged in yet, oldest first
	allowances loginAllowances
	closed     bool
}

// NewGate returns a gate that reads the time from now.
func NewGate(limits Limits, now func() time.Time) *Gate {
	return &Gate{limits: limits, now: now, open: map[*Conn]struct{}{}, allowances: newLoginAllowances(limits)}
}

// Serve talks to one client through the handler that is made for it. When it
// returns, the stream is closed and nothing more is done with it.
func (g *Gate) Serve(link Link, newHandler func(*Conn) Handler) {
	c := newConn(g, link)
	c.handler = newHandler(c)
	admitted, evicted := g.admit(c)
	if !admitted {
		c.cancel()
		link.Stream.Close()
		return
	}
	defer g.serving.Done()
	if evicted != nil {
		g.counts.note(crowded)
		evicted.hangUp()
	}
	c.serve()
}

func (g *Gate) admit(c *Conn) (admitted bool, evicted *Conn) {
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.closed {
		return false, nil
	}
	evicted = g.strangerToEvict(household(c.Address))
	g.dropStranger(evicted)
	g.open[c] = struct{}{}
	g.strangers = append(g.strangers, c)
	g.serving.Add(1)
	return true, evicted
}

func (g *Gate) strangerToEvict(from netip.Prefix) *Conn {
	if len(g.strangers) < maxStrangersPerAddress {
		return nil
	}
	var oldest *Conn
	count := 0
	for _, c := range slices.Backward(g.strangers) {
		if household(c.Address) == from {
			oldest = c
			count++
		}
	}
	switch {
	case count >= max(maxStrangersPerAddress, g.limits.LoginBurst):
		return oldest
	case len(g.strangers) >= max(maxStrangers, g.limits.LoginBurst):
		return g.strangers[0]
	}
	return nil
}

func (g *Gate) dropStranger(c *Conn) {
	if i := slices.Index(g.strangers, c); i >= 0 {
		g.strangers = slices.Delete(g.strangers, i, i+1)
	}
}

func (g *Gate) loggedIn(c *Conn) {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.dropStranger(c)
}

func (g *Gate) forget(c *Conn) {
	g.lock.Lock()
	defer g.lock.Unlock()
	delete(g.open, c)
	g.dropStranger(c)
}

// Close admits no one more, tells every client the cause, and waits until every Serve has returned.
func (g *Gate) Close(cause *lobby.Error) {
	g.lock.Lock()
	g.closed = true
	open := slices.Collect(maps.Keys(g.open))
	g.lock.Unlock()
	for _, c := range open {
		c.Dismiss(cause)
	}
	g.serving.Wait()
}
