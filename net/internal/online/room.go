package online

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/lobby"
)

// roomScreen is where members gather before a match, and return after it.
type roomScreen struct {
	*page
	conn *connection
	room lobby.Room
	// members are the room's, in the order of the list: by seat, then spectators.
	members []lobby.Member
	// starting says that the host has asked for a start, and has no answer yet.
	starting bool
	// matches counts the matches that hide this screen. While one does, a frame spends nothing on it.
	matches int

	list                  *itemList[lobby.Member, lobby.PlayerID]
	options               menus.OptionRows
	optionGroup           *ui.Scroll
	ready, watch, ownFile *ui.Button
	progress              *ui.Custom
	status                *ui.Label
	chat                  *roomChat
}

func pushRoom(c *connection, room lobby.Room) *roomScreen {
	r := &roomScreen{conn: c, room: room, chat: newRoomChat(c)}
	r.list = newItemList(ui.Grow(&ui.List{Columns: []ui.ListColumn{{}, {Width: 250, Align: gfx.Right}}}),
		func(member lobby.Member) lobby.PlayerID { return member.ID }, r.memberRow)
	r.list.onActivate, r.list.keepsGone = r.pushMember, func() bool { return r.Focused() == r.list.List }
	r.options = menus.NewOptionRows(c.info, room.Options, func(name, value string) {
		await(c, c.SetOptions(c.ctx, map[string]string{name: value}), func(_ struct{}, err error) {
			c.ToastError(err)
			r.options.Show(r.room.Options)
		})
	})
	choices := ui.Column(r.options.Widgets()...)
	r.optionGroup = &ui.Scroll{Child: choices, MaxHeight: 290}
	choices.Gap, r.optionGroup.Hidden = 8, len(r.options) == 0
	for _, row := range r.options {
		row.Choice.Height = 58
	}
	r.ready = menus.Primary("", r.pressReady)
	r.watch = ui.Width(245, menus.Button("", func() { send(c, c.SetSpectating(c.ctx, r.me().Seat != lobby.Spectator)) }))
	r.ownFile = ui.Width(245, menus.Button("Own stage", r.chooseFile))
	r.status = ui.Height(34, menus.Centered("", ui.Muted))
	r.progress = ui.Height(20, &ui.Custom{Paint: func(canvas *gfx.Canvas, area gfx.Rect) {
		progress, _ := c.Loading()
		drawProgress(canvas, c.UI.Theme, area.Inset(60, 0), progress.Share)
	}})
	seats := ui.Panel(r.list.List, r.optionGroup, r.status, r.progress, ui.Row(r.ownFile, r.watch, r.ready))

	side := ui.Column(invitePanel(c, room.Code), ui.Grow(ui.Panel(r.chat.log, r.chat.field(nil))))
	columns := ui.Row(ui.Width(900, seats), side)
	columns.Gap, side.Gap = menus.PanelGap, menus.PanelGap

	r.page = c.pushPage(room.Name, columns)
	r.Focus(r.ready)
	r.OnEvent = r.guardCountdown
	r.chat.listen(r.watcher)
	r.show(room)
	r.everyFrame(r.refresh)
	r.Back.Text = "Leave"
	r.OnBack = func() {
		if len(r.members) < 2 {
			r.leave()
			return
		}
		c.UI.Confirm("Leave the room?", "The others can play on without you.", "Leave", r.leave)
	}
	return r
}

func (r *roomScreen) leave() { send(r.conn, r.conn.Leave(r.conn.ctx)) }

func (r *roomScreen) me() lobby.Member {
	me, _ := r.room.Member(r.conn.Player().ID)
	return me
}

func (r *roomScreen) hosting() bool { return r.room.Host == r.conn.Player().ID }

func (r *roomScreen) show(room lobby.Room) {
	r.room, r.members = room, slices.Clone(room.Members)
	slices.SortStableFunc(r.members, func(a, b lobby.Member) int { return cmp.Compare(uint(a.Seat), uint(b.Seat)) })
	open := []ui.Cell{{Text: "Open seat", Tone: ui.Muted, Mark: r.conn.UI.Theme.Muted.Fade(0.25)}}
	if room.Bots {
		open = append(open, ui.Cell{Text: "A bot plays it", Tone: ui.Muted})
	}
	r.list.filler = nil
	for range min(room.MaxPlayers, engine.MaxSeats) - room.Players {
		r.list.filler = append(r.list.filler, open)
	}
	r.list.show(r.members)
	r.options.Show(room.Options)

	me, waiting := r.me(), room.State == lobby.Waiting
	r.optionGroup.Disabled = !r.hosting() || !waiting
	r.ownFile.Hidden, r.ownFile.Disabled = pageServer() != "" || !r.hosting() || !menus.Option(r.conn.info, engine.OptionStage).File, !waiting
	r.watch.Text, r.watch.Disabled = "Only watch", !waiting
	if me.Seat == lobby.Spectator {
		r.watch.Text = "Take a seat"
	}
	r.ready.Disabled = room.State == lobby.InGame || me.Seat == lobby.Spectator && (!r.hosting() || !waiting)
	switch {
	case room.State == lobby.Starting:
		r.ready.Text = "Wait!"
	case r.hosting():
		r.ready.Text = "Start"
	case me.Ready:
		r.ready.Text = "Not ready"
	default:
		r.ready.Text = "Ready"
	}
	r.status.Strong, r.status.Size = room.State == lobby.Starting, 26
	if r.status.Strong {
		r.status.Size = 36
	}
}

// refresh shows what can change with no news of the room: who speaks, who is muted, and what has the focus.
func (r *roomScreen) refresh() {
	if r.matches > 0 {
		return
	}
	r.list.show(r.members)
	r.status.Text, r.status.Tone = r.describe()
	progress, loading := r.conn.Loading()
	r.progress.Hidden = !loading
	if loading {
		r.status.Text = loadingText(progress)
	}
	r.Hints = r.conn.voice.hints()
	if r.room.State == lobby.Starting && r.me().Seat != lobby.Spectator {
		r.Hints.Keyboard = append(r.Hints.Keyboard, menus.Hint{Press: "Esc", Does: "Wait"})
		r.Hints.Gamepad = append(r.Hints.Gamepad, menus.Hint{Press: "Start", Does: "Wait"})
	}
}

// guardCountdown keeps the game's controls from the widgets once a match is about to start: players fire early, and
// the keys that fire also press the button that stops the countdown. Esc and Start, which no game binds, stop it.
func (r *roomScreen) guardCountdown(e input.Event) (used bool) {
	if !r.starting && r.room.State != lobby.Starting || r.me().Seat == lobby.Spectator {
		return false
	}
	if menus.OpensMenu(e) {
		send(r.conn, r.conn.SetReady(r.conn.ctx, false))
		return true
	}
	_, isKey := e.(input.KeyEvent)
	_, typing := r.Focused().(*ui.TextInput)
	return (!isKey || !typing) && slices.ContainsFunc(r.conn.shell.Controls(), func(action input.Action) bool {
		_, bound := action.Has(e)
		return bound && action.Buttons != 0
	})
}

func (r *roomScreen) memberRow(member lobby.Member, gone bool) []ui.Cell {
	if gone {
		return []ui.Cell{{Text: member.Name, Tone: ui.Muted, Mark: r.conn.UI.Theme.Muted.Fade(0.25)}, {Text: "Left", Tone: ui.Muted}}
	}
	name := ui.Cell{Text: member.Name, Mark: r.conn.UI.Theme.Seat(member.Seat)}
	if member.ID == r.conn.Player().ID {
		name.Text += " (you)"
	}
	if slices.Contains(r.conn.muted, member.ID) {
		name.Text += " (muted)"
	}
	var state ui.Cell
	switch {
	case member.Away:
		state = ui.Cell{Text: "Reconnecting…", Tone: ui.Bad}
	case r.conn.voice.isSpeaking(member.ID):
		state = ui.Cell{Text: "Speaking", Tone: ui.Good}
	case member.ID == r.room.Host:
		state = ui.Cell{Text: "Host", Tone: ui.Accent}
	case member.Seat == lobby.Spectator:
		state = ui.Cell{Text: "Watching", Tone: ui.Muted}
	case r.room.State == lobby.InGame:
		state = ui.Cell{Text: "Playing", Tone: ui.Muted}
	case member.Ready:
		state = ui.Cell{Text: "Ready", Tone: ui.Good}
	default:
		state = ui.Cell{Text: "Not ready", Tone: ui.Muted}
	}
	return []ui.Cell{name, state}
}

// describe says what the room is waiting for.
func (r *roomScreen) describe() (string, ui.Tone) {
	var unready []string
	for _, member := range r.members {
		if member.Seat != lobby.Spectator && !member.Ready && member.ID != r.room.Host {
			unready = append(unready, member.Name)
		}
	}
	me := r.me()
	switch missing := r.conn.info.MinPlayers - r.room.Players; {
	case r.room.State == lobby.Starting:
		return "Starting in " + strconv.Itoa(r.room.Countdown), ui.Accent
	case r.room.State == lobby.InGame:
		return "Joining the match…", ui.Accent
	case missing > 0 && !r.room.Bots:
		return fmt.Sprintf("Waiting for %d more to join.", missing), ui.Muted
	case slices.Contains(unready, me.Name):
		return r.readyPrompt(), ui.Plain
	case len(unready) == 1:
		return "Waiting for " + unready[0] + " to be ready.", ui.Muted
	case len(unready) > 1:
		return fmt.Sprintf("Waiting for %d players to be ready.", len(unready)), ui.Muted
	case !r.hosting():
		return "Waiting for the host to start.", ui.Muted
	case len(r.members) == 1:
		return "Invite your friends, or start alone.", ui.Muted
	}
	return "Everyone is ready.", ui.Good
}

// readyPrompt names a key only while that key would press the button.
func (r *roomScreen) readyPrompt() string {
	switch {
	case r.Focused() != r.ready:
		return "Choose Ready when you are."
	case r.conn.UI.UsingPad():
		return "Press A when you are ready."
	}
	return "Press Enter when you are ready."
}

func (r *roomScreen) pressReady() {
	c := r.conn
	switch {
	case r.room.State == lobby.Starting:
		send(c, c.SetReady(c.ctx, false))
	case r.hosting():
		r.starting = true
		await(c, c.Start(c.ctx), func(_ struct{}, err error) {
			r.starting = false
			c.ToastError(err)
		})
	default:
		send(c, c.SetReady(c.ctx, !r.me().Ready))
	}
}

func (r *roomScreen) chooseFile() {
	c := r.conn
	path := &ui.TextInput{Text: c.shell.Recent().StageFile, Placeholder: "The path of a stage file"}
	note := ui.Note("The others get it when the match starts. Such a match is not ranked.")
	pushForm(c.Kit, "Your own stage", "Use it", []ui.Widget{path, note}, func(f *form, dialog *ui.Screen) {
		var match engine.Match
		// File managers put quotes around a path that they copy.
		err := c.info.Choose(&match, engine.OptionStage, strings.Trim(path.Text, `"' `))
		content, isFile := match.Files[engine.OptionStage]
		if err != nil || !isFile {
			f.fail(cmp.Or(err, errors.New("enter the path of a file")))
			return
		}
		recent := c.shell.Recent()
		recent.StageFile = path.Text
		c.shell.SetRecent(recent)
		request := c.SetFile(c.ctx, engine.OptionStage, match.Options[engine.OptionStage], content)
		submit(c, f, "Sending…", request, func(struct{}) { dialog.Close() })
	})
}
