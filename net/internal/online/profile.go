package online

import (
	"cmp"
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
	"github.com/mullion/mullion/net/lobby"
)

// profileScreen shows a player's record, the totals of the game's statistics, and their achievements.
type profileScreen struct {
	conn                 *connection
	record, stats, feats *ui.List
	// details describe each achievement.
	details []string
}

// pushProfile shows a player's profile above any actions.
func pushProfile(c *connection, name string, actions ...ui.Widget) {
	figures := func(width float32) *ui.List {
		list := ui.Grow(&ui.List{Columns: []ui.ListColumn{{}, {Width: width, Align: gfx.Right}}, Empty: c.Text("Fetching the record…"), Busy: true})
		list.Disabled = true
		return list
	}
	s := &profileScreen{conn: c, record: figures(240), stats: figures(190)}
	s.feats = ui.Grow(&ui.List{Columns: []ui.ListColumn{{Width: 320}, {}}, Empty: c.Text("This game has no achievements.")})
	detail := ui.Height(68, ui.Note(""))
	record, stats := ui.Width(580, ui.Panel(menus.Subheading(c.Text("Record")), s.record)), ui.Panel(menus.Subheading(c.Text("Totals")), s.stats)
	feats := ui.Panel(menus.Subheading(c.Text("Achievements")), s.feats, detail)
	stats.Hidden = len(totalledStats(c.info)) == 0
	feats.Hidden = len(c.info.Achievements) == 0 && (!stats.Hidden || c.info.Places != engine.NoPlaces)
	columns, row := ui.Grow(ui.Row(record, stats, feats)), ui.Row(actions...)
	columns.Gap, row.Hidden = menus.PanelGap, len(actions) == 0
	body := ui.Column(columns, row)
	body.Gap = menus.PanelGap
	p := c.pushPage(name, body)
	switch {
	case feats.Hidden:
		record.Width = 0
	case !stats.Hidden:
		p.Widen()
		s.feats.Columns, detail.Height = nil, 102
	}
	p.fetchWhenConnected(func() { await(c, c.Profile(c.ctx, name), s.show) })
	p.everyFrame(func() {
		if s.feats.Selected < len(s.details) {
			detail.Text = s.details[s.feats.Selected]
		}
	})
}

func (s *profileScreen) show(profile lobby.Profile, err error) {
	info, theme := s.conn.info, s.conn.UI.Theme
	s.record.Busy, s.stats.Busy = false, false
	if err != nil {
		s.record.Empty, s.stats.Empty = s.conn.Sentence(err), ""
		return
	}
	s.record.Rows, s.stats.Rows, s.feats.Rows, s.details = recordRows(s.conn.Kit, info, profile), nil, nil, nil
	for _, stat := range totalledStats(info) {
		s.stats.Rows = append(s.stats.Rows, figureRow(s.conn.Title(stat.Title, stat.Name), s.conn.Figure(stat, profile.Stats[stat.Name])))
	}
	for _, feat := range info.Achievements {
		title := ui.Cell{Text: s.conn.Text(cmp.Or(feat.Title, feat.Name)), Tone: ui.Muted, Mark: theme.Muted.Fade(0.25)}
		state := s.conn.Text("Not earned yet")
		if when, earned := profile.Achievements[feat.Name]; earned {
			title.Tone, title.Mark, state = ui.Plain, theme.Accent, s.conn.Format("Earned on %s", s.conn.Date(when))
		}
		s.feats.Rows = append(s.feats.Rows, []ui.Cell{title, {Text: state, Tone: ui.Muted}})
		feat.Description = s.conn.Text(feat.Description)
		if s.feats.Columns == nil { // the list has no room for the state
			feat.Description += "\n" + state + "."
		}
		s.details = append(s.details, feat.Description)
	}
}

func totalledStats(info engine.Info) []engine.Stat {
	return slices.DeleteFunc(menus.ShownStats(info), func(s engine.Stat) bool { return s.NoTotal })
}

func figureRow(title, figure string) []ui.Cell {
	return []ui.Cell{{Text: title, Tone: ui.Muted}, {Text: figure}}
}

// recordRows returns at most eight rows, which is what fits.
func recordRows(kit menus.Kit, info engine.Info, profile lobby.Profile) (rows [][]ui.Cell) {
	add := func(shown bool, title string, figure int64) {
		if shown {
			rows = append(rows, figureRow(title, kit.Number(figure)))
		}
	}
	add(info.Rated, kit.Text("Rating"), int64(profile.Rating))
	if info.Rated {
		rows[0][1].Tone = ui.Accent
		if profile.Provisional {
			rows[0][0].Text = kit.Text("Early rating")
		}
	}
	together, plain := info.Places == engine.NoPlaces, len(info.Stats) == 0
	add(true, kit.Text("Matches"), profile.Matches)
	add(together, kit.In("count", "Cleared"), profile.Cleared)
	add(!together, kit.Text("Wins"), profile.Wins)
	add(!together, kit.Text("Draws"), profile.Draws)
	add(!together, kit.Text("Losses"), profile.Losses)
	add(together || profile.BestScore != 0, kit.Text("Best score"), profile.BestScore)
	add(plain && (together || profile.TotalScore != 0), kit.Text("Total score"), profile.TotalScore)
	add(plain && together, kit.Text("Kills"), profile.Kills)
	add(plain && together, kit.Text("Times hit"), profile.Hits)
	played := wording.ClockTime(time.Duration(profile.Ticks) * time.Second / engine.TickRate)
	return append(rows, []ui.Cell{{Text: kit.Text("Time played"), Tone: ui.Muted}, {Text: played}})
}
