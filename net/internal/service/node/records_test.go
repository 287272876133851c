package node_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/service/store"
	"github.com/mullion/mullion/net/internal/service/store/sqlite"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

// wallet gains a coin for each point.
type wallet struct{ Matches, Coins int64 }

// contest is won by pressing Fire most often. A bot presses it in every other tick.
type contest struct {
	name  string
	seats int
	teams bool
	// wide gives it as many statistics as there can be, with the longest names and figures.
	wide bool
}

func (g contest) Info() engine.Info {
	info := testgame.Game{Name: g.name}.Info()
	info.MinPlayers, info.MaxPlayers, info.Places, info.Rated = min(g.seats, 4), g.seats, engine.PlacesByScore, true
	info.Options = append(info.Options, engine.Option{Name: "mode", Ranking: engine.SplitsBoards, Choices: []engine.Choice{{Value: "calm"}, {Value: "wild"}}})
	info.Stats = []engine.Stat{{Name: "presses"}, {Name: engine.StatScore}}
	info.Boards = []engine.Board{
		{Name: "best", By: engine.ByHighest, Stat: engine.StatScore}, {Name: "wins", By: engine.ByWins}, {Name: "skill", By: engine.ByRating},
		{Name: "busy", By: engine.ByTotal, Stat: "presses"},
	}
	info.Saved = engine.Saved[wallet]{Version: 1, AfterMatch: func(w *wallet, _ wallet, s engine.Standing) {
		w.Matches++
		w.Coins += s.Score
	}}
	if g.teams {
		info.Teams = []engine.Team{{Name: "red", Size: g.seats / 2}, {Name: "blue", Size: g.seats / 2}}
	}
	if g.wide {
		info.Stats, info.Boards, info.Achievements[0].Name = nil, nil, strings.Repeat("a", 24)
		for i := range 8 {
			info.Stats = append(info.Stats, engine.Stat{Name: fmt.Sprintf("%024d", i)})
		}
	}
	return info
}

func (g contest) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	seats, outcome, stats := engine.NewSeats(w), ecs.Resource[engine.Outcome](w), g.Info().Stats
	worth := int64(1)
	if g.wide {
		worth = math.MinInt64 / 1000
	}
	s.Add("count", ecs.SystemFunc(func(*ecs.World) {
		for seat, in := range seats.All() {
			if seats.Pressed(seat, testgame.Fire) {
				seats.Outcome(seat).Achievements = 1
				for _, stat := range stats {
					seats.AddStat(seat, stat.Name, worth)
				}
				if g.wide { // where the score is not among the statistics
					seats.Outcome(seat).Score++
				}
			}
			if in.Held(testgame.Finish) {
				outcome.Over, outcome.Cleared = true, true
			}
		}
	}))
	return nil
}

func (contest) NewBot(*ecs.World, int, uint64) engine.Bot {
	var in engine.Input
	return func() engine.Input {
		in.Buttons ^= testgame.Fire
		return in
	}
}

func (g contest) config() node.Config {
	return node.Config{Games: []engine.Game{g}, Match: hub.MatchConfig{SkipCountdown: true}}
}

func verdicts(r lobby.Result) string {
	var lines []string
	for _, s := range r.Shares {
		lines = append(lines, fmt.Sprint(s.Name, " ", s.Place, " ", s.Verdict))
	}
	return strings.Join(lines, ", ")
}

func leadersOf(p *player, q lobby.BoardQuery) string {
	var lines []string
	for _, l := range ok(p.Leaderboard(ctx, q)).Leaders {
		lines = append(lines, fmt.Sprint(l.Rank, " ", l.Player.Name, " ", l.Value))
	}
	return strings.Join(lines, ", ")
}

func walletOf(p *player) wallet { return ok(client.ReadSaved[wallet](ctx, p.Client)) }

// beat has the first of a room's players win by two points, and waits for the saving.
func beat(w *world, players ...*player) (lobby.Result, client.MatchSaved) {
	w.Helper()
	w.start(players...)
	w.fire(players[0])
	w.fire(players[0])
	result := w.finish(players[0])
	return result, expect[client.MatchSaved](w, players[0], nil)
}

func TestTheLoserSharesNothingWithTheWinner(t *testing.T) {
	inWorld(t, contest{seats: 3}.config(), func(w *world) {
		ada, bob, cyd := w.register("Ada"), w.register("Bob"), w.guest("Cyd")
		gather(ada, bob, cyd)
		result, _ := beat(w, ada, bob, cyd)
		equal(w, "verdicts", verdicts(result), "Ada 1 victory, Bob 2 defeat, Cyd 2 defeat")
		equal(w, "presses", result.Shares[0].Stats["presses"], 2)
		equal(w, "rated", result.Rated, false)
		ok(ada.SetOptions(ctx, map[string]string{"mode": "wild"}))
		beat(w, ada, bob, cyd)

		for board, want := range map[string]string{"best": "1 Ada 2, 2 Bob 0", "wins": "1 Ada 2", "busy": "1 Ada 4", "skill": ""} {
			equal(w, board, leadersOf(bob, lobby.BoardQuery{Board: board, Period: lobby.Week}), want)
		}
		wild := lobby.BoardQuery{}.With("mode", "calm").With("mode", "wild").With("stage", "1")
		matches := ok(bob.Leaderboard(ctx, wild)).Entries
		equal(w, "wild matches", len(matches), 1)
		equal(w, "the best match", fmt.Sprint(verdicts(matches[0].Result), " ", matches[0].Score), "Ada 1 victory 2")
		wild.Board = "wins"
		equal(w, "wild wins", leadersOf(bob, wild), "1 Ada 1")
		equal(w, "wins in any mode", leadersOf(bob, wild.With("mode", "")), "1 Ada 2")
		equal(w, "wins in no such mode", leadersOf(bob, wild.With("mode", "odd")), "")
		refused(w, bob.Leaderboard(ctx, lobby.BoardQuery{Board: "losses"}), lobby.NotFound, `no leaderboard called "losses"`)
		refused(w, bob.Leaderboard(ctx, lobby.BoardQuery{Options: "%"}), lobby.Invalid, "options are written")

		for name, want := range map[string]string{"Ada": "2 2 0 map[presses:4 score:4] 1500 true", "Bob": "0 0 2 map[presses:0 score:0] 1500 true"} {
			p := ok(cyd.Profile(ctx, name))
			equal(w, name, fmt.Sprint(p.Cleared, p.Wins, p.Losses, p.Stats, p.Rating, p.Provisional), want)
		}
		ok(ada.DeleteAccount(ctx, password))
		equal(w, "after a deletion", leadersOf(bob, lobby.BoardQuery{Board: "best"}), "1 Bob 0")
	})
}

func TestClosingARoomDefeatsOnlyThoseWhoHadLeft(t *testing.T) {
	inWorld(t, contest{seats: 3}.config(), func(w *world) {
		ada, bob, cyd := w.register("Ada"), w.register("Bob"), w.register("Cyd")
		room := gather(ada, bob, cyd)
		w.start(ada, bob, cyd)
		ok(cyd.Leave(ctx))
		w.fire(ada)
		equal(w, "close", w.Hub.CloseRoom(room.ID), nil)
		w.pass(time.Second)
		for name, want := range map[string]string{"Ada": "1 0 0", "Bob": "1 0 0", "Cyd": "1 0 1"} {
			p := ok(ada.Profile(ctx, name))
			equal(w, name, fmt.Sprint(p.Matches, p.Wins, p.Losses), want)
		}
	})
}

// playInACrowd has a player lose to bots, in a match whose standings take several frames.
func playInACrowd(w *world, p *player) lobby.Result {
	p.login = ok(p.Register(ctx, lobby.Credentials{Name: strings.Repeat("𠀀", account.MaxNameCharacters), Password: password}))
	ok(p.CreateRoom(ctx, lobby.RoomSettings{Name: "Crowd", Bots: true}))
	result, _ := beat(w, p)
	return result
}

var (
	namedCrowd   = contest{name: "crowd", seats: engine.MaxPlayers, wide: true}
	namedContest = contest{name: "contest", seats: 2, teams: true}
)

// useResultMessages is part of the conversation that is checked against the manual.
func useResultMessages(w *world) {
	playInACrowd(w, w.connectFrom(w.newMachine(), namedCrowd, w.Address()))
	var players []*player
	for _, name := range []string{"Vic", "Wen"} {
		p := w.connectFrom(w.newMachine(), namedContest, w.Address())
		p.login = ok(p.Register(ctx, lobby.Credentials{Name: name, Password: password}))
		players = append(players, p)
	}
	p := teamUp(w, players...)[0]
	w.fire(p)
	w.finish(p)
	expect(w, p, saved)
	walletOf(p)
	ok(p.Profile(ctx, p.login.Player.Name))
	leadersOf(p, lobby.BoardQuery{Board: "wins"}.With("mode", "calm"))
}

func TestAResultOf128SeatsArrivesWholeWithItsBots(t *testing.T) {
	inWorld(t, namedCrowd.config(), func(w *world) {
		p := w.connect()
		result := playInACrowd(w, p)
		own := result.Shares[0]
		equal(w, "bots' achievements, which only a single frame has", len(result.Bots[0].Achievements), 0)
		equal(w, "own standing", fmt.Sprintln(own.ID == p.id(), own.Place, own.Verdict, len(own.Stats), len(own.Achievements)), "true 128 defeat 8 1\n")
		equal(w, "bots", len(result.Bots), engine.MaxPlayers-1)
		for i, bot := range result.Bots {
			equal(w, "bot", fmt.Sprintln(bot.Name, bot.Seat, bot.Place, len(bot.Stats), bot.Score > own.Score), fmt.Sprintln("Bot", i+2, i+1, 1, 8, true))
		}
	})
}

const spend lobby.Request[int64, wallet] = lobby.FirstGameMessage

func spending() hub.Handler {
	return hub.Handle(spend, func(ctx context.Context, from hub.Caller, coins int64) (wallet, error) {
		return hub.UpdateSaved(ctx, from, func(w *wallet) error {
			w.Coins -= coins
			if w.Coins < 0 {
				return lobby.Errorf("poor", "You have too few coins.")
			}
			return nil
		})
	})
}

// unreliable is a store that takes no results while it is down.
type unreliable struct {
	store.Store
	down atomic.Bool
}

func (s *unreliable) AddResult(ctx context.Context, r board.Result, replay [][]byte) error {
	if s.down.Load() {
		return errors.New("the disk is full")
	}
	return s.Store.AddResult(ctx, r, replay)
}

func serveUnreliably(w *world, config node.Config) *unreliable {
	s := &unreliable{Store: must(sqlite.Open(ctx, w.TempDir()))}
	w.Cleanup(func() { s.Close() })
	config.Store = s
	w.Node = w.serve(config)
	return s
}

func TestSavedDataIsWrittenByMatchesAndHandlers(t *testing.T) {
	config := contest{seats: 3}.config()
	config.Handlers, config.Games = []hub.Handler{spending()}, append(config.Games, testgame.Game{Name: "other"})
	inWorld(t, config, func(w *world) {
		s := serveUnreliably(w, config)
		ada, bob, cyd := w.register("Ada"), w.register("Bob"), w.guest("Cyd")
		gather(ada, bob, cyd)
		ok(ada.SetOptions(ctx, map[string]string{"speed": "50"}))
		unranked, _ := beat(w, ada, bob, cyd)
		equal(w, "ranked", unranked.Ranked, false)
		equal(w, "wallets", [3]wallet{walletOf(ada), walletOf(bob), walletOf(cyd)}, [3]wallet{{1, 2}, {1, 0}, {}})
		refused(w, client.Call(ctx, ada.Client, spend, 3), "poor", "too few")
		refused(w, client.Call(ctx, cyd.Client, spend, 0), lobby.Forbidden, "Register")
		stranger := w.connectFrom(w.newMachine(), config.Games[1], w.Address())
		ok(stranger.Guest(ctx, "Dee"))
		refused(w, client.Call(ctx, stranger.Client, spend, 0), lobby.Invalid, "other saves no")

		ok(ada.SetFile(ctx, "stage", "mine.toml", []byte("own")))
		_, saving := beat(w, ada, bob, cyd)
		equal(w, "from a player's file", fmt.Sprint(saved(saving), walletOf(ada)), "false {1 2}")

		// Ada spends during a match that Bob leaves, and again while its result is in the spool.
		ok(ada.SetOptions(ctx, map[string]string{"stage": "1"}))
		w.start(ada, bob, cyd)
		w.fire(ada)
		w.fire(bob)
		ok(bob.Leave(ctx))
		equal(w, "spent", ok(client.Call(ctx, ada.Client, spend, 1)), wallet{1, 1})
		s.down.Store(true)
		w.finish(ada)
		equal(w, "saved at once", saved(expect[client.MatchSaved](w, ada, nil)), false)
		equal(w, "spent", ok(client.Call(ctx, ada.Client, spend, 1)), wallet{1, 0})
		s.down.Store(false)
		w.pass(3 * time.Second)
		equal(w, "wallets", [2]wallet{walletOf(ada), walletOf(bob)}, [2]wallet{{2, 1}, {2, 1}})

		record := must(s.Records(ctx, "test", []account.ID{account.ID(ada.id())}))[0]
		record.Saved = []byte(`{"version":2,"data":{"Coins":9}}`)
		equal(w, "put", s.PutRecord(ctx, record), nil)
		refused(w, client.Call(ctx, ada.Client, spend, 1), lobby.Unavailable, "has version 2")
		refused(w, client.ReadSaved[wallet](ctx, ada.Client), lobby.Invalid, "has version 2")
		equal(w, "newer data", string(must(s.Records(ctx, "test", []account.ID{record.Player}))[0].Saved), string(record.Saved))
	})
}

// diary is a log, or a list of calls, that several goroutines use.
type diary struct {
	lock sync.Mutex
	text strings.Builder
}

func (d *diary) Write(line []byte) (int, error) {
	d.lock.Lock()
	defer d.lock.Unlock()
	return d.text.Write(line)
}

func (d *diary) String() string {
	d.lock.Lock()
	defer d.lock.Unlock()
	return d.text.String()
}

func TestHooksHearInOrderAndCannotStallPlay(t *testing.T) {
	var calls, log diary
	config := contest{seats: 4, teams: true}.config()
	config.Logger = slog.New(slog.NewTextHandler(&log, nil))
	var release chan struct{}
	config.Hooks = hub.Hooks{
		Seated: func(_ context.Context, game string, s lobby.Seating) {
			<-release
			fmt.Fprintln(&calls, game, s.Room, s.Match, s.Player.Name, s.Seat, s.Team)
			panic("a fault of the game's")
		},
		Recorded: func(_ context.Context, game string, r lobby.Result) {
			fmt.Fprintln(&calls, game, r.Match, len(r.Shares), len(r.Bots))
		},
	}
	inWorld(t, config, func(w *world) {
		release = make(chan struct{})
		ada, bob := w.register("Ada"), w.guest("Bob")
		room := ok(ada.CreateRoom(ctx, lobby.RoomSettings{Name: "Room", Bots: true}))
		w.start(ada)
		ok(bob.Join(ctx, room.Code))
		w.until("Bob plays", func() bool { return bob.Session() != nil && bob.Session().Playing() })
		result := w.finish(ada)
		expect(w, ada, saved)
		equal(w, "calls while the first hangs", calls.String(), "")

		close(release)
		w.Close()
		late := result.Shares[1]
		equal(w, "calls", calls.String(), fmt.Sprintf("test %[1]s %[2]s Ada 0 red\ntest %[1]s %[2]s Bob %[3]d %[4]s\ntest %[2]s 2 %[5]d\n",
			room.ID, result.Match, late.Seat, late.Team, len(result.Bots)))
		equal(w, "panics logged", strings.Count(log.String(), "hook failed"), 2)
	})
}
