package board

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/rating"
)

// Record is what is kept for one account in one game.
type Record struct {
	Game   string
	Player account.ID
	// Revision counts the writes, so that of two writers who read the same, one must read again.
	Revision int64
	// Saved is the game's own data, which a repository keeps byte for byte.
	Saved  []byte
	Rating rating.Rating
}

// Settlement is what one match does to one of its players.
type Settlement struct {
	// Record has the new data and rating, and the revision that they were made from.
	Record
	Change  *RatingChange
	Credits []Credit
}

// ErrStale reports that a record has been written since it was read.
var ErrStale = errors.New("the record has changed")

// RecordRepository stores records and tallies, and only for accounts that exist.
type RecordRepository interface {
	// Records returns those that the players have, in no particular order. Every
	// match that is in one of them reads as settled for that player afterwards.
	Records(ctx context.Context, game string, players []account.ID) ([]Record, error)
	// PutRecord stores r at the next revision, if the stored one is still at r's,
	// where none counts as 0. Otherwise it returns [ErrStale], or
	// account.ErrNotFound if the account is gone.
	PutRecord(ctx context.Context, r Record) error
	// Settle carries out each settlement wholly or not at all: it puts the record,
	// applies the credits, and stores the change in the member, who is then
	// settled. It passes over one whose record is stale. A member whose account is
	// gone is blanked and settled.
	//
	// The caller must have read the records first, and then that the members were unsettled.
	Settle(ctx context.Context, match MatchID, settlements []Settlement) error
	// Unsettled returns results that have an unsettled member, the earliest first.
	Unsettled(ctx context.Context, game string, limit int) ([]Result, error)
	// Tallies returns a board's first, by falling value and then by player.
	Tallies(ctx context.Context, game, board string, limit int) ([]Tally, error)
}

// Records returns each player's record. A guest, or anyone who has none, has a new player's.
func (s *Service) Records(ctx context.Context, game string, players ...account.ID) (map[account.ID]Record, error) {
	stored, err := s.repository.Records(ctx, game, players)
	if err != nil {
		return nil, fmt.Errorf("read players' records: %w", err)
	}
	records := make(map[account.ID]Record, len(players))
	for _, player := range players {
		records[player] = Record{Game: game, Player: player, Rating: rating.New()}
	}
	for _, r := range stored {
		records[r.Player] = r
	}
	return records, nil
}

// UpdateSaved replaces an account's saved data with what change makes of it,
// unless that fails. It calls change again if someone else wrote in between.
func (s *Service) UpdateSaved(ctx context.Context, game string, player account.ID, change func(saved []byte) ([]byte, error)) error {
	for {
		records, err := s.Records(ctx, game, player)
		if err != nil {
			return err
		}
		r := records[player]
		changed, err := change(r.Saved)
		if err != nil || bytes.Equal(changed, r.Saved) {
			return err
		}
		r.Saved = changed
		switch err := s.repository.PutRecord(ctx, r); {
		case err == nil:
			return nil
		case !errors.Is(err, ErrStale):
			return fmt.Errorf("store saved data: %w", err)
		}
	}
}
