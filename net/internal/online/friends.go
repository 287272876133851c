package online

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
	"github.com/mullion/mullion/net/lobby"
)

// friendsScreen has the contacts on the left, and the selected one's actions and messages on the right.
type friendsScreen struct {
	*menus.Page
	o        *online
	list     *ui.List
	selected lobby.Contact
	name     *ui.Label
	actions  []friendAction
	log      *ui.Log
	field    *ui.TextInput
	talk     *conversation
	// drafts keeps what was typed to each friend while another is selected.
	drafts map[lobby.PlayerID]string
}

type friendAction struct {
	button  *ui.Button
	offered func() bool
}

// conversation is the pages of messages fetched so far.
type conversation struct {
	with     lobby.Player
	messages []lobby.Message
	earlier  int64
	fetching bool
}

func (o *online) pushFriends() {
	s := &friendsScreen{o: o, name: ui.Height(50, menus.Subheading("")), drafts: map[lobby.PlayerID]string{}}
	s.list = ui.Grow(&ui.List{
		Columns:    []ui.ListColumn{{}, {Width: 220, Align: gfx.Right}},
		Empty:      "No friends yet. Add one by the name of their account.",
		OnSelect:   func(row int) { s.choose(o.contacts[row]) },
		OnActivate: func(int) { s.focusDetails() },
	})
	s.log = ui.Grow(&ui.Log{OnTop: s.fetchEarlier})
	s.field = &ui.TextInput{Placeholder: "Write a message", MaxLength: maxMessageLength, OnSubmit: s.sendMessage}
	add := menus.Primary("Add a friend", s.pushAdd)
	columns := ui.Row(ui.Width(640, ui.Panel(s.list, add)), ui.Panel(s.name, s.actionRow(), s.log, s.field))
	columns.Gap = menus.PanelGap

	s.Page = o.pushPage("Friends", columns)
	s.Hints.Keyboard = []menus.Hint{{Press: "Page Up", Does: "Earlier"}}
	s.Hints.Gamepad = []menus.Hint{{Press: "LT", Does: "Earlier"}}
	if len(o.contacts) == 0 {
		s.Focus(add)
	}
	cancels := []func(){
		app.Subscribe(o.c.App, func(contactsChanged) { s.show() }),
		app.Subscribe(o.c.App, s.received),
	}
	s.OnLeave = func() {
		for _, cancel := range cancels {
			cancel()
		}
	}
	s.Refresh = func() {
		for _, action := range s.actions {
			action.button.Hidden = !action.offered()
		}
	}
	// News may have been missed while reconnecting. This goes first, or its counts would undo marking as read.
	o.fetchContacts()
	s.show()
}

func (s *friendsScreen) actionRow() ui.Widget {
	o, row := s.o, ui.Height(58, ui.Row())
	offer := func(text string, offered func() bool, do func()) {
		s.actions = append(s.actions, friendAction{menus.Button(text, do), offered})
		row.Children = append(row.Children, s.actions[len(s.actions)-1].button)
	}
	is := func(relations ...lobby.Relation) func() bool {
		return func() bool { return slices.Contains(relations, s.selected.Relation) }
	}
	act := func(action lobby.FriendAction) func() { return func() { o.befriend(action, s.selected.Name) } }
	invitation := func() int {
		return slices.IndexFunc(o.invitations, func(i lobby.Invitation) bool { return i.From.ID == s.selected.ID })
	}
	offer("Join them", func() bool { return invitation() >= 0 }, func() { o.accept(o.invitations[invitation()]) })
	offer("Invite", func() bool { return o.room != nil && s.selected.Presence != lobby.Offline }, func() {
		name := s.selected.Name
		await(o, o.Invite(o.ctx, name), func(_ struct{}, err error) {
			o.c.ToastError(err)
			if err == nil {
				o.c.UI.Toast("You have invited " + name + ".")
			}
		})
	})
	offer("Accept", is(lobby.Incoming), act(lobby.AcceptFriend))
	offer("Decline", is(lobby.Incoming), act(lobby.DeclineFriend))
	offer("Take back", is(lobby.Outgoing), act(lobby.RemoveFriend))
	offer("Unblock", is(lobby.Blocked), act(lobby.Unblock))
	offer("Record", is(lobby.Friend, lobby.Incoming, lobby.Outgoing), func() { o.pushProfile(s.selected.Name) })
	offer("Remove", is(lobby.Friend), func() {
		name := s.selected.Name
		o.c.UI.Confirm("Remove "+name+"?", "You can ask to be friends again later.", "Remove", func() { o.befriend(lobby.RemoveFriend, name) })
	})
	offer("Block", is(lobby.Friend, lobby.Incoming, lobby.Outgoing), func() { o.confirmBlock(s.selected.Name) })
	return row
}

func (s *friendsScreen) focusDetails() {
	s.Focus(s.field)
	if i := slices.IndexFunc(s.actions, func(a friendAction) bool { return a.offered() }); s.field.Hidden && i >= 0 {
		s.Focus(s.actions[i].button)
	}
}

func (s *friendsScreen) pushAdd() {
	o, name := s.o, &ui.TextInput{Placeholder: "The name of their account"}
	o.c.pushForm("Add a friend", "Ask", []ui.Widget{name}, func(f *form, dialog *ui.Screen) {
		submit(o, f, "Asking…", o.Befriend(o.ctx, lobby.RequestFriend, name.Text), func(contact lobby.Contact) {
			dialog.Close()
			o.befriended(contact)
		})
	})
}

func (s *friendsScreen) show() {
	contacts, theme := s.o.contacts, s.o.c.UI.Theme
	s.list.Rows = nil
	for _, contact := range contacts {
		mark := theme.Muted.Fade(0.3)
		if contact.Presence != lobby.Offline {
			mark = theme.Good
		}
		s.list.Rows = append(s.list.Rows, []ui.Cell{{Text: contact.Name, Mark: mark}, contactState(contact)})
	}
	if len(contacts) == 0 {
		s.choose(lobby.Contact{})
		return
	}
	s.list.Selected = max(slices.IndexFunc(contacts, func(c lobby.Contact) bool { return c.ID == s.selected.ID }), 0)
	s.choose(contacts[s.list.Selected])
}

func contactState(contact lobby.Contact) ui.Cell {
	switch {
	case contact.Relation == lobby.Incoming:
		return ui.Cell{Text: "Asks you", Tone: ui.Accent}
	case contact.Relation == lobby.Outgoing:
		return ui.Cell{Text: "Asked", Tone: ui.Muted}
	case contact.Relation == lobby.Blocked:
		return ui.Cell{Text: "Blocked", Tone: ui.Bad}
	case contact.Unread > 0:
		return ui.Cell{Text: fmt.Sprintf("%d unread", contact.Unread), Tone: ui.Accent}
	case contact.Presence == lobby.Offline:
		return ui.Cell{Text: "Offline", Tone: ui.Muted}
	}
	return ui.Cell{Text: wording.Capitalize(strings.Replace(string(contact.Presence), "_", " a ", 1)), Tone: ui.Good}
}

func (s *friendsScreen) choose(contact lobby.Contact) {
	before := s.selected
	s.selected = contact
	if contact.ID == before.ID && contact.Relation == before.Relation && s.talk != nil {
		return
	}
	s.drafts[before.ID] = s.field.Text
	s.field.Text, s.field.Hidden = s.drafts[contact.ID], contact.Relation != lobby.Friend
	s.name.Text, s.talk, s.log.Lines = cmp.Or(contact.Name, "Messages"), &conversation{with: contact.Player}, nil
	s.log.Empty = map[lobby.Relation]string{
		lobby.Stranger: "Friends can write to each other here, even while one is away.",
		lobby.Incoming: contact.Name + " would like to be your friend.",
		lobby.Outgoing: contact.Name + " has not answered yet.",
		lobby.Blocked:  "Nothing from " + contact.Name + " reaches you.",
	}[contact.Relation]
	if contact.Relation == lobby.Friend {
		s.fetch()
	}
}

func (s *friendsScreen) fetchEarlier() {
	if s.talk.earlier != 0 && !s.talk.fetching {
		s.fetch()
	}
}

func (s *friendsScreen) fetch() {
	o, talk := s.o, s.talk
	talk.fetching = true
	await(o, o.Conversation(o.ctx, talk.with.Name, talk.earlier), func(page lobby.Conversation, err error) {
		talk.fetching = false
		if talk != s.talk {
			return
		}
		o.c.ToastError(err)
		if err == nil {
			talk.earlier, s.log.Empty = page.Earlier, "No messages yet."
			s.add(page.Messages...)
		}
	})
}

// add puts messages in their places in the open conversation, and marks it as read.
func (s *friendsScreen) add(messages ...lobby.Message) {
	o, talk := s.o, s.talk
	talk.messages = append(talk.messages, messages...)
	slices.SortFunc(talk.messages, func(a, b lobby.Message) int { return cmp.Compare(a.Number, b.Number) })
	talk.messages = slices.CompactFunc(talk.messages, func(a, b lobby.Message) bool { return a.Number == b.Number })
	s.log.Lines = nil
	day := ""
	for _, m := range talk.messages {
		if sent := m.Sent.Local().Format("Monday 2 January 2006"); sent != day {
			day, s.log.Lines = sent, append(s.log.Lines, ui.LogLine{Text: sent})
		}
		line := ui.LogLine{Speaker: m.From.Name, Text: m.Text}
		if m.From.ID != talk.with.ID {
			line.Color = o.c.UI.Theme.Seat(0)
		}
		s.log.Lines = append(s.log.Lines, line)
	}
	if slices.ContainsFunc(messages, func(m lobby.Message) bool { return m.From.ID == talk.with.ID && !m.Read }) {
		send(o, o.MarkRead(o.ctx, talk.with.Name, talk.messages[len(talk.messages)-1].Number))
		contact := s.selected
		contact.Unread = 0
		o.setContact(contact)
	}
}

func (s *friendsScreen) received(incoming *incomingMessage) {
	if incoming.From.ID == s.talk.with.ID {
		incoming.read = true
		s.add(incoming.Message)
	}
}

func (s *friendsScreen) sendMessage(text string) {
	if strings.TrimSpace(text) == "" {
		return
	}
	talk := s.talk
	sendLine(s.o, s.field, s.o.SendMessage(s.o.ctx, talk.with.Name, text), func(sent lobby.Message) {
		if talk == s.talk {
			s.add(sent)
		}
	})
}
