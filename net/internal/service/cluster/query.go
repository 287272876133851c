package cluster

import (
	"cmp"
	"iter"
	"slices"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
)

// reachable yields the nodes that a client could be sent to. One with our own
// address is a killed predecessor whose lease has not run out yet.
func (c *Cluster) reachable() iter.Seq[*peer] {
	return func(yield func(*peer) bool) {
		for _, p := range c.mirror {
			if p.live && p.node.Address != c.own.node.Address && !yield(p) {
				return
			}
		}
	}
}

// Nodes implements [peers.Network].
func (c *Cluster) Nodes() (nodes []peers.Node) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for p := range c.reachable() {
		nodes = append(nodes, p.node)
	}
	slices.SortFunc(nodes, func(a, b peers.Node) int { return cmp.Compare(a.Address, b.Address) })
	return slices.CompactFunc(nodes, func(a, b peers.Node) bool { return a.Address == b.Address })
}

// Rooms implements [peers.Network].
func (c *Cluster) Rooms(game string) (rooms []peers.Room) {
	c.lock.Lock()
	for p := range c.reachable() {
		for _, r := range p.rooms {
			if r.Game == game {
				r.Address = p.node.Address
				rooms = append(rooms, r)
			}
		}
	}
	c.lock.Unlock()
	slices.SortFunc(rooms, func(a, b peers.Room) int { return cmp.Compare(a.ID, b.ID) })
	return rooms
}

// FindRoom implements [peers.Network].
func (c *Cluster) FindRoom(idOrCode string) (peers.Room, bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for p := range c.reachable() {
		if r, found := p.findRoom(idOrCode); found {
			r.Address = p.node.Address
			return r, true
		}
	}
	return peers.Room{}, false
}

func (p *peer) findRoom(idOrCode string) (peers.Room, bool) {
	if r, found := p.rooms[idOrCode]; found || idOrCode == "" {
		return r, found
	}
	for _, r := range p.rooms {
		if r.Code == idOrCode {
			return r, true
		}
	}
	return peers.Room{}, false
}

// Parties implements [peers.Network].
func (c *Cluster) Parties(game string) (parties []peers.Party) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for p := range c.reachable() {
		moved := func(player account.Player) bool {
			_, term, found := c.elsewhere(player.ID)
			return !found || c.mirror[term] != p
		}
		for _, party := range p.parties {
			if party.Game == game && !slices.ContainsFunc(party.Players, moved) {
				party.Address = p.node.Address
				parties = append(parties, party)
			}
		}
	}
	return parties
}

// Presence implements [peers.Network].
func (c *Cluster) Presence(player account.ID) (peers.Presence, bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	l, _, found := c.elsewhere(player)
	return l.Presence, found
}

// FindGuest implements [peers.Network].
func (c *Cluster) FindGuest(name account.Name) (peers.Presence, bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for p := range c.reachable() {
		for id, guest := range p.guests {
			if guest.ReadsLike(name) {
				presence := p.logins[id].Presence
				presence.Address = p.node.Address
				return presence, true
			}
		}
	}
	return peers.Presence{}, false
}

// elsewhere returns the player's login on another node, unless ours is newer.
func (c *Cluster) elsewhere(player account.ID) (l login, term string, found bool) {
	l, term, found = c.mirror.latestLogin(player)
	if own, here := c.own.logins[player]; found && here && later(own, c.process, l, term) {
		return login{}, "", false
	}
	return l, term, found
}

func (c *Cluster) superseded(player account.ID) bool {
	c.lock.Lock()
	defer c.lock.Unlock()
	if _, here := c.own.logins[player]; !here {
		return false
	}
	_, _, found := c.elsewhere(player)
	return found
}
