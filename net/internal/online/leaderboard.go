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
	"github.com/mullion/mullion/net/lobby"
)

// leaderboard shows one board, fetching its next page when the selection reaches the end.
type leaderboard struct {
	*menus.Page
	o       *online
	list    *ui.List
	query   lobby.BoardQuery
	entries []lobby.Entry
	more    bool
	// fetches tells the latest request from those that it has overtaken.
	fetches int
}

func (o *online) pushLeaderboard() {
	b := &leaderboard{o: o, query: lobby.BoardQuery{Period: lobby.AllTime}}
	b.list = ui.Grow(&ui.List{OnActivate: b.watch, Columns: []ui.ListColumn{
		{Title: "Rank", Width: 90, Align: gfx.Right},
		{Title: "Players"},
		{Title: "Match", Width: 420},
		{Title: "Time", Width: 120, Align: gfx.Right},
		{Title: "Date", Width: 210, Align: gfx.Right},
		{Title: "Score", Width: 200, Align: gfx.Right},
	}})
	b.list.OnSelect = func(row int) {
		if b.more && row == len(b.entries)-1 {
			b.query.Page++
			b.fetch()
		}
	}
	periods := &ui.Tabs{Titles: []string{"All time", "This month", "This week"}, OnChange: func(i int) {
		b.query.Period = [...]lobby.Period{lobby.AllTime, lobby.Month, lobby.Week}[i]
		b.restart()
	}}
	party := &ui.Choice{Label: "Players", Options: append([]string{"Any"}, wording.Counting(1, o.c.info.MaxPlayers)...), OnChange: func(i int) {
		b.query.Party = i
		b.restart()
	}}
	filters := ui.Row(b.filter(engine.OptionStage, &b.query.Stage),
		ui.Width(520, b.filter(engine.OptionDifficulty, &b.query.Difficulty)), ui.Width(420, party))
	b.Page = o.pushPage("Leaderboard", ui.Panel(periods, ui.Height(60, filters), b.list))
	b.Hints.Keyboard = []menus.Hint{{Press: "Enter", Does: "Watch"}}
	b.Hints.Gamepad = []menus.Hint{{Press: "LB RB", Does: "Period"}, {Press: "A", Does: "Watch"}}
	b.Focus(b.list)
	b.restart()
}

func (b *leaderboard) filter(name string, value *string) ui.Widget {
	option := menus.Option(b.o.c.info, name)
	choices := append([]engine.Choice{{Title: "Any"}}, menus.ShownChoices(option)...)
	filter := &ui.Choice{Label: cmp.Or(option.Title, wording.Capitalize(name)), Options: menus.ChoiceTitles(choices), OnChange: func(i int) {
		*value = choices[i].Value
		b.restart()
	}}
	filter.Hidden = len(choices) == 1
	return filter
}

func (b *leaderboard) restart() {
	b.query.Page, b.entries, b.list.Rows = 0, nil, nil
	b.fetch()
}

func (b *leaderboard) fetch() {
	b.fetches++
	b.more, b.list.Empty, b.list.Busy = false, "Fetching the scores…", true
	fetch := b.fetches
	await(b.o, b.o.Leaderboard(b.o.ctx, b.query), func(board lobby.Board, err error) {
		if fetch != b.fetches {
			return
		}
		b.list.Empty, b.list.Busy = "No one has set a score here yet.", false
		if err != nil && len(b.entries) > 0 {
			b.o.c.ToastError(err)
			b.query.Page, board.More = b.query.Page-1, true // coming to the end again asks for the same page
		} else if err != nil {
			b.list.Empty = wording.Sentence(err)
		}
		b.more, b.entries = board.More, append(b.entries, board.Entries...)
		for _, entry := range board.Entries {
			b.list.Rows = append(b.list.Rows, b.row(entry))
		}
	})
}

func (b *leaderboard) row(entry lobby.Entry) []ui.Cell {
	c, players := b.o.c, ui.Cell{}
	var names []string
	for _, s := range entry.Shares {
		names = append(names, cmp.Or(s.Name, "(deleted)"))
		if s.ID == b.o.Player().ID {
			players.Tone = ui.Accent
		}
	}
	players.Text = strings.Join(names, ", ")
	played := []string{menus.ChoiceTitle(c.info, engine.OptionStage, entry.Stage), menus.ChoiceTitle(c.info, engine.OptionDifficulty, entry.Difficulty), ""}
	if entry.Cleared {
		played[2] = "Cleared"
	}
	return []ui.Cell{
		{Text: strconv.Itoa(entry.Rank), Tone: ui.Muted},
		players,
		{Text: strings.Join(slices.DeleteFunc(played, func(part string) bool { return part == "" }), " · "), Tone: ui.Muted},
		{Text: wording.ClockTime(time.Duration(entry.Ticks) * time.Second / engine.TickRate), Tone: ui.Muted},
		{Text: entry.Ended.Local().Format("2 Jan 2006"), Tone: ui.Muted},
		{Text: wording.Figure(entry.Score)},
	}
}

func (b *leaderboard) watch(row int) {
	o, entry := b.o, b.entries[row]
	if !entry.HasReplay {
		o.c.UI.Toast("That match has no replay.")
		return
	}
	busy := o.c.PushBusy()
	busy.OnBack = busy.Close
	await(o, o.Replay(o.ctx, entry.Match), func(file []byte, err error) {
		if o.c.App.Scenes.Top() != busy {
			return
		}
		busy.Close()
		var recording *replay.Replay
		if err == nil {
			recording, err = replay.Read(bytes.NewReader(file))
		}
		if err == nil {
			err = o.c.shell.Watch(recording)
		}
		o.c.shell.Report(err)
	})
}
