package node_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/service/store"
	"github.com/mullion/mullion/net/internal/service/store/sqlite"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

// heroes is the test game with teams, a hero to choose, and a count of matches
// that unlocks the dragon and outgrows the page.
type heroes struct{ testgame.Game }

type career struct{ Matches int32 }

func (g heroes) Info() engine.Info {
	info := g.Game.Info()
	info.Places, info.Rated = engine.PlacesByScore, true
	info.Teams = []engine.Team{{Name: "red", Title: "Red", Size: 3}, {Name: "blue", Title: "Blue", Size: 3}}
	info.SeatOptions = []engine.Option{{Name: "hero", Choices: []engine.Choice{
		{Value: "knight"}, {Value: "mage"}, {Value: "page"}, {Value: "dragon", Title: "the dragon"}, {Value: "ghost", Hidden: true},
	}}}
	info.Saved = engine.Saved[career]{
		Version: 1,
		Offers: func(c career, _, value string) bool {
			if c.Matches < 0 {
				panic("a fault of the game's")
			}
			return (value != "dragon" || c.Matches > 0) && (value != "page" || c.Matches == 0)
		},
		AfterMatch: func(c *career, _ career, _ engine.Standing) { c.Matches++ },
	}
	return info
}

var namedHeroes = heroes{testgame.Game{Name: "heroes"}}

func withHeroes() node.Config { return node.Config{Games: []engine.Game{heroes{}}} }

func asHero(value string) map[string]string { return map[string]string{"hero": value} }

// knownToRules describes the taken seats as the rules have them in a player's confirmed world.
func knownToRules(w *ecs.World) string {
	var known []string
	seats := engine.NewSeats(w)
	for seat := range seats.All() {
		hero := seats.Choice(seat, "hero")
		if strings.HasPrefix(seats.Name(seat), "Bot") {
			hero = "any"
		}
		known = append(known, fmt.Sprint(seats.Name(seat), " ", seats.Team(seat), " ", hero, " ", engine.SavedIn[career](w)[seat].Matches))
	}
	return strings.Join(known, ", ")
}

func (w *world) rulesKnow(want string, players ...*player) {
	w.Helper()
	w.pass(time.Second)
	for _, p := range players {
		equal(w, "in the world of "+p.login.Player.Name, knownToRules(p.Session().Feed().Confirmed()), want)
	}
}

// putRecord changes what is stored for a player.
func (w *world) putRecord(p *player, change func(*board.Record)) {
	id := account.ID(p.id())
	record := must(board.New(w.Store, time.Now, nil).Records(ctx, "test", id))[id]
	change(&record)
	equal(w, "storing a record", w.Store.PutRecord(ctx, record), nil)
}

func (w *world) veteran(name string, matches int32) *player {
	p := w.register(name)
	w.putRecord(p, func(r *board.Record) { r.Saved = must(engine.Saved[career]{Version: 1}.Encode(career{matches})) })
	return p
}

func TestRulesKnowWhoHoldsEachSeat(t *testing.T) {
	var lock sync.Mutex
	var seatings []string
	config := withHeroes()
	config.Hooks = hub.Hooks{Seated: func(_ context.Context, _ string, s lobby.Seating) {
		lock.Lock()
		defer lock.Unlock()
		seatings = append(seatings, fmt.Sprint(s.Player.Name, " ", s.Seat, " ", s.Team, " ", s.Choices["hero"]))
	}}
	inWorld(t, config, func(w *world) {
		ada, gone, bob, cyd, dee := w.veteran("Ada", 3), w.guest("Gone"), w.guest("Bob"), w.veteran("Cyd", 5), w.veteran("Dee", 7)
		ok(ada.Choose(ctx, asHero("dragon")))
		code := gather(ada, gone, bob).Code
		ok(gone.SetSpectating(ctx, true))
		ok(bob.SetTeam(ctx, 1))
		ok(bob.Choose(ctx, asHero("mage")))
		ok(bob.SetReady(ctx, true))
		w.drawFrame()
		equal(w, "Bob's hero, as Ada sees it", ada.room().Choices(bob.id())["hero"], "mage")

		ok(cyd.Choose(ctx, asHero("dragon")))
		ok(ada.Start(ctx))
		ok(cyd.Join(ctx, code))
		refused(w, bob.Choose(ctx, asHero("knight")), lobby.Forbidden, "fixed")
		w.plays(cyd)
		w.rulesKnow("Ada 0 dragon 3, Bob 1 mage 0, Cyd 0 dragon 5", ada, bob, cyd, gone)

		ok(bob.Leave(ctx))
		ok(dee.Choose(ctx, asHero("mage")))
		w.joinAndPlay(dee, ada.room())
		w.rulesKnow("Ada 0 dragon 3, Cyd 0 dragon 5, Dee 1 mage 7", ada, dee)
		ok(bob.Choose(ctx, asHero("page")))
		w.joinAndPlay(bob, ada.room())
		w.rulesKnow("Ada 0 dragon 3, Bob 1 mage 0, Cyd 0 dragon 5, Dee 1 mage 7", ada, bob)

		lock.Lock()
		defer lock.Unlock()
		equal(w, "seatings", strings.Join(seatings, ", "), "Ada 0 red dragon, Bob 1 blue mage, Cyd 2 red dragon, Dee 3 blue mage, Bob 1 blue mage")
	})
}

func TestBotsFillTheSmallerTeamsAndGiveWayToPeople(t *testing.T) {
	inWorld(t, withHeroes(), func(w *world) {
		ada, bob, cyd := w.guest("Ada"), w.guest("Bob"), w.veteran("Cyd", 2)
		room := ok(ada.CreateRoom(ctx, lobby.RoomSettings{Name: "Room", Bots: true}))
		ok(bob.Join(ctx, room.Code))
		ok(bob.SetTeam(ctx, 0))
		w.start(ada, bob)
		w.rulesKnow("Ada 0 knight 0, Bob 0 knight 0, Bot 3 1 any 0, Bot 4 1 any 0", ada)
		w.joinAndPlay(cyd, room)
		w.rulesKnow("Ada 0 knight 0, Bob 0 knight 0, Cyd 1 knight 2, Bot 4 1 any 0", ada, cyd)
		ok(cyd.Leave(ctx))
		w.rulesKnow("Ada 0 knight 0, Bob 0 knight 0, Bot 3 1 any 0, Bot 4 1 any 0", ada)
	})
}

func TestAChoiceThatIsNotOfferedIsRefusedAndCounted(t *testing.T) {
	inWorld(t, withHeroes(), func(w *world) {
		ada, bob, raw := w.register("Ada"), w.guest("Bob"), w.rawGuest("Cyd")
		equal(w, "offers outside a room", fmt.Sprint(ok(ada.Offers(ctx))), "map[hero:[knight mage page]]")
		refused(w, ada.Choose(ctx, asHero("dragon")), lobby.NotOffered, "You have not unlocked the dragon yet.")
		code := gather(ada, bob).Code
		w.pass(time.Second)
		bob.unread = nil
		refused(w, ada.Choose(ctx, asHero("ghost")), lobby.NotOffered, `Unknown hero "ghost": choose from knight, mage, page.`)
		refused(w, ada.Choose(ctx, asHero("\x1b[2J")), lobby.NotOffered, `Unknown hero "\x1b[2J"`)
		refused(w, ada.Choose(ctx, map[string]string{"hero": "mage", "pet": ""}), lobby.NotOffered, `no "pet" to choose`)
		equal(w, "a join", call(raw, protocol.JoinRoom, protocol.Joining{Room: code, Choices: asHero("dragon")}).Code, lobby.NotOffered)
		equal(w, "a creation", call(raw, protocol.QuickJoin, protocol.Creation{Choices: asHero("ghost")}).Code, lobby.NotOffered)
		expectNo[client.RoomChanged](w, bob, nil)
		equal(w, "Ada's hero", ada.Choices()["hero"], "knight")
		equal(w, "counted", w.Hub.Stats().Faults["not_offered"], 6)
	})
}

func TestChoicesOutlastConnectionsAndRooms(t *testing.T) {
	inWorld(t, withHeroes(), func(w *world) {
		ada, bob := w.register("Ada"), w.register("Bob")
		gather(ada, bob)
		ok(bob.Choose(ctx, asHero("page")))
		bob = w.reload(bob, time.Second)
		equal(w, "after a reload", bob.Choices()["hero"], "page")
		ok(bob.Leave(ctx))
		ok(bob.Join(ctx, ada.room().Code))
		w.start(ada, bob)
		w.rulesKnow("Ada 0 knight 0, Bob 1 page 0", ada)
		w.finish(ada)

		ok(bob.Leave(ctx))
		refused(w, bob.Join(ctx, ada.room().Code), lobby.NotOffered, "Page")
		equal(w, "once the locked one is forgotten", ok(bob.Join(ctx, ada.room().Code)).Choices(bob.id())["hero"], "knight")
	})
}

// moodyStore is a store whose records can be out of reach, or slow to settle.
type moodyStore struct {
	store.Store
	down, slow atomic.Bool
}

func (s *moodyStore) Records(ctx context.Context, game string, players []account.ID) ([]board.Record, error) {
	if s.down.Load() {
		return nil, errors.New("no route to the database")
	}
	return s.Store.Records(ctx, game, players)
}

func (s *moodyStore) Settle(ctx context.Context, match board.MatchID, settlements []board.Settlement) error {
	if s.slow.Load() {
		time.Sleep(time.Second / 2)
	}
	return s.Store.Settle(ctx, match, settlements)
}

func withMoodyStore(t *testing.T, test func(*world, *moodyStore)) {
	t.Helper()
	moody, config := &moodyStore{}, withHeroes()
	faketime.Test(t, func(t *testing.T) {
		moody.Store, config.Store = must(sqlite.Open(ctx, t.TempDir())), moody
		t.Cleanup(func() { moody.Close() })
		w := &world{T: t, datagrams: transport.NewNetwork(), listeners: map[string]*pipeListener{}}
		w.Node = w.serve(config)
		test(w, moody)
	})
}

func TestARematchSeesWhatTheLastMatchWrote(t *testing.T) {
	withMoodyStore(t, func(w *world, moody *moodyStore) {
		ada, bob := w.register("Ada"), w.register("Bob")
		gather(ada, bob)
		ok(ada.Choose(ctx, asHero("mage")))
		ok(bob.Choose(ctx, asHero("page")))
		w.start(ada, bob)
		moody.slow.Store(true)
		w.finish(ada)
		w.rematch(ada, bob)
		w.rulesKnow("Ada 0 mage 1, Bob 1 knight 1", ada, bob)
		expect(w, bob, saying("One of your choices is locked"))

		moody.down.Store(true)
		w.finish(ada)
		expect(w, ada, func(s client.MatchSaved) bool { return s.Problem != "" })
		moody.down.Store(false)
		equal(w, "offers", fmt.Sprint(ok(bob.Offers(ctx))), "map[hero:[knight mage dragon]]")
		w.rematch(ada, bob)
		w.rulesKnow("Ada 0 mage 2, Bob 1 knight 2", ada, bob)
	})
}

func (w *world) rematch(host, other *player) {
	w.Helper()
	last := host.Session()
	ok(other.SetReady(ctx, true))
	ok(host.Start(ctx))
	w.until("the next match runs", func() bool { return host.Session() != last && host.Session().Playing() })
}

func TestNobodyPlaysOnSavedDataThatCannotBeRead(t *testing.T) {
	withMoodyStore(t, func(w *world, moody *moodyStore) {
		const outage = "cannot read players' saved data just now"
		ada, bob, cyd, dee := w.veteran("Ada", 1), w.guest("Bob"), w.veteran("Cyd", 1), w.register("Dee")
		moody.down.Store(true)
		code := gather(ada, bob).Code
		ok(bob.SetReady(ctx, true))
		refused(w, ada.Start(ctx), lobby.Unavailable, outage)
		refused(w, ada.Choose(ctx, asHero("dragon")), lobby.Unavailable, outage)
		refused(w, ada.BalanceTeams(ctx), lobby.Unavailable, outage)

		moody.down.Store(false)
		w.putRecord(dee, func(r *board.Record) { r.Saved = []byte(`{"version":2,"data":{}}`) })
		ok(dee.Join(ctx, code))
		ok(dee.SetReady(ctx, true))
		refused(w, ada.Start(ctx), lobby.Unavailable, "saved data of Dee")
		ok(dee.Leave(ctx))
		w.start(ada, bob)
		refused(w, dee.Join(ctx, code), lobby.Unavailable, "from a newer version")

		moody.down.Store(true)
		refused(w, cyd.Join(ctx, code), lobby.Unavailable, outage)
		ok(cyd.Spectate(ctx, code))
		ada = w.reload(ada, time.Second)
		w.plays(ada)
		w.rulesKnow("Ada 0 knight 1, Bob 1 knight 0", ada)
		equal(w, "counted against players", w.Hub.Stats().Faults["not_offered"], 0)
	})
}

func TestAPanicInOffersFailsOneRequest(t *testing.T) {
	inWorld(t, withHeroes(), func(w *world) {
		ada, bob := w.veteran("Ada", -1), w.guest("Bob")
		gather(ada, bob)
		refused(w, ada.Offers(ctx), lobby.Unavailable, "could not do that")
		refused(w, ada.Choose(ctx, asHero("mage")), lobby.Unavailable, "could not do that")
		equal(w, "failures", w.Hub.Stats().Failures, 2)
		w.start(ada, bob)
	})
}

func TestTheHostBalancesTeamsByStoredRatings(t *testing.T) {
	inWorld(t, withHeroes(), func(w *world) {
		players := []*player{w.register("Ada"), w.register("Bob"), w.register("Cyd"), w.guest("Dee")}
		for i, mean := range []float64{40, 22, 36} {
			w.putRecord(players[i], func(r *board.Record) { r.Rating.Mean = mean })
		}
		gather(players...)
		ada := players[0]
		refused(w, players[1].BalanceTeams(ctx), lobby.Forbidden, "Only the host")
		ok(ada.BalanceTeams(ctx))
		for i, withAda := range []bool{true, true, false, false} {
			equal(w, players[i].login.Player.Name+" is with Ada", ada.sees(players[i]).Team == ada.sees(ada).Team, withAda)
		}
	})
}

// useSeatMessages needs a server that has the heroes under that name.
func (w *world) useSeatMessages() {
	p := w.connectFrom(w.newMachine(), namedHeroes, w.Address())
	ok(p.Guest(ctx, "Hero"))
	ok(p.Offers(ctx))
	ok(p.Choose(ctx, asHero("mage")))
	ok(p.Join(ctx, gather(p).Code))
	ok(p.SetTeam(ctx, 1))
	ok(p.BalanceTeams(ctx))
}
