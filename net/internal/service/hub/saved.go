package hub

import (
	"context"
	"errors"
	"reflect"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/lobby"
)

// records returns each player's Saved data and Rating in the game. A guest has a
// new player's. Saved is as stored, so it may be damaged or of a newer version.
// It waits for the store, and for their last match to reach it: call it without the lock.
func (c *catalog) records(ctx context.Context, players ...account.ID) (map[account.ID]board.Record, error) {
	if err := c.hub.awaitWrites(ctx, players); err != nil {
		return nil, err
	}
	return c.hub.config.Boards.Records(ctx, c.info.Name, players...)
}

// saved is like [catalog.records], for the client alone. It spares the store where there can be nothing.
func (c *client) saved(ctx context.Context) ([]byte, error) {
	if c.game.info.Saved == nil || c.player.Guest {
		return nil, nil
	}
	records, err := c.game.records(ctx, c.player.ID)
	return records[c.player.ID].Saved, err
}

func readSaved(ctx context.Context, c *client, _ protocol.None) (protocol.SavedData, error) {
	data, err := c.saved(ctx)
	return protocol.SavedData{Data: data}, err
}

// savedFormat is an engine.Saved[T], or a pointer to one.
type savedFormat[T any] interface {
	Encode(T) ([]byte, error)
	Decode([]byte) (T, error)
}

// formatOf refuses, since a player of any of a server's games can call any handler.
func formatOf[T any](c *client) (savedFormat[T], error) {
	format, ok := c.game.info.Saved.(savedFormat[T])
	if !ok {
		return nil, lobby.Errorf(lobby.Invalid, "The game %s saves no %v.", c.game.info.Name, reflect.TypeFor[T]())
	}
	return format, nil
}

// refuseSaved logs as well, since it is the game's makers who can help.
func (c *client) refuseSaved(cause error) error {
	c.hub.log.Error("saved data left as it was", "game", c.game.info.Name, "player", c.player.ID, "error", cause)
	return lobby.Errorf(lobby.Unavailable, "Nothing was changed: %v.", cause)
}

// ReadSaved implements server.ReadSaved.
func ReadSaved[T any](ctx context.Context, from Caller) (data T, err error) {
	format, err := formatOf[T](from.client)
	if err != nil {
		return data, err
	}
	stored, err := from.client.saved(ctx)
	if err != nil {
		return data, err
	}
	data, err = format.Decode(stored)
	if err != nil {
		return *new(T), from.client.refuseSaved(err)
	}
	return data, nil
}

// UpdateSaved implements server.UpdateSaved.
func UpdateSaved[T any](ctx context.Context, from Caller, change func(*T) error) (T, error) {
	var data, none T
	c := from.client
	format, err := formatOf[T](c)
	if err != nil {
		return none, err
	}
	if c.player.Guest {
		return none, lobby.Errorf(lobby.Forbidden, "Nothing is saved for a guest. Register to keep your progress.")
	}
	err = c.hub.config.Boards.UpdateSaved(ctx, c.game.info.Name, c.player.ID, func(stored []byte) (changed []byte, err error) {
		data, err = format.Decode(stored)
		if err != nil {
			return nil, c.refuseSaved(err)
		}
		if err := change(&data); err != nil {
			return nil, err
		}
		changed, err = format.Encode(data)
		if err != nil {
			return nil, c.refuseSaved(err)
		}
		return changed, nil
	})
	switch {
	case errors.Is(err, account.ErrNotFound):
		return none, lobby.Errorf(lobby.Expired, "This account has been deleted.")
	case err != nil:
		return none, err
	}
	return data, nil
}
