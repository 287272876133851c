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
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/lobby"
)

const maxChatLines = 200

// roomScreen is where members gather before a match, and return after it.
type roomScreen struct {
	*menus.Page
	o    *online
	room lobby.Room
	// members are the room's, in the order of the list: by seat, then spectators.
	members []lobby.Member
	muted   map[lobby.PlayerID]bool

	list                  *ui.List
	options               menus.OptionRows
	optionGroup           *ui.Scroll
	ready, watch, ownFile *ui.Button
	status                *ui.Label
	chat                  *ui.Log
	// said counts the lines of chat, even those that have scrolled away.
	said int
}

func (o *online) pushRoom(room lobby.Room) *roomScreen {
	r := &roomScreen{o: o, room: room, muted: map[lobby.PlayerID]bool{}}
	r.list = ui.Grow(&ui.List{Columns: []ui.ListColumn{{}, {Width: 250, Align: gfx.Right}}, OnActivate: r.openMember})
	r.options = menus.NewOptionRows(o.c.info, room.Options, func(name, value string) {
		await(o, o.SetOptions(o.ctx, map[string]string{name: value}), func(_ struct{}, err error) {
			o.c.ToastError(err)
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
	r.watch = ui.Width(245, menus.Button("", func() { send(o, o.SetSpectating(o.ctx, r.me().Seat != lobby.Spectator)) }))
	r.ownFile = ui.Width(245, menus.Button("Own stage", r.chooseFile))
	r.status = ui.Height(34, menus.Centered("", ui.Muted))
	seats := ui.Panel(r.list, r.optionGroup, r.status, ui.Row(r.ownFile, r.watch, r.ready))

	r.chat = ui.Grow(&ui.Log{Empty: "No one has said anything yet."})
	side := ui.Column(r.invitePanel(), ui.Grow(ui.Panel(r.chat, r.chatField(nil))))
	columns := ui.Row(ui.Width(900, seats), side)
	columns.Gap, side.Gap = menus.PanelGap, menus.PanelGap

	r.Page = o.pushPage(room.Name, columns)
	r.Focus(r.ready)
	r.Refresh = func() { r.status.Text, r.status.Tone = r.describe() }
	r.Back.Text = "Leave"
	r.OnBack = func() {
		if len(r.members) < 2 {
			r.leave()
			return
		}
		o.c.UI.Confirm("Leave the room?", "The others can play on without you.", "Leave", r.leave)
	}
	return r
}

func (r *roomScreen) leave() { send(r.o, r.o.Leave(r.o.ctx)) }

func (r *roomScreen) invitePanel() ui.Widget {
	o := r.o
	invitation := o.shared + "/" + r.room.Code
	link := o.web + "?room=" + r.room.Code
	if pageServer() != "" {
		invitation = link
	}
	copier := func(label, text string) *ui.Button {
		return ui.Height(54, menus.Button(label, func() {
			o.c.App.Window.SetClipboard(text)
			o.c.UI.Toast("Copied " + text)
		}))
	}
	copyLink := copier("Link", link)
	copyLink.Hidden = o.web == "" || invitation == link
	friends := ui.Height(54, menus.Button("Friends", o.pushFriends))
	friends.Hidden = o.Player().Guest
	address := ui.Height(48, &ui.Custom{Paint: func(canvas *gfx.Canvas, area gfx.Rect) {
		style := gfx.TextStyle{Font: gfx.Mono, Size: 38, Color: o.c.UI.Theme.Accent, MaxWidth: area.W}
		style.Size = max(min(style.Size, float32(int(style.Size*area.W/canvas.TextWidth(invitation, style)))), 16)
		canvas.Text(invitation, area.X, area.Y+area.H/2, style)
	}})
	caption := "Friends join with this address, or with the code " + r.room.Code
	return ui.Panel(menus.Labelled(caption, address), ui.Row(copier("Copy", invitation), copyLink, friends, ui.Height(54, menus.Button("Voice", o.c.voice.pushPage))))
}

// chatField returns a field that speaks to the room, and then calls sent, if there is one.
func (r *roomScreen) chatField(sent func()) *ui.TextInput {
	field := &ui.TextInput{Placeholder: "Say something", MaxLength: maxChatLength}
	field.OnSubmit = func(text string) {
		if strings.TrimSpace(text) != "" {
			sendLine(r.o, field, r.o.Chat(r.o.ctx, text), nil)
		}
		if sent != nil {
			sent()
		}
	}
	return field
}

func (r *roomScreen) heard(line lobby.ChatLine) {
	entry := ui.LogLine{Speaker: line.From.Name, Text: line.Text}
	if member, inside := r.room.Member(line.From.ID); inside {
		entry.Color = r.o.c.UI.Theme.Seat(member.Seat)
	}
	r.chat.Lines = append(r.chat.Lines[max(len(r.chat.Lines)+1-maxChatLines, 0):], entry)
	r.said++
}

func (r *roomScreen) me() lobby.Member {
	me, _ := r.room.Member(r.o.Player().ID)
	return me
}

func (r *roomScreen) hosting() bool { return r.room.Host == r.o.Player().ID }

func (r *roomScreen) show(room lobby.Room) {
	r.room, r.members = room, slices.Clone(room.Members)
	slices.SortStableFunc(r.members, func(a, b lobby.Member) int { return cmp.Compare(uint(a.Seat), uint(b.Seat)) })
	r.list.Rows = nil
	for _, member := range r.members {
		r.list.Rows = append(r.list.Rows, r.memberRow(member))
	}
	open := []ui.Cell{{Text: "Open seat", Tone: ui.Muted, Mark: r.o.c.UI.Theme.Muted.Fade(0.25)}}
	if room.Bots {
		open = append(open, ui.Cell{Text: "A bot plays it", Tone: ui.Muted})
	}
	for range min(room.MaxPlayers, engine.MaxSeats) - room.Players {
		r.list.Rows = append(r.list.Rows, open)
	}
	r.options.Show(room.Options)

	me, waiting := r.me(), room.State == lobby.Waiting
	r.optionGroup.Disabled = !r.hosting() || !waiting
	r.ownFile.Hidden, r.ownFile.Disabled = pageServer() != "" || !r.hosting() || !menus.Option(r.o.c.info, engine.OptionStage).File, !waiting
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

func (r *roomScreen) memberRow(member lobby.Member) []ui.Cell {
	name := ui.Cell{Text: member.Name, Mark: r.o.c.UI.Theme.Seat(member.Seat)}
	if member.ID == r.o.Player().ID {
		name.Text += " (you)"
	}
	if r.muted[member.ID] {
		name.Text += " (muted)"
	}
	var state ui.Cell
	switch {
	case member.Away:
		state = ui.Cell{Text: "Reconnecting…", Tone: ui.Bad}
	case r.o.c.voice.isSpeaking(member):
		state = ui.Cell{Text: "Speaking", Tone: ui.Good}
	case member.ID == r.room.Host:
		state = ui.Cell{Text: "Host", Tone: ui.Accent}
	case member.Seat == lobby.Spectator:
		state = ui.Cell{Text: "Watching", Tone: ui.Muted}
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
	switch missing := r.o.c.info.MinPlayers - r.room.Players; {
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
	case r.o.c.UI.UsingPad():
		return "Press A when you are ready."
	}
	return "Press Enter when you are ready."
}

func (r *roomScreen) pressReady() {
	o := r.o
	switch {
	case r.room.State == lobby.Starting:
		send(o, o.SetReady(o.ctx, false))
	case r.hosting():
		send(o, o.Start(o.ctx))
	default:
		send(o, o.SetReady(o.ctx, !r.me().Ready))
	}
}

func (r *roomScreen) chooseFile() {
	o := r.o
	path := &ui.TextInput{Text: o.c.shell.Recent().StageFile, Placeholder: "The path of a stage file"}
	note := ui.Note("The others get it when the match starts. Such a match is not ranked.")
	o.c.pushForm("Your own stage", "Use it", []ui.Widget{path, note}, func(f *form, dialog *ui.Screen) {
		var match engine.Match
		// File managers put quotes around a path that they copy.
		err := o.c.info.Choose(&match, engine.OptionStage, strings.Trim(path.Text, `"' `))
		content, isFile := match.Files[engine.OptionStage]
		if err != nil || !isFile {
			f.fail(cmp.Or(err, errors.New("enter the path of a file")))
			return
		}
		recent := o.c.shell.Recent()
		recent.StageFile = path.Text
		o.c.shell.SetRecent(recent)
		request := o.SetFile(o.ctx, engine.OptionStage, match.Options[engine.OptionStage], content)
		submit(o, f, "Sending…", request, func(struct{}) { dialog.Close() })
	})
}
