// Package hub is the lobby: who is connected, which rooms there are, and who
// may do what. It opens no socket and no database; both arrive as arguments.
//
// One lock guards all of its state. Nothing waits while holding it: the store
// and the game's own code run outside it, and sending only queues.
package hub

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/lobby"
)

// Config is what a [Hub] is made from. Limits, Match and Handlers are optional.
type Config struct {
	Games    []engine.Game
	Accounts *account.Service
	Social   *social.Service
	Boards   *board.Service
	Outbox   *board.Outbox
	Host     *room.Host
	Peers    peers.Network
	// Address is where other nodes send clients who should come here.
	Address string
	// Web is the URL of this node's page for browsers, if it has one.
	Web      string
	Logger   *slog.Logger
	Limits   Limits
	Match    MatchConfig
	Handlers []Handler
}

// Limits are those that an operator can change. A zero field takes its default.
type Limits struct {
	Players, Rooms int
	// LoginBurst and LoginRate, a second, are for each address.
	LoginBurst int
	LoginRate  float64
	// RequestRate and ChatRate, a second, are for each connection.
	RequestRate, ChatRate float64
	// IdleRoom is how long a room may wait with no request from a member.
	IdleRoom time.Duration
}

// DefaultLimits returns the limits of a server with no settings.
func DefaultLimits() Limits {
	return Limits{Players: 20000, Rooms: 2000, LoginBurst: 40, LoginRate: 1, RequestRate: 50, ChatRate: 2, IdleRoom: 30 * time.Minute}
}

func (l Limits) orDefaults() Limits {
	d := DefaultLimits()
	return Limits{
		cmp.Or(l.Players, d.Players), cmp.Or(l.Rooms, d.Rooms), cmp.Or(l.LoginBurst, d.LoginBurst), cmp.Or(l.LoginRate, d.LoginRate),
		cmp.Or(l.RequestRate, d.RequestRate), cmp.Or(l.ChatRate, d.ChatRate), cmp.Or(l.IdleRoom, d.IdleRoom),
	}
}

// MatchConfig says how matches are run. The zero value suits a real server.
type MatchConfig struct {
	Sync netcode.Sync
	// Debug lets clients name what differs after a wrong hash.
	Debug bool
	// Seed, if set, chooses each match's seed. The default is random.
	Seed func() uint64
	// MaxTicks ends a match. The default is four hours' worth.
	MaxTicks uint32
	// SkipCountdown starts matches at once.
	SkipCountdown bool
	// RecordAll also records matches on a player's own stage.
	RecordAll bool
	// Finished, if set, hears of each match's end, with no lock held.
	Finished func(roomID string, result room.Result)
}

// Hub is one server's lobby. It is safe for concurrent use.
type Hub struct {
	config Config
	limits Limits
	log    *slog.Logger
	routes routes
	games  map[string]*catalog
	// preparing bounds how many stages are being loaded at once.
	preparing chan struct{}
	counts    counts
	// running counts the goroutines of sessions.
	running sync.WaitGroup

	lock      sync.Mutex
	sessions  map[*session]struct{}
	strangers []*session // not logged in yet, oldest first
	players   map[account.ID]*session
	guests    map[string]*session // by both look-alike forms of the name
	// followers are the sessions to tell of a player's presence.
	followers map[account.ID]map[*session]struct{}
	addresses addressBook
	rooms     map[string]*lounge // by id
	codes     map[string]*lounge
	members   map[account.ID]*member
	// seatTokens finds a member by the token of their latest session.
	seatTokens map[string]*member
	fileBytes  int
	draining   bool
	closed     bool
	drained    chan struct{}
}

// New returns a hub that is ready to [Hub.Serve].
func New(config Config) (*Hub, error) {
	h := &Hub{
		config: config, limits: config.Limits.orDefaults(), log: config.Logger,
		routes:     coreRoutes(),
		games:      map[string]*catalog{},
		preparing:  make(chan struct{}, maxPreparing),
		sessions:   map[*session]struct{}{},
		players:    map[account.ID]*session{},
		guests:     map[string]*session{},
		followers:  map[account.ID]map[*session]struct{}{},
		rooms:      map[string]*lounge{},
		codes:      map[string]*lounge{},
		members:    map[account.ID]*member{},
		seatTokens: map[string]*member{},
		drained:    make(chan struct{}),
	}
	for _, game := range config.Games {
		info := game.Info()
		if h.games[info.Name] != nil {
			return nil, fmt.Errorf("two games are called %q", info.Name)
		}
		h.games[info.Name] = newCatalog(h, game)
	}
	for _, handler := range config.Handlers {
		if err := h.routes.extend(handler); err != nil {
			return nil, err
		}
	}
	config.Peers.Listen(peerListener{h})
	h.announceNode()
	return h, nil
}

// Drain closes the rooms that are waiting and lets no match start. The channel
// closes when the last running match has ended.
func (h *Hub) Drain() <-chan struct{} {
	h.lock.Lock()
	defer h.lock.Unlock()
	if h.draining {
		return h.drained
	}
	h.log.Info("draining", "rooms", len(h.rooms))
	for _, r := range h.rooms {
		if r.state != lobby.InGame {
			r.close(shuttingDown)
		} else {
			r.say("The server is shutting down. This match can finish.")
		}
	}
	h.draining = true
	for _, r := range h.rooms {
		r.publish()
	}
	h.roomCountChanged()
	return h.drained
}

const shuttingDown = "The server is shutting down."

// StopMatches ends the running matches where they stand, so that their results are kept.
func (h *Hub) StopMatches() {
	h.lock.Lock()
	defer h.lock.Unlock()
	for _, r := range h.rooms {
		r.stop()
	}
}

// CloseRooms drains the hub without waiting: running matches leave no result.
func (h *Hub) CloseRooms() {
	h.lock.Lock()
	defer h.lock.Unlock()
	h.draining = true
	for _, r := range h.rooms {
		r.close(shuttingDown)
	}
	h.roomCountChanged()
}

// Close closes every room, says goodbye to every client, and waits for them to go.
func (h *Hub) Close() {
	h.CloseRooms()
	h.lock.Lock()
	h.closed = true
	for s := range h.sessions {
		s.dismiss(lobby.Errorf(lobby.Unavailable, shuttingDown))
	}
	h.lock.Unlock()
	h.running.Wait()
}

func (h *Hub) roomCountChanged() {
	h.announceNode()
	if h.draining && len(h.rooms) == 0 {
		select {
		case <-h.drained:
		default:
			close(h.drained)
		}
	}
}

// locked returns a function that runs do under the lock, for a timer or a room to call.
func (h *Hub) locked(do func()) func() {
	return func() {
		h.lock.Lock()
		defer h.lock.Unlock()
		do()
	}
}

// alarm is a timer whose function runs under the hub's lock, and never after
// stop or another set. Use it under that lock.
type alarm struct{ timer *time.Timer }

func (a *alarm) set(h *Hub, after time.Duration, do func()) {
	a.stop()
	var timer *time.Timer
	timer = time.AfterFunc(after, h.locked(func() {
		if a.timer == timer {
			a.timer = nil
			do()
		}
	}))
	a.timer = timer
}

func (a *alarm) stop() {
	if a.timer != nil {
		a.timer.Stop()
		a.timer = nil
	}
}

func (a *alarm) pending() bool { return a.timer != nil }

func (s *session) ping(context.Context, protocol.None) (protocol.None, error) {
	return protocol.None{}, nil
}
