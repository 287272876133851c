package client

import (
	"context"
	"fmt"
	"reflect"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/lobby"
)

// maxStandings stops a server from filling the player's memory.
const maxStandings = 1024

// MatchRated has the ratings that a match changed, once they are stored: as a
// rule just before [MatchSaved]. It also reaches a player who left the match.
type MatchRated struct {
	Match   string
	Ratings map[lobby.PlayerID]lobby.RatingChange
}

func (MatchRated) event() {}

// ReadSaved returns the player's own saved data, which for a guest is the zero T.
// It panics unless the game's Info.Saved is an engine.Saved[T].
func ReadSaved[T any](ctx context.Context, c *Client) *Pending[T] {
	saved, ok := c.game.Info().Saved.(interface{ Decode([]byte) (T, error) })
	if !ok {
		panic(fmt.Sprintf("client: the game saves no %v: set Info.Saved to an engine.Saved of it", reflect.TypeFor[T]()))
	}
	return queue(ctx, c, func(ctx context.Context) (data T, err error) {
		stored, err := ask(ctx, c, protocol.ReadSaved, protocol.None{})
		if err != nil {
			return data, err
		}
		return saved.Decode(stored.Data)
	})
}

// earlyStandings are those that have come ahead of their result, on one connection.
type earlyStandings protocol.Standings

func (e *earlyStandings) add(more protocol.Standings) {
	switch {
	case more.First == 0:
		*e = earlyStandings(more)
	case more.Match == e.Match && more.First == len(e.Shares) && more.First < maxStandings:
		e.Shares = append(e.Shares, more.Shares...)
	}
}

// complete returns the result with its standings, and forgets them.
func (e *earlyStandings) complete(r lobby.Result) lobby.Result {
	early, players := *e, len(r.Shares)
	*e = earlyStandings{}
	if early.Match != r.Match || len(early.Shares) < players {
		return r
	}
	for i, share := range r.Shares {
		early.Shares[i].Achievements = share.Achievements
	}
	r.Shares = early.Shares[:players:players]
	if len(early.Shares) > players {
		r.Bots = early.Shares[players:]
	}
	return r
}
