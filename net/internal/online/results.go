package online

import (
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

const savingText = "Saving the result…"

// showResults shows the server's result, which credits people and not seats.
func (m *onlineMatch) showResults() {
	c := m.conn
	results := addon.Results{Cleared: m.result.Cleared, Score: m.result.Score}
	var below []ui.Widget
	for row, s := range m.result.Shares {
		share := addon.Share{Name: s.Name, Color: c.UI.Theme.Seat(lobby.Spectator), Score: s.Score, Kills: s.Kills, Hits: s.Hits}
		if s.Left {
			share.Name += " (left)"
		} else if member, inside := m.room.room.Member(s.ID); inside {
			share.Color = c.UI.Theme.Seat(member.Seat)
		}
		results.Shares = append(results.Shares, share)
		if s.ID != c.Player().ID {
			continue
		}
		results.Own, results.OwnRow = seatOutcome(c.info, s), row
		if titles := achievementTitles(c.info, s.Achievements); titles != "" {
			below = append(below, menus.Centered("You earned: "+titles, ui.Good))
		}
	}
	below = append(below, m.saved)
	if problem := m.result.ReplayProblem; problem != "" {
		below = append(below, menus.Centered(problem, ui.Muted))
	}
	buttons := ui.Row(menus.Primary("Back to the room", m.play.Quit), menus.Button("Leaderboard", func() {
		m.play.Quit()
		pushLeaderboard(c)
	}))
	m.play.Finish(results, append(below, buttons)...)
}

func seatOutcome(info engine.Info, share lobby.Share) engine.SeatOutcome {
	outcome := engine.SeatOutcome{Score: share.Score, Kills: int32(share.Kills), Hits: int32(share.Hits)}
	for bit, feat := range info.Achievements {
		if slices.Contains(share.Achievements, feat.Name) {
			outcome.Achievements |= 1 << bit
		}
	}
	return outcome
}

func (m *onlineMatch) noteSaved(e client.MatchSaved) {
	switch {
	case m.result == nil || e.Match != m.result.Match: // the news is of the match before
	case e.Problem != "":
		m.saved.Text, m.saved.Tone = e.Problem, ui.Bad
	case m.result.Ranked:
		m.saved.Text = "The result is on the leaderboard."
	default:
		m.saved.Text = "This match is not ranked."
	}
}
