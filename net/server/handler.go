package server

import (
	"context"

	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/lobby"
)

// Handler answers one of a game's own lobby requests. [Handle] makes one.
type Handler = hub.Handler

// Handle returns the handler that answers request with answer. Only a player
// who is logged in gets that far. One player's requests run one at a time, and
// different players' at once; ctx ends after 15 seconds or with the connection.
//
// A [*lobby.Error] reaches the player as it is. Any other error, or a panic,
// is logged, and the player is told only that the server failed.
func Handle[A, R any](request lobby.Request[A, R], answer func(ctx context.Context, from Caller, arg A) (R, error)) Handler {
	return hub.Handle(request, func(ctx context.Context, from hub.Caller, arg A) (R, error) {
		return answer(ctx, Caller{from}, arg)
	})
}

// Caller is the sender of a request.
type Caller struct{ caller hub.Caller }

// Player returns who the caller is logged in as.
func (c Caller) Player() lobby.Player { return c.caller.Player() }

// Game returns the name of the caller's game.
func (c Caller) Game() string { return c.caller.Game() }

// Room returns the room that the caller is in.
func (c Caller) Room() (room lobby.Room, inside bool) { return c.caller.Room() }

// Tell sends a notice to those of the players who are online in the caller's
// game, and have not blocked or muted the caller. It does not wait for them.
func Tell[T any](from Caller, notice lobby.Notice[T], value T, to ...lobby.PlayerID) error {
	return hub.Tell(from.caller, notice, value, to...)
}

// TellRoom is [Tell] for all in the caller's room, the caller too.
func TellRoom[T any](from Caller, notice lobby.Notice[T], value T) error {
	room, inside := from.Room()
	if !inside {
		return lobby.Errorf(lobby.Forbidden, "You are not in a room.")
	}
	players := make([]lobby.PlayerID, len(room.Members))
	for i, member := range room.Members {
		players[i] = member.ID
	}
	return Tell(from, notice, value, players...)
}
