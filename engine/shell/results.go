package shell

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
)

const (
	// maxResultLines is how many rows, and widgets below them, fit on the screen. A match that players came to and left
	// can have more, and then the table scrolls.
	maxResultLines = 10
	// longResultsHeight shows longResultsRows and half of the next, which tells that there is more.
	longResultsRows   = 6
	longResultsHeight = 458
)

// ShowResults lays the score and each seat's share over a local match, then the extra widgets, and buttons to
// retry and to quit. The first control among the extras has the focus.
func (p *Play) ShowResults(extra ...ui.Widget) *ui.Screen {
	outcome := p.Feed().Runner().Outcome()
	r := addon.Results{Cleared: outcome.Cleared, Score: outcome.Score}
	for seat, s := range outcome.Seats[:p.Feed().Match().Players] {
		r.Shares = append(r.Shares, addon.Share{
			Name: p.c.SeatName(seat), Color: p.c.UI.Theme.Seat(seat), Score: s.Score, Kills: int64(s.Kills), Hits: int64(s.Hits),
		})
	}
	retry := &ui.Button{Text: "Retry (R)", Primary: !outcome.Cleared || len(extra) == 0, OnClick: p.Retry}
	s := p.pushResults(r, append(slices.Clone(extra), ui.Row(retry, menus.Button("Quit to the menu", p.Quit)))...)
	s.Shortcuts = map[rune]func(){'r': p.Retry}
	return s
}

func (p *Play) pushResults(r addon.Results, below ...ui.Widget) *ui.Screen {
	title := "Game over"
	if r.Cleared {
		title = "Cleared"
	}
	table := &ui.List{Columns: []ui.ListColumn{
		{Title: "Player"},
		{Title: "Kills", Width: 130, Align: gfx.Right},
		{Title: "Times hit", Width: 160, Align: gfx.Right},
		{Title: "Score", Width: 200, Align: gfx.Right},
	}}
	table.Disabled = true
	for _, s := range r.Shares {
		table.Rows = append(table.Rows, []ui.Cell{
			{Text: s.Name, Mark: s.Color}, {Text: wording.Figure(s.Kills)}, {Text: wording.Figure(s.Hits)}, {Text: wording.Figure(s.Score)},
		})
	}
	// A game that counts neither kills nor hits gets no columns of zeros.
	if !slices.ContainsFunc(r.Shares, func(s addon.Share) bool { return s.Kills != 0 || s.Hits != 0 }) {
		table.Columns = slices.Delete(table.Columns, 1, 3)
		for i, row := range table.Rows {
			table.Rows[i] = slices.Delete(row, 1, 3)
		}
	}
	scrolls := len(table.Rows) > longResultsRows && len(table.Rows)+len(below) > maxResultLines
	if scrolls {
		table.Disabled, table.Height, table.Selected = false, longResultsHeight, r.OwnRow
	}
	score := ui.Height(84, &ui.Label{Text: wording.Figure(r.Score), Size: 76, Strong: true, Tone: ui.Accent, Align: gfx.Center})
	summary := &ui.Label{Text: p.summary(), Size: 26, Tone: ui.Muted, Align: gfx.Center}
	s := p.c.UI.Dialog(title, append([]ui.Widget{score, summary, table}, below...)...)
	s.OnBack = p.Quit
	if scrolls { // The table is a control then, and must not take the focus from the first button.
		widgets := s.Widgets()
		if i := slices.IndexFunc(widgets, func(w ui.Widget) bool { _, is := w.(*ui.Button); return is }); i >= 0 {
			s.Focus(widgets[i])
		}
	}
	return s
}

func (p *Play) summary() string {
	match := p.Feed().Match()
	var parts []string
	for _, option := range []string{engine.OptionStage, engine.OptionDifficulty} {
		if value := match.Options[option]; value != "" {
			parts = append(parts, menus.ChoiceTitle(p.c.info, option, value))
		}
	}
	return strings.Join(append(parts, wording.ClockTime(time.Duration(p.Feed().Runner().Tick())*match.TickDuration())), "  ·  ")
}

// SeatName returns who holds a seat of the match on the screen: a player's name in an online match, else "Player 1" or "Bot 2".
// It allocates, so a view keeps the result.
func (c *Client) SeatName(seat int) string {
	if c.play != nil {
		if name := c.play.mode.SeatName(seat); name != "" {
			return name
		}
	}
	return "Player " + strconv.Itoa(seat+1)
}
