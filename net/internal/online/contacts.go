package online

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mullion/mullion/net/lobby"
)

// contactsChanged is published when online.contacts has changed.
type contactsChanged struct{}

// incomingMessage is published for each private message. An open conversation with its sender sets read.
type incomingMessage struct {
	lobby.Message
	read bool
}

func (o *online) fetchContacts() {
	await(o, o.Contacts(o.ctx), func(contacts []lobby.Contact, err error) {
		o.c.ToastError(err)
		if err == nil {
			o.contacts = contacts
			o.sortContacts()
		}
	})
}

// contact returns how the player stands with another. The zero Contact is a stranger.
func (o *online) contact(id lobby.PlayerID) lobby.Contact {
	for _, contact := range o.contacts {
		if contact.ID == id {
			return contact
		}
	}
	return lobby.Contact{}
}

func (o *online) setContact(contact lobby.Contact) {
	o.contacts = slices.DeleteFunc(o.contacts, func(other lobby.Contact) bool { return other.ID == contact.ID })
	if contact.Relation != lobby.Stranger {
		o.contacts = append(o.contacts, contact)
	}
	o.sortContacts()
}

// sortContacts puts first those who want an answer, then those who can play.
func (o *online) sortContacts() {
	rank := func(c lobby.Contact) int {
		order := 2 * slices.Index([]lobby.Relation{lobby.Incoming, lobby.Friend, lobby.Outgoing, lobby.Blocked}, c.Relation)
		if c.Presence == lobby.Offline {
			order++
		}
		return order
	}
	slices.SortFunc(o.contacts, func(a, b lobby.Contact) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	o.c.App.Publish(contactsChanged{})
}

func (o *online) contactChanged(contact lobby.Contact) {
	before := o.contact(contact.ID)
	switch {
	case contact.Relation == lobby.Incoming && before.Relation != lobby.Incoming:
		o.c.UI.Toast(contact.Name + " asks to be your friend.")
	case contact.Relation == lobby.Friend && before.Relation == lobby.Outgoing:
		o.c.UI.Toast(contact.Name + " is now your friend.")
	}
	contact.Unread = before.Unread
	o.setContact(contact)
}

func (o *online) messageReceived(message lobby.Message) {
	incoming := &incomingMessage{Message: message}
	o.c.App.Publish(incoming)
	if incoming.read {
		return
	}
	o.c.UI.Toast("A message from " + message.From.Name + " is waiting under Friends.")
	contact := o.contact(message.From.ID)
	contact.Unread++
	o.setContact(contact)
}

func (o *online) befriend(action lobby.FriendAction, name string) {
	await(o, o.Befriend(o.ctx, action, name), func(contact lobby.Contact, err error) {
		o.c.ToastError(err)
		if err == nil {
			o.befriended(contact)
		}
	})
}

func (o *online) befriended(contact lobby.Contact) {
	if contact.Relation == lobby.Outgoing {
		o.c.UI.Toast("You have asked " + contact.Name + " to be your friend.")
	}
	contact.Unread = o.contact(contact.ID).Unread
	o.setContact(contact)
}

func (o *online) confirmBlock(name string) {
	o.c.UI.Confirm("Block "+name+"?", "Their requests, messages, chat and voice will no longer reach you.", "Block", func() {
		o.befriend(lobby.Block, name)
	})
}
