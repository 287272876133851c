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
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// listNoticeDelay gathers changes, so that a busy server's watchers do not fetch for each.
	listNoticeDelay = 500 * time.Millisecond
	// journalLength is how many changes a client may be behind and still get only
	// those. That many of the longest listings fit a frame.
	journalLength = 256
	// restPerFarRoom spaces out refreshes, whose cost grows with the cluster.
	restPerFarRoom = 5 * time.Microsecond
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

	far       map[string]farRoom
	farStale  bool
	refreshed time.Time

	watchers map[*session]struct{}
	notifier alarm
}

func newCatalog(h *Hub, game engine.Game) *catalog {
	return &catalog{hub: h, game: game, info: game.Info(), revision: rand.Uint64()>>1 + journalLength + 1, farStale: true, watchers: map[*session]struct{}{}}
}

// farListing is how a room is described to other nodes.
type farListing struct {
	lobby.Listing
	OnList bool `json:"on_list"`
}

// farRoom is a room on another node.
type farRoom struct {
	farListing
	node      string
	described []byte
}

// relist brings the room's line up to date, here and on other nodes. A room
// with no one connected is off the list, as it is about to close.
func (r *lounge) relist() {
	attended := slices.ContainsFunc(r.members, func(m *member) bool { return m.session != nil })
	now := farListing{r.listing(), !r.private && !r.hub.draining && attended}
	if now == r.listed {
		return
	}
	r.listed = now
	r.game.update(r.id)
	described, _ := json.Marshal(now)
	r.hub.config.Peers.SetRoom(peers.Room{ID: r.id, Code: r.code, Game: r.game.info.Name, Listing: described})
}

// update brings one line of the list up to date. A room here hides one of the same id elsewhere.
func (c *catalog) update(id string) {
	now := c.far[id].farListing
	if r := c.hub.rooms[id]; r != nil && r.game == c {
		now = r.listed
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

func (c *catalog) farChanged() {
	c.farStale = true
	c.notifyWatchers()
}

// refresh takes in the other nodes' changes. It waits until the list is needed, as they come in bursts.
func (c *catalog) refresh() {
	if !c.farStale || time.Since(c.refreshed) < time.Duration(len(c.far))*restPerFarRoom {
		return
	}
	c.refreshed = time.Now()
	before, rooms := c.far, c.hub.config.Peers.Rooms(c.info.Name)
	c.far, c.farStale = make(map[string]farRoom, len(rooms)), false
	for _, r := range rooms {
		known := before[r.ID]
		delete(before, r.ID)
		known.node = r.Address
		if bytes.Equal(known.described, r.Listing) {
			c.far[r.ID] = known
			continue
		}
		fresh := farRoom{node: r.Address, described: r.Listing}
		if json.Unmarshal(r.Listing, &fresh.farListing) == nil && fresh.ID == r.ID {
			c.far[r.ID] = fresh
		}
		c.update(r.ID)
	}
	for id := range before {
		c.update(id)
	}
}

func (c *catalog) notifyWatchers() {
	if len(c.watchers) == 0 || c.notifier.pending() {
		return
	}
	c.notifier.set(c.hub, listNoticeDelay, func() {
		c.refreshed = time.Time{}
		c.refresh()
		c.notifier.stop() // which the refresh may have set again
		frame := notice(protocol.RoomsChanged, protocol.None{})
		for s := range c.watchers {
			s.send(frame)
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

func (s *session) listRooms(_ context.Context, body []byte) (wire.Packed, error) {
	query, err := wire.Decode[protocol.RoomQuery](body)
	if err != nil {
		return wire.Packed{}, s.malformed(err)
	}
	s.hub.lock.Lock()
	defer s.hub.lock.Unlock()
	c := s.game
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

func (s *session) watchRooms(_ context.Context, watch protocol.Switch) (protocol.None, error) {
	s.hub.lock.Lock()
	defer s.hub.lock.Unlock()
	delete(s.game.watchers, s)
	if watch.On && !s.gone {
		s.game.watchers[s] = struct{}{}
		tell(s, protocol.RoomsChanged, protocol.None{})
	}
	return protocol.None{}, nil
}
