package hub

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/text"
	"github.com/mullion/mullion/net/lobby"
)

// order is an operator's command, which every node obeys. One field is set.
type order struct {
	CloseRoom string       `json:"close_room,omitempty"`
	Kick      account.ID   `json:"kick,omitempty"`
	Ban       *account.Ban `json:"ban,omitempty"`
	Announce  string       `json:"announce,omitempty"`
}

func (h *Hub) issue(o order) {
	if message, err := json.Marshal(o); err == nil {
		h.config.Peers.Broadcast(message)
	}
	h.obey(o)
}

func (h *Hub) obey(o order) {
	if r := h.rooms[o.CloseRoom]; r != nil {
		r.close("The server's operator closed the room.")
	}
	for _, s := range h.players {
		switch {
		case s.player.ID == o.Kick:
			s.expel(lobby.Errorf(lobby.Forbidden, "The server's operator disconnected you."))
		case o.Ban != nil && o.Ban.Covers(s.player.Name, s.link.Address):
			s.expel(lobby.Errorf(lobby.Banned, "%s", o.Ban.Refusal().Text))
		case o.Announce != "":
			tell(s, protocol.Announcement, protocol.Text{Text: o.Announce})
		}
	}
}

func (s *session) expel(cause *lobby.Error) {
	if m := s.hub.members[s.player.ID]; m != nil {
		m.leave(cause.Text, "%s was removed by the server's operator.")
	}
	s.dismiss(cause)
}

// RoomReport is a room as the operator sees it.
type RoomReport struct {
	Game string `json:"game"`
	lobby.Room
}

// Rooms returns this node's rooms, private ones too, in order of id.
func (h *Hub) Rooms() []RoomReport {
	h.lock.Lock()
	defer h.lock.Unlock()
	rooms := []RoomReport{}
	for _, r := range h.rooms {
		rooms = append(rooms, RoomReport{r.game.info.Name, r.view()})
	}
	slices.SortFunc(rooms, func(a, b RoomReport) int { return cmp.Compare(a.ID, b.ID) })
	return rooms
}

// CloseRoom closes the room with this id, on any node.
func (h *Hub) CloseRoom(id string) error {
	h.lock.Lock()
	defer h.lock.Unlock()
	id = strings.ToLower(id)
	if far, _ := h.config.Peers.FindRoom(id); h.rooms[id] == nil && (far.ID == "" || far.ID != id) {
		return lobby.Errorf(lobby.NotFound, "No room has the id %q.", id)
	}
	h.log.Info("room closed by the operator", "room", id)
	h.issue(order{CloseRoom: id})
	return nil
}

// Kick disconnects the named player, on any node. They may log in again.
func (h *Hub) Kick(ctx context.Context, accounts account.Directory, typed string) error {
	name, err := account.ParseName(typed)
	if err != nil {
		return err
	}
	// A guest is not in the store, and a local player can be found without it.
	registered, _ := account.Find(ctx, accounts, typed)
	h.lock.Lock()
	defer h.lock.Unlock()
	guest, _ := h.config.Peers.FindGuest(name)
	player := cmp.Or(registered.ID, guest.Player.ID)
	for _, s := range h.players {
		if s.name.Key == name.Key {
			player = s.player.ID
		}
	}
	if h.presenceOf(player) == lobby.Offline {
		return lobby.Errorf(lobby.NotFound, "%s is not online.", name.Display)
	}
	h.log.Info("player kicked by the operator", "name", name.Display)
	h.issue(order{Kick: player})
	return nil
}

// Ban keeps a name or an address out, and ends its sessions on every node. A
// duration of zero means for ever.
func (h *Hub) Ban(ctx context.Context, target, reason string, duration time.Duration) (account.Ban, error) {
	ban, err := h.config.Accounts.Ban(ctx, target, reason, duration)
	if err == nil {
		h.locked(func() { h.issue(order{Ban: &ban}) })()
	}
	return ban, err
}

// Announce shows a line to every player, on every node.
func (h *Hub) Announce(typed string) error {
	line, err := text.Line("An announcement", typed, 1, maxChatCharacters)
	if err == nil {
		h.locked(func() { h.issue(order{Announce: line}) })()
	}
	return err
}
