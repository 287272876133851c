package online

import (
	"context"
	"slices"
	"time"

	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// farewellTime is how long leaving waits for the server to hear of it.
const farewellTime = time.Second

// online is one connection to a server, and all that the screens know from it. The scenes above the connection
// screen are: login, menu, then a browser or the like, or the room and its match.
type online struct {
	*client.Client
	c   *Screens
	ctx context.Context
	end context.CancelFunc
	// address is as the player typed it, and shared is what friends should type.
	address, shared string
	// web is the server's page for browsers, if it has one.
	web    string
	hosted *hosting
	// code is a room to enter after logging in.
	code string

	// waiting has a function for each request under way, which reports whether it is done.
	waiting []func() bool

	login *loginScreen
	menu  *menus.Page
	room  *roomScreen
	// session is the latest match that has been put on the screen.
	session     client.Session
	contacts    []lobby.Contact
	invitations []lobby.Invitation
}

// await calls done on the frame in which a request ends, unless the connection has been closed by then.
func await[T any](o *online, request *client.Pending[T], done func(T, error)) {
	o.waiting = append(o.waiting, func() bool {
		if !request.Done() {
			return false
		}
		done(request.Result())
		return true
	})
}

// send is await for a request whose refusal needs only a notice.
func send[T any](o *online, request *client.Pending[T]) {
	await(o, request, func(_ T, err error) { o.c.ToastError(err) })
}

func (o *online) poll(time.Duration) {
	for e := o.Poll(); e != nil; e = o.Poll() {
		o.hear(e)
		o.c.App.Publish(e)
	}
	waiting := o.waiting
	o.waiting = nil // the callbacks add to it
	waiting = slices.DeleteFunc(waiting, func(done func() bool) bool { return done() })
	o.waiting = append(waiting, o.waiting...)

	if session := o.Session(); session != nil && session != o.session && o.room != nil {
		o.session = session
		o.c.App.Scenes.PopTo(o.room.Screen)
		o.pushMatch(session)
	}
}

func (o *online) hear(e client.Event) {
	switch e := e.(type) {
	case client.StatusChanged:
		if e.Status == client.Offline {
			o.menu = nil
			o.c.App.Scenes.PopTo(o.login.Screen)
			o.login.form.fail(e.Err)
		}
	case client.Announced:
		o.c.UI.Toast(e.Text)
	case client.RoomChanged:
		o.enterRoom(e.Room)
	case client.RoomLeft:
		o.exitRoom(e.Reason)
	case client.Chatted:
		if o.room != nil {
			o.room.heard(e.ChatLine)
		}
	case client.ContactChanged:
		o.contactChanged(e.Contact)
	case client.MessageReceived:
		o.messageReceived(e.Message)
	case client.Invited:
		o.forgetInvitation(e.From.ID)
		o.invitations = append(o.invitations, e.Invitation)
		o.c.UI.Toast(e.From.Name + " invites you to “" + e.Room + "”. Accept in the menu, or under Friends.")
	}
}

func (o *online) enterRoom(room lobby.Room) {
	if o.room != nil && o.room.room.Code != room.Code {
		o.exitRoom("")
	}
	if o.room == nil {
		o.showMenu()
		o.c.App.Scenes.PopTo(o.menu.Screen)
		o.room = o.pushRoom(room)
	}
	o.room.show(room)
}

func (o *online) exitRoom(reason string) {
	if o.room != nil {
		o.room.Close()
		o.room = nil
	}
	// Without a login, the login screen tells the same reason.
	if reason != "" && o.Status() != client.Offline {
		o.c.UI.Alert("Out of the room", reason)
	}
}

// close disconnects, behind the loop. It gives up the seat first, or the server would hold it for a return.
func (o *online) close() {
	if o.c.online == o {
		o.c.online = nil
	}
	o.end()
	o.c.voice.stop()
	o.c.background.Go(func() {
		if _, inside := o.Room(); inside {
			ctx, cancel := context.WithTimeout(context.Background(), farewellTime)
			defer cancel()
			_, _ = o.Leave(ctx).Wait() // unheard, the seat times out
		}
		o.Close()
		if o.hosted != nil {
			o.hosted.stop()
		}
	})
}

// pushPage pushes a page that says who is connected where, or that the connection is being restored.
func (o *online) pushPage(title string, body ui.Widget) *menus.Page {
	p := o.c.PushPage(title, body)
	update := p.OnUpdate
	p.OnUpdate = func(elapsed time.Duration) {
		switch o.Status() {
		case client.Online:
			p.Aside.Text, p.Aside.Tone = o.Player().Name+"  ·  "+o.shared, ui.Muted
		case client.Reconnecting:
			p.Aside.Text, p.Aside.Tone = "Connection lost. Reconnecting…", ui.Bad
		case client.Offline:
			p.Aside.Text, p.Aside.Tone = o.shared, ui.Muted
		}
		update(elapsed)
	}
	return p
}
