package node_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/lobby"
	"github.com/mullion/mullion/net/server"
)

func contact(relation lobby.Relation, presence lobby.Presence) func(client.ContactChanged) bool {
	return func(e client.ContactChanged) bool { return e.Relation == relation && e.Presence == presence }
}

func TestFriendsSeeEachOthersPresence(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		ada, bob := w.register("Ada"), w.register("Bob")
		equal(w, "request", ok(ada.Befriend(ctx, lobby.RequestFriend, "bob")), lobby.Contact{Player: bob.login.Player, Relation: lobby.Outgoing})
		expect(w, bob, contact(lobby.Incoming, lobby.Offline))
		ok(bob.Befriend(ctx, lobby.DeclineFriend, "Ada"))
		expect(w, ada, contact(lobby.Stranger, lobby.Offline))
		refused(w, ada.Befriend(ctx, lobby.AcceptFriend, "Bob"), lobby.NotFound, "no request")
		refused(w, ada.Befriend(ctx, "marry", "Bob"), lobby.Invalid, "marry")
		ok(ada.Befriend(ctx, lobby.RequestFriend, "Bob"))
		equal(w, "presence", ok(bob.Befriend(ctx, lobby.AcceptFriend, "Ada")).Presence, lobby.Online)
		expect(w, ada, contact(lobby.Friend, lobby.Online))

		room := ok(bob.CreateRoom(ctx, lobby.RoomSettings{Name: "Ours", Private: true}))
		expect(w, ada, contact(lobby.Friend, lobby.InRoom))
		ok(bob.Invite(ctx, "Ada"))
		equal(w, "invitation", expect[client.Invited](w, ada, nil).Invitation, lobby.Invitation{From: bob.login.Player, Room: "Ours", Code: room.Code})
		w.start(bob)
		expect(w, ada, contact(lobby.Friend, lobby.Playing))
		bob.Close()
		expect(w, ada, contact(lobby.Friend, lobby.Offline))
		gather(ada)
		refused(w, ada.Invite(ctx, "Bob"), lobby.NotFound, "not online")

		bob = w.connect()
		ok(bob.Login(ctx, lobby.Credentials{Name: "Bob", Password: password}))
		ok(bob.DeleteAccount(ctx, password))
		expect(w, ada, contact(lobby.Stranger, lobby.Offline))
	})
}

func TestMessagesWaitForTheAbsentAndStayPrivate(t *testing.T) {
	inWorld(t, node.Config{Limits: hub.Limits{ChatRate: 100}}, func(w *world) {
		ada, bob := w.friends("Ada", "Bob")
		ok(ada.SendMessage(ctx, "Bob", "first"))
		equal(w, "text", expect[client.MessageReceived](w, bob, nil).Text, "first")
		bob.Close()
		for range 24 {
			ok(ada.SendMessage(ctx, "Bob", strings.Repeat("🎲", 512)))
		}
		refused(w, ada.SendMessage(ctx, "Bob", strings.Repeat("x", 513)), lobby.Invalid, "512")

		back := w.connect()
		ok(back.Resume(ctx, bob.login.Token))
		equal(w, "unread", ok(back.Contacts(ctx))[0].Unread, 25)
		newest := ok(back.Conversation(ctx, "Ada", 0))
		oldest := ok(back.Conversation(ctx, "Ada", newest.Earlier))
		if len(newest.Messages) != 20 || len(oldest.Messages) != 5 || oldest.Messages[0].Text != "first" || oldest.Messages[0].From != ada.login.Player {
			w.Errorf("pages of %d and %d", len(newest.Messages), len(oldest.Messages))
		}
		ok(back.MarkRead(ctx, "Ada", 24))
		equal(w, "unread", ok(back.Contacts(ctx))[0].Unread, 1)

		eve := w.register("Eve")
		equal(w, "what Eve can read", len(ok(eve.Conversation(ctx, "Ada", 0)).Messages), 0)
		ok(eve.MarkRead(ctx, "Ada", 25))
		equal(w, "unread after Eve's attempt", ok(back.Contacts(ctx))[0].Unread, 1)
		refused(w, eve.SendMessage(ctx, "Ada", "hello"), lobby.Forbidden, "friends")
	})
}

const (
	wave  lobby.Request[string, int] = lobby.FirstGameMessage
	waved lobby.Notice[string]       = lobby.FirstGameMessage + 1
)

var waving = node.Config{Handlers: []server.Handler{
	server.Handle(wave, func(_ context.Context, from server.Caller, how string) (int, error) {
		switch how {
		case "rudely":
			return 0, lobby.Errorf("manners", "Wave nicely.")
		case "badly":
			return 0, errors.New("a secret of the server")
		case "fatally":
			panic("a bug")
		}
		return len(how), server.TellRoom(from, waved, from.Player().Name+" waves "+how)
	}),
}}

// reaches reports by which ways in a room from gets through to to.
func (w *world) reaches(from, to *player) (ways string) {
	to.unread = nil
	ok(from.Chat(ctx, "hello"))
	ok(client.Call(ctx, from.Client, wave, "warmly"))
	from.SendVoice([]byte("hello"))
	w.pass(time.Second)
	if _, heard := take(to, saying("hello")); heard {
		ways += "chat "
	}
	if _, heard := take(to, func(e client.Event) bool {
		text, _ := client.Heard(e, waved)
		return strings.HasSuffix(text, "waves warmly")
	}); heard {
		ways += "notice "
	}
	for len(to.Voice()) > 0 {
		if frame := <-to.Voice(); frame.Speaker == to.sees(from).Speaker {
			ways += "voice"
		}
	}
	return ways
}

const everyWay = "chat notice voice"

func TestABlockedPlayerReachesNoOneWhoBlockedThem(t *testing.T) {
	inWorld(t, waving, func(w *world) {
		ada, mal := w.friends("Ada", "Mallory")
		host := w.guest("Host")
		room := gather(host, ada, mal)
		equal(w, "before", w.reaches(mal, ada), everyWay)
		ok(ada.Befriend(ctx, lobby.Block, "Mallory"))
		expect(w, mal, contact(lobby.Stranger, lobby.Offline))
		equal(w, "blocked", w.reaches(mal, ada), "")
		refused(w, mal.SendMessage(ctx, "Ada", "hello"), lobby.Forbidden, "")
		refused(w, mal.Invite(ctx, "Ada"), lobby.Forbidden, "")
		refused(w, mal.Befriend(ctx, lobby.RequestFriend, "Ada"), lobby.Forbidden, "")

		ok(ada.Logout(ctx))
		ok(ada.Login(ctx, lobby.Credentials{Name: "Ada", Password: password}))
		ok(mal.Leave(ctx))
		ok(ada.Join(ctx, room.Code))
		ok(mal.Join(ctx, room.Code))
		equal(w, "after both came in again", w.reaches(mal, ada), "")
		ok(ada.Befriend(ctx, lobby.Unblock, "Mallory"))
		equal(w, "unblocked", w.reaches(mal, ada), everyWay)

		ok(ada.Befriend(ctx, lobby.Block, "Mallory"))
		refused(w, mal.Join(ctx, gather(ada).Code), lobby.Forbidden, "not letting you")
	})
}

func TestGuestsCanBeMutedAndBlocked(t *testing.T) {
	inWorld(t, waving, func(w *world) {
		ada, bob := w.register("Ada"), w.guest("Bob")
		room := gather(ada, bob)
		ok(ada.SetMuted(ctx, bob.id(), true))
		equal(w, "muted", w.reaches(bob, ada), "")
		equal(w, "the other way", w.reaches(ada, bob), everyWay)
		ok(ada.SetMuted(ctx, bob.id(), false))
		equal(w, "unmuted", w.reaches(bob, ada), everyWay)
		equal(w, "relation", ok(ada.Befriend(ctx, lobby.Block, "bob")).Relation, lobby.Blocked)
		ok(bob.Leave(ctx))
		ok(bob.Join(ctx, room.Code))
		equal(w, "blocked, and back", w.reaches(bob, ada), "")
	})
}

func TestAGamesOwnRequest(t *testing.T) {
	inWorld(t, waving, func(w *world) {
		p := w.connect()
		refused(w, client.Call(ctx, p.Client, wave, "early"), lobby.Forbidden, "Log in")
		ok(p.Guest(ctx, "Ada"))
		refused(w, client.Call(ctx, p.Client, wave, "alone"), lobby.Forbidden, "not in a room")
		refused(w, client.Call(ctx, p.Client, wave, "rudely"), "manners", "Wave nicely.")
		refused(w, client.Call(ctx, p.Client, wave, "badly"), lobby.Unavailable, "could not")
		refused(w, client.Call(ctx, p.Client, wave, "fatally"), lobby.Unavailable, "could not")
		refused(w, client.Call(ctx, p.Client, lobby.Request[int, int](wave), 1), lobby.Invalid, "malformed")
		gather(p)
		equal(w, "answer", ok(client.Call(ctx, p.Client, wave, "hard")), 4)
	})
}

func TestTheOperatorsOrders(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		ada, bob, cyd := w.register("Ada"), w.guest("Bob"), w.guest("Cyd")
		room := gather(ada, bob, cyd)
		equal(w, "announce", w.Hub.Announce("Back in five"), nil)
		equal(w, "text", expect[client.Announced](w, bob, nil).Text, "Back in five")
		equal(w, "kick", w.Hub.Kick(ctx, w.Store, "BOB"), nil)
		expect(w, bob, offline(lobby.Forbidden))
		expect(w, ada, saying("Bob was removed"))

		must(w.Hub.Ban(ctx, "ada", "Rude", time.Hour))
		expect(w, ada, offline(lobby.Banned))
		refused(w, ada.Resume(ctx, ada.login.Token), lobby.Banned, "Rude")
		must(w.Hub.Ban(ctx, bob.host, "", 0))
		refused(w, bob.Guest(ctx, "Robert"), lobby.Banned, "banned")

		equal(w, "close", w.Hub.CloseRoom(room.ID), nil)
		expect(w, cyd, because("operator closed"))
		equal(w, "closing it again", lobby.CodeOf(w.Hub.CloseRoom(room.ID)), lobby.NotFound)
	})
}
