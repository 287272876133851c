package online

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// leaderboard shows one board, fetching its next page when the selection reaches the end.
type leaderboard struct {
	*page
	conn *connection
	list *itemList[lobby.Entry, string]
	// query.Page is the last page that is shown.
	query lobby.BoardQuery
	more  bool
	// fetches tells the latest request from those that it has overtaken.
	fetches int
}

func pushLeaderboard(c *connection) {
	b := &leaderboard{conn: c, query: lobby.BoardQuery{Period: lobby.AllTime}}
	b.list = newItemList(ui.Grow(&ui.List{Columns: []ui.ListColumn{
		{Title: "Rank", Width: 90, Align: gfx.Right},
		{Title: "Players"},
		{Title: "Match", Width: 420},
		{Title: "Time", Width: 120, Align: gfx.Right},
		{Title: "Date", Width: 210, Align: gfx.Right},
		{Title: "Score", Width: 200, Align: gfx.Right},
	}}), func(entry lobby.Entry) string { return entry.Match }, b.row)
	b.list.onActivate = b.watch
	b.list.onSelect = func() {
		// Asking again would overtake the answer on its way, for as long as a key is held.
		if b.more && !b.list.Busy && b.list.Selected == len(b.list.Rows)-1 {
			b.fetch(b.list.items, b.query.Page+1, b.query.Page+1)
		}
	}
	periods := &ui.Tabs{Titles: []string{"All time", "This month", "This week"}, OnChange: func(i int) {
		b.query.Period = [...]lobby.Period{lobby.AllTime, lobby.Month, lobby.Week}[i]
		b.restart()
	}}
	party := &ui.Choice{Label: "Players", Options: append([]string{"Any"}, wording.Counting(1, c.info.MaxPlayers)...), OnChange: func(i int) {
		b.query.Party = i
		b.restart()
	}}
	filters := ui.Row(b.filter(engine.OptionStage, &b.query.Stage),
		ui.Width(520, b.filter(engine.OptionDifficulty, &b.query.Difficulty)), ui.Width(420, party))
	b.page = c.pushPage("Leaderboard", ui.Panel(periods, ui.Height(60, filters), b.list.List))
	b.Hints.Keyboard = []menus.Hint{{Press: "Enter", Does: "Watch"}}
	b.Hints.Gamepad = []menus.Hint{{Press: "LB RB", Does: "Period"}, {Press: "A", Does: "Watch"}}
	b.Focus(b.list.List)
	on(b.watcher, func(client.MatchSaved) { b.refresh() })
	b.fetchWhenConnected(b.refresh)
}

func (b *leaderboard) filter(name string, value *string) ui.Widget {
	option := menus.Option(b.conn.info, name)
	choices := append([]engine.Choice{{Title: "Any"}}, menus.ShownChoices(option)...)
	filter := &ui.Choice{Label: cmp.Or(option.Title, wording.Capitalize(name)), Options: menus.ChoiceTitles(choices), OnChange: func(i int) {
		*value = choices[i].Value
		b.restart()
	}}
	filter.Hidden = len(choices) == 1
	return filter
}

// restart shows the top of another board.
func (b *leaderboard) restart() {
	b.query.Page = 0
	b.list.show(nil)
	b.refresh()
}

// refresh fetches again every page that is shown.
func (b *leaderboard) refresh() { b.fetch(nil, 0, b.query.Page) }

// fetch gets the pages from first to last, and then shows them after the given entries.
func (b *leaderboard) fetch(entries []lobby.Entry, first, last int) {
	b.fetches++
	b.list.Empty, b.list.Busy = "Fetching the scores…", true
	fetch, query := b.fetches, b.query
	query.Page = first
	await(b.conn, b.conn.Leaderboard(b.conn.ctx, query), func(board lobby.Board, err error) {
		if fetch != b.fetches {
			return
		}
		b.list.Empty, b.list.Busy = "No one has set a score here yet.", false
		if err != nil {
			b.list.Empty = wording.Sentence(err)
			if len(b.list.items) > 0 {
				b.conn.ToastError(err)
			}
			return
		}
		// A score set since the page before has pushed every lower one down, so the ranks that are shown are stale.
		if len(entries) > 0 && len(board.Entries) > 0 && first > b.query.Page &&
			slices.ContainsFunc(entries, func(e lobby.Entry) bool { return e.Match == board.Entries[0].Match }) {
			b.query.Page = first
			b.refresh()
			return
		}
		entries = slices.Concat(entries, board.Entries)
		if first < last && board.More {
			b.fetch(entries, first+1, last)
			return
		}
		b.query.Page, b.more = first, board.More
		b.list.show(entries)
	})
}

func (b *leaderboard) row(entry lobby.Entry, gone bool) []ui.Cell {
	c, players := b.conn, ui.Cell{}
	var names []string
	for _, s := range entry.Shares {
		names = append(names, cmp.Or(s.Name, "(deleted)"))
		if s.ID == b.conn.Player().ID {
			players.Tone = ui.Accent
		}
	}
	players.Text = strings.Join(names, ", ")
	played := []string{menus.ChoiceTitle(c.info, engine.OptionStage, entry.Stage), menus.ChoiceTitle(c.info, engine.OptionDifficulty, entry.Difficulty), ""}
	if entry.Cleared {
		played[2] = "Cleared"
	}
	rank := strconv.Itoa(entry.Rank)
	if gone {
		rank = "–"
	}
	return []ui.Cell{
		{Text: rank, Tone: ui.Muted},
		players,
		{Text: strings.Join(slices.DeleteFunc(played, func(part string) bool { return part == "" }), " · "), Tone: ui.Muted},
		{Text: wording.ClockTime(time.Duration(entry.Ticks) * time.Second / engine.TickRate), Tone: ui.Muted},
		{Text: entry.Ended.Local().Format("2 Jan 2006"), Tone: ui.Muted},
		{Text: wording.Figure(entry.Score)},
	}
}

func (b *leaderboard) watch(entry lobby.Entry) {
	c := b.conn
	if !entry.HasReplay {
		c.UI.Toast("That match has no replay.")
		return
	}
	busy := c.PushBusy()
	busy.OnBack = busy.Close
	await(c, c.Replay(c.ctx, entry.Match), func(file []byte, err error) {
		if c.App.Scenes.Top() != busy {
			return
		}
		busy.Close()
		var recording *replay.Replay
		if err == nil {
			recording, err = replay.Read(bytes.NewReader(file))
		}
		if err == nil {
			err = c.shell.Watch(recording)
		}
		c.shell.Report(err)
	})
}
