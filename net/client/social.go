package client

import (
	"context"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/lobby"
)

// maxReplayBytes stops a server from filling the player's memory.
const maxReplayBytes = 64 << 20

// Contacts returns friends, requests and blocked players, in order of name. A guest has none.
func (c *Client) Contacts(ctx context.Context) *Pending[[]lobby.Contact] {
	return queue(ctx, c, func(ctx context.Context) ([]lobby.Contact, error) {
		list, err := ask(ctx, c, protocol.Contacts, protocol.None{})
		return list.Contacts, err
	})
}

// Befriend acts on the named player, and returns them with the new relation.
func (c *Client) Befriend(ctx context.Context, action lobby.FriendAction, name string) *Pending[lobby.Contact] {
	return Call(ctx, c, protocol.Befriend, protocol.Befriending{Name: name, Action: action})
}

// Invite asks the named friend into the player's room.
func (c *Client) Invite(ctx context.Context, name string) *Ack {
	return Call(ctx, c, protocol.Invite, protocol.Named{Name: name})
}

// SendMessage stores a private message for the named friend, online or not.
func (c *Client) SendMessage(ctx context.Context, name, text string) *Pending[lobby.Message] {
	return Call(ctx, c, protocol.SendMessage, protocol.Letter{Name: name, Text: text})
}

// Conversation returns a page of the messages exchanged with the named player:
// the newest if earlier is 0, else the one that an earlier page's Earlier names.
func (c *Client) Conversation(ctx context.Context, name string, earlier int64) *Pending[lobby.Conversation] {
	return Call(ctx, c, protocol.History, protocol.Bookmark{Name: name, Number: earlier})
}

// MarkRead marks the named player's messages as read, through the given number.
func (c *Client) MarkRead(ctx context.Context, name string, through int64) *Ack {
	return Call(ctx, c, protocol.MarkRead, protocol.Bookmark{Name: name, Number: through})
}

// Leaderboard returns a page of one of the game's boards.
func (c *Client) Leaderboard(ctx context.Context, query lobby.BoardQuery) *Pending[lobby.Board] {
	return Call(ctx, c, protocol.Leaderboard, query)
}

// Profile returns the statistics, rating and achievements of the named registered player.
func (c *Client) Profile(ctx context.Context, name string) *Pending[lobby.Profile] {
	return Call(ctx, c, protocol.Profile, protocol.Named{Name: name})
}

// Replay downloads the replay file of a match.
func (c *Client) Replay(ctx context.Context, match string) *Pending[[]byte] {
	return queue(ctx, c, func(ctx context.Context) ([]byte, error) {
		var file []byte
		for number, parts := 0, 1; number < parts; number++ {
			part, err := askInBulk(ctx, c, protocol.Replay, protocol.ReplayQuery{Match: match, Part: number})
			if err != nil {
				return nil, err
			}
			file, parts = append(file, part.Data...), part.Parts
			if len(file) > maxReplayBytes {
				return nil, lobby.Errorf(lobby.Invalid, "The replay is over the limit of %d MiB.", maxReplayBytes>>20)
			}
		}
		return file, nil
	})
}
