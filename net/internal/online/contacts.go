package online

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/lobby"
)

// contactBook is the player's contacts, and the invitations from them.
type contactBook struct {
	// list has first those who want an answer, then those who can play.
	list []lobby.Contact
	// invitations are oldest first, and at most one from each friend.
	invitations []lobby.Invitation
}

// contactsChanged is published when the contacts have changed.
type contactsChanged struct {
	// byPlayer is the contact whose relation the player has just changed, if that is the cause.
	byPlayer lobby.PlayerID
}

// incomingMessage is published for each private message. An open conversation with its sender sets read.
type incomingMessage struct {
	lobby.Message
	read bool
}

// find returns how the player stands with another. The zero Contact is a stranger.
func (b *contactBook) find(id lobby.PlayerID) lobby.Contact {
	for _, contact := range b.list {
		if contact.ID == id {
			return contact
		}
	}
	return lobby.Contact{}
}

func (b *contactBook) set(contact lobby.Contact) {
	list := slices.DeleteFunc(slices.Clone(b.list), func(other lobby.Contact) bool { return other.ID == contact.ID })
	if contact.Relation != lobby.Stranger {
		list = append(list, contact)
	}
	b.replace(list)
}

// replace takes a new list, and drops the invitations of those who are not friends or have left their room.
func (b *contactBook) replace(list []lobby.Contact) {
	rank := func(c lobby.Contact) int {
		order := 2 * slices.Index([]lobby.Relation{lobby.Incoming, lobby.Friend, lobby.Outgoing, lobby.Blocked}, c.Relation)
		if c.Presence == lobby.Offline {
			order++
		}
		return order
	}
	slices.SortFunc(list, func(a, b lobby.Contact) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	before := contactBook{list: b.list}
	b.list = list
	b.dropInvitations(func(i lobby.Invitation) bool {
		// An invitation may overtake the news that its sender is in a room, so only a change counts as leaving.
		now := b.find(i.From.ID)
		left := now.Presence != before.find(i.From.ID).Presence && now.Presence != lobby.InRoom && now.Presence != lobby.Playing
		return now.Relation != lobby.Friend || left
	})
}

func (b *contactBook) addInvitation(invitation lobby.Invitation) {
	b.dropInvitations(func(i lobby.Invitation) bool { return i.From.ID == invitation.From.ID })
	b.invitations = append(b.invitations, invitation)
}

func (b *contactBook) dropInvitations(drop func(lobby.Invitation) bool) {
	b.invitations = slices.DeleteFunc(b.invitations, drop)
}

func (b *contactBook) invitationFrom(id lobby.PlayerID) (lobby.Invitation, bool) {
	for _, invitation := range b.invitations {
		if invitation.From.ID == id {
			return invitation, true
		}
	}
	return lobby.Invitation{}, false
}

func (b *contactBook) summary(kit menus.Kit) string {
	var present, asking, unread int
	for _, contact := range b.list {
		unread += contact.Unread
		if contact.Relation == lobby.Incoming {
			asking++
		} else if contact.Presence != lobby.Offline {
			present++
		}
	}
	summary := kit.Counted("%d online", present)
	if asking > 0 {
		summary += "  ·  " + kit.Counted("%d asking to be friends", asking)
	}
	if unread > 0 {
		summary += "  ·  " + kit.Counted("%d unread", unread)
	}
	return summary
}

func (c *connection) fetchContacts() {
	if c.Player().Guest {
		return
	}
	await(c, c.Contacts(c.ctx), func(contacts []lobby.Contact, err error) {
		c.ToastError(err)
		if err == nil {
			c.contacts.replace(contacts)
			c.App.Publish(contactsChanged{})
		}
	})
}

// setRelation takes a contact's relation and presence from the server, which leaves out the count of unread.
func (c *connection) setRelation(contact lobby.Contact, cause contactsChanged) {
	contact.Unread = c.contacts.find(contact.ID).Unread
	c.contacts.set(contact)
	c.App.Publish(cause)
}

func (c *connection) setUnread(id lobby.PlayerID, unread int) {
	contact := c.contacts.find(id)
	contact.Unread = unread
	c.contacts.set(contact)
	c.App.Publish(contactsChanged{})
}

func (c *connection) contactChanged(contact lobby.Contact) {
	before := c.contacts.find(contact.ID)
	switch {
	case contact.Relation == lobby.Incoming && before.Relation != lobby.Incoming:
		c.UI.Toast(c.Format("%s asks to be your friend.", contact.Name))
	case contact.Relation == lobby.Friend && before.Relation == lobby.Outgoing:
		c.UI.Toast(c.Format("%s is now your friend.", contact.Name))
	}
	c.setRelation(contact, contactsChanged{})
}

func (c *connection) messageReceived(message lobby.Message) {
	incoming := &incomingMessage{Message: message}
	c.App.Publish(incoming)
	if !incoming.read {
		c.UI.Toast(c.Format("A message from %s is waiting under Friends.", message.From.Name))
		c.setUnread(message.From.ID, c.contacts.find(message.From.ID).Unread+1)
	}
}

func (c *connection) befriend(action lobby.FriendAction, name string) {
	await(c, c.Befriend(c.ctx, action, name), func(contact lobby.Contact, err error) {
		c.ToastError(err)
		if err == nil {
			c.befriended(contact)
		}
	})
}

func (c *connection) befriended(contact lobby.Contact) {
	if contact.Relation == lobby.Outgoing {
		c.UI.Toast(c.Format("You have asked %s to be your friend.", contact.Name))
	}
	c.setRelation(contact, contactsChanged{byPlayer: contact.ID})
}

func (c *connection) confirmBlock(name string) {
	c.UI.Confirm(c.Format("Block %s?", name), c.Text("Their requests, messages, chat and voice will no longer reach you."), c.Text("Block"), func() {
		c.befriend(lobby.Block, name)
	})
}

func (c *connection) accept(invitation lobby.Invitation) {
	c.contacts.dropInvitations(func(i lobby.Invitation) bool { return i == invitation })
	c.enter(c.Join(c.ctx, invitation.Code))
}
