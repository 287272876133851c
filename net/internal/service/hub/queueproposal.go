package hub

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
)

// A proposal is a match that the matcher wants played. Every node hears it:
//
//   - Node opens the room.
//   - Each party's node holds the party for that room, unless it has left or is held already.
//   - When a node sees the room, it calls the parties that it holds, and their clients join.
//
// If the room never appears, the holds run out. If a party never comes, the room
// is called off. Either way the others wait on as before.
type proposal struct {
	Game string `json:"game"`
	// Room is the id that the room will have, and Node the address of its node.
	Room    string        `json:"room"`
	Node    string        `json:"node"`
	Parties []seatedParty `json:"parties"`
}

type seatedParty struct {
	peers.Party
	Team int
}

func (p proposal) entrants() (entrants []lobbyroom.Entrant) {
	for _, party := range p.Parties {
		for _, player := range party.Players {
			entrants = append(entrants, lobbyroom.Entrant{Player: player, Team: party.Team})
		}
	}
	return entrants
}

// hasGuest reports whether a match must leave ratings alone. A guest costs nothing
// to make, so an account could otherwise win against as many as it liked.
func hasGuest(entrants []lobbyroom.Entrant) bool {
	return slices.ContainsFunc(entrants, func(e lobbyroom.Entrant) bool { return e.Guest })
}

// fits reports whether the game, as this node has it, can seat a proposal.
func (q *gameQueue) fits(p proposal) bool {
	info, entrants := q.game.info, p.entrants()
	seen, sizes := map[account.ID]bool{}, make([]int, max(1, len(info.Teams)))
	for _, e := range entrants {
		if seen[e.ID] || e.Team < 0 || e.Team >= len(sizes) || len(info.Teams) > 0 && sizes[e.Team] == info.Teams[e.Team].Size {
			return false
		}
		seen[e.ID] = true
		sizes[e.Team]++
	}
	return len(p.Room) == idCharacters && len(entrants) >= max(2, info.MinPlayers) && len(entrants) <= info.MaxPlayers
}

// consider does this node's part in a proposal.
func (q *gameQueue) consider(p proposal) {
	if q == nil || q.hub.rooms.draining || !q.fits(p) {
		return
	}
	h, now := q.hub, q.hub.config.Now()
	hosting := p.Node == h.config.Address
	held := &heldMatch{rated: !hasGuest(p.entrants()), until: now.Add(holdLimit)}
	var calls []*call
	for _, proposed := range p.Parties {
		sent := &call{party: proposed.Party, room: p.Room, until: now.Add(callLifetime)}
		calls = append(calls, sent)
		if party := q.byID[proposed.ID]; party != nil && party.heldUntil.IsZero() {
			party.heldUntil, party.heldFor = held.until, p.Room
			h.config.Peers.RemoveParty(party.ID)
			held.calls = append(held.calls, sent)
			q.held[p.Room] = held
		}
		for _, player := range proposed.Players {
			if hosting && h.clients[player.ID] == nil {
				q.calls[player.ID] = sent // their own node calls them, and they come here
			}
		}
	}
	if hosting {
		h.matcher.running.Go(func() { q.host(p, calls) })
	} else {
		h.matcher.lookForRooms()
	}
}

// A heldMatch is the calls that this node will make once their room is open.
type heldMatch struct {
	calls []*call
	rated bool
	until time.Time
}

// host opens a proposal's room. Call it without the lock.
func (q *gameQueue) host(p proposal, calls []*call) {
	h := q.hub
	ctx, cancel := context.WithTimeout(h.matcher.ctx, holdLimit)
	defer cancel()
	code, err := h.openRated(ctx, q.game, p.Room, p.entrants(), func(off lobbyroom.CalledOff) {
		h.locked(func() { q.calledOff(calls, off) })
	})
	if err != nil {
		h.log.Warn("a queue's match has no room; its players wait on", "game", p.Game, "error", err)
		return
	}
	h.locked(func() { q.callTo(p.Room, code) })
}

// callToOtherNodes calls the parties whose rooms have opened elsewhere. Call it without the lock.
func (q *gameQueue) callToOtherNodes() {
	h := q.hub
	var holding bool
	h.locked(func() { holding = len(q.held) > 0 })
	if !holding {
		return
	}
	rooms := h.config.Peers.Rooms(q.game.info.Name)
	h.lock()
	defer h.unlock()
	for _, r := range rooms {
		q.callTo(r.ID, r.Code)
	}
}

// callTo takes the parties that are held for a room out of the queue, and sends their players there.
func (q *gameQueue) callTo(room, code string) {
	held := q.held[room]
	if held == nil {
		return
	}
	delete(q.held, room)
	h, now := q.hub, q.hub.config.Now()
	for _, sent := range held.calls {
		p := q.byID[sent.party.ID]
		if p == nil || p.heldFor != room {
			continue
		}
		q.remove(p)
		for _, player := range p.Players {
			q.calls[player.ID] = sent
			tell(h.clients[player.ID], protocol.MatchFound, protocol.Found{Code: code, Rated: held.rated})
			h.counts.matched.Add(1)
			h.counts.waitedMilliseconds.Add(uint64(max(0, now.Sub(p.Since).Milliseconds())))
		}
	}
}

// An absence says that a player will not come to the room that they were called to.
type absence struct {
	Room   string         `json:"room"`
	Player account.Player `json:"player"`
}

// dropCall returns the call that a client has turned away from, or nil. It tells
// the room, so that the others need not wait for its time to run out.
func (q *gameQueue) dropCall(c *client) *call {
	dropped := q.calls[c.player.ID]
	if dropped != nil {
		delete(q.calls, c.player.ID)
		a := absence{Room: dropped.room, Player: c.player}
		q.hub.tellNodes(broadcast{Absence: &a})
		q.hub.noteAbsence(a)
	}
	return dropped
}

func (h *Hub) noteAbsence(a absence) {
	if r := h.rooms.byID[a.Room]; r != nil {
		r.happen(lobbyroom.CallOff{Cause: fmt.Sprintf("%s is not coming.", a.Player.Name), Absent: []account.ID{a.Player.ID}})
	}
}

// calledOff returns those who came to a room, and stayed, to the queue. If nobody
// was absent the server itself gave up, and might again for ever, so it returns none.
func (q *gameQueue) calledOff(calls []*call, off lobbyroom.CalledOff) {
	h := q.hub
	h.counts.calledOff.Add(1)
	if len(off.Absent) == 0 || h.rooms.draining {
		return
	}
	for _, call := range calls {
		for _, player := range call.arrived {
			c := h.clients[player]
			if c != nil && c.game == q.game && c.place() == nil && q.parties[player] == nil && slices.Contains(off.Blameless, player) {
				q.comeBack(c, call)
			}
		}
	}
}
