package hub

import (
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/connection"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/service/hub/presence"
	"github.com/mullion/mullion/net/internal/service/hub/queue"
	"github.com/mullion/mullion/net/lobby"
)

const (
	waitNoticeInterval = 5 * time.Second
	// holdLimit is how long a party is kept from the matcher: for a room that is
	// being opened, or for those of its players who are still on their way back.
	holdLimit = 5 * time.Second
	// callLifetime outlasts a client's attempts to reach a room.
	callLifetime = 2 * lobbyroom.ArrivalLimit
)

// A party is one that waits on this node, where all its players are connected.
// This node alone gives it to a match, so it is never in two.
type party struct {
	peers.Party
	// room, if set, is where its players wait, and host who queued them.
	room *openRoom
	host account.ID
	// heldUntil is zero while the matcher may take it. If it is held for a match,
	// heldFor is the id of that room.
	heldUntil time.Time
	heldFor   string
	toldAt    time.Time
}

// A call is a party that has been sent to a match's room. It is kept so that
// they can have their wait back if nothing comes of it.
type call struct {
	party peers.Party
	room  string
	until time.Time
	// arrived are those who have entered the room, on the room's node.
	arrived []account.ID
	// regrouped is those who have come back so far.
	regrouped *party
}

// gameQueue is this node's part of one rated game's queue. Use it under the hub's
// lock. A nil one is that of a game that is not rated, and ignores news.
type gameQueue struct {
	hub    *Hub
	game   *catalog
	format queue.Format

	byID    map[string]*party
	parties map[account.ID]*party
	inRoom  map[*openRoom]*party
	calls   map[account.ID]*call
	// held is by the id of the room.
	held map[string]*heldMatch
	// playersElsewhere is how many were waiting on other nodes at the last look.
	playersElsewhere int
}

// add puts a new party in the queue.
func (q *gameQueue) add(p *party) {
	p.ID, p.Game, p.Address = rand.Text(), q.game.info.Name, q.hub.config.Address
	q.byID[p.ID] = p
	for _, player := range p.Players {
		q.parties[player.ID] = p
	}
	if p.room != nil {
		q.inRoom[p.room] = p
	}
	if p.heldUntil.IsZero() {
		q.hub.config.Peers.SetParty(p.Party)
	}
	q.tellWait(p)
}

func (q *gameQueue) remove(p *party) {
	delete(q.byID, p.ID)
	delete(q.inRoom, p.room)
	for _, player := range p.Players {
		delete(q.parties, player.ID)
	}
	q.hub.config.Peers.RemoveParty(p.ID)
}

// end takes a party out, and tells its players why, except for one.
func (q *gameQueue) end(p *party, reason string, except account.ID) {
	q.remove(p)
	for _, player := range p.Players {
		if player.ID != except {
			tell(q.hub.clients[player.ID], protocol.QueueLeft, protocol.Text{Text: reason})
		}
	}
}

func (q *gameQueue) tellWait(p *party) {
	p.toldAt = q.hub.config.Now()
	status := lobby.Queue{Seconds: max(0, int(p.toldAt.Sub(p.Since)/time.Second)), Players: len(q.parties) + q.playersElsewhere}
	for _, player := range p.Players {
		status.Party = append(status.Party, presence.Shown(player))
	}
	frame := connection.Notice(protocol.QueueChanged, status)
	for _, player := range p.Players {
		q.hub.clients[player.ID].conn.Send(frame)
	}
}

// withdraw ends the client's wait without a word to it, and reports whether there was one.
func (q *gameQueue) withdraw(c *client) bool {
	p := q.parties[c.player.ID]
	if p == nil || c.gone {
		return false
	}
	q.end(p, fmt.Sprintf("%s left the queue.", c.player.Name), c.player.ID)
	return true
}

// leave ends the client's wait by its own wish, and with it any claim to an earlier one.
func (q *gameQueue) leave(c *client) {
	if q.withdraw(c) {
		tell(c, protocol.QueueLeft, protocol.Text{})
	}
	q.dropCall(c)
}

// moving hears that a client is being sent to another node. If that is for the
// match that it was called to, it may come back.
func (q *gameQueue) moving(c *client) {
	if q != nil && q.parties[c.player.ID] != nil {
		q.leave(c)
	}
}

// disconnected hears of a client's end, while it is still among the hub's clients.
func (q *gameQueue) disconnected(c *client) {
	if q == nil {
		return
	}
	if p := q.parties[c.player.ID]; p != nil {
		q.end(p, fmt.Sprintf("%s lost the connection.", c.player.Name), c.player.ID)
	}
}

// admitted hears that a client is being let into a room.
func (q *gameQueue) admitted(c *client, r *openRoom) {
	if q == nil || q.hub.rooms.places[c.player.ID] != nil {
		return // they had their place there already
	}
	if call := q.calls[c.player.ID]; call != nil && call.room == r.ID {
		call.arrived = append(call.arrived, c.player.ID)
		delete(q.calls, c.player.ID)
	}
	q.leave(c)
}

// roomChanged ends the wait of a party that is no longer as its host queued it.
func (q *gameQueue) roomChanged(r *openRoom) {
	if q == nil || q.inRoom[r] == nil {
		return
	}
	p := q.inRoom[r]
	if players, err := q.partyIn(r, p.host); err != nil || !slices.Equal(players, p.Players) {
		q.end(p, "Your party has changed, which took it out of the queue.", 0)
	}
}

// close ends every wait, for a node that is stopping.
func (q *gameQueue) close() {
	for _, p := range q.byID {
		q.end(p, lobbyroom.ShuttingDown, 0)
	}
}

// comeBack returns a player who was called to a match to the queue, with their
// wait, and with those of their party who come back in time.
func (q *gameQueue) comeBack(c *client, from *call) {
	p := &party{Party: from.party}
	p.Players = []account.Player{c.player}
	if earlier := from.regrouped; earlier != nil && q.byID[earlier.ID] == earlier && earlier.heldFor == "" {
		q.remove(earlier)
		p.Players = slices.Concat(earlier.Players, p.Players)
	}
	if len(p.Players) < len(from.party.Players) {
		p.heldUntil = q.hub.config.Now().Add(holdLimit)
	}
	from.regrouped = p
	q.add(p)
}

// upkeep lets go of what has run out, and tells those who wait how things stand.
func (q *gameQueue) upkeep(now time.Time) {
	for _, p := range q.byID {
		if !p.heldUntil.IsZero() && !now.Before(p.heldUntil) {
			p.heldUntil, p.heldFor = time.Time{}, ""
			q.hub.config.Peers.SetParty(p.Party)
		}
		if now.Sub(p.toldAt) >= waitNoticeInterval {
			q.tellWait(p)
		}
	}
	maps.DeleteFunc(q.held, func(_ string, m *heldMatch) bool { return !now.Before(m.until) })
	maps.DeleteFunc(q.calls, func(_ account.ID, c *call) bool { return !now.Before(c.until) })
}
