package hub

import (
	"cmp"
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/hub/peers"
	"github.com/mullion/mullion/net/internal/protocol"
	"github.com/mullion/mullion/net/internal/wire"
	"github.com/mullion/mullion/net/lobby"
)

// listNoticeDelay gathers changes, so that a busy server's watchers do not fetch for each.
const listNoticeDelay = 500 * time.Millisecond

// catalog is one game and its list of rooms. The list is encoded once for each
// revision, however many ask for it.
type catalog struct {
	hub  *Hub
	game engine.Game
	info engine.Info

	// revision starts at random, so that no other server's matches it.
	revision uint64
	pages    []wire.Packed // nil while out of date
	watchers map[*session]struct{}
	notifier alarm
}

func newCatalog(h *Hub, game engine.Game) *catalog {
	return &catalog{hub: h, game: game, info: game.Info(), revision: rand.Uint64()>>1 + 1, watchers: map[*session]struct{}{}}
}

// listedRoom is a public room, with the address of its node if that is another.
type listedRoom struct {
	lobby.Listing
	node string
}

// farListing is how a room is described to other nodes.
type farListing struct {
	lobby.Listing
	OnList bool `json:"on_list"`
}

// listed returns the public rooms of every node, in order of id.
func (c *catalog) listed() []listedRoom {
	var rooms []listedRoom
	for _, r := range c.hub.rooms {
		if r.game == c && r.onList {
			rooms = append(rooms, listedRoom{Listing: r.listed})
		}
	}
	for _, far := range c.hub.config.Peers.Rooms(c.info.Name) {
		var l farListing
		if json.Unmarshal(far.Listing, &l) == nil && l.OnList && c.hub.rooms[far.ID] == nil {
			rooms = append(rooms, listedRoom{l.Listing, far.Address})
		}
	}
	slices.SortFunc(rooms, func(a, b listedRoom) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(rooms, func(a, b listedRoom) bool { return a.ID == b.ID })
}

// relist brings the room's line up to date, here and on other nodes. A room
// with no one connected is off the list, as it is about to close.
func (r *lounge) relist() {
	attended := slices.ContainsFunc(r.members, func(m *member) bool { return m.session != nil })
	listing, onList := r.listing(), !r.private && !r.hub.draining && attended
	if listing == r.listed && onList == r.onList {
		return
	}
	if onList || r.onList {
		r.game.changed()
	}
	r.listed, r.onList = listing, onList
	described, _ := json.Marshal(farListing{listing, onList})
	r.hub.config.Peers.SetRoom(peers.Room{ID: r.id, Code: r.code, Game: r.game.info.Name, Listing: described})
}

func (c *catalog) changed() {
	c.revision++
	c.pages = nil
	if len(c.watchers) == 0 || c.notifier.pending() {
		return
	}
	c.notifier.set(c.hub, listNoticeDelay, func() {
		frame := notice(protocol.RoomsChanged, protocol.None{})
		for s := range c.watchers {
			s.send(frame)
		}
	})
}

func (c *catalog) encode() error {
	var listings []lobby.Listing
	for _, r := range c.listed() {
		listings = append(listings, r.Listing)
	}
	var pages []wire.Packed
	for _, page := range protocol.Paginate(c.revision, listings) {
		frame, err := wire.Encode(protocol.Reply, page)
		if err != nil {
			return err
		}
		pages = append(pages, frame)
	}
	c.pages = pages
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
	if query.Have == c.revision {
		return wire.Encode(protocol.Reply, protocol.RoomPage{Revision: c.revision})
	}
	if c.pages == nil {
		if err := c.encode(); err != nil {
			return wire.Packed{}, err
		}
	}
	if int(query.Page) >= len(c.pages) {
		return wire.Encode(protocol.Reply, protocol.RoomPage{Revision: c.revision, Pages: uint16(len(c.pages))})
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
