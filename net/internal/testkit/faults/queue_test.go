//go:build unix

package faults_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/testkit/mongotest"
	"github.com/mullion/mullion/net/internal/testkit/natstest"
	"github.com/mullion/mullion/net/lobby"
)

// ratedGame is for two teams of two.
type ratedGame struct{ freezingGame }

func (g ratedGame) Info() engine.Info {
	info := g.freezingGame.Info()
	info.MinPlayers, info.Places, info.Rated = 4, engine.PlacesByScore, true
	info.Teams = []engine.Team{{Name: "red", Title: "Red", Size: 2}, {Name: "blue", Title: "Blue", Size: 2}}
	return info
}

// ratedService returns three nodes. The first is the one that does the matching.
func ratedService(t *testing.T) (nodes []*server) {
	t.Helper()
	store, bus := mongotest.Any(t).Database(t), natstest.Start(t)
	for range 3 {
		data := t.TempDir()
		nodes = append(nodes, start(t, roleRated, data, "serve", "--json", "--listen", "127.0.0.1:0", "--data", data, "--store", store, "--nats", bus.URL()))
	}
	for _, n := range nodes {
		n.reports(t, "other_nodes", 2)
	}
	slices.SortFunc(nodes, func(a, b *server) int { return strings.Compare(a.Listening, b.Listening) })
	return nodes
}

func ratedPlayer(t *testing.T, s *server, name string) *player {
	t.Helper()
	p := newPlayerOf(t, s, ratedGame{})
	done(t, p.Register(t.Context(), lobby.Credentials{Name: name, Password: password}))
	return p
}

// partyOn queues two players from a room. The node must be among those with the fewest rooms.
func partyOn(t *testing.T, s *server) (host, friend *player) {
	t.Helper()
	host, friend = ratedPlayer(t, s, "Ada"), ratedPlayer(t, s, "Bob")
	done(t, friend.Join(t.Context(), host.create(t, s).Code))
	done(t, friend.SetReady(t.Context(), true))
	done(t, host.QueueParty(t.Context()))
	return host, friend
}

// playTogether waits for four players' match, in which the first two are a team.
func playTogether(t *testing.T, players ...*player) lobby.Room {
	t.Helper()
	for _, p := range players {
		p.playsOn(t)
	}
	room, _ := players[0].Room()
	var teams []int
	for _, p := range players {
		m, inside := room.Member(p.Player().ID)
		if e, left := take[client.QueueLeft](p, nil); left || !inside {
			t.Fatalf("%s got %+v, and the room has %+v", p.Player().Name, e, room.Members)
		}
		teams = append(teams, m.Team)
	}
	if teams[0] != teams[1] || teams[2] != teams[3] || teams[0] == teams[2] {
		t.Errorf("the teams are %v", teams)
	}
	return room
}

func matchedOnce(t *testing.T, players ...*player) {
	t.Helper()
	for _, p := range players {
		hears[client.MatchFound](t, p, nil)
		if _, again := take[client.MatchFound](p, nil); again {
			t.Errorf("%s was matched twice", p.Player().Name)
		}
	}
}

func TestPlayersWaitingOnThreeNodesMeet(t *testing.T) {
	t.Parallel()
	nodes := ratedService(t)
	ada, bob := partyOn(t, nodes[1])
	cat, dan := ratedPlayer(t, nodes[0], "Cat"), ratedPlayer(t, nodes[2], "Dan")
	done(t, cat.EnterQueue(t.Context()))
	nodes[1].reports(t, "queue_players", 2)
	quick := dan.FindMatch(t.Context())
	if room := playTogether(t, ada, bob, cat, dan); done(t, quick).ID != room.ID {
		t.Error("quick play gave another room")
	}
	matchedOnce(t, ada, bob, cat, dan)
	nodes[1].reports(t, "queue_players", 0)
	nodes[1].reports(t, "queue_matched_players_total", 2)
}

func TestTheQueueOutlivesTheNodeThatMatches(t *testing.T) {
	t.Parallel()
	nodes := ratedService(t)
	ada, bob := partyOn(t, nodes[2])
	cat, dan := ratedPlayer(t, nodes[0], "Cat"), ratedPlayer(t, nodes[1], "Dan")
	done(t, cat.EnterQueue(t.Context()))
	nodes[0].kill()
	done(t, dan.EnterQueue(t.Context()))
	playTogether(t, ada, bob, cat, dan)
	matchedOnce(t, ada, bob, cat, dan)
}

func TestANodeThatStallsWhileOpeningAMatchMakesNoSecond(t *testing.T) {
	t.Parallel()
	nodes := ratedService(t)
	ada, bob := partyOn(t, nodes[1])
	cat, dan := ratedPlayer(t, nodes[2], "Cat"), ratedPlayer(t, nodes[2], "Dan")
	// The first node has the fewest rooms, and knows it, so the match will be its own.
	party, _ := ada.Room()
	other := ratedPlayer(t, nodes[2], "Eve").create(t, nodes[2])
	watcher := ratedPlayer(t, nodes[0], "Fay")
	watcher.sees(t, party, other)
	watcher.Close()
	check(t, os.WriteFile(filepath.Join(nodes[0].data, freezeFile), nil, 0o600))

	done(t, cat.EnterQueue(t.Context()))
	done(t, dan.EnterQueue(t.Context()))
	room := playTogether(t, ada, bob, cat, dan)
	if _, err := os.Stat(filepath.Join(nodes[0].data, freezeFile)); err == nil || room.Port == nodes[0].port() {
		t.Fatal("the first node did not stall")
	}
	check(t, nodes[0].process.Signal(syscall.SIGCONT))
	for _, n := range nodes {
		n.reports(t, "other_nodes", 2)
	}
	if after := playTogether(t, ada, bob, cat, dan); after.ID != room.ID {
		t.Error("the players were moved")
	}
	matchedOnce(t, ada, bob, cat, dan)
}

func TestADrainingNodeSendsQuickPlayOn(t *testing.T) {
	t.Parallel()
	nodes := ratedService(t)
	players := []*player{ratedPlayer(t, nodes[0], "Ada"), ratedPlayer(t, nodes[0], "Bob"), ratedPlayer(t, nodes[0], "Cat"), ratedPlayer(t, nodes[0], "Dan")}
	for _, p := range players {
		done(t, p.EnterQueue(t.Context()))
	}
	players[0].playsOn(t) // which keeps the node from stopping
	eve := ratedPlayer(t, nodes[0], "Eve")
	done(t, eve.EnterQueue(t.Context()))
	check(t, nodes[0].process.Signal(syscall.SIGTERM))
	hears(t, eve, func(e client.QueueLeft) bool { return strings.Contains(e.Reason, "shutting down") })
	done(t, eve.EnterQueue(t.Context()))
	nodes[0].reports(t, "queue_players", 0)
	nodes[1].reports(t, "queue_players", 1)
}
