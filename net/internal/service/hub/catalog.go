package hub

import (
	"bytes"
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/connection"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// listNoticeDelay gathers changes, so that a busy server's watchers do not fetch for each.
	listNoticeDelay = 500 * time.Millisecond
	// journalLength is how many changes a client may be behind and still get only
	// those. That many of the longest listings fit a frame.
	journalLength = 256
	// restPerRemoteRoom spaces out refreshes, whose cost grows with the cluster.
	restPerRemoteRoom = 5 * time.Microsecond
)

// catalog is one game and its list of public rooms, on every node.
type catalog struct {
	hub  *Hub
	game engine.Game
	info engine.Info

	list []lobby.Listing // in order of id
	// revision counts changes. It starts at random, so that no other server's matches it.
	revision uint64
	// journal holds, by revision, the id of the room that each recent change was to.
	journal [journalLength]string
	// pages hold the whole list as of pagesRevision, encoded once for all who ask.
	pages         []wire.Packed
	pagesRevision uint64

	// remote has the other nodes' rooms by id, and remoteMembers the id of each of their members' rooms.
	remote        map[string]remoteRoom
	remoteMembers map[account.ID]string
	remoteStale   bool
	refreshed     time.Time

	watchers map[*client]struct{}
	// notifying says that a notice to the watchers is on its way.
	notifying bool
}

func newCatalog(h *Hub, game engine.Game) *catalog {
	return &catalog{hub: h, game: game, info: game.Info(), revision: rand.Uint64()>>1 + journalLength + 1, remoteStale: true, watchers: map[*client]struct{}{}}
}

// remoteRoom is a room on another node.
type remoteRoom struct {
	lobbyroom.Listed
	code, node string
	described  []byte
}

// codeOfRoomWith returns the code of the room, on any node, that holds a place for the player, or "".
func (c *catalog) codeOfRoomWith(player account.ID) string {
	if p := c.hub.rooms.places[player]; p != nil && p.room.game == c {
		return p.room.Code
	}
	c.refresh()
	return c.remote[c.remoteMembers[player]].code
}

// update brings one line of the list up to date. A room here hides one of the same id elsewhere.
func (c *catalog) update(id string) {
	now := c.remote[id].Listed
	if r := c.hub.rooms.byID[id]; r != nil && r.game == c {
		now = r.state.Listed()
	}
	if !now.OnList {
		now.Listing = lobby.Listing{ID: id}
	}
	if c.line(id) == now.Listing {
		return
	}
	c.list = protocol.Patch(c.list, now.Listing)
	c.revision++
	c.journal[c.revision%journalLength] = id
	c.notifyWatchers()
}

// line returns a room's listing, which has no seats if the room is not on the list.
func (c *catalog) line(id string) lobby.Listing {
	if i, found := protocol.Find(c.list, id); found {
		return c.list[i]
	}
	return lobby.Listing{ID: id}
}

func (c *catalog) remoteChanged() {
	c.remoteStale = true
	c.notifyWatchers()
}

// refresh takes in the other nodes' changes. It waits until the list is needed, as they come in bursts.
func (c *catalog) refresh() {
	now := c.hub.config.Now()
	if !c.remoteStale || now.Sub(c.refreshed) < time.Duration(len(c.remote))*restPerRemoteRoom {
		return
	}
	c.refreshed = now
	before, rooms := c.remote, c.hub.config.Peers.Rooms(c.info.Name)
	c.remote, c.remoteStale = make(map[string]remoteRoom, len(rooms)), false
	for _, r := range rooms {
		known := before[r.ID]
		delete(before, r.ID)
		known.node = r.Address
		if bytes.Equal(known.described, r.Listing) {
			c.remote[r.ID] = known
			continue
		}
		fresh := remoteRoom{code: r.Code, node: r.Address, described: r.Listing}
		if json.Unmarshal(r.Listing, &fresh.Listed) == nil && fresh.ID == r.ID {
			c.remote[r.ID] = fresh
		}
		c.update(r.ID)
	}
	for id := range before {
		c.update(id)
	}
	c.remoteMembers = make(map[account.ID]string, len(c.remoteMembers))
	for id, r := range c.remote {
		for _, player := range r.Members {
			c.remoteMembers[player] = id
		}
	}
}

func (c *catalog) notifyWatchers() {
	if len(c.watchers) == 0 || c.notifying {
		return
	}
	c.notifying = true
	time.AfterFunc(listNoticeDelay, func() {
		c.hub.lock()
		defer c.hub.unlock()
		c.refreshed = time.Time{}
		c.refresh()
		c.notifying = false
		frame := connection.Notice(protocol.RoomsChanged, protocol.None{})
		for watcher := range c.watchers {
			watcher.conn.Send(frame)
		}
	})
}

func (c *catalog) changesSince(revision uint64) protocol.RoomPage {
	var ids []string
	for ; revision < c.revision; revision++ {
		ids = append(ids, c.journal[(revision+1)%journalLength])
	}
	slices.Sort(ids)
	changes := protocol.RoomPage{Revision: c.revision}
	for _, id := range slices.Compact(ids) {
		changes.Rooms = append(changes.Rooms, c.line(id))
	}
	return changes
}

func (c *catalog) encode() error {
	var pages []wire.Packed
	for _, page := range protocol.Paginate(c.revision, c.list) {
		frame, err := wire.Encode(protocol.Reply, page)
		if err != nil {
			return err
		}
		pages = append(pages, frame)
	}
	c.pages, c.pagesRevision = pages, c.revision
	return nil
}

func listRooms(_ context.Context, asker *client, body []byte) (wire.Packed, error) {
	query, err := decode[protocol.RoomQuery](asker, body)
	if err != nil {
		return wire.Packed{}, err
	}
	c := asker.game
	c.hub.lock()
	defer c.hub.unlock()
	c.refresh()
	if c.revision-query.Have <= journalLength {
		return wire.Encode(protocol.Reply, c.changesSince(query.Have))
	}
	// Later pages stay with the first one's revision for as long as they can.
	if query.Page == 0 && c.pagesRevision != c.revision {
		if err := c.encode(); err != nil {
			return wire.Packed{}, err
		}
	}
	if int(query.Page) >= len(c.pages) {
		return wire.Encode(protocol.Reply, protocol.RoomPage{Revision: c.pagesRevision, Pages: uint16(max(len(c.pages), 1))})
	}
	return c.pages[query.Page], nil
}

func watchRooms(_ context.Context, c *client, watch protocol.Switch) (protocol.None, error) {
	c.hub.lock()
	defer c.hub.unlock()
	delete(c.game.watchers, c)
	if watch.On && !c.gone {
		c.game.watchers[c] = struct{}{}
		tell(c, protocol.RoomsChanged, protocol.None{})
	}
	return protocol.None{}, nil
}
