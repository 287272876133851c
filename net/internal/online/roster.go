package online

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/lobby"
)

const widestChoices = 380

// rosterLine is a member or, in a game with teams, the heading of a team or of the spectators.
type rosterLine struct {
	lobby.Member
	// choices are the titles of what the member has chosen.
	choices []string
	// heading is empty for a member. A heading's Seat and Team say whose it is.
	heading, size string
}

// rosterKey tells the lines apart. A heading has no player.
type rosterKey struct {
	player lobby.PlayerID
	team   int
}

func (line rosterLine) key() rosterKey {
	if line.heading == "" {
		return rosterKey{player: line.ID}
	}
	return rosterKey{team: line.Team}
}

// roster is who is in a room, in the order in which its lists show them: by team, by seat, and spectators last.
type roster struct {
	conn    *connection
	room    lobby.Room
	lines   []rosterLine
	columns []ui.ListColumn
	// options are the seat options that are shown.
	options menus.SeatRows
}

func newRoster(c *connection, options menus.SeatRows) *roster {
	r := &roster{conn: c, options: options, columns: []ui.ListColumn{{}, {Width: 250, Align: gfx.Right}}}
	if len(options) == 0 && !c.info.Rated {
		return r
	}
	r.columns = []ui.ListColumn{{Title: c.Text("Player")}}
	if len(options) > 0 {
		column := ui.ListColumn{Title: c.Text("Choices"), Width: widestChoices - 100}
		if option := options[0].Option; len(options) == 1 {
			var cells []ui.Cell
			for _, title := range c.ChoiceTitles(option.Choices) {
				cells = append(cells, ui.Cell{Text: title})
			}
			column.Title = c.Title(option.Title, option.Name)
			column.Width = min(c.ColumnWidth(column.Title, cells...), widestChoices)
		}
		r.columns = append(r.columns, column)
	}
	if c.info.Rated {
		r.columns = append(r.columns, ui.ListColumn{Title: c.Text("Rating"), Width: 104, Align: gfx.Right})
	}
	r.columns = append(r.columns, ui.ListColumn{Width: 168, Align: gfx.Right})
	return r
}

// detailed reports whether the list has choices or ratings, which leave its last column room for only a short word.
func (r *roster) detailed() bool { return len(r.columns) > 2 }

// newList returns a list for the roster's lines, which calls activate for a member.
func (r *roster) newList(activate func(rosterLine)) *itemList[rosterLine, rosterKey] {
	list := newItemList(&ui.List{Columns: r.columns}, rosterLine.key, r.row)
	list.onActivate = activate
	return list
}

func (r *roster) show(room lobby.Room) {
	info, members := r.conn.info, slices.Clone(room.Members)
	slices.SortStableFunc(members, func(a, b lobby.Member) int { return cmp.Compare(uint(a.Seat), uint(b.Seat)) })
	r.room, r.lines = room, nil
	add := func(belongs func(lobby.Member) bool) {
		for _, member := range members {
			if belongs(member) {
				r.lines = append(r.lines, rosterLine{Member: member, choices: r.choicesOf(member)})
			}
		}
	}
	if len(info.Teams) == 0 {
		add(func(lobby.Member) bool { return true })
		return
	}
	for team := range info.Teams {
		size := r.conn.Format("%d of %d", r.teamSize(team), min(info.Teams[team].Size, room.MaxPlayers))
		r.lines = append(r.lines, rosterLine{Member: lobby.Member{Team: team}, heading: r.conn.TeamTitle(info, team), size: size})
		add(func(m lobby.Member) bool { return m.Seat != lobby.Spectator && m.Team == team })
	}
	if watching := len(members) - room.Players; watching > 0 {
		spectators := lobby.Member{Seat: lobby.Spectator, Team: lobby.Spectator}
		r.lines = append(r.lines, rosterLine{Member: spectators, heading: r.conn.Text("Spectators"), size: strconv.Itoa(watching)})
		add(func(m lobby.Member) bool { return m.Seat == lobby.Spectator })
	}
}

func (r *roster) teamSize(team int) (size int) {
	for _, member := range r.room.Members {
		if member.Seat != lobby.Spectator && member.Team == team {
			size++
		}
	}
	return size
}

func (r *roster) choicesOf(member lobby.Member) (titles []string) {
	if member.Seat == lobby.Spectator {
		return nil
	}
	chosen := r.room.Choices(member.ID)
	for _, row := range r.options {
		choice := engine.Choice{Value: chosen[row.Option.Name]}
		if i := slices.IndexFunc(row.Option.Choices, func(c engine.Choice) bool { return c.Value == choice.Value }); i >= 0 {
			choice = row.Option.Choices[i]
		}
		titles = append(titles, r.conn.Title(choice.Title, choice.Value))
	}
	return titles
}

// indexOf returns the first line of a member who passes a test, or 0.
func (r *roster) indexOf(test func(lobby.PlayerID) bool) int {
	return max(slices.IndexFunc(r.lines, func(line rosterLine) bool { return line.heading == "" && test(line.ID) }), 0)
}

// sparseRow returns a row with only its first and last cells filled.
func (r *roster) sparseRow(first, last ui.Cell) []ui.Cell {
	row := make([]ui.Cell, len(r.columns))
	row[0], row[len(row)-1] = first, last
	return row
}

// openSeats returns a row for each seat that is free.
func (r *roster) openSeats() [][]ui.Cell {
	var player ui.Cell
	if r.room.Bots {
		player = ui.Cell{Text: r.conn.Text("A bot plays it"), Tone: ui.Muted}
		if r.detailed() {
			player.Text = r.conn.Text("Bot")
		}
	}
	open := r.sparseRow(ui.Cell{Text: r.conn.Text("Open seat"), Tone: ui.Muted, Mark: r.conn.UI.Theme.Muted.Fade(0.25)}, player)
	return slices.Repeat([][]ui.Cell{open}, max(min(r.room.MaxPlayers, engine.MaxSeats)-r.room.Players, 0))
}

func (r *roster) row(line rosterLine, gone bool) []ui.Cell {
	c := r.conn
	switch {
	case line.heading != "":
		return r.sparseRow(ui.Cell{Text: line.heading, Mark: c.colorOf(line.Member), Heading: true}, ui.Cell{Text: line.size, Tone: ui.Muted})
	case gone:
		return r.sparseRow(ui.Cell{Text: line.Name, Tone: ui.Muted, Mark: c.UI.Theme.Muted.Fade(0.25)}, ui.Cell{Text: c.In("member", "Left"), Tone: ui.Muted})
	}
	name := ui.Cell{Text: line.Name, Mark: c.colorOf(line.Member)}
	if line.ID == c.Player().ID {
		name.Text = c.Format("%s (you)", name.Text)
		if isCrowded(c.info) {
			name.Tone = ui.Accent
		}
	}
	if slices.Contains(c.muted, line.ID) {
		name.Text = c.Format("%s (muted)", name.Text)
	}
	row := []ui.Cell{name}
	if len(r.options) > 0 {
		row = append(row, ui.Cell{Text: strings.Join(line.choices, ", ")})
	}
	if c.info.Rated {
		row = append(row, r.ratingCell(line.Member))
	}
	return append(row, r.stateCell(line.Member))
}

func (r *roster) ratingCell(member lobby.Member) ui.Cell {
	if member.Rating == 0 {
		return ui.Cell{Text: "–", Tone: ui.Muted}
	}
	return ui.Cell{Text: r.conn.Number(int64(member.Rating)), Tone: ui.Muted}
}

func (r *roster) stateCell(member lobby.Member) ui.Cell {
	switch {
	case member.Away && r.detailed():
		return ui.Cell{Text: r.conn.Text("Away"), Tone: ui.Bad}
	case member.Away:
		return ui.Cell{Text: r.conn.Text("Reconnecting…"), Tone: ui.Bad}
	case r.conn.voice.isSpeaking(member.ID):
		return ui.Cell{Text: r.conn.Text("Speaking"), Tone: ui.Good}
	case member.ID == r.room.Host:
		return ui.Cell{Text: r.conn.Text("Host"), Tone: ui.Accent}
	case member.Seat == lobby.Spectator:
		return ui.Cell{Text: r.conn.Text("Watching"), Tone: ui.Muted}
	case r.room.State == lobby.InGame:
		return ui.Cell{Text: r.conn.Text("Playing"), Tone: ui.Muted}
	case member.Ready || r.room.Rated && r.room.State == lobby.Starting:
		return ui.Cell{Text: r.conn.Text("Ready"), Tone: ui.Good}
	case r.room.Rated && r.room.Choosing > 0:
		return ui.Cell{Text: r.conn.Text("Choosing"), Tone: ui.Muted}
	case r.room.Rated:
		return ui.Cell{Text: r.conn.Text("Here"), Tone: ui.Muted}
	}
	return ui.Cell{Text: r.conn.Text("Not ready"), Tone: ui.Muted}
}

// isCrowded reports whether a game's rooms can have more lines than fit above the options.
func isCrowded(info engine.Info) bool {
	return len(info.Teams) > 0 || info.MaxPlayers > engine.MaxSeats
}

func (p *program) colorOf(member lobby.Member) gfx.Color {
	return menus.PlayerColor(p.UI.Theme, p.info, member.Seat, member.Team)
}
