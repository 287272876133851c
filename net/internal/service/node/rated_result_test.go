package node_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// teamUp takes players through the queue into a match, and returns them by team.
func teamUp(w *world, players ...*player) []*player {
	w.Helper()
	enterQueue(players...)
	meet(w, players...)
	return slices.SortedStableFunc(slices.Values(players), func(a, b *player) int { return cmp.Compare(a.sees(a).Team, b.sees(b).Team) })
}

func registerFour(w *world) []*player {
	return []*player{w.register("Ada"), w.register("Bob"), w.register("Cyd"), w.register("Dee")}
}

// trends returns, for each player, whether their stored rating is above, at or below a new player's.
func trends(w *world, players ...*player) string {
	w.pass(2 * time.Second)
	var signs strings.Builder
	for _, p := range players {
		signs.WriteByte("-=+"[1+cmp.Compare(ok(players[0].Profile(ctx, p.login.Player.Name)).Rating, 1500)])
	}
	return signs.String()
}

func TestARatedMatchChangesRatingsOnceEvenFromTheSpool(t *testing.T) {
	config := contest{seats: 2}.config()
	var recorded []lobby.Result
	config.Hooks.Recorded = func(_ context.Context, _ string, r lobby.Result) { recorded = append(recorded, r) }
	inWorld(t, config, func(w *world) {
		s := serveUnreliably(w, config)
		ada, bob := w.register("Ada"), w.register("Bob")
		teamUp(w, ada, bob)
		w.fire(ada)
		s.down.Store(true)
		result := w.finish(ada)
		equal(w, "rated and ranked", result.Rated && result.Ranked, true)
		equal(w, "during the outage", trends(w, ada, bob), "==")
		s.down.Store(false)
		rated := expect[client.MatchRated](w, bob, nil)
		equal(w, "changes", fmt.Sprint(rated.Match == result.Match, rated.Ratings[ada.id()], rated.Ratings[bob.id()]), "true {1500 1566} {1500 1434}")
		equal(w, "the board", leadersOf(ada, lobby.BoardQuery{Board: "skill", Period: lobby.Week, Stage: "2"}), "1 Ada 1566, 2 Bob 1434")

		// A match in the same room is not the queue's.
		host, other := ada, bob
		if ada.room().Host != ada.id() {
			host, other = bob, ada
		}
		again, _ := beat(w, host, other)
		equal(w, "a rematch is rated", again.Rated, false)
		equal(w, "Ada's rating", ok(ada.Profile(ctx, "Ada")).Rating, 1566)
		w.Close()
		equal(w, "results heard", len(recorded), 2)
		for _, share := range recorded[0].Shares {
			equal(w, "the hook's rating", share.Rating, rated.Ratings[share.ID])
		}
	})
}

func TestLeavingARatedMatchIsALoss(t *testing.T) {
	for name, c := range map[string]struct {
		// play gets the players by team, two and two.
		play func(*world, []*player)
		want string
	}{
		"though the team wins": {func(w *world, p []*player) {
			w.fire(p[1])
			ok(p[1].Leave(ctx))
			w.finish(p[0])
			if change := expect[client.MatchRated](w, p[1], nil).Ratings[p[1].id()]; change.After >= change.Before {
				w.Errorf("the leaver heard %v", change)
			}
		}, "+---"},
		"and the side that is left wins": {func(w *world, p []*player) {
			w.fire(p[3])
			ok(p[2].Leave(ctx))
			ok(p[3].Leave(ctx))
			equal(w, "ranked", expect[client.MatchEnded](w, p[0], nil).Ranked, true)
		}, "++--"},
		"also if that side goes at once": {func(w *world, p []*player) {
			for _, leaver := range []*player{p[1], p[2], p[3], p[0]} {
				ok(leaver.Leave(ctx))
			}
		}, "+---"},
		"also if that side has lost its connection": {func(w *world, p []*player) {
			p[1].unplug()
			w.pass(10 * time.Second)
			ok(p[2].Leave(ctx))
			ok(p[3].Leave(ctx))
		}, "++--"},
		"as is staying away": {func(w *world, p []*player) {
			w.quit(p[2])
			w.quit(p[3])
			w.pass(40 * time.Second)
		}, "++--"},
		"and the only change if the operator ends it": {func(w *world, p []*player) {
			w.fire(p[0])
			ok(p[1].Leave(ctx))
			p[3].unplug()
			w.pass(10 * time.Second)
			w.Hub.StopMatches()
			equal(w, "ranked", expect[client.MatchEnded](w, p[0], nil).Ranked, false)
		}, "=-=="},
		"or closes the room": {func(w *world, p []*player) {
			ok(p[2].Leave(ctx))
			equal(w, "close", w.Hub.CloseRoom(p[0].room().ID), nil)
		}, "==-="},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, contest{seats: 4, teams: true}.config(), func(w *world) {
				players := teamUp(w, registerFour(w)...)
				c.play(w, players)
				equal(w, "ratings", trends(w, players...), c.want)
			})
		})
	}
}

func TestLeavingBeforeOnesFirstTickIsALoss(t *testing.T) {
	inWorld(t, contest{seats: 2}.config(), func(w *world) {
		ada, bob := w.register("Ada"), w.register("Bob")
		w.players = []*player{ada} // Bob's program draws no frame, so it sends no input
		ok(ada.EnterQueue(ctx))
		ok(bob.EnterQueue(ctx))
		w.until("the match begins", func() bool { return ada.room().State == lobby.InGame })
		ok(bob.Leave(ctx))
		equal(w, "ratings", trends(w, ada, bob), "+-")
		equal(w, "Bob's matches", walletOf(bob).Matches, 1)
	})
}

func TestAMatchWithAGuestIsNotRated(t *testing.T) {
	inWorld(t, contest{seats: 2}.config(), func(w *world) {
		ada, bob := w.register("Ada"), w.guest("Bob")
		teamUp(w, ada, bob)
		w.fire(ada)
		equal(w, "rated", w.finish(ada).Rated, false)
		equal(w, "rating", trends(w, ada), "=")
	})
}
