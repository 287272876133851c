package presence

import (
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/lobby"
)

// SetContact records how a player here stands to another, and returns that as
// the player should see it: only friends see each other's status.
func (d *Directory) SetContact(id account.ID, c social.Contact) lobby.Contact {
	contact, contacts := lobby.Contact{Player: Shown(c.Player), Relation: lobby.Relation(c.Relation)}, d.players[id].contacts
	if c.Relation == social.Friend {
		contact.Presence = d.Status(c.ID)
		d.follow(id, c.ID)
	} else {
		d.unfollow(id, c.ID)
	}
	contacts[c.ID] = contact
	if c.Relation == social.Stranger {
		delete(contacts, c.ID)
	}
	return contact
}

// ReplaceContacts tells a player here of each difference from what was known, and returns the new list.
func (d *Directory) ReplaceContacts(id account.ID, contacts []social.Contact) []lobby.Contact {
	p := d.players[id]
	before := p.contacts
	for other := range before {
		d.unfollow(id, other)
	}
	p.contacts = make(map[account.ID]lobby.Contact, len(contacts))
	list := make([]lobby.Contact, len(contacts))
	for i, c := range contacts {
		list[i] = d.SetContact(id, c)
		if list[i] != before[c.ID] {
			d.tell(id, list[i])
		}
		list[i].Unread = c.Unread
		delete(before, c.ID)
	}
	for _, gone := range before {
		d.tell(id, lobby.Contact{Player: gone.Player})
	}
	return list
}

// Contacts returns those of a player here, in no order.
func (d *Directory) Contacts(id account.ID) (contacts []social.Contact) {
	for other, c := range d.players[id].contacts {
		contacts = append(contacts, social.Contact{Player: account.Player{ID: other, Name: c.Name}, Relation: social.Relation(c.Relation)})
	}
	return contacts
}

// Blocks reports whether a player here has blocked another.
func (d *Directory) Blocks(id, other account.ID) bool {
	return d.players[id].contacts[other].Relation == lobby.Blocked
}

// Blocked returns all whom a player here has blocked.
func (d *Directory) Blocked(id account.ID) (blocked []account.ID) {
	for other := range d.players[id].contacts {
		if d.Blocks(id, other) {
			blocked = append(blocked, other)
		}
	}
	return blocked
}

func (d *Directory) follow(follower, other account.ID) {
	if d.followers[other] == nil {
		d.followers[other] = map[account.ID]struct{}{}
	}
	d.followers[other][follower] = struct{}{}
}

func (d *Directory) unfollow(follower, other account.ID) {
	delete(d.followers[other], follower)
	if len(d.followers[other]) == 0 {
		delete(d.followers, other)
	}
}
