package online

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/lobby"
)

// friendsScreen has the contacts on the left, and the selected one's actions and messages on the right.
type friendsScreen struct {
	*page
	conn *connection
	list *itemList[lobby.Contact, lobby.PlayerID]
	// selected is a stranger if the contact has gone.
	selected lobby.Contact
	name     *ui.Label
	actions  []friendAction
	log      *ui.Log
	field    *ui.TextInput
	// talk is nil unless a friend is selected.
	talk *conversation
	// drafts keeps what was typed to each friend while another is selected.
	drafts map[lobby.PlayerID]string
}

type friendAction struct {
	button  *ui.Button
	offered func() bool
}

func pushFriends(c *connection) {
	s := &friendsScreen{conn: c, name: ui.Height(50, menus.Subheading("")), drafts: map[lobby.PlayerID]string{}}
	s.list = newItemList(ui.Grow(&ui.List{
		Columns: []ui.ListColumn{{}, {Width: 220, Align: gfx.Right}},
		Empty:   c.Text("No friends yet. Add one by the name of their account."),
	}), func(contact lobby.Contact) lobby.PlayerID { return contact.ID }, s.row)
	s.list.onSelect, s.list.onActivate = s.showSelected, func(lobby.Contact) { s.focusDetails() }
	s.list.keepsGone = func() bool { return len(c.contacts.list) > 0 || s.writing() }
	s.log = ui.Grow(&ui.Log{OnTop: func() {
		if s.talk != nil {
			s.talk.fetchEarlier()
		}
	}})
	s.field = &ui.TextInput{Kind: gfx.ChatField, Placeholder: c.Text("Write a message"), MaxLength: maxMessageLength, OnSubmit: s.sendMessage}
	add := menus.Primary(c.Text("Add a friend"), s.pushAdd)
	columns := ui.Row(ui.Width(640, ui.Panel(s.list.List, add)), ui.Panel(s.name, s.actionRow(), s.log, s.field))
	columns.Gap = menus.PanelGap

	s.page = c.pushPage(c.Text("Friends"), columns)
	s.Hints.Keyboard = []menus.Hint{{Press: "Page Up", Does: "Earlier"}}
	s.Hints.Gamepad = []menus.Hint{{Press: "LT", Does: "Earlier"}}
	if len(c.contacts.list) == 0 {
		s.Focus(add)
	}
	on(s.watcher, s.show)
	on(s.watcher, s.received)
	on(s.watcher, func(reconnected) {
		if s.selected.Relation == lobby.Friend {
			s.talk.fetchLatest()
		}
	})
	s.atEnd(s.closeConversation)
	c.fetchContacts() // first, or its counts of unread would undo marking as read
	s.show(contactsChanged{})
	s.everyFrame(func() {
		for _, action := range s.actions {
			action.button.Hidden = !action.offered()
		}
	})
}

func (s *friendsScreen) actionRow() ui.Widget {
	c, row := s.conn, ui.Height(58, ui.Row())
	offer := func(text string, offered func() bool, do func()) {
		s.actions = append(s.actions, friendAction{menus.Button(text, do), offered})
		row.Children = append(row.Children, s.actions[len(s.actions)-1].button)
	}
	is := func(relations ...lobby.Relation) func() bool {
		return func() bool { return slices.Contains(relations, s.selected.Relation) }
	}
	act := func(action lobby.FriendAction) func() { return func() { c.befriend(action, s.selected.Name) } }
	invited := func() bool {
		_, found := c.contacts.invitationFrom(s.selected.ID)
		return found
	}
	offer(c.Text("Join them"), invited, func() {
		invitation, _ := c.contacts.invitationFrom(s.selected.ID)
		c.accept(invitation)
	})
	offer(c.Text("Invite"), s.canInvite, func() {
		name := s.selected.Name
		await(c, c.Invite(c.ctx, name), func(_ struct{}, err error) {
			if err != nil {
				c.UI.Toast(c.notice(err.Error()))
			} else {
				c.UI.Toast(c.Format("You have invited %s.", name))
			}
		})
	})
	offer(c.Text("Accept"), is(lobby.Incoming), act(lobby.AcceptFriend))
	offer(c.Text("Decline"), is(lobby.Incoming), act(lobby.DeclineFriend))
	offer(c.Text("Take back"), is(lobby.Outgoing), act(lobby.RemoveFriend))
	offer(c.Text("Unblock"), is(lobby.Blocked), act(lobby.Unblock))
	offer(c.Text("Record"), is(lobby.Friend, lobby.Incoming, lobby.Outgoing), func() { pushProfile(c, s.selected.Name) })
	offer(c.Text("Remove"), is(lobby.Friend), func() {
		name := s.selected.Name
		c.UI.Confirm(c.Format("Remove %s?", name), c.Text("You can ask to be friends again later."), c.Text("Remove"), func() { c.befriend(lobby.RemoveFriend, name) })
	})
	offer(c.Text("Block"), is(lobby.Friend, lobby.Incoming, lobby.Outgoing), func() { c.confirmBlock(s.selected.Name) })
	return row
}

func (s *friendsScreen) focusDetails() {
	s.Focus(s.field)
	if i := slices.IndexFunc(s.actions, func(a friendAction) bool { return a.offered() }); s.field.Hidden && i >= 0 {
		s.Focus(s.actions[i].button)
	}
}

func (s *friendsScreen) pushAdd() {
	c, name := s.conn, &ui.TextInput{Placeholder: s.conn.Text("The name of their account")}
	pushForm(c.Kit, c.Text("Add a friend"), c.Text("Ask"), []ui.Widget{name}, func(f *form, dialog *ui.Screen) {
		submit(c, f, c.Text("Asking…"), c.Befriend(c.ctx, lobby.RequestFriend, name.Text), func(contact lobby.Contact) {
			dialog.Close()
			c.befriended(contact)
		})
	})
}

func (s *friendsScreen) canInvite() bool {
	room, inside := s.conn.Room()
	_, there := room.Member(s.selected.ID)
	return inside && !there && s.selected.Presence != lobby.Offline
}

// writing reports whether the player is in the middle of a message.
func (s *friendsScreen) writing() bool { return s.field.Text != "" || s.Focused() == s.field }

func (s *friendsScreen) show(change contactsChanged) {
	if change.byPlayer != 0 && change.byPlayer == s.selected.ID && s.conn.contacts.find(change.byPlayer).Relation == lobby.Stranger {
		s.list.release()
	}
	s.list.show(s.conn.contacts.list)
	s.showSelected()
}

func (s *friendsScreen) row(contact lobby.Contact, gone bool) []ui.Cell {
	theme := s.conn.UI.Theme
	name := ui.Cell{Text: contact.Name, Mark: theme.Muted.Fade(0.3)}
	if gone {
		name.Tone = ui.Muted
		return []ui.Cell{name, {Text: s.conn.Text("Not a friend"), Tone: ui.Muted}}
	}
	if contact.Presence != lobby.Offline {
		name.Mark = theme.Good
	}
	return []ui.Cell{name, contactState(s.conn.Kit, contact)}
}

func contactState(kit menus.Kit, contact lobby.Contact) ui.Cell {
	switch {
	case contact.Relation == lobby.Incoming:
		return ui.Cell{Text: kit.Text("Asks you"), Tone: ui.Accent}
	case contact.Relation == lobby.Outgoing:
		return ui.Cell{Text: kit.Text("Asked"), Tone: ui.Muted}
	case contact.Relation == lobby.Blocked:
		return ui.Cell{Text: kit.Text("Blocked"), Tone: ui.Bad}
	case contact.Unread > 0:
		return ui.Cell{Text: kit.Counted("%d unread", contact.Unread), Tone: ui.Accent}
	case contact.Presence == lobby.Offline:
		return ui.Cell{Text: kit.Text("Offline"), Tone: ui.Muted}
	case contact.Presence == lobby.InRoom:
		return ui.Cell{Text: kit.Text("In a room"), Tone: ui.Good}
	case contact.Presence == lobby.Playing:
		return ui.Cell{Text: kit.Text("Playing"), Tone: ui.Good}
	}
	return ui.Cell{Text: kit.Text("Online"), Tone: ui.Good}
}

// showSelected fills the right panel for the contact that the list has selected.
func (s *friendsScreen) showSelected() {
	before := s.selected
	contact, present := s.list.selection()
	if !present {
		contact = lobby.Contact{Player: contact.Player}
	}
	s.selected = contact
	same := contact.ID == before.ID && contact.ID != 0
	if same && contact.Relation == before.Relation {
		return
	}
	// The field stays for a message in the making, or its letters would press whatever took the focus. Sending it is refused.
	s.field.Hidden = contact.Relation != lobby.Friend && (!same || !s.writing() || contact.Relation == lobby.Blocked)
	s.drafts[before.ID] = s.field.Text
	s.closeConversation()
	s.field.Text, s.name.Text, s.log.Lines = s.drafts[contact.ID], cmp.Or(contact.Name, s.conn.Text("Messages")), nil
	s.log.Empty = map[lobby.Relation]string{
		lobby.Stranger: s.conn.Format("%s is not your friend, so messages cannot be sent.", contact.Name),
		lobby.Incoming: s.conn.Format("%s would like to be your friend.", contact.Name),
		lobby.Outgoing: s.conn.Format("%s has not answered yet.", contact.Name),
		lobby.Blocked:  s.conn.Format("Nothing from %s reaches you.", contact.Name),
	}[contact.Relation]
	if contact.ID == 0 {
		s.log.Empty = s.conn.Text("Friends can write to each other here, even while one is away.")
	}
	if contact.Relation == lobby.Friend {
		s.talk = &conversation{conn: s.conn, with: contact.Player, log: s.log}
		s.talk.fetchLatest()
	}
}

func (s *friendsScreen) closeConversation() {
	if s.talk != nil {
		s.talk.closed, s.talk = true, nil
	}
}

func (s *friendsScreen) received(incoming *incomingMessage) {
	if s.talk != nil && incoming.From.ID == s.talk.with.ID {
		incoming.read = true
		s.talk.append(incoming.Message)
	}
}

// sendMessage empties the field at once, so that the next line can be typed. A refused text goes back to the draft
// for the friend that it was meant for, whoever is selected by then.
func (s *friendsScreen) sendMessage(text string) {
	if strings.TrimSpace(text) == "" {
		return
	}
	c, to := s.conn, s.selected.Player
	s.field.Text = ""
	await(c, c.SendMessage(c.ctx, to.Name, text), func(sent lobby.Message, err error) {
		c.ToastError(err)
		switch stillSelected := s.selected.ID == to.ID; {
		case err != nil && stillSelected:
			s.field.Text = text + s.field.Text
		case err != nil:
			s.drafts[to.ID] = text + s.drafts[to.ID]
		case stillSelected && s.talk != nil:
			s.talk.append(sent)
		}
	})
}
