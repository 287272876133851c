// Package presence knows who is logged in on this node, what they are doing, and
// which of them must hear when that changes. It waits for nothing and has no
// lock: use a [Directory] from one goroutine at a time.
package presence

import (
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/lobby"
)

// Directory is the players on this node, joined through the peers to those on others.
type Directory struct {
	peers peers.Network
	tell  func(to account.ID, changed lobby.Contact)

	players map[account.ID]*player
	// guests has each guest under both look-alike forms of their name.
	guests map[string]account.ID
	// followers has, for a player on any node, their friends on this one.
	followers map[account.ID]map[account.ID]struct{}
}

type player struct {
	account.Player
	name     account.Name
	status   lobby.Presence
	contacts map[account.ID]lobby.Contact
}

// New returns an empty directory. It calls tell for each change that a player here has not asked for.
func New(network peers.Network, tell func(to account.ID, changed lobby.Contact)) *Directory {
	return &Directory{
		peers: network, tell: tell,
		players: map[account.ID]*player{}, guests: map[string]account.ID{}, followers: map[account.ID]map[account.ID]struct{}{},
	}
}

// Shown returns what others may know of a player.
func Shown(p account.Player) lobby.Player {
	return lobby.Player{ID: lobby.PlayerID(p.ID), Name: p.Name, Guest: p.Guest}
}

// Arrive adds a player who is not in the directory.
func (d *Directory) Arrive(who account.Player, name account.Name, contacts []social.Contact) {
	p := &player{Player: who, name: name, status: lobby.Online, contacts: make(map[account.ID]lobby.Contact, len(contacts))}
	d.players[p.ID] = p
	if p.Guest {
		for _, form := range nameForms(name) {
			d.guests[form] = p.ID
		}
	}
	for _, c := range contacts {
		d.SetContact(p.ID, c)
	}
	d.peers.Arrive(peers.Presence{Player: who, Status: string(p.status)})
	d.StatusChanged(p.ID)
}

// Leave removes a player who is in the directory.
func (d *Directory) Leave(id account.ID) {
	p := d.players[id]
	for other := range p.contacts {
		d.unfollow(id, other)
	}
	for _, form := range nameForms(p.name) {
		if d.guests[form] == id {
			delete(d.guests, form)
		}
	}
	delete(d.players, id)
	d.peers.Leave(id)
	d.StatusChanged(id)
}

// Status returns what a player on any node is doing.
func (d *Directory) Status(id account.ID) lobby.Presence {
	if p := d.players[id]; p != nil {
		return p.status
	}
	remote, _ := d.peers.Presence(id)
	return lobby.Presence(remote.Status)
}

// SetStatus says what a player here is doing, and in which room.
func (d *Directory) SetStatus(id account.ID, status lobby.Presence, roomID string) {
	if p := d.players[id]; p != nil && p.status != status {
		p.status = status
		d.peers.SetPresence(peers.Presence{Player: p.Player, Status: string(status), Room: roomID})
		d.StatusChanged(id)
	}
}

// StatusChanged tells a player's friends on this node, if it is news to them.
func (d *Directory) StatusChanged(id account.ID) {
	for follower := range d.followers[id] {
		contacts := d.players[follower].contacts
		if contact, now := contacts[id], d.Status(id); contact.Presence != now {
			contact.Presence = now
			contacts[id] = contact
			d.tell(follower, contact)
		}
	}
}

// GuestHasName reports whether a guest on any node, other than self, has a name that reads like this one.
func (d *Directory) GuestHasName(name account.Name, self account.ID) bool {
	for _, form := range nameForms(name) {
		if other, taken := d.guests[form]; taken && other != self {
			return true
		}
	}
	other, found := d.peers.FindGuest(name)
	return found && other.Player.ID != self
}

func nameForms(name account.Name) [2]string { return [2]string{"k" + name.Key, "s" + name.Shape} }
