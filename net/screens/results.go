package screens

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
)

// results is how a match ended, ready to show.
type results struct {
	cleared bool
	score   int64
	shares  []share
}

type share struct {
	name               string
	color              gfx.Color
	score, kills, hits int64
}

// ShowResults lays the score and each seat's share over a local match, then the extra widgets, and buttons to
// retry and to quit. The first control among the extras has the focus.
func (p *Play) ShowResults(extra ...ui.Widget) *ui.Screen {
	outcome := p.Feed().Runner().Outcome()
	r := results{cleared: outcome.Cleared, score: outcome.Score}
	for seat, s := range outcome.Seats[:p.Feed().Match().Players] {
		r.shares = append(r.shares, share{p.c.SeatName(seat), p.c.UI.Theme.Seat(seat), s.Score, int64(s.Kills), int64(s.Hits)})
	}
	retry := &ui.Button{Text: "Retry (R)", Primary: !outcome.Cleared || len(extra) == 0, OnClick: p.Retry}
	s := p.pushResults(r, append(slices.Clone(extra), ui.Row(retry, button("Quit to the menu", p.Quit)))...)
	s.Shortcuts = map[rune]func(){'r': p.Retry}
	return s
}

func (p *Play) pushResults(r results, below ...ui.Widget) *ui.Screen {
	title := "Game over"
	if r.cleared {
		title = "Cleared"
	}
	table := &ui.List{Columns: []ui.ListColumn{
		{Title: "Player"},
		{Title: "Kills", Width: 130, Align: gfx.Right},
		{Title: "Times hit", Width: 160, Align: gfx.Right},
		{Title: "Score", Width: 200, Align: gfx.Right},
	}}
	table.Disabled = true
	for _, s := range r.shares {
		table.Rows = append(table.Rows, []ui.Cell{
			{Text: s.name, Mark: s.color}, {Text: figure(s.kills)}, {Text: figure(s.hits)}, {Text: figure(s.score)},
		})
	}
	// A game that counts neither kills nor hits gets no columns of zeros.
	if !slices.ContainsFunc(r.shares, func(s share) bool { return s.kills != 0 || s.hits != 0 }) {
		table.Columns = slices.Delete(table.Columns, 1, 3)
		for i, row := range table.Rows {
			table.Rows[i] = slices.Delete(row, 1, 3)
		}
	}
	if len(table.Rows) > engine.MaxSeats {
		table.Rows = table.Rows[:engine.MaxSeats]
	}
	score := ui.Height(84, &ui.Label{Text: figure(r.score), Size: 76, Strong: true, Tone: ui.Accent, Align: gfx.Center})
	summary := &ui.Label{Text: p.summary(), Size: 26, Tone: ui.Muted, Align: gfx.Center}
	s := p.c.UI.Dialog(title, append([]ui.Widget{score, summary, table}, below...)...)
	s.OnBack = p.Quit
	return s
}

func (p *Play) summary() string {
	match := p.Feed().Match()
	var parts []string
	for _, option := range []string{engine.OptionStage, engine.OptionDifficulty} {
		if value := match.Options[option]; value != "" {
			parts = append(parts, p.c.choiceTitle(option, value))
		}
	}
	return strings.Join(append(parts, clockTime(time.Duration(p.Feed().Runner().Tick())*match.TickDuration())), "  ·  ")
}

// SeatName returns who holds a seat of the match on the screen: a player's name online, else "Player 1" or "Bot 2".
// It allocates, so a view keeps the result.
func (c *Client) SeatName(seat int) string {
	if c.play != nil {
		switch mode := c.play.mode.(type) {
		case *localMatch:
			if seat >= mode.humans {
				return "Bot " + strconv.Itoa(seat+1)
			}
		case interface{ seatName(int) string }:
			if name := mode.seatName(seat); name != "" {
				return name
			}
		}
	}
	return "Player " + strconv.Itoa(seat+1)
}
