package node_test

import (
	"testing"
	"time"

	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/lobby"
)

func TestAPlayerComesBackToTheSameSeatAndScore(t *testing.T) {
	for _, outage := range []time.Duration{3 * time.Second, 9 * time.Second, 29 * time.Second} {
		inWorld(t, emptyField, func(w *world) {
			ada, bob := w.guest("Ada"), w.guest("Bob")
			gather(ada, bob)
			w.start(ada, bob)
			w.fire(bob)
			session := bob.Session()
			bob.unplug()
			w.pass(outage)
			equal(w, "shown as away", ada.sees(bob).Away, outage > 7*time.Second)
			bob.plugIn()
			w.until("Bob hears the room", func() bool { return bob.Status() == client.Online && bob.Stats().Silence < time.Second })
			w.pass(2 * time.Second)
			w.fire(bob)
			equal(w, "session", bob.Session(), session)
			equal(w, "still shown as away", ada.sees(bob).Away, false)
			equal(w, "Bob's score", w.finish(bob).Shares[1].Score, 2)
			expectNo[client.RoomLeft](w, bob, nil)
		})
	}
}

func TestAResultMissedInACutArrivesOnce(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		gather(ada, bob)
		w.start(ada, bob)
		cutFor := func(d time.Duration, meanwhile func()) {
			bob.unplug()
			meanwhile()
			w.pass(d)
			bob.plugIn()
			w.until("Bob is back", func() bool { return bob.Status() == client.Online && bob.Stats().Silence < time.Second })
		}
		var result lobby.Result
		cutFor(9*time.Second, func() { result = w.finish(ada) })
		equal(w, "the match that ended", expect[client.MatchEnded](w, bob, nil).Match, result.Match)
		equal(w, "the match that was saved", expect(w, bob, saved).Match, result.Match)
		cutFor(9*time.Second, func() {})
		expectNo[client.MatchEnded](w, bob, nil)
	})
}

func TestASeatIsNotHeldForEver(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		gather(ada, bob)
		w.start(ada, bob)
		ada.unplug()
		if took := w.until("Ada is away", func() bool { return bob.sees(ada).Away }); took > 10*time.Second {
			w.Errorf("a dead client was noticed after %v", took)
		}
		if took := w.until("Bob is the host", func() bool { return bob.room().Host == bob.id() }); took.Round(time.Second) != 30*time.Second {
			w.Errorf("the seat was held for %v", took)
		}
		expect(w, ada, offline(lobby.Unreachable))
		expect(w, ada, because("Cannot reach"))
	})
}

func TestADeadHostsWaitingRoomLeavesTheListAndThenCloses(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		gather(ada)
		ada.unplug()
		w.pass(10 * time.Second)
		equal(w, "rooms on the list", len(ok(bob.Rooms(ctx))), 0)
		if took := w.until("it closes", func() bool { return w.Hub.Stats().Rooms == 0 }); took > 30*time.Second {
			w.Errorf("that took another %v", took)
		}
		expect(w, ada, because("Cannot reach"))
	})
}

func TestAWaitingRoomOutlivesItsHostsReloadOrCut(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		room := gather(ada)
		ada = w.reload(ada, 5*time.Second)
		equal(w, "the room after a reload", ada.room().Code, room.Code)

		ada.unplug()
		w.pass(20 * time.Second)
		equal(w, "the room that its link opens", ok(bob.Join(ctx, room.Code)).ID, room.ID)
		ada.plugIn()
		w.until("Ada is back", func() bool { return !bob.sees(ada).Away })
		equal(w, "the host", bob.room().Host, ada.id())
		expectNo[client.RoomLeft](w, ada, nil)
	})
}

func TestTheOldConnectionsCloseArrivesAfterAReconnect(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		ada, bob := w.register("Ada"), w.guest("Bob")
		room := gather(ada, bob)
		w.start(ada, bob)
		ada.unplug()
		ada.Close() // of which the server hears nothing yet

		again := w.connect()
		again.login = ok(again.Resume(ctx, ada.login.Token))
		equal(w, "the room that holds a seat", again.login.Room, room.Code)
		ok(again.Join(ctx, again.login.Room))
		for _, end := range ada.pipes {
			end.Conn.Close()
		}
		w.pass(40 * time.Second)
		equal(w, "Ada", bob.sees(again), lobby.Member{Player: ada.login.Player, Seat: 0, Speaker: 1, Ready: true})
		w.fire(again)
		equal(w, "Ada's score", w.finish(again).Shares[0].Score, 1)
	})
}

func TestLostDatagramsBringANewTicket(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		ada := w.guest("Ada")
		gather(ada)
		w.start(ada)
		ada.cutDatagrams()
		w.pass(8 * time.Second)
		w.fire(ada)
		equal(w, "score", w.finish(ada).Score, 1)

		w.until("the player is told of a firewall", func() bool {
			ada.cutDatagrams()
			_, told := take[client.Announced](ada, nil)
			return told
		})
	})
}

func TestAnIdleClientStaysConnected(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		ada, typing := w.guest("Ada"), w.connect()
		ok(typing.Connect(ctx))
		time.Sleep(5 * time.Minute)
		equal(w, "connections made", len(ada.pipes)/2, 1)
		equal(w, "connections open", w.Hub.Stats().Connections, 1)
		ok(typing.Guest(ctx, "Slow typist"))
	})
}
