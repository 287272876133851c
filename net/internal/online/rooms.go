package online

import (
	"fmt"
	"strconv"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// roomsScreen is the live list of public rooms.
type roomsScreen struct {
	conn *connection
	list *itemList[lobby.Listing, string]
}

func pushRooms(c *connection) {
	s := &roomsScreen{conn: c}
	s.list = newItemList(ui.Grow(&ui.List{Columns: []ui.ListColumn{
		{Title: c.Text("Room")},
		{Title: c.Text("Players"), Width: 130, Align: gfx.Center},
		{Title: c.Text("State"), Width: 190},
		{Title: c.Text("Id"), Width: 210},
		{Title: c.Text("Port"), Width: 110, Align: gfx.Right},
	}}), func(room lobby.Listing) string { return room.ID }, s.row)
	s.list.onActivate = func(room lobby.Listing) { c.enter(c.Join(c.ctx, room.ID)) }
	join := menus.Primary(c.Text("Join"), func() { s.list.OnActivate(s.list.Selected) })
	watch := menus.Button(c.Text("Watch"), func() {
		room, _ := s.list.selection()
		c.enter(c.Spectate(c.ctx, room.ID))
	})
	create := func() { pushCreateRoom(c) }
	actions := ui.Width(320, ui.Column(join, watch, ui.Spacer(), menus.Button(c.Text("Create a room"), create), menus.Button(c.Text("Refresh"), s.fetch)))

	p := c.pushPage(c.Text("Rooms"), ui.Panel(ui.Grow(ui.Row(s.list.List, actions))))
	p.Hints.Keyboard = []menus.Hint{{Press: "C", Does: "Create"}, {Press: "R", Does: "Refresh"}}
	p.Shortcuts = map[rune]func(){'c': create, 'r': s.fetch}
	p.everyFrame(func() {
		_, present := s.list.selection()
		join.Disabled, watch.Disabled = !present, !present
	})
	on(p.watcher, func(e client.RoomsChanged) { s.show(e.Rooms, nil) })
	p.atEnd(func() { c.WatchRooms(c.ctx, false) })
	p.fetchWhenConnected(func() {
		s.fetch()
		c.WatchRooms(c.ctx, true) // if this fails, so does the fetch, which says why
	})
}

func (s *roomsScreen) fetch() {
	s.list.Empty, s.list.Busy = s.conn.Text("Looking for rooms…"), true
	await(s.conn, s.conn.Rooms(s.conn.ctx), s.show)
}

func (s *roomsScreen) show(rooms []lobby.Listing, err error) {
	s.list.Empty, s.list.Busy = s.conn.Text("No one has opened a room yet. Create one, and it will be listed here."), false
	if err != nil {
		s.list.Empty = s.conn.Sentence(err) + "\n" + s.conn.Text("Refresh to try again.")
	}
	s.list.show(rooms)
}

func (s *roomsScreen) row(room lobby.Listing, gone bool) []ui.Cell {
	state := ui.Cell{Text: s.conn.Text("Waiting"), Tone: ui.Good}
	switch {
	case gone:
		return []ui.Cell{{Text: s.conn.roomTitle(room.Name), Tone: ui.Muted}, {}, {Text: s.conn.Text("Closed"), Tone: ui.Muted}}
	case room.InGame:
		state = ui.Cell{Text: s.conn.Text("In a match"), Tone: ui.Accent}
	case room.Players >= room.MaxPlayers:
		state = ui.Cell{Text: s.conn.Text("Full"), Tone: ui.Muted}
	}
	return []ui.Cell{
		{Text: s.conn.roomTitle(room.Name)},
		{Text: fmt.Sprintf("%d / %d", room.Players, room.MaxPlayers)},
		state,
		{Text: room.ID, Tone: ui.Muted},
		{Text: strconv.Itoa(int(room.Port)), Tone: ui.Muted},
	}
}
