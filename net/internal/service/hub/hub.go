// Package hub is the lobby: it answers clients' requests, and joins the parts
// that do the work. It opens no socket and no database; both arrive as arguments.
//
//	connection   frames, rates and the life of a link; it has its own locks
//	presence     who is on, and who hears of it
//	lobbyroom    each room, as a pure state machine
//	queue, rating    who plays whom in a rated game, and how good they are; both pure
//	account, social, board    the use cases that need the store
//
// One lock guards the presence, the rooms, the queues and the lists. Nothing waits while
// holding it: the store, sockets and the game's own code run outside it, and
// sending only queues.
package hub

import (
	"fmt"
	"log/slog"
	"sync"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/connection"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/internal/service/hub/presence"
	"github.com/mullion/mullion/net/lobby"
)

// Hub is one server's lobby. It is safe for concurrent use.
type Hub struct {
	config Config
	limits Limits
	log    *slog.Logger
	routes routes
	games  map[string]*catalog
	gate   *connection.Gate
	// preparing bounds how many stages are being loaded at once.
	preparing chan struct{}
	// launching counts the rated matches that are being prepared.
	launching sync.WaitGroup
	counts    counts
	catchUp   *catchUp
	hooks     *hookQueue
	matcher   *matcher
	// queues has one for each rated game.
	queues map[*catalog]*gameQueue

	mutex sync.Mutex
	// clients has the one live connection of each player who is logged in.
	clients  map[account.ID]*client
	presence *presence.Directory
	rooms    *roomTable
	writing  writing
	// afterUnlock is what must not be done under the lock: closing a room's socket.
	afterUnlock []func()
}

// New returns a hub that is ready to [Hub.Serve].
func New(config Config) (*Hub, error) {
	limits := config.Limits.orDefaults()
	h := &Hub{
		config: config, limits: limits, log: config.Logger, routes: coreRoutes(), games: map[string]*catalog{},
		gate: connection.NewGate(connection.Limits{
			LoginBurst: limits.LoginBurst, LoginRate: limits.LoginRate, RequestRate: limits.RequestRate, ChatRate: limits.ChatRate,
		}, config.Now),
		preparing: make(chan struct{}, maxPreparing),
		clients:   map[account.ID]*client{},
		writing:   writing{},
	}
	h.rooms = newRoomTable(h)
	h.presence = presence.New(config.Peers, func(to account.ID, changed lobby.Contact) {
		tell(h.clients[to], protocol.ContactChanged, changed)
	})
	for _, game := range config.Games {
		c := newCatalog(h, game)
		if h.games[c.info.Name] != nil {
			return nil, fmt.Errorf("two games are called %q", c.info.Name)
		}
		if err := checkRoomFits(c.info); err != nil {
			return nil, err
		}
		h.games[c.info.Name] = c
	}
	for _, handler := range config.Handlers {
		if err := h.routes.extend(handler); err != nil {
			return nil, err
		}
	}
	h.hooks = newHookQueue(h.log)
	var err error
	h.queues, err = newQueues(h)
	if err != nil {
		return nil, err
	}
	h.matcher = startMatcher(h)
	h.catchUp = startCatchUp(h)
	h.announceNode()
	config.Peers.Listen(peerListener{h})
	return h, nil
}

// Link is a client's connection.
type Link = connection.Link

// Serve talks to one client. When it returns, the link is closed and out of use.
func (h *Hub) Serve(link Link) {
	h.gate.Serve(link, func(conn *connection.Conn) connection.Handler { return &client{hub: h, conn: conn} })
}

func (h *Hub) lock() { h.mutex.Lock() }

func (h *Hub) unlock() {
	deferred := h.afterUnlock
	h.afterUnlock = nil
	h.mutex.Unlock()
	for _, do := range deferred {
		do()
	}
}

func (h *Hub) locked(do func()) {
	h.lock()
	defer h.unlock()
	do()
}

// Drain closes the rooms that are waiting and lets no match start. The channel
// closes when the last running match has ended.
func (h *Hub) Drain() <-chan struct{} {
	h.lock()
	defer h.unlock()
	if !h.rooms.draining {
		h.log.Info("draining", "rooms", len(h.rooms.byID))
		h.rooms.drain(lobbyroom.Drain{})
	}
	return h.rooms.drained
}

// StopMatches ends the running matches where they stand, so that their results are kept.
func (h *Hub) StopMatches() {
	h.locked(func() { h.rooms.applyToAll(lobbyroom.Stop{}) })
}

// CloseRooms closes every room, and running matches leave no result. It waits
// only for the results of matches whose players had all left already.
func (h *Hub) CloseRooms() {
	h.locked(func() { h.rooms.drain(lobbyroom.Close{Reason: lobbyroom.ShuttingDown, DropMatch: true}) })
	<-h.rooms.drained
}

// Close closes every room, says goodbye to every client, and waits for them to go.
func (h *Hub) Close() {
	h.CloseRooms()
	h.matcher.stop()
	h.launching.Wait()
	h.catchUp.stop()
	h.gate.Close(lobby.Errorf(lobby.Unavailable, lobbyroom.ShuttingDown))
	h.hooks.close()
}
