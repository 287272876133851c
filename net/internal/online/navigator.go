package online

import (
	"cmp"
	"strings"

	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// navigator turns the news of one connection into changes of scene. Above the connect screen it keeps, in order: the
// login, the menu, the room, and the queue or the room's match. The screens do not know it.
type navigator struct {
	conn  *connection
	login *Login
	menu  *page
	room  *Room
	queue *queueScreen
	// cancelling counts the requests to leave the queue that have no answer yet. News of the wait is stale meanwhile.
	cancelling int
	// session is the latest that has been put on the screen.
	session client.Session
	status  client.Status
	// code is the room of the link that the player came by, until they have logged in.
	code string
}

// welcome pushes the login, which needs no click if there is a former place, a name on the command line or a
// remembered account.
func (n *navigator) welcome(welcome lobby.Welcome, former *place, guestName string) {
	c := n.conn
	c.web, c.logins = welcome.Web, openLogins(c.shell, c.target)
	n.login = pushLogin(c, welcome, guestName, n.loggedIn, func() {
		c.close()
		c.places.forget()
		showRoomInAddress("")
	})
	if former == nil {
		n.login.logInUnasked()
		return
	}
	n.code, c.muted = cmp.Or(n.code, former.Room), former.Muted
	n.login.returnTo(*former)
}

func (n *navigator) loggedIn(login lobby.Login) {
	c := n.conn
	c.contacts = contactBook{}
	c.fetchContacts()
	n.showMenu()
	if login.Room == "" {
		c.restoreChoices()
	}
	wanted := n.code
	n.code = ""
	switch {
	case login.Room != "":
		if wanted != "" && !strings.EqualFold(wanted, login.Room) {
			c.UI.Toast(c.Text("You still have a place in this room. Leave it to join another."))
		}
		c.enter(c.Join(c.ctx, login.Room))
	case wanted != "":
		c.muted = nil
		c.enter(c.Join(c.ctx, wanted))
	case c.hosted:
		c.enter(c.CreateRoom(c.ctx, lobby.RoomSettings{Name: defaultRoomName(c)}))
	}
}

func (n *navigator) showMenu() {
	if n.menu == nil {
		n.menu = pushMenu(n.conn, n.login.disconnect)
	}
}

func (n *navigator) showsRoom() bool {
	return n.room != nil && n.conn.App.Scenes.Top() == n.room.screen
}

func (n *navigator) poll() {
	c := n.conn
	if n.room != nil && n.room.closed { // by a game's own screen, or with the login
		if _, inside := c.Room(); inside {
			n.room.leave()
		}
		n.room = nil
	}
	for e := c.Poll(); e != nil; e = c.Poll() {
		n.hear(e)
		c.App.Publish(e)
	}
	c.finishRequests()
	if session := c.Session(); session != nil && session != n.session && n.room != nil {
		n.session = session
		c.App.Scenes.PopTo(n.room.screen)
		pushMatch(n.room, session)
	}
}

func (n *navigator) hear(e client.Event) {
	c := n.conn
	switch e := e.(type) {
	case client.StatusChanged:
		n.statusChanged(e)
	case client.Announced:
		c.UI.Toast(c.Message(e.Text))
	case client.RoomChanged:
		n.showRoom(e.Room)
	case client.RoomLeft:
		n.closeRoom(e.Reason)
	case client.QueueChanged:
		n.showQueue()
	case client.QueueLeft:
		n.closeQueue(e.Reason)
	case client.ContactChanged:
		c.contactChanged(e.Contact)
	case client.MessageReceived:
		c.messageReceived(e.Message)
	case client.Invited:
		c.contacts.addInvitation(e.Invitation)
		c.UI.Toast(c.Format("%s invites you to “%s”. Accept in the menu, or under Friends.", e.From.Name, c.roomTitle(e.Room)))
	}
}

func (n *navigator) statusChanged(e client.StatusChanged) {
	c, before := n.conn, n.status
	n.status = e.Status
	switch {
	case e.Status == client.Offline:
		n.menu, n.queue = nil, nil
		n.login.comeBack(e.Err)
	case e.Status == client.Online && before == client.Reconnecting:
		c.fetchContacts() // first, or its counts of unread would undo an open conversation's marking as read
		c.App.Publish(reconnected{})
	}
}

func (n *navigator) showRoom(room lobby.Room) {
	c := n.conn
	if n.room != nil && n.room.room.Code != room.Code {
		n.closeRoom("")
	}
	if n.room == nil {
		n.showMenu()
		c.App.Scenes.PopTo(n.menu.Screen)
		n.room, n.queue = pushRoom(c, room), nil
		c.contacts.dropInvitations(func(i lobby.Invitation) bool { return i.Code == room.Code })
		c.notePlace()
	}
	n.room.update(room)
}

func (n *navigator) closeRoom(reason string) {
	c := n.conn
	calledOff := n.room != nil && n.room.room.Rated && n.room.room.State != lobby.InGame
	if n.room != nil {
		n.room.screen.Close()
		n.room, n.queue = nil, nil
	}
	c.muted = nil
	c.notePlace()
	switch {
	case reason == "" || c.Status() == client.Offline: // without a login, the login screen tells the same reason
	case calledOff: // the queue comes back, and would take a dialog off the screen
		c.UI.Toast(c.Message(reason))
	default:
		c.UI.Alert(c.Text("Out of the room"), c.Message(reason))
	}
}

// showQueue puts the wait over the party's room, or over the menu.
func (n *navigator) showQueue() {
	c := n.conn
	if n.queue != nil || n.cancelling > 0 || n.menu == nil {
		return
	}
	beneath := n.menu.Screen
	if n.room != nil {
		beneath = n.room.screen
	}
	c.App.Scenes.PopTo(beneath)
	n.queue = pushQueue(c, func() {
		n.closeQueue("")
		n.cancelling++
		await(c, c.LeaveQueue(c.ctx), func(struct{}, error) { // A lost connection ends the wait too.
			n.cancelling--
			if _, again := c.Queue(); again {
				n.showQueue()
			}
		})
	})
}

func (n *navigator) closeQueue(reason string) {
	c := n.conn
	if n.queue != nil {
		n.queue.Close()
		n.queue = nil
	}
	if reason != "" && c.Status() != client.Offline {
		c.UI.Alert(c.Text("Out of the queue"), c.notice(reason))
	}
}
