package hub

import (
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
)

// participant is one player's line in a result that is being made.
type participant struct {
	player account.Player
	engine.Standing
	ticks uint32
}

// rankEntrants completes what play knows of a match that the queue made. Play
// has never seen an entrant who left before their first tick, and cannot tell one
// who left from one whose seat is held. The second keeps their standing only in a
// match that was stopped, since rules may end one because a seat is empty.
func rankEntrants(info engine.Info, match lobbyroom.Rated, played []participant, over bool) []participant {
	for seat, e := range match.Entrants {
		if slices.ContainsFunc(played, func(p participant) bool { return p.player.ID == e.ID }) {
			continue
		}
		unseen := participant{player: e.Player, Standing: engine.Standing{Seat: seat, Left: true, Stats: map[string]int64{}}}
		for _, stat := range info.Stats {
			unseen.Stats[stat.Name] = 0
		}
		if len(info.Teams) > 0 {
			unseen.Team = info.Teams[e.Team].Name
		}
		played = append(played, unseen)
	}
	standings := make([]engine.Standing, len(played))
	for i, p := range played {
		standings[i] = p.Standing
		standings[i].Left = p.Left && (over || slices.Contains(match.Left, p.player.ID))
	}
	info.Rank(standings, over)
	for i := range played {
		played[i].Standing = standings[i]
	}
	return played
}
