package node_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/service/store"
	"github.com/mullion/mullion/net/internal/service/store/sqlite"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

func saved(e client.MatchSaved) bool { return e.Problem == "" }

func (w *world) fire(p *player) {
	p.input.Buttons = testgame.Fire
	w.pass(200 * time.Millisecond)
	p.input.Buttons = 0
	w.pass(200 * time.Millisecond)
}

var emptyField = node.Config{Games: []engine.Game{testgame.Game{}}}

func TestAMatchReachesTheLeaderboardWithItsReplay(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		ada, bob := w.register("Ada"), w.guest("Bob")
		gather(ada, bob)
		w.start(ada, bob)
		w.fire(ada)
		w.fire(ada)
		w.fire(bob)
		result := w.finish(bob)
		equal(w, "score", result.Score, 3)
		equal(w, "Ada's share", result.Shares[0].Score, 2)
		equal(w, "saved", expect(w, ada, saved).Match, result.Match)
		equal(w, "the room afterwards", ada.room().State, lobby.Waiting)

		entries := ok(bob.Leaderboard(ctx, lobby.BoardQuery{Period: lobby.Week, Stage: "1", Difficulty: "normal", Party: 2})).Entries
		if len(entries) != 1 || entries[0].Match != result.Match || entries[0].Rank != 1 || !entries[0].HasReplay {
			w.Fatalf("the board: %+v", entries)
		}
		equal(w, "entries for one player", len(ok(bob.Leaderboard(ctx, lobby.BoardQuery{Party: 1})).Entries), 0)
		equal(w, "entries for no stage of the game's", len(ok(bob.Leaderboard(ctx, lobby.BoardQuery{Stage: "9"})).Entries), 0)
		recorded := must(replay.Read(bytes.NewReader(ok(bob.Replay(ctx, result.Match)))))
		equal(w, "the replay's score", must(replay.Verify(w.game, recorded)).Outcome.Score, 3)
		refused(w, bob.Replay(ctx, "nothing"), lobby.NotFound, "no replay")
		if profile := ok(bob.Profile(ctx, "ada")); profile.Matches != 1 || profile.Achievements["first-shot"].IsZero() {
			w.Errorf("the profile: %+v", profile)
		}

		ok(ada.SetOptions(ctx, map[string]string{"speed": "50"}))
		w.start(ada, bob)
		equal(w, "a slow match is ranked", w.finish(ada).Ranked, false)
		expect(w, ada, saved)
		equal(w, "entries", len(ok(bob.Leaderboard(ctx, lobby.BoardQuery{})).Entries), 1)
	})
}

func TestBotsTakeTheEmptySeats(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		ada := w.guest("Ada")
		ok(ada.CreateRoom(ctx, lobby.RoomSettings{Name: "Practice", Bots: true}))
		w.start(ada)
		w.pass(2 * time.Second)
		if result := w.finish(ada); result.Score == 0 || result.Ranked {
			w.Errorf("%+v", result)
		}
	})
}

func TestMostOfThosePresentCanPause(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		ada, bob, cyd := w.guest("Ada"), w.guest("Bob"), w.guest("Cyd")
		gather(ada, bob, cyd)
		w.start(ada, bob, cyd)
		standsStill := func() bool {
			w.pass(time.Second)
			before := w.Rooms.Stats().Ticks
			w.pass(time.Second)
			return w.Rooms.Stats().Ticks == before
		}
		ok(ada.VotePause(ctx, true))
		equal(w, "paused by one of three", standsStill(), false)
		ok(bob.VotePause(ctx, true))
		equal(w, "paused by two of three", standsStill() && cyd.room().Paused && cyd.Session().Paused(), true)
		ok(bob.Leave(ctx))
		equal(w, "paused by one of two", standsStill(), false)
		ok(cyd.VotePause(ctx, true))
		time.Sleep(10 * time.Minute)
		expect(w, ada, saying("at most 10 minutes"))
		equal(w, "paused for ever", standsStill(), false)
	})
}

func TestALateComerDoesNotInheritALeaversScore(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		ada, bob, cyd := w.guest("Ada"), w.guest("Bob"), w.guest("Cyd")
		room := gather(ada, bob)
		w.start(ada, bob)
		ok(bob.Leave(ctx))
		ok(cyd.Join(ctx, room.ID))
		w.until("Cyd plays", func() bool { return cyd.Session() != nil && cyd.Session().Playing() })
		equal(w, "Cyd's seat", cyd.Session().Seat(), 2)
		ok(bob.Join(ctx, room.ID))
		equal(w, "Bob's seat", bob.sees(bob).Seat, 1)
		equal(w, "party", w.finish(cyd).Party, 3)
	})
}

func TestAPanicClosesOneRoom(t *testing.T) {
	faulty := testgame.Game{Name: "faulty", PanicAt: 600}
	inWorld(t, node.Config{Games: []engine.Game{testgame.Game{}, faulty}}, func(w *world) {
		// Bob's own copy of the game is sound, so that only the server's fails.
		ada, bob := w.guest("Ada"), w.connectFrom(w.newMachine(), testgame.Game{Name: "faulty"}, w.Address())
		ok(bob.Guest(ctx, "Bob"))
		gather(ada)
		gather(bob)
		w.start(ada)
		w.start(bob)
		expect(w, bob, because("the game failed"))
		w.fire(ada)
		equal(w, "the other room's score", w.finish(ada).Score, 1)
		equal(w, "crashes", w.Hub.Stats().Crashes, 1)
	})
}

// failingStore hangs on results, and fails on messages, while it is down.
type failingStore struct {
	store.Store
	down atomic.Bool
}

func (s *failingStore) AddResult(ctx context.Context, r board.Result, parts [][]byte) error {
	if s.down.Load() {
		<-ctx.Done()
		return ctx.Err()
	}
	return s.Store.AddResult(ctx, r, parts)
}

func (s *failingStore) AppendMessage(ctx context.Context, m social.Message) (int64, error) {
	if s.down.Load() {
		return 0, errors.New("disk full at /secret/path")
	}
	return s.Store.AppendMessage(ctx, m)
}

func (s *failingStore) Token(ctx context.Context, digest string) (account.Token, error) {
	if s.down.Load() {
		<-ctx.Done()
		return account.Token{}, ctx.Err()
	}
	return s.Store.Token(ctx, digest)
}

func TestAStoreThatIsDownStallsNothingAndLosesNoResult(t *testing.T) {
	failing := &failingStore{}
	inWorld(t, emptyField, func(w *world) {
		failing.Store = must(sqlite.Open(ctx, w.TempDir()))
		w.Cleanup(func() { failing.Close() })
		w.Node = w.serve(node.Config{Games: emptyField.Games, Store: failing})
		ada, bob := w.friends("Ada", "Bob")
		gather(ada)
		gather(bob)
		w.start(ada)
		w.start(bob)
		failing.down.Store(true)
		if _, err := ada.SendMessage(ctx, "Bob", "hello").Wait(); lobby.CodeOf(err) != lobby.Unavailable || strings.Contains(err.Error(), "secret") {
			w.Errorf("a failed write gave %v", err)
		}
		w.finish(ada)
		before := w.Rooms.Stats().Ticks
		w.pass(5 * time.Second)
		if ran := w.Rooms.Stats().Ticks - before; ran < 299 {
			w.Errorf("the other match ran %d ticks in five seconds", ran)
		}
		expect(w, ada, func(e client.MatchSaved) bool { return strings.Contains(e.Problem, "is kept") })
		expectNo[client.MessageReceived](w, bob, nil)

		bob.unplug()
		w.until("Bob is reconnecting", func() bool { return bob.Status() == client.Reconnecting })
		bob.plugIn()
		w.until("Bob has his seat back", func() bool { return bob.Status() == client.Online && bob.Stats().Silence < time.Second })
		equal(w, "still in the match", bob.room().InGame, true)

		failing.down.Store(false)
		time.Sleep(30 * time.Second)
		equal(w, "entries", len(ok(ada.Leaderboard(ctx, lobby.BoardQuery{})).Entries), 1)
	})
}

func TestShutdownLetsMatchesEndUpToADeadline(t *testing.T) {
	config := node.Config{Games: emptyField.Games, Data: t.TempDir()}
	inWorld(t, config, func(w *world) {
		quick, slow, waiting := w.register("Quick"), w.register("Slow"), w.guest("Waiting")
		for _, p := range []*player{quick, slow, waiting} {
			gather(p)
		}
		w.start(quick)
		w.start(slow)
		ok(slow.VotePause(ctx, true))
		deadline, cancel := context.WithTimeout(ctx, 20*time.Second)
		defer cancel()
		stopped := make(chan error, 1)
		go func() { stopped <- w.Shutdown(deadline) }()

		expect(w, waiting, because("shutting down"))
		refused(w, waiting.CreateRoom(ctx, lobby.RoomSettings{Name: "New"}), lobby.Unavailable, "shutting down")
		equal(w, "rooms on the list", len(ok(waiting.Rooms(ctx))), 0)
		equal(w, "the finished match is ranked", w.finish(quick).Ranked, true)
		refused(w, quick.Start(ctx), lobby.Unavailable, "shutting down")
		ok(quick.Chat(ctx, "this does not keep the room open"))
		if took := w.until("its room closes", func() bool { return quick.room().ID == "" }); took > 3*time.Second {
			w.Errorf("that took %v", took)
		}
		equal(w, "the other is still on", slow.room().InGame, true)
		equal(w, "the one cut short is ranked", expect[client.MatchEnded](w, slow, nil).Ranked, false)
		expect(w, slow, saved)
		expect(w, slow, offline(lobby.Unavailable))
		equal(w, "error", <-stopped, nil)

		w.Node = w.serve(config)
		equal(w, "matches kept", ok(w.guest("Reader").Profile(ctx, "Slow")).Matches, 1)
	})
}

func TestAReplayPastTheLimitIsGivenUpAndTheResultSaysSo(t *testing.T) {
	type noise struct{ N [16]uint64 }
	// Each second's keyframe is 1.25 MiB that nothing can shrink.
	noisy := testgame.Game{Loose: true, Ticks: 30 * engine.TickRate, Extend: func(w *ecs.World, _ *ecs.Schedule) {
		ecs.Register[noise](w, "test.noise")
		random, spawner := rand.New(rand.NewPCG(1, 2)), ecs.NewSpawner[struct{ Noise noise }](w)
		for range 10 << 10 {
			var n noise
			for i := range n.N {
				n.N[i] = random.Uint64()
			}
			spawner.Spawn(struct{ Noise noise }{n})
		}
	}}
	inWorld(t, node.Config{Games: []engine.Game{noisy}}, func(w *world) {
		ada := w.guest("Ada")
		gather(ada)
		ada.cutDatagrams() // the world need not arrive
		ok(ada.Start(ctx))
		result := expect[client.MatchEnded](w, ada, nil).Result
		if result.HasReplay || !strings.Contains(result.ReplayProblem, "32 MiB") {
			w.Errorf("%+v", result)
		}
		expect(w, ada, saved)
		equal(w, "the board offers a replay", ok(ada.Leaderboard(ctx, lobby.BoardQuery{})).Entries[0].HasReplay, false)
	})
}

// unbuildable is a game whose Setup fails on the second stage.
type unbuildable struct{ testgame.Game }

func (g unbuildable) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	if m.Options["stage"] == "2" {
		return errors.New("stage 2 has no floor")
	}
	return g.Game.Setup(w, s, m)
}

func TestAMatchTooLargeToSendIsRefusedAtItsStart(t *testing.T) {
	file := make([]byte, engine.MaxFileBytes)
	game := picky{prepare: func(m *engine.Match) error {
		for i := range 16 {
			m.Files[fmt.Sprint("map ", i)] = file
		}
		return nil
	}}
	inWorld(t, node.Config{Games: []engine.Game{game}}, func(w *world) {
		ada := w.guest("Ada")
		gather(ada)
		refused(w, ada.Start(ctx), lobby.Invalid, "over the limit of 64 MiB")
	})
}

func TestAMatchThatCannotBeBuiltIsRefusedWithItsCause(t *testing.T) {
	inWorld(t, node.Config{Games: []engine.Game{unbuildable{}}}, func(w *world) {
		ada := w.guest("Ada")
		ok(ada.CreateRoom(ctx, lobby.RoomSettings{Name: "Room", Options: map[string]string{"stage": "2"}}))
		refused(w, ada.Start(ctx), lobby.Invalid, "stage 2 has no floor")
		ok(ada.SetOptions(ctx, map[string]string{"stage": "1"}))
		w.start(ada)
	})
}
