//go:build unix

package faults_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/testkit/mongotest"
	"github.com/mullion/mullion/net/internal/testkit/natstest"
	"github.com/mullion/mullion/net/lobby"
)

// service is three nodes, with one registered player on each.
type service struct {
	bus           *natstest.Server
	flags         []string
	a, b, c       *server
	ada, bob, cat *player
}

func newService(t *testing.T, mongo *mongotest.Server) *service {
	t.Helper()
	s := &service{bus: natstest.Start(t)}
	s.flags = []string{"--store", mongo.Database(t), "--nats", s.bus.URL()}
	s.a, s.b, s.c = serve(t, t.TempDir(), s.flags...), serve(t, t.TempDir(), s.flags...), serve(t, t.TempDir(), s.flags...)
	s.eachSees(t, 2)
	s.ada, s.bob, s.cat = register(t, s.a, "Ada"), register(t, s.b, "Bob"), register(t, s.c, "Cat")
	return s
}

func (s *service) eachSees(t *testing.T, otherNodes int) {
	t.Helper()
	for _, n := range []*server{s.a, s.b, s.c} {
		n.reports(t, "other_nodes", otherNodes)
	}
}

func comesTo(name string, presence lobby.Presence) func(client.ContactChanged) bool {
	return func(c client.ContactChanged) bool {
		return c.Name == name && c.Relation == lobby.Friend && c.Presence == presence
	}
}

func befriend(t *testing.T, asker, asked *player) {
	t.Helper()
	done(t, asker.Befriend(t.Context(), lobby.RequestFriend, asked.Player().Name))
	hears(t, asked, func(c client.ContactChanged) bool { return c.Relation == lobby.Incoming })
	done(t, asked.Befriend(t.Context(), lobby.AcceptFriend, asker.Player().Name))
	hears(t, asker, comesTo(asked.Player().Name, lobby.Online))
}

func TestThreeNodesAreOneService(t *testing.T) {
	t.Parallel()
	s, ctx := newService(t, mongotest.Any(t)), t.Context()
	befriend(t, s.ada, s.bob)
	done(t, s.ada.SendMessage(ctx, "Bob", "over here"))
	hears(t, s.bob, func(m client.MessageReceived) bool { return m.Text == "over here" && m.From.Name == "Ada" })

	// A new room goes to the node that has the fewest.
	first, second := s.ada.create(t, s.a), s.cat.create(t, s.c)
	guest := newPlayer(t, s.a)
	done(t, guest.Guest(ctx, "Wanderer"))
	guest.sees(t, first, second)
	third := guest.create(t, s.b)
	s.cat.sees(t, first, second, third)
	if _, err := newPlayer(t, s.c).Guest(ctx, "WANDERER").Wait(); lobby.CodeOf(err) != lobby.Taken {
		t.Errorf("a second guest of the same name got %v", err)
	}

	hears(t, s.bob, comesTo("Ada", lobby.InRoom))
	done(t, s.ada.Invite(ctx, "Bob"))
	done(t, s.bob.Join(ctx, hears[client.Invited](t, s.bob, nil).Code))
	done(t, s.bob.Chat(ctx, "came across"))
	hears(t, s.ada, func(c client.Chatted) bool { return c.Text == "came across" })
	done(t, s.bob.SetReady(ctx, true))
	s.ada.begin(t)
	s.bob.playsOn(t)
	saved := s.bob.finish(t)
	s.cat.findsOnBoard(t, saved.Match)
	if len(done(t, s.cat.Replay(ctx, saved.Match))) == 0 {
		t.Error("another node has no replay")
	}
	s.ada.undisturbed(t)
	s.bob.undisturbed(t)

	done(t, newPlayer(t, s.b).Login(ctx, lobby.Credentials{Name: "cat", Password: password}))
	hears(t, s.cat, func(e client.StatusChanged) bool { return lobby.CodeOf(e.Err) == lobby.Replaced })
	must(command(t, roleCommand, s.c.data, "admin", "ban", "Bob", "--data", s.c.data).Output())(t)
	hears(t, s.bob, func(e client.StatusChanged) bool { return lobby.CodeOf(e.Err) == lobby.Banned })
}

func TestDrainedNodeFinishesItsMatchAndHandsItsPlayersOn(t *testing.T) {
	t.Parallel()
	s := newService(t, mongotest.Any(t))
	s.ada.create(t, s.a)
	s.ada.begin(t)
	busy := s.bob.create(t, s.b)
	idle := register(t, s.a, "Idle")
	s.ada.playsOn(t)

	check(t, s.a.process.Signal(syscall.SIGTERM))
	idle.sees(t, busy)
	moved := idle.create(t, s.c)
	s.ada.playsOn(t)
	saved := s.ada.finish(t)
	<-s.a.exited
	check(t, s.a.status)

	s.ada.sees(t, busy, moved)
	s.ada.findsOnBoard(t, saved.Match)
	s.b.reports(t, "other_nodes", 1)
	idle.undisturbed(t)
}

func TestKilledNodeTakesOnlyItsOwnRoomsWithIt(t *testing.T) {
	t.Parallel()
	s := newService(t, mongotest.Any(t))
	doomed, other := s.ada.create(t, s.a), s.bob.create(t, s.b)
	s.ada.begin(t)
	s.bob.begin(t)
	s.ada.playsOn(t)
	s.cat.sees(t, doomed, other)

	s.a.kill()
	killed := time.Now()
	if left := hears[client.RoomLeft](t, s.ada, nil); !strings.Contains(left.Reason, "room is gone") {
		t.Errorf("Ada was told %q", left.Reason)
	}
	s.ada.sees(t, other)
	t.Logf("Ada is on another node, and her room off its list, after %v", time.Since(killed))
	s.cat.sees(t, other)
	s.ada.create(t, s.c)

	s.bob.playsOn(t)
	s.cat.findsOnBoard(t, s.bob.finish(t).Match)
	s.bob.undisturbed(t)
}

func TestMatchesOutlastNATS(t *testing.T) {
	t.Parallel()
	s := newService(t, mongotest.Any(t))
	befriend(t, s.cat, s.ada)
	first := s.ada.create(t, s.a)
	s.ada.begin(t)
	hears(t, s.cat, comesTo("Ada", lobby.Playing))

	s.bus.Stop()
	s.eachSees(t, 0)
	hears(t, s.cat, comesTo("Ada", lobby.Offline))
	second := s.bob.create(t, s.b)
	done(t, s.cat.SendMessage(t.Context(), "Ada", "still there?"))
	s.ada.playsOn(t)
	s.cat.findsOnBoard(t, s.ada.finish(t).Match)

	s.bus.Restart(t)
	s.cat.sees(t, first, second)
	hears(t, s.cat, comesTo("Ada", lobby.InRoom))
	if contacts := done(t, s.ada.Contacts(t.Context())); contacts[0].Unread != 1 {
		t.Errorf("the message sent during the outage is not waiting: %+v", contacts)
	}
	for _, p := range []*player{s.ada, s.bob, s.cat} {
		p.undisturbed(t)
	}
}

func TestWhatIsDoneWhileNATSIsDownTakesEffectOnceItIsBack(t *testing.T) {
	t.Parallel()
	s := newService(t, mongotest.Any(t))
	befriend(t, s.cat, s.ada)
	admin := func(args ...string) ([]byte, error) {
		return command(t, roleCommand, s.c.data, append(append([]string{"admin"}, args...), "--data", s.c.data)...).CombinedOutput()
	}

	s.bus.Stop()
	s.eachSees(t, 0)
	must(admin("ban", "Bob"))(t)
	done(t, s.cat.Befriend(t.Context(), lobby.RemoveFriend, "Ada"))
	for _, order := range [][]string{{"announce", "back soon"}, {"kick", "Ada"}} {
		if said, err := admin(order...); err == nil || !strings.Contains(string(said), "cannot be reached") {
			t.Errorf("%s: %v: %s", order[0], err, said)
		}
	}

	s.bus.Restart(t)
	hears(t, s.bob, func(e client.StatusChanged) bool { return lobby.CodeOf(e.Err) == lobby.Banned })
	hears(t, s.ada, func(c client.ContactChanged) bool { return c.Name == "Cat" && c.Relation == "" })
}

func TestACrashedClientIsSentToItsSeatFromAnyNode(t *testing.T) {
	t.Parallel()
	s, ctx := newService(t, mongotest.Any(t)), t.Context()
	room := done(t, s.ada.CreateRoom(ctx, lobby.RoomSettings{Name: "Alone", MaxPlayers: 1}))
	s.ada.begin(t)
	s.ada.playsOn(t)
	s.bob.sees(t, room)
	s.ada.Close()

	again := newPlayer(t, s.b)
	login := done(t, again.Login(ctx, lobby.Credentials{Name: "Ada", Password: password}))
	if login.Room != room.Code {
		t.Fatalf("the login names the room %q, not %q", login.Room, room.Code)
	}
	if back := done(t, again.Join(ctx, login.Room)); !back.InGame || len(back.Members) != 1 {
		t.Errorf("came back to %+v", back)
	}
	again.playsOn(t)
	s.cat.findsOnBoard(t, again.finish(t).Match)
}

func TestResultsAreWrittenOnceWhenMongoDBReturns(t *testing.T) {
	t.Parallel()
	mongo := mongotest.Own(t)
	s, ctx := newService(t, mongo), t.Context()
	s.ada.create(t, s.a)
	s.bob.create(t, s.b)
	s.ada.begin(t)
	s.bob.begin(t)
	s.ada.playsOn(t)

	mongo.Kill()
	newcomer := newPlayer(t, s.c).Register(ctx, lobby.Credentials{Name: "Newcomer", Password: password})
	s.ada.playsOn(t)
	s.bob.playsOn(t)
	first, second := s.ada.finish(t), s.bob.finish(t)
	if !strings.Contains(first.Problem, "is kept") || !strings.Contains(second.Problem, "is kept") {
		t.Errorf("with no store, the players were told %+v and %+v", first, second)
	}
	if _, err := newcomer.Wait(); lobby.CodeOf(err) != lobby.Unavailable {
		t.Errorf("with no store, registering gave %v", err)
	}
	if health := s.c.get(t, "/healthz"); !strings.Contains(health, "store") {
		t.Errorf("with no store, health is %q", health)
	}
	s.ada.undisturbed(t)
	s.bob.undisturbed(t)

	// One of the two nodes does not even live to see the store again.
	s.b.kill()
	mongo.Start(t)
	s.cat.findsOnBoard(t, first.Match)
	serve(t, s.b.data, s.flags...)
	s.cat.findsOnBoard(t, first.Match, second.Match)
	if profile := done(t, s.cat.Profile(ctx, "Bob")); profile.Matches != 1 {
		t.Errorf("Bob has played %d matches", profile.Matches)
	}
}

func TestNodeThatStallsWhileCreatingLeavesOneRoomAndOneResult(t *testing.T) {
	t.Parallel()
	s := newService(t, mongotest.Any(t))
	other := s.cat.create(t, s.c)
	s.bob.sees(t, other)

	check(t, os.WriteFile(filepath.Join(s.a.data, freezeFile), nil, 0o600))
	room := s.ada.create(t, s.b)
	s.ada.begin(t)
	check(t, s.a.process.Signal(syscall.SIGCONT))

	s.eachSees(t, 2)
	s.a.reports(t, "players", 0)
	s.a.reports(t, "rooms", 0)
	register(t, s.a, "Late").sees(t, room, other)
	s.cat.sees(t, room, other)
	s.ada.playsOn(t)
	s.cat.findsOnBoard(t, s.ada.finish(t).Match)
	if s.ada.Status() != client.Online {
		t.Error("the node that woke up ended Ada's session")
	}
}
