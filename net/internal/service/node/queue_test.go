package node_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

// queuedGame is a rated game for exactly so many players, in two teams or none.
type queuedGame struct {
	testgame.Game
	players, teamSize int
	heroes            bool
}

func (g queuedGame) Info() engine.Info {
	info := g.Game.Info()
	info.MinPlayers, info.MaxPlayers, info.Places, info.Rated = g.players, g.players, engine.PlacesByScore, true
	if g.teamSize > 0 {
		info.Teams = []engine.Team{{Name: "red", Title: "Red", Size: g.teamSize}, {Name: "blue", Title: "Blue", Size: g.teamSize}}
	}
	if g.heroes {
		info.SeatOptions = []engine.Option{{Name: "hero", Title: "Hero", Choices: []engine.Choice{{Value: "fox", Title: "Fox"}, {Value: "owl", Title: "Owl"}}}}
	}
	return info
}

func queueing(game queuedGame) node.Config {
	return node.Config{Games: []engine.Game{game}, Match: hub.MatchConfig{SkipCountdown: true}}
}

var (
	oneOnOne = queueing(queuedGame{players: 2})
	twoOnTwo = queueing(queuedGame{players: 4, teamSize: 2})
)

var namedDuel = queuedGame{Game: testgame.Game{Name: "duel"}, players: 2}

// useQueueMessages is part of the conversation that is checked against the manual.
func useQueueMessages(w *world) {
	var players []*player
	for _, name := range []string{"Quinn", "Rita"} {
		p := w.connectFrom(w.newMachine(), namedDuel, w.Address())
		p.login = ok(p.Register(ctx, lobby.Credentials{Name: name, Password: password}))
		players = append(players, p)
	}
	queueAsParty(players[0])
	ok(players[0].LeaveQueue(ctx))
	enterQueue(players...)
	meet(w, players...)
}

func enterQueue(players ...*player) {
	for _, p := range players {
		ok(p.EnterQueue(ctx))
	}
}

// queueAsParty gathers the players in a room, and queues them.
func queueAsParty(players ...*player) {
	gather(players...)
	for _, p := range players[1:] {
		ok(p.SetReady(ctx, true))
	}
	ok(players[0].QueueParty(ctx))
}

// meet waits until the players, and no others, are playing one match.
func meet(w *world, players ...*player) lobby.Room {
	w.Helper()
	w.until("all are playing", func() bool {
		return !slices.ContainsFunc(players, func(p *player) bool { return p.Session() == nil || !p.Session().Playing() })
	})
	room := players[0].room()
	equal(w, "members", len(room.Members), len(players))
	for _, p := range players {
		_, waiting := p.Queue()
		equal(w, p.login.Player.Name+"'s room", p.room().ID, room.ID)
		equal(w, p.login.Player.Name+" still waits", waiting, false)
	}
	return room
}

// winAgainst plays a match through the queue, and returns how it moved the winner's and the loser's rating.
func winAgainst(w *world, winner, loser *player) (gain, loss int) {
	w.Helper()
	before := [2]int{points(winner), points(loser)}
	enterQueue(winner, loser)
	meet(w, winner, loser)
	w.fire(winner)
	w.finish(winner)
	expect(w, winner, saved)
	return points(winner) - before[0], before[1] - points(loser)
}

func points(p *player) int {
	if p.login.Player.Guest {
		return 1500
	}
	return ok(p.Profile(ctx, p.login.Player.Name)).Rating
}

func waitEnded(words string) func(client.QueueLeft) bool {
	return func(e client.QueueLeft) bool {
		return strings.Contains(e.Reason, words) && (words != "" || e.Reason == "")
	}
}

func TestQuickPlayOfARatedGameIsAQueue(t *testing.T) {
	inWorld(t, oneOnOne, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		first := ada.FindMatch(ctx)
		w.pass(12 * time.Second)
		ok(ada.Ping(ctx))
		status, waiting := ada.Queue()
		if first.Done() || !waiting || status.Seconds < 11 || status.Players != 1 || len(status.Party) != 1 {
			w.Errorf("alone, Ada has %+v; done: %v", status, first.Done())
		}
		expect(w, ada, func(e client.QueueChanged) bool { return e.Seconds >= 5 })
		equal(w, "longest wait", int(w.Hub.Stats().Queue.LongestWaitSeconds), 12)

		second := bob.FindMatch(ctx)
		room := meet(w, ada, bob)
		equal(w, "Ada's result", ok(first).ID, room.ID)
		equal(w, "Bob's result", ok(second).ID, room.ID)
		equal(w, "rated", expect[client.MatchFound](w, ada, nil).Rated, false)
		expectNo[client.QueueLeft](w, ada, nil)
		if s := w.Hub.Stats().Queue; s.Players != 0 || s.Matched != 2 || s.WaitedSeconds < 12 || s.WaitedSeconds > 15 {
			w.Errorf("%+v", s)
		}
	})
}

func TestRatingsMoveAndThenDecideWhoMeets(t *testing.T) {
	inWorld(t, oneOnOne, func(w *world) {
		ada, bob, cyd, dee := w.register("Ada"), w.register("Bob"), w.register("Cyd"), w.register("Dee")
		for _, pair := range [][2]*player{{ada, bob}, {cyd, dee}} {
			if gain, loss := winAgainst(w, pair[0], pair[1]); gain != 66 || loss != 66 {
				w.Errorf("the winner gained %d, and the loser lost %d", gain, loss)
			}
		}
		equal(w, "rated", expect[client.MatchFound](w, bob, nil).Rated, true)
		enterQueue(ada, bob)
		w.pass(5 * time.Second)
		equal(w, "too far apart, so waiting", w.Hub.Stats().Queue.Players, 2)
		enterQueue(dee, cyd)
		meet(w, ada, cyd)
		meet(w, bob, dee)
	})
}

func TestBeatingAGuestIsWorthNothing(t *testing.T) {
	inWorld(t, oneOnOne, func(w *world) {
		gain, _ := winAgainst(w, w.register("Ada"), w.guest("Bob"))
		equal(w, "gain", gain, 0)
	})
}

func TestAPartyPlaysOnOneTeamWithItsChoices(t *testing.T) {
	inWorld(t, queueing(queuedGame{players: 4, teamSize: 2, heroes: true}), func(w *world) {
		ada, bob, cyd, dee := w.guest("Ada"), w.guest("Bob"), w.guest("Cyd"), w.guest("Dee")
		ok(bob.Choose(ctx, map[string]string{"hero": "owl"}))
		ok(cyd.Choose(ctx, map[string]string{"hero": "owl"}))
		enterQueue(cyd)
		queueAsParty(ada, bob)
		ok(ada.QueueParty(ctx))
		ok(bob.Chat(ctx, "talk changes nothing"))
		watcher := w.guest("Eve")
		ok(watcher.Spectate(ctx, ada.room().Code))
		expect(w, bob, func(e client.QueueChanged) bool { return len(e.Party) == 2 && e.Players == 3 })
		enterQueue(dee)
		room := meet(w, ada, bob, cyd, dee)
		if ada.sees(ada).Team != ada.sees(bob).Team || ada.sees(cyd).Team != ada.sees(dee).Team || ada.sees(ada).Team == ada.sees(cyd).Team {
			w.Errorf("the teams are %+v", room.Members)
		}
		for p, hero := range map[*player]string{ada: "fox", bob: "owl", cyd: "owl", dee: "fox"} {
			equal(w, "hero", room.Choices(p.id())["hero"], hero)
		}
	})
}

func TestWhoCannotQueueIsToldWhy(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		refused(w, w.guest("Ada").EnterQueue(ctx), lobby.Invalid, "not rated")
	})
	inWorld(t, oneOnOne, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		refused(w, ada.QueueParty(ctx), lobby.Forbidden, "not in a room")
		gather(ada, bob)
		refused(w, bob.QueueParty(ctx), lobby.Forbidden, "Only the host")
		refused(w, ada.QueueParty(ctx), lobby.Forbidden, "Bob is not ready")
		ok(bob.SetReady(ctx, true))
		refused(w, ada.QueueParty(ctx), lobby.Invalid, "no teams")
		unknown := protocol.Queuing{Choices: map[string]string{"hero": "cat"}}
		equal(w, "an unknown choice", call(w.rawGuest("Cyd"), protocol.EnterQueue, unknown).Code, lobby.NotOffered)
	})
	inWorld(t, twoOnTwo, func(w *world) {
		ada, bob, cyd := w.guest("Ada"), w.guest("Bob"), w.guest("Cyd")
		gather(ada, bob, cyd)
		ok(bob.SetReady(ctx, true))
		ok(cyd.SetReady(ctx, true))
		refused(w, ada.QueueParty(ctx), lobby.Invalid, "room for 2. Yours has 3")
		ok(ada.SetSpectating(ctx, true))
		refused(w, ada.QueueParty(ctx), lobby.Forbidden, "Take one first")
	})
}

func TestARatedGameNeedsEvenTeams(t *testing.T) {
	config := queueing(queuedGame{players: 3, teamSize: 2})
	config.Listen, config.Data = "127.0.0.1:0", t.TempDir()
	n, err := node.Start(ctx, config)
	if err == nil {
		n.Close()
	}
	if err == nil || !strings.Contains(err.Error(), "teams of equal size") {
		t.Errorf("got %v", err)
	}
}

func TestWaysOutOfTheQueue(t *testing.T) {
	for name, goOut := range map[string]func(*world, *player){
		"leaving": func(w *world, p *player) {
			ok(p.LeaveQueue(ctx))
			expect(w, p, waitEnded(""))
		},
		"making a room": func(w *world, p *player) {
			gather(p)
			expect(w, p, waitEnded(""))
		},
		"logging in elsewhere": func(w *world, p *player) {
			ok(w.connect().Resume(ctx, p.login.Token))
			expect(w, p, waitEnded("somewhere else"))
		},
		"logging out": func(w *world, p *player) {
			ok(p.Logout(ctx))
			expect[client.QueueLeft](w, p, nil)
		},
		"quitting": (*world).quit,
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, oneOnOne, func(w *world) {
				ada, bob := w.guest("Ada"), w.guest("Bob")
				quick := ada.FindMatch(ctx)
				expect[client.QueueChanged](w, ada, nil)
				goOut(w, ada)
				if _, err := quick.Wait(); err == nil {
					w.Error("quick play found a room")
				}
				enterQueue(bob, bob)
				w.pass(3 * time.Second)
				expectNo[client.MatchFound](w, bob, nil)
				equal(w, "waiting", w.Hub.Stats().Queue.Players, 1)
			})
		})
	}
}

func TestEndingQuickPlaysContextLeavesTheQueue(t *testing.T) {
	inWorld(t, oneOnOne, func(w *world) {
		ada := w.guest("Ada")
		brief, cancel := context.WithTimeout(ctx, 3*time.Second)
		defer cancel()
		if _, err := ada.FindMatch(brief).Wait(); !errors.Is(err, context.DeadlineExceeded) {
			w.Errorf("got %v", err)
		}
		w.pass(time.Second)
		equal(w, "waiting", w.Hub.Stats().Queue.Players, 0)

		first, giveUp := context.WithCancel(ctx)
		ada.FindMatch(first)
		w.pass(time.Second)
		second := ada.FindMatch(ctx)
		giveUp()
		w.pass(time.Second)
		equal(w, "a later quick play has ended too", second.Done(), false)
		equal(w, "waiting", w.Hub.Stats().Queue.Players, 1)
	})
}

func TestAnyChangeTakesAPartyOut(t *testing.T) {
	for _, c := range []struct {
		name, told string
		change     func(w *world, host, friend *player)
	}{
		{"not ready", "has changed", func(_ *world, _, friend *player) { ok(friend.SetReady(ctx, false)) }},
		{"leaves the room", "has changed", func(_ *world, _, friend *player) { ok(friend.Leave(ctx)) }},
		{"another sits down", "has changed", func(w *world, host, _ *player) { ok(w.guest("Cyd").Join(ctx, host.room().Code)) }},
		{"a new host", "has changed", func(_ *world, host, friend *player) { ok(host.HandOver(ctx, friend.id())) }},
		{"the room closes", "has changed", func(w *world, host, _ *player) { equal(w, "close", w.Hub.CloseRoom(host.room().ID), nil) }},
		{"leaves the queue", "Bob left the queue", func(_ *world, _, friend *player) { ok(friend.LeaveQueue(ctx)) }},
		{"loses the connection", "Bob lost the connection", func(_ *world, _, friend *player) { friend.unplug() }},
		{"draining", "shutting down", func(w *world, _, _ *player) { w.Hub.Drain() }},
		{"shutdown", "shutting down", func(w *world, _, _ *player) { w.Close() }},
	} {
		t.Run(c.name, func(t *testing.T) {
			inWorld(t, twoOnTwo, func(w *world) {
				ada, bob := w.guest("Ada"), w.guest("Bob")
				queueAsParty(ada, bob)
				c.change(w, ada, bob)
				expect(w, ada, waitEnded(c.told))
				equal(w, "waiting", w.Hub.Stats().Queue.Players, 0)
			})
		})
	}
}

func TestAMemberMayLeaveThePartyToWaitAlone(t *testing.T) {
	inWorld(t, twoOnTwo, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		queueAsParty(ada, bob)
		quick := bob.FindMatch(ctx)
		expect(w, ada, waitEnded("Bob left"))
		expect(w, bob, func(e client.QueueChanged) bool { return len(e.Party) == 1 })
		equal(w, "quick play has ended", quick.Done(), false)
		equal(w, "Ada's room", len(ada.room().Members), 1)
		w.Hub.Drain()
		refused(w, quick, lobby.Unavailable, "shutting down")
		refused(w, ada.EnterQueue(ctx), lobby.Unavailable, "shutting down")
	})
}

func TestAClientEntersAgainAfterALostConnection(t *testing.T) {
	inWorld(t, oneOnOne, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		quick := ada.FindMatch(ctx)
		expect[client.QueueChanged](w, ada, nil)
		ada.unplug()
		w.until("Ada is out", func() bool { return w.Hub.Stats().Queue.Players == 0 })
		enterQueue(bob)
		ada.plugIn()
		equal(w, "her result", meet(w, ada, bob).ID, ok(quick).ID)
	})
}

func TestThoseWhoCameToACalledOffMatchKeepTheirWaitAndParty(t *testing.T) {
	inWorld(t, twoOnTwo, func(w *world) {
		ada, bob, cyd, dee := w.guest("Ada"), w.guest("Bob"), w.guest("Cyd"), w.guest("Dee")
		queueAsParty(ada, bob)
		enterQueue(cyd)
		w.pass(10 * time.Second)
		enterQueue(dee)
		dee.unplug()
		for _, p := range []*player{ada, bob, cyd} {
			expect(w, p, because("Dee did not arrive"))
		}
		expect(w, bob, func(e client.QueueChanged) bool { return e.Seconds >= 30 && len(e.Party) == 2 })
		expect(w, cyd, func(e client.QueueChanged) bool { return e.Seconds >= 30 && len(e.Party) == 1 })
		if s := w.Hub.Stats().Queue; s.Players != 3 || s.CalledOff != 1 {
			w.Errorf("%+v", s)
		}
		eve := w.guest("Eve")
		enterQueue(eve)
		meet(w, ada, bob, cyd, eve)
		equal(w, "Bob's team", ada.sees(bob).Team, ada.sees(ada).Team)
	})
}

func TestTurningAMatchDownFreesTheOthersAtOnce(t *testing.T) {
	inWorld(t, oneOnOne, func(w *world) {
		ada, bob := w.guest("Ada"), w.rawGuest("Bob")
		enterQueue(ada)
		equal(w, "Bob enters", call(bob, protocol.EnterQueue, protocol.Queuing{}), lobby.Error{})
		expect[client.RoomChanged](w, ada, nil)
		equal(w, "Bob leaves", call(bob, protocol.LeaveQueue, protocol.None{}), lobby.Error{})
		expect(w, ada, because("Bob is not coming"))
		expect(w, ada, func(e client.QueueChanged) bool { return e.Seconds == 1 })
	})
}

func TestAFullServerKeepsItsQueueUntilThereIsRoom(t *testing.T) {
	config := oneOnOne
	config.Limits.Rooms = 1
	inWorld(t, config, func(w *world) {
		ada, bob, cyd := w.guest("Ada"), w.guest("Bob"), w.guest("Cyd")
		gather(cyd)
		enterQueue(ada, bob)
		w.pass(12 * time.Second)
		expectNo[client.MatchFound](w, ada, nil)
		ok(cyd.Leave(ctx))
		meet(w, ada, bob)
	})
}

func TestACrowdIsMatchedOnceEach(t *testing.T) {
	inWorld(t, twoOnTwo, func(w *world) {
		var players []*player
		for i := range 22 {
			players = append(players, w.guest(fmt.Sprint("Player ", i)))
		}
		for pair := range slices.Chunk(players[:8], 2) {
			queueAsParty(pair...)
		}
		enterQueue(players[8:]...)
		w.pass(3 * time.Second)
		found := 0
		for _, p := range players {
			if _, matched := take[client.MatchFound](p, nil); matched && p.room().InGame {
				found++
			}
			if _, again := take[client.MatchFound](p, nil); again {
				w.Errorf("%s was matched twice", p.login.Player.Name)
			}
		}
		if s := w.Hub.Stats(); found != 20 || s.Playing != 5 || s.Queue.Players != 2 {
			w.Errorf("%d are playing: %+v", found, s)
		}
	})
}
