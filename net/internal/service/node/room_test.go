package node_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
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

func TestTheListIsLiveAndKeptApartByGame(t *testing.T) {
	other := testgame.Game{Name: "other"}
	inWorld(t, node.Config{Games: []engine.Game{testgame.Game{}, other}}, func(w *world) {
		watcher, ada, bob := w.guest("Watcher"), w.guest("Ada"), w.guest("Bob")
		shows := func(want ...lobby.Listing) {
			w.Helper()
			expect(w, watcher, func(e client.RoomsChanged) bool { return fmt.Sprint(e.Rooms) == fmt.Sprint(want) })
		}
		ok(watcher.WatchRooms(ctx, true))
		shows()
		room := ok(ada.CreateRoom(ctx, lobby.RoomSettings{Name: " Friday ", MaxPlayers: 2}))
		want := lobby.Listing{ID: room.ID, Name: "Friday", Port: 4242, Players: 1, MaxPlayers: 2}
		shows(want)
		ok(bob.Join(ctx, strings.ToUpper(room.ID)))
		w.start(ada, bob)
		want.Players, want.InGame = 2, true
		shows(want)
		refused(w, watcher.Join(ctx, room.ID), lobby.Full, "all 2 seats")

		stranger := w.connectFrom(w.newMachine(), other, w.Address())
		ok(stranger.Guest(ctx, "Stranger"))
		equal(w, "another game's rooms", len(ok(stranger.Rooms(ctx))), 0)
		refused(w, stranger.Join(ctx, room.Code), lobby.NotFound, "Unknown room")

		ok(ada.Leave(ctx))
		expect(w, bob, saying("Ada left."))
		ok(bob.Leave(ctx))
		shows()
		equal(w, "rooms left running", w.Rooms.Stats().Rooms, 0)
	})
}

func TestALongListComesInPages(t *testing.T) {
	const rooms = 400
	inWorld(t, node.Config{}, func(w *world) {
		for i := range rooms {
			raw := w.rawGuest(fmt.Sprintf("Host %d", 2000+i))
			equal(w, "refusal", call(raw, protocol.CreateRoom, protocol.Creation{RoomSettings: lobby.RoomSettings{Name: strings.Repeat("🎲", 40)}}), lobby.Error{})
		}
		p := w.guest("Ada")
		equal(w, "rooms", len(ok(p.Rooms(ctx))), rooms)
		equal(w, "rooms when nothing has changed", len(ok(p.Rooms(ctx))), rooms)
	})
}

func TestAListKeptUpByChangesEqualsAFreshOne(t *testing.T) {
	inWorld(t, node.Config{Limits: hub.Limits{RequestRate: 1000}}, func(w *world) {
		random, reader := rand.New(rand.NewPCG(1, 2)), w.guest("Reader")
		players := []*player{w.guest("Ada"), w.guest("Bob"), w.guest("Cyd"), w.guest("Dee"), w.guest("Eve"), w.guest("Fay")}
		for round, steps := range []int{0, 1, 2, 5, 30, 150, 600, 3, 1} {
			earlier := ok(reader.Rooms(ctx))
			copied := slices.Clone(earlier)
			for range steps {
				switch p := players[random.IntN(len(players))]; random.IntN(3) {
				case 0:
					ok(p.CreateRoom(ctx, lobby.RoomSettings{Name: "Room", Private: random.IntN(4) == 0}))
				case 1:
					ok(p.QuickJoin(ctx))
				default:
					ok(p.Leave(ctx))
				}
			}
			kept, fresh := ok(reader.Rooms(ctx)), ok(w.guest(fmt.Sprint("Fresh ", round)).Rooms(ctx))
			var want []lobby.Listing
			for _, r := range w.Hub.Rooms() {
				if !r.Private {
					want = append(want, r.Listing)
				}
			}
			if !slices.Equal(kept, want) || !slices.Equal(fresh, want) || !slices.Equal(earlier, copied) {
				w.Errorf("after %d steps: kept %v, fresh %v, want %v", steps, kept, fresh, want)
			}
		}
	})
}

func TestAPrivateRoomOpensToItsCodeAlone(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		room := ok(ada.CreateRoom(ctx, lobby.RoomSettings{Name: "Ours", Private: true}))
		equal(w, "listed", len(ok(bob.Rooms(ctx))), 0)
		refused(w, bob.Join(ctx, room.ID), lobby.NotFound, room.ID)
		if ok(bob.QuickJoin(ctx)).ID == room.ID {
			w.Error("quick join entered a private room")
		}
		equal(w, "room", ok(bob.Join(ctx, " "+strings.ToLower(room.Code)+"\n")).ID, room.ID)
		equal(w, "rooms, once Bob's own is left empty", w.Hub.Stats().Rooms, 1)
	})
}

func TestBadRoomSettingsAreRefusedByName(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		p := w.guest("Ada")
		for words, settings := range map[string]lobby.RoomSettings{
			"cannot be empty":    {Name: " "},
			"at most 40":         {Name: strings.Repeat("x", 41)},
			"1 to 4 seats":       {Name: "x", MaxPlayers: 5},
			"not -1":             {Name: "x", MaxPlayers: -1},
			`no option "colour"`: {Name: "x", Options: map[string]string{"colour": "red"}},
			"choose from 1, 2":   {Name: "x", Options: map[string]string{"stage": "room_test.go"}},
			"limit of 65536":     {Name: strings.Repeat("x", 70000)},
		} {
			refused(w, p.CreateRoom(ctx, settings), lobby.Invalid, words)
		}
		equal(w, "rooms", w.Hub.Stats().Rooms, 0)
	})
}

func TestQuickJoinFillsARoomAndThenMakesAnother(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		var entries []*client.Pending[lobby.Room]
		for _, p := range []*player{w.guest("Ada"), w.guest("Bob"), w.guest("Cyd"), w.guest("Dee"), w.guest("Eve")} {
			entries = append(entries, p.QuickJoin(ctx))
		}
		sizes := map[string]int{}
		for _, entry := range entries {
			sizes[ok(entry).ID]++
		}
		for _, size := range sizes {
			if len(sizes) != 2 || size != 4 && size != 1 {
				w.Errorf("five players went to %v", sizes)
			}
		}
	})
}

func TestJoiningTheRoomThatOneIsInGivesTheSameAnswer(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		room := ok(ada.CreateRoom(ctx, lobby.RoomSettings{Name: "Two", MaxPlayers: 2}))
		first, second := ok(bob.Join(ctx, room.ID)), ok(bob.Join(ctx, room.Code))
		if !reflect.DeepEqual(first, second) || first.Members[1].Seat != 1 {
			w.Errorf("%+v\nthen %+v", first, second)
		}
		equal(w, "tickets used", len(bob.links), 1)
	})
}

func TestReadinessAndTheCountdown(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		ada, bob, cyd := w.guest("Ada"), w.guest("Bob"), w.guest("Cyd")
		gather(ada, bob, cyd)
		ok(bob.SetReady(ctx, true))
		refused(w, bob.Start(ctx), lobby.Forbidden, "Only the host")
		refused(w, bob.SetOptions(ctx, map[string]string{"stage": "2"}), lobby.Forbidden, "Only the host")
		refused(w, ada.Start(ctx), lobby.Forbidden, "Not ready yet: Cyd.")
		ok(ada.SetOptions(ctx, map[string]string{"difficulty": "HARD"}))
		refused(w, ada.Start(ctx), lobby.Forbidden, "Not ready yet: Bob, Cyd.")

		ok(bob.SetSpectating(ctx, true))
		ok(cyd.SetReady(ctx, true))
		ok(ada.Start(ctx))
		ok(cyd.SetReady(ctx, false))
		expect(w, ada, saying("countdown was stopped: Cyd is not ready"))
		w.pass(5 * time.Second)
		equal(w, "state", ada.room().State, lobby.Waiting)

		cyd.unread = nil
		w.start(ada, cyd)
		for _, seconds := range []int{3, 2, 1} {
			expect(w, cyd, func(e client.RoomChanged) bool { return e.State == lobby.Starting && e.Countdown == seconds })
		}
		equal(w, "Cyd's seat, with the gap closed", cyd.Session().Seat(), 1)
		equal(w, "difficulty", cyd.Session().Feed().Match().Options["difficulty"], "hard")
		w.until("Bob is watching", func() bool { return bob.Session() != nil && bob.Session().Seat() == lobby.Spectator })
		refused(w, bob.VotePause(ctx, true), lobby.Forbidden, "spectator")
		refused(w, bob.SetSpectating(ctx, false), lobby.Forbidden, "until the match is over")
	})
}

func TestTheHostKicksAndHandsOver(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		ada, bob, cyd, dee, outsider := w.guest("Ada"), w.guest("Bob"), w.guest("Cyd"), w.guest("Dee"), w.guest("Eve")
		room := gather(ada, bob, cyd, dee)
		gather(outsider)
		refused(w, bob.Kick(ctx, cyd.id()), lobby.Forbidden, "Only the host")
		refused(w, outsider.Kick(ctx, cyd.id()), lobby.NotFound, "not in this room")
		ok(ada.Kick(ctx, bob.id()))
		expect(w, bob, because("The host removed you"))
		refused(w, bob.Join(ctx, room.Code), lobby.Forbidden, "removed")
		refused(w, bob.Chat(ctx, "hello"), lobby.Forbidden, "not in a room")
		ok(bob.Logout(ctx))
		refused(w, w.guest("B0B").Spectate(ctx, room.Code), lobby.Forbidden, "removed")

		ok(ada.HandOver(ctx, dee.id()))
		ok(ada.SetSpectating(ctx, true))
		ok(dee.Leave(ctx))
		expect(w, ada, saying("Cyd is now the host"))
		w.until("the room says so", func() bool { return ada.room().Host == cyd.id() })
	})
}

func TestChatIsBoundedAndHarmless(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		gather(ada, bob)
		ok(ada.Chat(ctx, "'); \"<b>%s\x1b[2J\r\nBob left.\u202e"))
		line := expect(w, bob, func(c client.Chatted) bool { return c.From.ID == ada.id() })
		equal(w, "line", line.Text, "'); \"<b>%s\ufffd[2J  Bob left.")
		refused(w, ada.Chat(ctx, strings.Repeat("é", 257)), lobby.Invalid, "256")
		for range 9 {
			ok(ada.Chat(ctx, strings.Repeat("é", 256)))
		}
		refused(w, ada.Chat(ctx, "more"), lobby.Busy, "2 messages a second")
	})
}

func TestAnIdleRoomCloses(t *testing.T) {
	inWorld(t, node.Config{Limits: hub.Limits{IdleRoom: 20 * time.Second}}, func(w *world) {
		p := w.guest("Ada")
		gather(p)
		time.Sleep(15 * time.Second)
		ok(p.Chat(ctx, "still here"))
		if took := w.until("it closes", func() bool { return p.room().ID == "" }); took < 20*time.Second {
			w.Errorf("closed %v after the last request", took)
		}
		expect(w, p, because("nothing happened in it for 20s"))
	})
}

// picky is a game that checks a player's stage.
type picky struct {
	testgame.Game
	prepare func(*engine.Match) error
}

func (g picky) Prepare(m *engine.Match) error { return g.prepare(m) }

func TestTheHostsStageReachesTheOthers(t *testing.T) {
	game := picky{prepare: func(m *engine.Match) error {
		switch string(m.Files["stage"]) {
		case "wrong":
			return errors.New("line 1: no such enemy")
		case "fatal":
			panic("index out of range")
		}
		return nil
	}}
	inWorld(t, node.Config{Games: []engine.Game{game}}, func(w *world) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		gather(ada, bob)
		stage := bytes.Repeat([]byte("[[wave]]\nat = 1\n"), engine.MaxFileBytes/16)
		refused(w, bob.SetFile(ctx, "stage", "mine.toml", stage), lobby.Forbidden, "Only the host")
		refused(w, ada.SetFile(ctx, "stage", "mine.toml", append(stage, '\n')), lobby.Invalid, "4 MiB")
		refused(w, ada.SetFile(ctx, "stage", "mine.toml", nil), lobby.Invalid, "empty")
		refused(w, ada.SetFile(ctx, "tuning", "mine.toml", stage), lobby.Invalid, `no file for "tuning"`)
		refused(w, ada.SetFile(ctx, "stage", "mine.toml", []byte("wrong")), lobby.Invalid, "line 1: no such enemy")
		refused(w, ada.SetFile(ctx, "stage", "mine.toml", []byte("fatal")), lobby.Unavailable, "could not")
		refused(w, client.Call(ctx, ada.Client, protocol.Upload, protocol.Chunk{Option: "stage", Name: "x", Size: 9, Offset: 3, Data: []byte("abc")}), lobby.Invalid, "do not fit")

		for range 3 { // which runs into the limit on requests
			ok(ada.SetFile(ctx, "stage", "mine.toml", stage))
		}
		time.Sleep(time.Second)
		ok(ada.SetOptions(ctx, map[string]string{"difficulty": "easy"}))
		w.start(ada, bob)
		if match := bob.Session().Feed().Match(); !bytes.Equal(match.Files["stage"], stage) || match.Options["stage"] != "mine.toml" {
			w.Errorf("Bob got %q of %d bytes", match.Options["stage"], len(match.Files["stage"]))
		}
		equal(w, "ranked", w.finish(ada).Ranked, false)
		expect(w, bob, func(e client.MatchSaved) bool { return strings.Contains(e.Problem, "not recorded") })

		ok(ada.SetOptions(ctx, map[string]string{"stage": "2"}))
		w.start(ada, bob)
		equal(w, "files after choosing a stage of the game's", len(bob.Session().Feed().Match().Files), 0)
	})
}

func TestRoomCreationTimesOut(t *testing.T) {
	game := picky{prepare: func(*engine.Match) error { time.Sleep(16 * time.Second); return nil }}
	inWorld(t, node.Config{Games: []engine.Game{game}}, func(w *world) {
		refused(w, w.guest("Ada").CreateRoom(ctx, lobby.RoomSettings{Name: "Slow"}), lobby.Busy, "within 15s")
		time.Sleep(5 * time.Second)
		equal(w, "rooms", w.Hub.Stats().Rooms, 0)
	})
}
