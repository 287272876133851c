package lobby

import "time"

// Result is how a match ended, by the server's own simulation.
type Result struct {
	// Match identifies the match and its replay.
	Match      string `json:"match"`
	Stage      string `json:"stage,omitempty"`
	Difficulty string `json:"difficulty,omitempty"`
	// Party counts the seats in which someone played.
	Party int `json:"party"`
	// Ranked is false for a match that was cut short, or had bots, a player's own
	// file, a hidden stage, or any option but stage and difficulty off its default.
	Ranked  bool      `json:"ranked"`
	Score   int64     `json:"score"`
	Cleared bool      `json:"cleared"`
	Ticks   int64     `json:"ticks"`
	Ended   time.Time `json:"ended"`
	// Shares has one for each player who played, those who left included, so
	// there may be more than seats. A leaderboard gives the best eight.
	Shares    []Share `json:"shares"`
	HasReplay bool    `json:"has_replay"`
	// ReplayProblem says, as a match ends, why its recording failed.
	ReplayProblem string `json:"replay_problem,omitempty"`
}

// Share is one player's part in a [Result]. A deleted account leaves an ID of zero.
type Share struct {
	Player
	Score int64 `json:"score"`
	Kills int64 `json:"kills"`
	Hits  int64 `json:"hits"`
	// Ticks are those in which the player had a seat.
	Ticks int64 `json:"ticks"`
	// Left says that the player went before the match was decided.
	Left bool `json:"left,omitempty"`
	// Achievements are the names of those earned in this match.
	Achievements []string `json:"achievements,omitempty"`
}

// Period is the time that a leaderboard covers.
type Period string

// The periods. Months and weeks are the calendar's, in UTC.
const (
	AllTime Period = "all"
	Month   Period = "month"
	Week    Period = "week"
)

// BoardQuery names a page of a leaderboard. A field left zero matches all.
type BoardQuery struct {
	Period     Period `json:"period,omitempty"`
	Stage      string `json:"stage,omitempty"`
	Difficulty string `json:"difficulty,omitempty"`
	Party      int    `json:"party,omitempty"`
	// Page counts from 0.
	Page int `json:"page,omitempty"`
}

// Board is a page of a leaderboard.
type Board struct {
	Entries []Entry `json:"entries"`
	More    bool    `json:"more,omitempty"`
}

// Entry is a line of a [Board]. Rank counts from 1.
type Entry struct {
	Rank int `json:"rank"`
	Result
}

// Profile is a registered player's record in one game.
type Profile struct {
	Player     Player `json:"player"`
	Matches    int64  `json:"matches"`
	Cleared    int64  `json:"cleared"`
	BestScore  int64  `json:"best_score"`
	TotalScore int64  `json:"total_score"`
	Kills      int64  `json:"kills"`
	Hits       int64  `json:"hits"`
	Ticks      int64  `json:"ticks"`
	// Achievements holds, by name, when each was first earned.
	Achievements map[string]time.Time `json:"achievements"`
}
