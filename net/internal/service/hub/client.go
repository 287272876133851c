package hub

import (
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/connection"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/lobby"
)

// client is the hub's record of one connection: who is on it, and for which game.
type client struct {
	hub  *Hub
	conn *connection.Conn

	// These are set once each, before the connection advances a step.
	game   *catalog
	player account.Player
	name   account.Name

	// These change under the hub's lock, and only in the client's own requests,
	// which may therefore read them without it.
	login    account.Login
	remember bool

	// These are under the hub's lock.
	// reloading says that a reload of the contacts is queued.
	reloading bool
	// gone says that the client has left the hub, though a request may still be running.
	gone bool
}

func tell[T any](c *client, kind lobby.Notice[T], value T) {
	c.conn.Send(connection.Notice(kind, value))
}

func errGone() error { return lobby.Errorf(lobby.Unreachable, "The connection has ended.") }

// Ended implements [connection.Handler].
func (c *client) Ended() { c.hub.locked(c.detach) }

// dismiss takes the client out of the hub now, and ends its connection once it has been told why.
func (c *client) dismiss(cause *lobby.Error) {
	c.conn.Dismiss(cause)
	c.detach()
}

// detach takes the client out of the hub, and leaves its place in a room held. It is repeatable.
func (c *client) detach() {
	h, id := c.hub, c.player.ID
	wasLive := h.clients[id] == c
	c.gone = true
	if !wasLive {
		return
	}
	delete(c.game.watchers, c)
	h.queues[c.game].disconnected(c)
	if p := c.place(); p != nil {
		p.client, p.contacts = nil, h.presence.Contacts(id)
		p.room.happen(lobbyroom.Disconnect{Player: id})
	}
	h.presence.Leave(id)
	delete(h.clients, id)
}

// place returns the client's place in a room, or nil. One that is still held for
// an earlier connection is not the client's until it joins.
func (c *client) place() *place {
	if p := c.hub.rooms.places[c.player.ID]; p != nil && p.client == c {
		return p
	}
	return nil
}

// leaveRoom gives up the player's place, also one held for an earlier connection.
func (c *client) leaveRoom(reason string) {
	if p := c.hub.rooms.places[c.player.ID]; p != nil && !c.gone {
		p.room.happen(lobbyroom.Leave{Player: c.player.ID, Reason: reason})
	}
}

// inRoom takes the lock, and runs do on the client's room.
func (c *client) inRoom(do func(*openRoom) error) error {
	c.hub.lock()
	defer c.hub.unlock()
	p := c.place()
	if p == nil {
		return lobbyroom.NotInside()
	}
	return do(p.room)
}

// ask takes the lock, and puts an action to the client's room.
func (c *client) ask(action lobbyroom.Action) error {
	return c.inRoom(func(r *openRoom) error { return r.ask(c, action) })
}
