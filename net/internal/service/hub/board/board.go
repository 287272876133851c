// Package board holds the use cases of results: leaderboards, replays, player
// statistics and achievements. All of them are read from the one record that
// each match leaves, so they cannot disagree or count a match twice.
//
// Every method of [Service] is safe for concurrent use and may block on the
// repository. An error is either a refusal or a fault of the repository.
package board

import (
	"context"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
)

// MatchID names one match on any node. Choose it when the match starts, at
// random: crypto/rand.Text makes a good one.
type MatchID string

// Result is what the server's own simulation found.
type Result struct {
	Match      MatchID
	Game       string
	Rules      int
	Stage      string
	Difficulty string
	Party      int // seats in which someone played
	// Ranked results appear on the boards. Others, such as a match at reduced
	// speed, count towards statistics and achievements only.
	Ranked  bool
	Score   int64
	Cleared bool
	Ticks   int64
	Ended   time.Time
	Members []Member
	// ReplayBytes is set by [Service.Record]; zero means that there is no replay.
	ReplayBytes int
}

// Member is one player's part in a match. A deleted account leaves a zero Player.
type Member struct {
	account.Player
	Score        int64
	Kills, Hits  int64
	Achievements []string // ids that the game declares, earned in this match
	// MissedTicks are those of the match in which the player had no seat.
	MissedTicks int64
	// LeftEarly says that they had gone before the end, and so cleared nothing.
	LeftEarly bool
}

// Filter selects ranked results of one game. Any other field left zero matches all.
type Filter struct {
	Game       string
	Stage      string
	Difficulty string
	Party      int
	// Week and Month are the [Period.Start] of the one in which a match ended.
	Week, Month time.Time
}

// Statistics sums one player's own part in the matches of one game.
type Statistics struct {
	Matches, Cleared      int64
	BestScore, TotalScore int64
	Kills, Hits           int64
	Ticks                 int64
}

// Achievement is one that a player has earned.
type Achievement struct {
	ID     string
	Earned time.Time // the first time
}

// Repository stores results and replays. A write that returns nil is durable.
type Repository interface {
	account.Directory
	// AddResult stores the result, and its replay in the given parts. A result is
	// never visible before its whole replay. If the match is stored already,
	// it changes nothing and returns nil.
	AddResult(ctx context.Context, r Result, replay [][]byte) error
	// Result returns account.ErrNotFound for an unknown match.
	Result(ctx context.Context, match MatchID) (Result, error)
	// ReplayPart returns account.ErrNotFound for an unknown match or part.
	ReplayPart(ctx context.Context, match MatchID, part int) ([]byte, error)
	// Top returns results by falling score; of equal scores the earlier comes
	// first, and then the lower match id.
	Top(ctx context.Context, f Filter, offset, limit int) ([]Result, error)
	Statistics(ctx context.Context, game string, player account.ID) (Statistics, error)
	// Achievements returns what the player has earned, in order of id.
	Achievements(ctx context.Context, game string, player account.ID) ([]Achievement, error)
}
