package board

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
)

// MaxTally bounds a tally and a credit on either side of zero, so that their sum cannot overflow.
const MaxTally = 1<<62 - 1

// ratingBoard has no periods and no splits.
const ratingBoard = "rating"

// Tally is one account's figure on one board of players. Higher is better, so a
// board of the lowest figures keeps them negated.
type Tally struct {
	Game string
	// Board is the measure, the period and the split, as in "total:laps week:2026-03-02 stage=1".
	// It is stored, so a change in how it is made needs a migration.
	Board  string
	Player account.ID
	Value  int64
}

// Credit is what a match does to one tally. One that does not exist yet starts at Value.
type Credit struct {
	Board string
	How   Operation
	Value int64
}

// Operation is how a [Credit] changes a tally.
type Operation string

// The operations.
const (
	Add     Operation = "add" // up to [MaxTally]
	Raise   Operation = "raise"
	Replace Operation = "replace"
)

// Leader is a line of a board of players.
type Leader struct {
	Rank   int // from 1; equal values share one
	Player account.Player
	Value  int64
}

// RanksPlayers reports whether a board's lines are players, and not matches.
func RanksPlayers(b engine.Board) bool { return b.By != engine.ByScore }

// tallyName leaves the board's own name out, so that a game can rename it.
func tallyName(b engine.Board, period Period, moment time.Time, split string) string {
	var measure string
	switch b.By {
	case engine.ByRating:
		return ratingBoard
	case engine.ByWins:
		measure = "wins"
	case engine.ByTotal:
		measure = "total:" + b.Stat
	case engine.ByHighest:
		measure = "highest:" + b.Stat
	case engine.ByLowest:
		measure = "lowest:" + b.Stat
	case engine.ByScore: // which has no tallies
	}
	if start := period.Start(moment); !start.IsZero() {
		return fmt.Sprintf("%s %s:%s %s", measure, period, start.Format(time.DateOnly), split)
	}
	return fmt.Sprintf("%s %s %s", measure, AllTime, split)
}

// figure returns what a member's match is worth on a board, if anything.
func figure(b engine.Board, r Result, m Member) (how Operation, value int64, counts bool) {
	stat := m.Stats[b.Stat]
	switch b.By {
	case engine.ByWins:
		return Add, 1, m.Verdict == engine.Victory || m.Place == 0 && r.Cleared && !m.LeftEarly
	case engine.ByTotal:
		return Add, stat, stat != 0
	case engine.ByHighest:
		return Raise, stat, true
	case engine.ByLowest:
		return Raise, -stat, stat > 0
	default:
		return "", 0, false
	}
}

func credits(info engine.Info, r Result, m Member) (all []Credit) {
	if m.Rating != nil {
		all = append(all, Credit{ratingBoard, Replace, int64(m.Rating.After.Shown())})
	}
	if !r.Ranked {
		return all
	}
	splits, credited := splitsOf(info, r), map[string]bool{}
	for _, b := range info.Boards {
		how, value, counts := figure(b, r, m)
		if !counts {
			continue
		}
		for _, period := range []Period{AllTime, Month, Week} {
			for _, split := range splits {
				// Two boards may rank the same thing.
				if name := tallyName(b, period, r.Ended, split); !credited[name] {
					credited[name] = true
					all = append(all, Credit{name, how, max(-MaxTally, min(value, MaxTally))})
				}
			}
		}
	}
	return all
}

// Leaders returns a page of a board that [RanksPlayers], and whether there is
// another. The size of the party splits no such board.
func (s *Service) Leaders(ctx context.Context, b engine.Board, q Query) (leaders []Leader, more bool, err error) {
	if err := q.check(); err != nil {
		return nil, false, err
	}
	// A rank depends on the earlier pages, which an offset would walk as well.
	first, end := q.Page*EntriesPerPage, (q.Page+1)*EntriesPerPage
	tallies, err := s.repository.Tallies(ctx, q.Game, tallyName(b, q.Period, s.now(), q.split(s.games[q.Game])), end+1)
	if err != nil {
		return nil, false, fmt.Errorf("read board: %w", err)
	}
	var players []account.ID
	rank := 1
	for i, t := range tallies[:min(end, len(tallies))] {
		if t.Value != tallies[rank-1].Value {
			rank = i + 1
		}
		if b.By == engine.ByLowest {
			t.Value = -t.Value
		}
		if i >= first {
			leaders, players = append(leaders, Leader{Rank: rank, Value: t.Value}), append(players, t.Player)
		}
	}
	accounts, err := s.repository.Accounts(ctx, players)
	if err != nil {
		return nil, false, fmt.Errorf("read the board's names: %w", err)
	}
	for _, a := range accounts {
		leaders[slices.Index(players, a.ID)].Player = a.Player()
	}
	// Whoever has just deleted their account has no name.
	leaders = slices.DeleteFunc(leaders, func(l Leader) bool { return l.Player.ID == 0 })
	return leaders, len(tallies) > end && q.Page+1 < MaxPages, nil
}
