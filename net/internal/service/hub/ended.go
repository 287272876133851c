package hub

import (
	"slices"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/service/hub/connection"
	"github.com/mullion/mullion/net/lobby"
)

// standingsInAFrame fit one with the longest names and the most statistics.
const standingsInAFrame = 64

// endedMatch is what members are told of a match's end.
type endedMatch struct {
	result lobby.Result
	// frames hold the result for all members alike. Unless whole, they are only its standings.
	frames []wire.Packed
	whole  bool
	// ratings is nil until they have changed, and saving until the result has
	// been written, or has failed to be.
	ratings *protocol.Ratings
	saving  *protocol.Saving
}

func newEndedMatch(result lobby.Result) *endedMatch {
	m := &endedMatch{result: result}
	if frame, err := wire.Encode(uint16(protocol.MatchEnded), result); err == nil {
		m.frames, m.whole = []wire.Packed{frame}, true
		return m
	}
	first := 0
	for shares := range slices.Chunk(withoutAchievements(slices.Concat(result.Shares, result.Bots)), standingsInAFrame) {
		m.frames = append(m.frames, connection.Notice(protocol.MoreStandings, protocol.Standings{Match: result.Match, First: first, Shares: shares}))
		first += len(shares)
	}
	return m
}

func (m *endedMatch) tell(c *client) {
	for _, frame := range m.frames {
		c.conn.Send(frame)
	}
	if !m.whole {
		tell(c, protocol.MatchEnded, brief(m.result, lobby.PlayerID(c.player.ID)))
	}
	if m.ratings != nil {
		tell(c, protocol.MatchRated, *m.ratings)
	}
	if m.saving != nil {
		tell(c, protocol.MatchSaved, *m.saving)
	}
}

// brief returns what always fits a frame: no standings, and only the reader's own
// achievements. A client that does not know [protocol.MoreStandings] needs no more.
func brief(r lobby.Result, reader lobby.PlayerID) lobby.Result {
	r.Shares, r.Bots = slices.Clone(r.Shares), nil
	for i, s := range r.Shares {
		r.Shares[i] = lobby.Share{Player: s.Player, Score: s.Score, Kills: s.Kills, Hits: s.Hits, Ticks: s.Ticks, Left: s.Left}
		if s.ID == reader {
			r.Shares[i].Achievements = s.Achievements
		}
	}
	return r
}

func withoutAchievements(shares []lobby.Share) []lobby.Share {
	shares = slices.Clone(shares)
	for i := range shares {
		shares[i].Achievements = nil
	}
	return shares
}
