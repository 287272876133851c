package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/social"
)

// batchRecords bounds a batch to 16 MiB, even if all of it is replay parts.
const batchRecords = 512

// Record is one stored thing. Exactly one field is set.
type Record struct {
	Account    *account.Account
	Token      *account.Token
	Ban        *account.Ban
	Link       *social.Link // oriented, and never neutral on both sides
	Message    *social.Message
	Player     *board.Record
	Tally      *board.Tally
	ReplayPart *ReplayPart
	Result     *board.Result
}

// ReplayPart is a stretch of a replay.
type ReplayPart struct {
	Match board.MatchID
	Part  int
	Data  []byte
}

// Source is a store that can list all that it holds.
type Source interface {
	// Export visits every record, kind by kind in the order of Record's fields.
	Export(ctx context.Context, visit func(Record) error) error
}

// Destination is a store that can be filled from another.
type Destination interface {
	Source
	// Import adds records that the store does not hold.
	Import(ctx context.Context, records []Record) error
}

// Counts is how many records of each kind a store holds.
type Counts struct {
	Accounts int `json:"accounts"`
	Tokens   int `json:"tokens"`
	Bans     int `json:"bans"`
	Links    int `json:"links"`
	Messages int `json:"messages"`
	// Players counts the records of saved data and rating: one for each account and game.
	Players     int `json:"player_records,omitempty"`
	Tallies     int `json:"tallies,omitempty"`
	ReplayParts int `json:"replay_parts"`
	Results     int `json:"results"`
}

// Copy makes to hold what from holds, then reads both back and compares every
// record. It never changes or removes one: it refuses a destination that holds
// anything else. So an interrupted copy can be run again.
func Copy(ctx context.Context, to Destination, from Source) (Counts, error) {
	wanted, _, err := survey(ctx, from)
	if err != nil {
		return Counts{}, fmt.Errorf("read the source: %w", err)
	}
	present, _, err := survey(ctx, to)
	if err != nil {
		return Counts{}, fmt.Errorf("read the destination: %w", err)
	}
	if n := present.countMissingFrom(wanted); n > 0 {
		return Counts{}, fmt.Errorf("the destination holds %d records that the source does not; copy into an empty database", n)
	}
	if err := transfer(ctx, to, from, present); err != nil {
		return Counts{}, fmt.Errorf("copy: %w", err)
	}
	final, _, err := survey(ctx, from)
	if err != nil {
		return Counts{}, fmt.Errorf("read the source again: %w", err)
	}
	if !maps.Equal(final, wanted) {
		return Counts{}, errors.New("the source changed during the copy; stop its server and copy into an empty database")
	}
	copied, counts, err := survey(ctx, to)
	if err != nil {
		return Counts{}, fmt.Errorf("read the copy: %w", err)
	}
	if !maps.Equal(copied, wanted) {
		return Counts{}, fmt.Errorf("the copy differs from the source: %d records are missing and %d are extra",
			wanted.countMissingFrom(copied), copied.countMissingFrom(wanted))
	}
	return counts, nil
}

func transfer(ctx context.Context, to Destination, from Source, present fingerprints) error {
	var batch []Record
	err := from.Export(ctx, func(r Record) error {
		sum, err := r.fingerprint()
		if err != nil || present[sum] {
			return err
		}
		batch = append(batch, r)
		if len(batch) == batchRecords {
			err, batch = to.Import(ctx, batch), nil
		}
		return err
	})
	if err != nil {
		return err
	}
	return to.Import(ctx, batch)
}

type (
	fingerprint  [sha256.Size]byte
	fingerprints map[fingerprint]bool
)

func (r Record) fingerprint() (fingerprint, error) {
	encoded, err := json.Marshal(r)
	return sha256.Sum256(encoded), err
}

func (f fingerprints) countMissingFrom(other fingerprints) (n int) {
	for sum := range f {
		if !other[sum] {
			n++
		}
	}
	return n
}

func survey(ctx context.Context, s Source) (fingerprints, Counts, error) {
	sums := fingerprints{}
	var counts Counts
	err := s.Export(ctx, func(r Record) error {
		sum, err := r.fingerprint()
		sums[sum] = true
		counts.add(r)
		return err
	})
	return sums, counts, err
}

func (c *Counts) add(r Record) {
	switch {
	case r.Account != nil:
		c.Accounts++
	case r.Token != nil:
		c.Tokens++
	case r.Ban != nil:
		c.Bans++
	case r.Link != nil:
		c.Links++
	case r.Message != nil:
		c.Messages++
	case r.Player != nil:
		c.Players++
	case r.Tally != nil:
		c.Tallies++
	case r.ReplayPart != nil:
		c.ReplayParts++
	case r.Result != nil:
		c.Results++
	}
}
