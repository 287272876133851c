// Package room runs matches on a server. A [Host] owns the sockets, and each
// [Room] its members' connections, one match at a time, and the voice relay.
// Who may join, and when to start, is the caller's business.
package room

import (
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/play/transport"
)

// ErrClosed is returned by a host or a room that has been closed.
var ErrClosed = errors.New("the room is closed")

// PortRange is the UDP ports from First to Last. The zero value is none.
type PortRange struct{ First, Last uint16 }

// UnmarshalText reads a range such as "5000-5099". Empty text gives none.
func (r *PortRange) UnmarshalText(text []byte) error {
	if strings.TrimSpace(string(text)) == "" {
		*r = PortRange{}
		return nil
	}
	from, to, _ := strings.Cut(string(text), "-")
	first, firstErr := strconv.ParseUint(strings.TrimSpace(from), 10, 16)
	last, lastErr := strconv.ParseUint(strings.TrimSpace(to), 10, 16)
	if firstErr != nil || lastErr != nil || first == 0 || last < first {
		return fmt.Errorf("%q is not a range of ports from low to high, such as 5000-5099", text)
	}
	*r = PortRange{uint16(first), uint16(last)}
	return nil
}

// HostConfig describes a [Host].
type HostConfig struct {
	// Socket is shared by all rooms. The host takes it over. With Ports it may be nil.
	Socket transport.Socket
	// Ports, if set, gives each room a socket of its own, opened by Listen.
	Ports  PortRange
	Listen func(port uint16) (transport.Socket, error)
	// Logger may be nil.
	Logger *slog.Logger
}

// Stats is a host's totals since it was made.
type Stats struct {
	transport.Counts
	// Rooms and Matches are those open and running now.
	Rooms, Matches int
	// LateTicks counts the Ticks that began more than [LateAfter] after they were due.
	// Both include the SkippedTicks, which were too late to be made up.
	Ticks, LateTicks, SkippedTicks uint64
	// Repairs counts the whole worlds sent to clients that asked for one.
	Repairs uint64
}

// LateAfter is the delay beyond which a tick counts as late.
const LateAfter = 4 * time.Millisecond

// Host is the datagram side of a server. It is safe for concurrent use.
type Host struct {
	config  HostConfig
	server  *transport.Server
	phases  phases
	workers sync.WaitGroup

	ticks, lateTicks, skippedTicks, repairs atomic.Uint64

	lock   sync.Mutex
	rooms  map[*Room]struct{}
	ports  map[uint16]bool
	closed bool
}

// NewHost starts reading from the configured socket.
func NewHost(config HostConfig) *Host {
	if config.Logger == nil {
		config.Logger = slog.New(slog.DiscardHandler)
	}
	h := &Host{config: config, server: transport.NewServer(), rooms: map[*Room]struct{}{}, ports: map[uint16]bool{}}
	h.phases.origin = time.Now()
	if config.Socket != nil {
		h.workers.Go(func() { h.Serve(config.Socket) })
	}
	return h
}

// Serve reads datagrams for any room from one more socket, until the caller
// closes it. Replies go back through the same one.
func (h *Host) Serve(socket transport.Socket) { h.server.Serve(socket) }

// Open makes an empty room for a game.
func (h *Host) Open(game engine.Game, config Config) (*Room, error) {
	var err error
	info := game.Info()
	config.Sync, err = config.Sync.For(info)
	if err != nil {
		return nil, err
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	if h.closed {
		return nil, ErrClosed
	}
	socket := h.config.Socket
	if h.config.Ports != (PortRange{}) {
		socket, err = h.listen()
		if err != nil {
			return nil, err
		}
		h.workers.Go(func() { h.Serve(socket) })
	}
	r := newRoom(h, game, info, config, socket)
	h.rooms[r] = struct{}{}
	h.workers.Go(newLoop(r).run)
	h.workers.Go(r.notify)
	return r, nil
}

// listen opens the first free port of the range. Another program may hold some.
func (h *Host) listen() (transport.Socket, error) {
	ports, cause := h.config.Ports, errors.New("each has a room")
	for port := int(ports.First); port <= int(ports.Last); port++ {
		if h.ports[uint16(port)] {
			continue
		}
		socket, err := h.config.Listen(uint16(port))
		if err == nil {
			h.ports[uint16(port)] = true
			return socket, nil
		}
		cause = err
	}
	return nil, fmt.Errorf("no port from %d to %d is free for another room: %w", ports.First, ports.Last, cause)
}

func (h *Host) release(r *Room) {
	h.lock.Lock()
	defer h.lock.Unlock()
	delete(h.rooms, r)
	if r.socket != h.config.Socket {
		r.socket.Close()
		delete(h.ports, r.port)
	}
}

// Stats returns the totals so far.
func (h *Host) Stats() Stats {
	h.lock.Lock()
	defer h.lock.Unlock()
	return Stats{
		Counts: h.server.Counts(), Rooms: len(h.rooms), Matches: h.phases.running(),
		Ticks: h.ticks.Load(), LateTicks: h.lateTicks.Load(), SkippedTicks: h.skippedTicks.Load(), Repairs: h.repairs.Load(),
	}
}

// Close closes every room and the socket, and waits for their goroutines and
// callbacks. Do not call it while holding a lock that a callback takes.
func (h *Host) Close() error {
	h.lock.Lock()
	wasClosed, rooms := h.closed, make([]*Room, 0, len(h.rooms))
	h.closed = true
	for r := range h.rooms {
		rooms = append(rooms, r)
	}
	h.lock.Unlock()
	for _, r := range rooms {
		r.Close()
	}
	var err error
	if h.config.Socket != nil && !wasClosed {
		err = h.config.Socket.Close()
	}
	h.workers.Wait()
	return err
}
