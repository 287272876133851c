package hub

import (
	"context"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/lobby"
)

func (h *Hub) presenceOf(player account.ID) lobby.Presence {
	if s := h.players[player]; s != nil {
		return s.presence
	}
	far, _ := h.config.Peers.Presence(player)
	return lobby.Presence(far.Status)
}

func (s *session) updatePresence() {
	presence, in := lobby.Online, ""
	if m := s.member(); m != nil {
		presence, in = lobby.InRoom, m.room.id
		if m.room.state == lobby.InGame {
			presence = lobby.Playing
		}
	}
	if presence != s.presence && !s.gone {
		s.presence = presence
		s.hub.config.Peers.SetPresence(peers.Presence{Player: s.player, Status: string(presence), Room: in})
		s.hub.presenceChanged(s.player.ID)
	}
}

// presenceChanged tells the player's friends on this node.
func (h *Hub) presenceChanged(player account.ID) {
	for s := range h.followers[player] {
		if contact, now := s.contacts[player], h.presenceOf(player); contact.Presence != now {
			contact.Presence = now
			s.contacts[player] = contact
			tell(s, protocol.ContactChanged, contact)
		}
	}
}

func (h *Hub) shownContact(c social.Contact) lobby.Contact {
	contact := lobby.Contact{Player: shown(c.Player), Relation: lobby.Relation(c.Relation)}
	if c.Relation == social.Friend {
		contact.Presence = h.presenceOf(c.ID)
	}
	return contact
}

// setContacts replaces what the session knows of its friends and blocks.
func (s *session) setContacts(contacts []social.Contact) {
	for other := range s.contacts {
		s.follow(other, false)
	}
	s.contacts = make(map[account.ID]lobby.Contact, len(contacts))
	for _, c := range contacts {
		s.setContact(c)
	}
	s.applyBlocks()
}

func (s *session) setContact(c social.Contact) {
	s.follow(c.ID, c.Relation == social.Friend)
	s.contacts[c.ID] = s.hub.shownContact(c)
	if c.Relation == social.Stranger {
		delete(s.contacts, c.ID)
	}
}

func (s *session) applyBlocks() {
	if m := s.member(); m != nil {
		m.contacts = s.contacts
		m.room.tuneVoices(m)
	}
}

func (s *session) follow(other account.ID, on bool) {
	followers := s.hub.followers
	if on {
		if followers[other] == nil {
			followers[other] = map[*session]struct{}{}
		}
		followers[other][s] = struct{}{}
	} else if delete(followers[other], s); len(followers[other]) == 0 {
		delete(followers, other)
	}
}

// reloadContacts follows a change that another player made. It reads the store
// rather than trust a message, as two changes can cross.
func (s *session) reloadContacts() {
	if s.staleContacts {
		return
	}
	s.staleContacts = true
	s.next(func() {
		ctx, cancel := context.WithTimeout(s.ctx, requestTimeout)
		defer cancel()
		s.hub.locked(func() { s.staleContacts = false })()
		if _, err := s.listContacts(ctx, protocol.None{}); err != nil && s.ctx.Err() == nil {
			s.hub.log.Warn("contacts not reloaded", "player", s.player.ID, "error", err)
		}
	})
}

// listContacts also tells the client of each difference from what the session knew.
func (s *session) listContacts(ctx context.Context, _ protocol.None) (protocol.ContactList, error) {
	list := protocol.ContactList{Contacts: []lobby.Contact{}}
	contacts, err := s.hub.config.Social.Contacts(ctx, s.player)
	if err != nil {
		return list, err
	}
	s.hub.lock.Lock()
	defer s.hub.lock.Unlock()
	if s.gone {
		return list, errGone()
	}
	before := s.contacts
	s.setContacts(contacts)
	for id, was := range before {
		if _, still := s.contacts[id]; !still {
			tell(s, protocol.ContactChanged, lobby.Contact{Player: was.Player})
		}
	}
	for _, c := range contacts {
		contact := s.contacts[c.ID]
		if contact != before[c.ID] {
			tell(s, protocol.ContactChanged, contact)
		}
		contact.Unread = c.Unread
		list.Contacts = append(list.Contacts, contact)
	}
	return list, nil
}
