package protocol

import "github.com/mullion/mullion/net/lobby"

// ReadSaved asks for the player's own saved data.
const ReadSaved lobby.Request[None, SavedData] = 70

// Notices about a result.
const (
	// MoreStandings come just before a [MatchEnded] that would outgrow its frame with them.
	MoreStandings lobby.Notice[Standings] = 120
	MatchRated    lobby.Notice[Ratings]   = 121
)

// The bodies of those messages.
type (
	// SavedData is as engine.Saved encodes it, and empty for a new player or a guest.
	SavedData struct {
		Data []byte `json:"data,omitempty"`
	}
	// Standings is a stretch of a result's shares, without achievements, and then
	// of its bots. First counts those that came before it.
	Standings struct {
		Match  string        `json:"match"`
		First  int           `json:"first"`
		Shares []lobby.Share `json:"shares"`
	}
	// Ratings are those that a match changed.
	Ratings struct {
		Match   string                                `json:"match"`
		Ratings map[lobby.PlayerID]lobby.RatingChange `json:"ratings"`
	}
)
