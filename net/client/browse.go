package client

import (
	"context"
	"slices"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/lobby"
)

// roomList is the last list fetched. The server then sends only what has changed.
type roomList struct {
	revision uint64
	rooms    []lobby.Listing
}

func (l *roomList) patch(changes protocol.RoomPage) {
	l.revision = changes.Revision
	if len(changes.Rooms) > 0 {
		l.rooms = slices.Clone(l.rooms) // which callers may still be reading
	}
	for _, change := range changes.Rooms {
		l.rooms = protocol.Patch(l.rooms, change)
	}
}

// Rooms returns the game's public rooms, in order of id. Treat the slice as read-only.
func (c *Client) Rooms(ctx context.Context) *Pending[[]lobby.Listing] {
	return queue(ctx, c, c.fetchRooms)
}

// WatchRooms turns the live list on or off. While it is on, [RoomsChanged]
// comes at once, and then at most twice a second.
func (c *Client) WatchRooms(ctx context.Context, on bool) *Ack {
	return queue(ctx, c, func(ctx context.Context) (protocol.None, error) {
		c.watching = on && c.Status() != Offline
		return ask(ctx, c, protocol.WatchRooms, protocol.Switch{On: on})
	})
}

func (c *Client) refreshList() {
	if !c.watching {
		return
	}
	if rooms, err := c.fetchRooms(c.ctx); err == nil {
		c.events.push(RoomsChanged{rooms})
	}
}

func (c *Client) fetchRooms(ctx context.Context) ([]lobby.Listing, error) {
	first, err := ask(ctx, c, protocol.ListRooms, protocol.RoomQuery{Have: c.list.revision})
	if err != nil {
		return nil, err
	}
	if first.Pages == 0 {
		c.list.patch(first)
		return c.list.rooms, nil
	}
	list := roomList{first.Revision, first.Rooms}
	for number := uint16(1); number < first.Pages; number++ {
		page, err := ask(ctx, c, protocol.ListRooms, protocol.RoomQuery{Page: number})
		if err != nil {
			return nil, err
		}
		if page.Revision != first.Revision {
			list.revision = 0
		}
		// If the list has changed between two pages, they may overlap.
		for _, room := range page.Rooms {
			if len(list.rooms) == 0 || room.ID > list.rooms[len(list.rooms)-1].ID {
				list.rooms = append(list.rooms, room)
			}
		}
	}
	c.list = list
	return list.rooms, nil
}
