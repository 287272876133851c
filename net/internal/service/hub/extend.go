package hub

import (
	"context"
	"fmt"

	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/connection"
	"github.com/mullion/mullion/net/internal/service/hub/presence"
	"github.com/mullion/mullion/net/lobby"
)

// Handler answers one of a game's own requests.
type Handler struct {
	number uint16
	route  route
}

// Handle returns the handler that answers request with do, for logged-in players.
func Handle[A, R any](request lobby.Request[A, R], do func(context.Context, Caller, A) (R, error)) Handler {
	run := typed(request, func(ctx context.Context, c *client, arg A) (R, error) { return do(ctx, Caller{c}, arg) })
	return Handler{uint16(request), route{step: connection.LoggedIn, run: run}}
}

func (r routes) extend(h Handler) error {
	if err := checkGameMessage(h.number); err != nil {
		return err
	}
	if _, taken := r[h.number]; taken {
		return fmt.Errorf("two handlers answer request %d: give each request its own number", h.number)
	}
	r[h.number] = h.route
	return nil
}

func checkGameMessage(number uint16) error {
	if number < lobby.FirstGameMessage || number > lobby.LastGameMessage {
		return fmt.Errorf("a game numbers its messages from %d to %d, not %d", lobby.FirstGameMessage, lobby.LastGameMessage, number)
	}
	return nil
}

// Caller is the sender of a request.
type Caller struct{ client *client }

// Player returns who the caller is.
func (c Caller) Player() lobby.Player { return presence.Shown(c.client.player) }

// Game returns the name of the caller's game.
func (c Caller) Game() string { return c.client.game.info.Name }

// Room returns the room that the caller is in.
func (c Caller) Room() (room lobby.Room, inside bool) {
	err := c.client.inRoom(func(r *openRoom) error {
		room = r.state.View()
		return nil
	})
	return room, err == nil
}

// Tell sends a game's own notice to those of the players who are online, on any
// node, in the caller's game, and have not blocked or muted the caller.
func Tell[T any](from Caller, kind lobby.Notice[T], value T, to ...lobby.PlayerID) error {
	if err := checkGameMessage(uint16(kind)); err != nil {
		return err
	}
	frame, err := wire.Encode(uint16(kind), value)
	if err != nil {
		return err
	}
	h := from.client.hub
	h.lock()
	defer h.unlock()
	for _, player := range to {
		h.deliver(account.ID(player), parcel{From: from.client.player.ID, Game: from.Game(), Frame: frame.Append(nil, 0)})
	}
	return nil
}
