package netcode

import (
	"cmp"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/play/transport"
)

// Conn is a client's datagram connection to one room. It lives through the
// lobby and any number of matches, whether or not frames are being drawn.
//
// Session and Loading belong to the goroutine that draws; the other methods are safe for
// concurrent use.
type Conn struct {
	game    engine.Game
	client  atomic.Pointer[transport.Client]
	voice   chan VoiceFrame
	mailbox mailbox
	// inputDelay is in ticks.
	inputDelay uint32

	// dialling orders Redial and Close.
	dialling sync.Mutex
	closed   bool

	session *Session
	stall   stallWatch
	err     error

	statsLock sync.Mutex
	stats     MatchStats
}

// Stats is what the F3 overlay shows.
type Stats struct {
	transport.Quality
	MatchStats
}

// MatchStats describes the current session as of its last Update.
type MatchStats struct {
	// RollbackTicks is the depth of the latest rollback.
	RollbackTicks int
	// AheadTicks is how far the prediction is beyond the confirmed world.
	AheadTicks int
	// Resyncs counts the times that the whole world had to be asked for again.
	Resyncs int
	// Hits counts the confirmed hits on this player, and UnseenHits those that
	// the tick did not show when it was first predicted.
	Hits, UnseenHits int
	// Desync names where the latest wrong hash began, if the server is debugging.
	Desync string

	// ByViews says that the match syncs by views, which the rest is for.
	ByViews bool
	// InterpolationDelay is how long the others' ticks are held before they are shown.
	InterpolationDelay time.Duration
	// Corrections counts the updates that differed from what had been predicted.
	Corrections int
	parts       [6]PartTraffic
}

// Dial connects to the room that issued ticket. It takes over socket and does
// not wait: [Stats] shows silence if nothing answers.
func Dial(game engine.Game, ticket transport.Ticket, socket transport.Socket, server netip.AddrPort) (*Conn, error) {
	c := &Conn{game: game, voice: make(chan VoiceFrame, voiceQueueFrames), inputDelay: uint32(game.Info().InputDelayTicks)}
	if err := c.Redial(ticket, socket, server); err != nil {
		return nil, err
	}
	return c, nil
}

// Redial moves to a new ticket for the same room. The session goes on if its
// match and seat do.
func (c *Conn) Redial(ticket transport.Ticket, socket transport.Socket, server netip.AddrPort) error {
	c.dialling.Lock()
	defer c.dialling.Unlock()
	if c.closed {
		socket.Close()
		return net.ErrClosed
	}
	if old := c.client.Load(); old != nil {
		old.Close()
	}
	client, err := transport.Dial(ticket, socket, server, c.receive)
	if err == nil {
		c.client.Store(client)
	}
	return err
}

// Session returns the room's latest match, or nil before the first. Each match
// has a new one. Call it every frame. An error lasts until the next match.
func (c *Conn) Session() (*Session, error) {
	if start, fresh := c.mailbox.takeStart(); fresh {
		c.setStats(MatchStats{})
		c.session, c.err = newSession(c, start)
	}
	stalled := c.stall.observe(c.awaitsWorld(), c.mailbox.lastUpdate(), c.client.Load().Download())
	c.err = cmp.Or(c.err, stalled)
	if err := c.failure(); err != nil {
		return nil, err
	}
	return c.session, nil
}

func (c *Conn) failure() error {
	if c.session != nil && c.session.err != nil {
		return c.session.err
	}
	return c.err
}

// Stats returns the latest measurements.
func (c *Conn) Stats() Stats {
	c.statsLock.Lock()
	defer c.statsLock.Unlock()
	return Stats{Quality: c.client.Load().Quality(), MatchStats: c.stats}
}

// Close ends the connection and closes its socket.
func (c *Conn) Close() error {
	c.dialling.Lock()
	defer c.dialling.Unlock()
	if c.closed {
		return nil
	}
	c.closed = true
	defer close(c.voice)
	return c.client.Load().Close()
}

func (c *Conn) setStats(stats MatchStats) {
	c.statsLock.Lock()
	defer c.statsLock.Unlock()
	c.stats = stats
}

func (c *Conn) receive(kind transport.Kind, payload []byte, arrived time.Time) transport.Drop {
	switch kind {
	case transport.KindVoice, transport.KindTeamVoice:
		return c.receiveVoice(payload, kind == transport.KindTeamVoice)
	case transport.KindUpdate, transport.KindRefusals:
		return c.mailbox.putUpdate(kind, payload, arrived)
	default:
		state, err := DecodeState(payload)
		if err != nil {
			return transport.DropMalformed
		}
		c.mailbox.putState(state, arrived)
		return transport.DropNone
	}
}
