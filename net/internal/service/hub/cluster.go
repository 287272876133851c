package hub

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/lobby"
)

// parcel is something for one player, on whichever node they are.
type parcel struct {
	// From, if set, is someone whom the player may be ignoring.
	From account.ID `json:"from,omitempty"`
	// Game, if set, is the only one in which the frame makes sense.
	Game            string `json:"game,omitempty"`
	Frame           []byte `json:"frame,omitempty"`
	ContactsChanged bool   `json:"contacts_changed,omitempty"`
}

func (h *Hub) deliver(to account.ID, p parcel) {
	if s := h.players[to]; s != nil {
		s.receive(p)
	} else if message, err := json.Marshal(p); err == nil {
		h.config.Peers.Send(to, message)
	}
}

func (s *session) receive(p parcel) {
	if p.ContactsChanged {
		s.reloadContacts()
	}
	m := s.member()
	ignored := s.contacts[p.From].Relation == lobby.Blocked || m != nil && m.ignores(p.From)
	if frame, ok := wire.Repack(p.Frame); ok && !ignored && (p.Game == "" || p.Game == s.game.info.Name) {
		s.send(frame)
	}
}

func (h *Hub) self() peers.Node {
	return peers.Node{Address: h.config.Address, Web: h.config.Web, Games: slices.Sorted(maps.Keys(h.games)), Load: len(h.rooms), Draining: h.draining}
}

func (h *Hub) announceNode() { h.config.Peers.SetNode(h.self()) }

// otherNodes are where a client can go if this node fails, least loaded first.
func (h *Hub) otherNodes(game *catalog) protocol.Nodes {
	return protocol.Nodes{Nodes: peers.Placement(game.info.Name, peers.Node{}, h.config.Peers.Nodes())}
}

// canMove reports whether another node could log the player in now, which takes
// the store. Call it without the lock.
func (s *session) canMove(ctx context.Context) bool {
	if len(s.hub.config.Peers.Nodes()) == 0 {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, storePatience)
	defer cancel()
	_, err := s.hub.config.Accounts.Resume(ctx, s.proof.Token)
	return err == nil
}

// peerListener hears from the other nodes.
type peerListener struct{ *Hub }

func (h peerListener) Delivered(player account.ID, message []byte) {
	var p parcel
	err := json.Unmarshal(message, &p)
	h.lock.Lock()
	defer h.lock.Unlock()
	if s := h.players[player]; s != nil && err == nil {
		s.receive(p)
	}
}

func (h peerListener) Heard(message []byte) {
	var o order
	if json.Unmarshal(message, &o) == nil {
		h.locked(func() { h.obey(o) })()
	}
}

// Superseded leaves the seat held: the player may be on their way back to it.
func (h peerListener) Superseded(player account.ID) {
	h.lock.Lock()
	defer h.lock.Unlock()
	// The news may be stale: a player who has come back since is on no other node.
	if _, elsewhere := h.config.Peers.Presence(player); elsewhere && h.players[player] != nil {
		h.players[player].dismiss(replaced())
	}
}

func (h peerListener) PresenceChanged(player account.ID) {
	h.locked(func() { h.presenceChanged(player) })()
}

func (h peerListener) RoomsChanged(game string) {
	if c := h.games[game]; c != nil {
		h.locked(c.farChanged)()
	}
}

func (h peerListener) NodesChanged() {
	h.lock.Lock()
	defer h.lock.Unlock()
	frames := map[*catalog]wire.Packed{}
	for _, c := range h.games {
		// While the bus is down the list is empty, and the old one is the better guess.
		if nodes := h.otherNodes(c); len(nodes.Nodes) > 0 {
			frames[c] = notice(protocol.NodesChanged, nodes)
		}
	}
	for _, s := range h.players {
		if frame, ok := frames[s.game]; ok {
			s.send(frame)
		}
	}
}
