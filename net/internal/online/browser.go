package online

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// browser is the live list of public rooms.
type browser struct {
	o     *online
	list  *ui.List
	rooms []lobby.Listing
}

func (o *online) pushBrowser() {
	b := &browser{o: o, list: ui.Grow(&ui.List{Columns: []ui.ListColumn{
		{Title: "Room"},
		{Title: "Players", Width: 130, Align: gfx.Center},
		{Title: "State", Width: 190},
		{Title: "Id", Width: 210},
		{Title: "Port", Width: 110, Align: gfx.Right},
	}})}
	b.list.OnActivate = func(row int) { o.enter(o.Join(o.ctx, b.rooms[row].ID)) }
	join := menus.Primary("Join", func() { b.list.OnActivate(b.list.Selected) })
	watch := menus.Button("Watch", func() { o.enter(o.Spectate(o.ctx, b.rooms[b.list.Selected].ID)) })
	actions := ui.Width(320, ui.Column(join, watch, ui.Spacer(), menus.Button("Create a room", o.pushCreateRoom), menus.Button("Refresh", b.fetch)))

	p := o.pushPage("Rooms", ui.Panel(ui.Grow(ui.Row(b.list, actions))))
	p.Hints.Keyboard = []menus.Hint{{Press: "C", Does: "Create"}, {Press: "R", Does: "Refresh"}}
	p.Shortcuts = map[rune]func(){'c': o.pushCreateRoom, 'r': b.fetch}
	p.Refresh = func() { join.Disabled, watch.Disabled = len(b.rooms) == 0, len(b.rooms) == 0 }
	unsubscribe := app.Subscribe(o.c.App, func(e client.RoomsChanged) { b.show(e.Rooms, nil) })
	p.OnLeave = func() {
		unsubscribe()
		o.WatchRooms(o.ctx, false)
	}
	b.fetch()
	o.WatchRooms(o.ctx, true) // if this fails, so does the fetch, which says why
}

func (b *browser) fetch() {
	b.rooms, b.list.Rows = nil, nil
	b.list.Empty, b.list.Busy = "Looking for rooms…", true
	await(b.o, b.o.Rooms(b.o.ctx), b.show)
}

func (b *browser) show(rooms []lobby.Listing, err error) {
	b.list.Empty, b.list.Busy = "No one has opened a room yet. Create one, and it will be listed here.", false
	if err != nil {
		b.list.Empty = wording.Sentence(err) + "\nRefresh to try again."
	}
	// The selection follows its room, or Enter would join one that slid into its place.
	if b.list.Selected < len(b.rooms) {
		selected := b.rooms[b.list.Selected].ID
		if i := slices.IndexFunc(rooms, func(r lobby.Listing) bool { return r.ID == selected }); i >= 0 {
			b.list.Selected = i
		}
	}
	b.rooms, b.list.Rows = rooms, nil
	b.list.Selected = max(min(b.list.Selected, len(rooms)-1), 0)
	for _, room := range rooms {
		state := ui.Cell{Text: "Waiting", Tone: ui.Good}
		if room.InGame {
			state = ui.Cell{Text: "In a match", Tone: ui.Accent}
		} else if room.Players >= room.MaxPlayers {
			state = ui.Cell{Text: "Full", Tone: ui.Muted}
		}
		b.list.Rows = append(b.list.Rows, []ui.Cell{
			{Text: room.Name},
			{Text: fmt.Sprintf("%d / %d", room.Players, room.MaxPlayers)},
			state,
			{Text: room.ID, Tone: ui.Muted},
			{Text: strconv.Itoa(int(room.Port)), Tone: ui.Muted},
		})
	}
}
