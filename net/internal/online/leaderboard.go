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
	list *itemList[boardLine, boardKey]
	// periods, splits and party narrow a board. A kind of board that ignores one hides it.
	periods *ui.Tabs
	splits  *ui.Group
	filters *ui.Group
	party   *menus.Count
	// stat is what the board ranks, if that is a statistic.
	stat engine.Stat
	// editions goes back to earlier scores, in a game that has been retuned.
	editions *ui.Choice
	// query.Page is the last page that is shown.
	query lobby.BoardQuery
	more  bool
	// fetches tells the latest request from those that it has overtaken.
	fetches int
	// postponed says that the query has changed while an answer was on its way.
	postponed bool
}

// boardLine is a match on a board of matches, or else a player.
type boardLine struct {
	lobby.Entry
	leader lobby.Leader
}

type boardKey struct {
	match  string
	player lobby.PlayerID
}

func (line boardLine) key() boardKey { return boardKey{line.Match, line.leader.Player.ID} }

func linesOf(board lobby.Board) (lines []boardLine) {
	for _, entry := range board.Entries {
		lines = append(lines, boardLine{Entry: entry})
	}
	for _, leader := range board.Leaders {
		lines = append(lines, boardLine{leader: leader})
	}
	return lines
}

func pushLeaderboard(c *connection) {
	b := &leaderboard{conn: c, query: lobby.BoardQuery{Period: lobby.AllTime}}
	b.list = newItemList(ui.Grow(&ui.List{}), boardLine.key, b.row)
	b.list.onActivate = b.open
	b.list.onSelect = func() {
		// Asking again would overtake the answer on its way, for as long as a key is held.
		if b.more && !b.list.Busy && b.list.Selected == len(b.list.Rows)-1 {
			b.fetch(b.list.items, b.query.Page+1, b.query.Page+1)
		}
	}
	b.makeFilters()
	boards := &ui.Choice{Label: c.Text("Board"), OnChange: func(i int) {
		b.showBoard(c.info.Boards[i])
		b.restart()
	}}
	for _, board := range c.info.Boards {
		boards.Options = append(boards.Options, c.Title(board.Title, board.Name))
	}
	boards.Width, boards.Height, boards.Hidden = 720, 60, len(boards.Options) == 0
	b.page = c.pushPage(c.Text("Leaderboard"), ui.Panel(ui.Row(boards, b.periods, b.editions), ui.Height(60, b.filters), b.list.List))
	if boards.Hidden {
		b.showBoard(engine.Board{})
	} else {
		b.showBoard(c.info.Boards[0])
	}
	b.Focus(b.list.List)
	on(b.watcher, func(client.MatchSaved) { b.refresh() })
	b.fetchWhenConnected(b.refresh)
}

func (b *leaderboard) makeFilters() {
	info := b.conn.info
	b.periods = &ui.Tabs{Titles: []string{b.conn.Text("All time"), b.conn.Text("This month"), b.conn.Text("This week")}, OnChange: func(i int) {
		b.query.Period = [...]lobby.Period{lobby.AllTime, lobby.Month, lobby.Week}[i]
		b.restart()
	}}
	b.editions = &ui.Choice{Label: b.conn.Text("Edition"), OnChange: func(i int) {
		b.query.Earlier = i
		b.restart()
	}}
	b.editions.Width, b.editions.Height = 520, 60
	for earlier := range info.Edition + 1 {
		b.editions.Options = append(b.editions.Options, b.editionName(earlier))
	}
	b.party = menus.NewCount(b.conn.Text("Players"), 0, info.MaxPlayers, 0)
	b.party.NameZero(b.conn.Text("Any"))
	b.party.OnChange = func(party int) {
		b.query.Party = party
		b.restart()
	}
	b.splits = ui.Row()
	for _, option := range info.Options {
		if splitsBoards(option) && len(menus.ShownChoices(option)) > 0 {
			b.splits.Children = append(b.splits.Children, b.filter(option))
		}
	}
	b.filters = ui.Row(b.splits, ui.Width(420, b.party.Group))
	if info.MaxPlayers > engine.MaxSeats {
		b.party.Width = 520
	}
	if len(b.splits.Children) == 2 {
		ui.Width(520, b.splits.Children[1])
	}
}

// editionName names the edition that is so many before the latest.
func (b *leaderboard) editionName(earlier int) string {
	switch earlier {
	case 0:
		return b.conn.Text("Latest")
	case 1:
		return b.conn.Text("The one before")
	}
	return b.conn.Format("%d editions ago", earlier)
}

func splitsBoards(option engine.Option) bool {
	usual := option.Name == engine.OptionStage || option.Name == engine.OptionDifficulty
	return option.Ranking == engine.SplitsBoards || option.Ranking == engine.DefaultRanking && usual
}

func (b *leaderboard) filter(option engine.Option) ui.Widget {
	choices := append([]engine.Choice{{Title: "Any"}}, menus.ShownChoices(option)...)
	return &ui.Choice{Label: b.conn.Title(option.Title, option.Name), Options: b.conn.ChoiceTitles(choices), OnChange: func(i int) {
		b.query = b.query.With(option.Name, choices[i].Value)
		b.restart()
	}}
}

// showBoard sets the columns, filters and hints for one of the game's boards. The zero board is that of the best matches.
func (b *leaderboard) showBoard(board engine.Board) {
	info := b.conn.info
	ofMatches := board.By == engine.ByScore
	b.query.Board, b.stat = board.Name, statOf(info, board)
	b.periods.Hidden, b.party.Hidden = board.By == engine.ByRating, !ofMatches
	b.editions.Hidden = board.By == engine.ByRating || info.Edition == 0
	b.splits.Hidden = board.By == engine.ByRating || len(b.splits.Children) == 0
	b.filters.Hidden = b.splits.Hidden && b.party.Hidden
	does := "Record"
	b.list.Columns = []ui.ListColumn{
		{Title: b.conn.Text("Rank"), Width: 120, Align: gfx.Right}, {Title: b.conn.Text("Player")}, {Title: measureTitle(b.conn.Kit, info, board), Width: 480, Align: gfx.Right},
	}
	if ofMatches {
		does = "Watch"
		b.list.Columns = []ui.ListColumn{
			{Title: b.conn.Text("Rank"), Width: 90, Align: gfx.Right},
			{Title: b.conn.Text("Players")},
			{Title: b.conn.Text("Match"), Width: 420},
			{Title: b.conn.Text("Time"), Width: 120, Align: gfx.Right},
			{Title: b.conn.Text("Date"), Width: 210, Align: gfx.Right},
			{Title: b.conn.Text("Score"), Width: 200, Align: gfx.Right},
		}
	}
	b.Hints = menus.Hints{Keyboard: []menus.Hint{{Press: "Enter", Does: does}}, Gamepad: []menus.Hint{{Press: "A", Does: does}}}
	b.Hints.Touch = []menus.Hint{{Press: "Tap", Does: does}}
	if !b.periods.Hidden {
		b.Hints.Gamepad = slices.Insert(b.Hints.Gamepad, 0, menus.Hint{Press: "LB RB", Does: "Period"})
	}
}

// statOf returns the statistic that a board ranks, or the zero one.
func statOf(info engine.Info, board engine.Board) engine.Stat {
	if i := slices.IndexFunc(info.Stats, func(s engine.Stat) bool { return s.Name == board.Stat }); i >= 0 {
		return info.Stats[i]
	}
	return engine.Stat{}
}

// measureTitle names what a board of players ranks.
func measureTitle(kit menus.Kit, info engine.Info, board engine.Board) string {
	var stat string
	if board.Stat != "" {
		stat = kit.Title(statOf(info, board).Title, board.Stat)
	}
	if board.By == engine.ByWins && info.Places == engine.NoPlaces {
		return kit.In("count", "Cleared")
	}
	return map[engine.Measure]string{
		engine.ByWins: kit.Text("Wins"), engine.ByRating: kit.Text("Rating"),
		engine.ByTotal: kit.Format("%s in all", stat), engine.ByHighest: kit.Format("%s, highest", stat), engine.ByLowest: kit.Format("%s, lowest", stat),
	}[board.By]
}

// restart shows the top of another board. It keeps to one request at a time, since a drag changes a filter in every frame.
func (b *leaderboard) restart() {
	b.query.Page = 0
	b.list.show(nil)
	if b.list.Busy {
		b.fetches++
		b.postponed = true
		return
	}
	b.refresh()
}

// refresh fetches again every page that is shown.
func (b *leaderboard) refresh() { b.fetch(nil, 0, b.query.Page) }

// fetch gets the pages from first to last, and then shows them after the given entries.
func (b *leaderboard) fetch(entries []boardLine, first, last int) {
	b.fetches++
	b.list.Empty, b.list.Busy = b.conn.Text("Fetching the scores…"), true
	fetch, query := b.fetches, b.query
	query.Page = first
	await(b.conn, b.conn.Leaderboard(b.conn.ctx, query), func(board lobby.Board, err error) {
		if fetch != b.fetches {
			if b.postponed {
				b.postponed = false
				b.refresh()
			}
			return
		}
		b.list.Empty, b.list.Busy = b.conn.Text("No one has set a score here yet."), false
		if b.party.Hidden {
			b.list.Empty = b.conn.Text("No one is on this board yet. It lists registered players.")
		}
		if err != nil {
			b.list.Empty = b.conn.Sentence(err)
			if len(b.list.items) > 0 {
				b.conn.ToastError(err)
			}
			return
		}
		// A score set since the page before has pushed every lower one down, so the ranks that are shown are stale.
		fresh := linesOf(board)
		if len(fresh) > 0 && first > b.query.Page && slices.ContainsFunc(entries, func(e boardLine) bool { return e.key() == fresh[0].key() }) {
			b.query.Page = first
			b.refresh()
			return
		}
		entries = slices.Concat(entries, fresh)
		if first < last && board.More {
			b.fetch(entries, first+1, last)
			return
		}
		b.query.Page, b.more = first, board.More
		b.list.show(entries)
	})
}

func (b *leaderboard) row(line boardLine, gone bool) []ui.Cell {
	row := b.leaderRow(line.leader)
	if line.Match != "" {
		row = b.matchRow(line.Entry)
	}
	if gone {
		row[0].Text = "–"
	}
	return row
}

func (b *leaderboard) leaderRow(leader lobby.Leader) []ui.Cell {
	name := ui.Cell{Text: leader.Player.Name}
	if leader.Player.ID == b.conn.Player().ID {
		name.Text, name.Tone = b.conn.Format("%s (you)", name.Text), ui.Accent
	}
	return []ui.Cell{{Text: strconv.Itoa(leader.Rank), Tone: ui.Muted}, name, {Text: b.conn.Figure(b.stat, leader.Value)}}
}

func (b *leaderboard) matchRow(entry lobby.Entry) []ui.Cell {
	c, players := b.conn, ui.Cell{}
	var names []string
	for _, s := range entry.Shares {
		names = append(names, cmp.Or(s.Name, c.Text("(deleted)")))
		if s.ID == b.conn.Player().ID {
			players.Tone = ui.Accent
		}
	}
	players.Text = strings.Join(names, ", ")
	played := []string{c.ChoiceTitle(c.info, engine.OptionStage, entry.Stage), c.ChoiceTitle(c.info, engine.OptionDifficulty, entry.Difficulty), ""}
	if entry.Cleared && c.info.Places == engine.NoPlaces {
		played[2] = c.Text("Cleared")
	}
	score := ui.Cell{Text: c.Number(entry.Score)}
	if entry.Earlier > 0 {
		// The mark goes first, where a long list of names cannot cut it off.
		players.Text, score.Tone = c.Format("Earlier edition: %s", players.Text), ui.Muted
	}
	return []ui.Cell{
		{Text: strconv.Itoa(entry.Rank), Tone: ui.Muted},
		players,
		{Text: cmp.Or(strings.Join(slices.DeleteFunc(played, func(part string) bool { return part == "" }), " · "), "–"), Tone: ui.Muted},
		{Text: wording.ClockTime(time.Duration(entry.Ticks) * time.Second / engine.TickRate), Tone: ui.Muted},
		{Text: c.ShortDate(entry.Ended), Tone: ui.Muted},
		score,
	}
}

func (b *leaderboard) open(line boardLine) {
	if line.Match == "" {
		pushProfile(b.conn, line.leader.Player.Name)
	} else {
		b.watch(line.Entry)
	}
}

func (b *leaderboard) watch(entry lobby.Entry) {
	c := b.conn
	if !entry.HasReplay {
		c.UI.Toast(c.Text("That match has no replay."))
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
