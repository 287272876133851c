package node_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

// plays waits until a player's input takes effect.
func (w *world) plays(p *player) {
	w.Helper()
	w.until(p.login.Player.Name+" plays", func() bool { return p.Session() != nil && p.Session().Playing() && p.Stats().Silence < time.Second })
	w.pass(time.Second)
}

func (w *world) joinAndPlay(p *player, room lobby.Room) {
	w.Helper()
	ok(p.Join(ctx, room.Code))
	w.plays(p)
}

// twoSeats starts a match in a full room.
func (w *world) twoSeats(host, other *player) lobby.Room {
	room := ok(host.CreateRoom(ctx, lobby.RoomSettings{Name: "Two", MaxPlayers: 2}))
	ok(other.Join(ctx, room.Code))
	w.start(host, other)
	return room
}

func (w *world) hasShares(result lobby.Result, want ...string) {
	w.Helper()
	var got []string
	for _, s := range result.Shares {
		got = append(got, fmt.Sprintf("%s %d/%d %v", s.Name, s.Score, s.Kills, s.Achievements))
	}
	equal(w, "shares", strings.Join(got, ", "), strings.Join(want, ", "))
}

func (w *world) profileOnceSaved(reader *player, name string) (profile lobby.Profile) {
	w.Helper()
	w.until(name+"'s match is stored", func() bool {
		w.pass(100 * time.Millisecond)
		profile = ok(reader.Profile(ctx, name))
		return profile.Matches > 0
	})
	return profile
}

// withRule is the empty field, and one more system.
func withRule(rule func(*engine.Frame, *engine.Outcome)) node.Config {
	return node.Config{Games: []engine.Game{testgame.Game{Extend: func(w *ecs.World, s *ecs.Schedule) {
		frame, outcome := ecs.Resource[engine.Frame](w), ecs.Resource[engine.Outcome](w)
		s.Add("rule", ecs.SystemFunc(func(*ecs.World) { rule(frame, outcome) }))
	}}}}
}

func TestEachHolderOfASeatHasWhatTheyEarned(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		host, leaver, idler, newcomer := w.register("Host"), w.register("Leaver"), w.register("Idler"), w.register("Newcomer")
		room := w.twoSeats(host, leaver)
		w.fire(leaver)
		w.fire(leaver)
		ok(leaver.Leave(ctx))
		idler.input.X = 1
		w.joinAndPlay(idler, room)
		ok(idler.Leave(ctx))
		w.joinAndPlay(newcomer, room)
		w.fire(newcomer)

		result := w.finish(host)
		w.hasShares(result, "Host 0/0 []", "Leaver 2/0 [first-shot]", "Idler 0/0 []", "Newcomer 1/0 [first-shot]")
		equal(w, "party", result.Party, 2)
		equal(w, "the host's ticks", result.Shares[0].Ticks, result.Ticks)
		for i, cleared := range []int64{1, 0, 0, 1} {
			share := result.Shares[i]
			profile := w.profileOnceSaved(host, share.Name)
			equal(w, share.Name+"'s record", [3]int64{profile.TotalScore, profile.Ticks, profile.Cleared}, [3]int64{share.Score, share.Ticks, cleared})
		}
	})
}

func TestAVisitorWhoNeverPlaysChangesNoBoard(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		solo, passing, idle, watching := w.guest("Solo"), w.guest("Passing"), w.guest("Idle"), w.guest("Watching")
		room := gather(solo)
		w.start(solo)
		ok(passing.Join(ctx, room.Code))
		ok(passing.Leave(ctx))
		w.joinAndPlay(idle, room)
		ok(idle.Leave(ctx))
		ok(watching.Spectate(ctx, room.Code))
		w.fire(solo)
		result := w.finish(solo)
		w.hasShares(result, "Solo 1/0 [first-shot]")
		equal(w, "party", result.Party, 1)
	})
}

func TestAShotThatLandsAfterItsPlayerHasLeftIsTheirs(t *testing.T) {
	const flightTicks = 4 * engine.TickRate
	// The team's kills hold the tick at which seat 1's one slow shot lands.
	slowShot := withRule(func(f *engine.Frame, o *engine.Outcome) {
		if f.Pressed(1, testgame.Warp) {
			o.Kills = int32(f.Tick + flightTicks)
		}
		if o.Kills == int32(f.Tick) {
			o.Seats[1].Kills++
			o.Seats[1].Score += 100
		}
	})
	for _, wait := range []time.Duration{0, 5 * time.Second} {
		inWorld(t, slowShot, func(w *world) {
			host, leaver, newcomer := w.guest("Host"), w.guest("Leaver"), w.guest("Newcomer")
			room := w.twoSeats(host, leaver)
			leaver.input.Buttons = testgame.Warp
			w.pass(200 * time.Millisecond)
			ok(leaver.Leave(ctx))
			w.pass(wait)
			w.joinAndPlay(newcomer, room)
			w.pass(4 * time.Second)
			w.hasShares(w.finish(host), "Host 0/0 []", "Leaver 100/1 []", "Newcomer 0/0 []")
		})
	}
}

func TestAchievementsInASecondHandSeat(t *testing.T) {
	for name, c := range map[string]struct {
		earned func(*engine.Outcome) bool
		// fires is how often the leaver fires, and then the newcomer.
		fires [2]int
		want  []string
	}{
		"a total that two reach together": {
			func(o *engine.Outcome) bool { return o.Seats[1].Score >= 3 }, [2]int{2, 2},
			[]string{"Host 0/0 []", "Leaver 2/0 []", "Newcomer 2/0 []"},
		},
		"a total that each reaches": {
			func(o *engine.Outcome) bool { return o.Seats[1].Score >= 3 }, [2]int{3, 3},
			[]string{"Host 0/0 []", "Leaver 3/0 [first-shot]", "Newcomer 3/0 [first-shot]"},
		},
		"a count of the rules' own that the leaver left behind": {
			func(o *engine.Outcome) bool { return o.Score >= 3 }, [2]int{3, 1},
			[]string{"Host 0/0 []", "Leaver 3/0 [first-shot]", "Newcomer 1/0 []"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, withRule(func(_ *engine.Frame, o *engine.Outcome) {
				o.Seats[1].Achievements = 0
				if c.earned(o) {
					o.Seats[1].Achievements = 1
				}
			}), func(w *world) {
				host, holders := w.guest("Host"), []*player{w.guest("Leaver"), w.guest("Newcomer")}
				room := w.twoSeats(host, holders[0])
				for i, p := range holders {
					w.joinAndPlay(p, room)
					for range c.fires[i] {
						w.fire(p)
					}
					ok(p.Leave(ctx))
				}
				w.hasShares(w.finish(host), c.want...)
			})
		})
	}
}

func TestRulesThatClearASeatTakeNothingFromAnyone(t *testing.T) {
	for _, onArrival := range []bool{false, true} {
		inWorld(t, withRule(func(f *engine.Frame, o *engine.Outcome) {
			if f.Inputs[1].Present == onArrival && f.Previous[1].Present != onArrival {
				o.Seats[1] = engine.SeatOutcome{}
			}
		}), func(w *world) {
			host, leaver, newcomer := w.guest("Host"), w.guest("Leaver"), w.guest("Newcomer")
			room := w.twoSeats(host, leaver)
			w.fire(leaver)
			w.fire(leaver)
			ok(leaver.Leave(ctx))
			w.joinAndPlay(newcomer, room)
			w.fire(newcomer)
			w.hasShares(w.finish(host), "Host 0/0 []", "Leaver 2/0 [first-shot]", "Newcomer 1/0 [first-shot]")
		})
	}
}

func TestNoOneIsCreditedWithABotsPlay(t *testing.T) {
	inWorld(t, emptyField, func(w *world) {
		host, late := w.guest("Host"), w.guest("Late")
		room := ok(host.CreateRoom(ctx, lobby.RoomSettings{Name: "Bots", MaxPlayers: 2, Bots: true}))
		w.start(host)
		w.pass(5 * time.Second)
		w.joinAndPlay(late, room)
		w.fire(late)
		ok(late.Leave(ctx))
		w.pass(5 * time.Second)
		result := w.finish(host)
		w.hasShares(result, "Host 0/0 []", "Late 1/0 [first-shot]")
		if result.Score < 5 || result.Ranked {
			w.Errorf("the bot did not play, or its match is ranked: %+v", result)
		}
	})
}

func TestAMatchIsRecordedHoweverItsLastPlayerGoes(t *testing.T) {
	for name, leave := range map[string]func(*world, *player){
		"leaves":           func(_ *world, p *player) { ok(p.Leave(ctx)) },
		"logs out":         func(_ *world, p *player) { ok(p.Logout(ctx)) },
		"crashes":          func(w *world, p *player) { w.quit(p) },
		"opens a new room": func(_ *world, p *player) { gather(p) },
		"is kicked":        func(w *world, _ *player) { equal(w, "kick", w.Hub.Kick(ctx, w.Store, "Ada"), nil) },
		"loses the room":   func(w *world, p *player) { equal(w, "close", w.Hub.CloseRoom(p.room().ID), nil) },
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, emptyField, func(w *world) {
				ada, reader := w.register("Ada"), w.guest("Reader")
				gather(ada)
				w.start(ada)
				w.fire(ada)
				leave(w, ada)
				if profile := w.profileOnceSaved(reader, "Ada"); profile.TotalScore != 1 || len(profile.Achievements) != 1 {
					w.Errorf("%+v", profile)
				}
				equal(w, "entries for a match cut short", len(ok(reader.Leaderboard(ctx, lobby.BoardQuery{})).Entries), 0)
			})
		})
	}
}

// slowVictory is won by Warp, and says so only three seconds later, when it gives
// its achievement to those who are present. The team's kills count those ticks.
type slowVictory struct{ engine.Game }

func (slowVictory) Decided(w *ecs.World) bool { return ecs.Resource[engine.Outcome](w).Kills > 0 }

func slowVictoryRule(f *engine.Frame, o *engine.Outcome) {
	if o.Kills > 0 || f.Inputs[0].Held(testgame.Warp) {
		o.Kills++
	}
	o.Over = o.Kills >= 3*engine.TickRate
	o.Cleared = o.Over
	if o.Over && f.Inputs[0].Present {
		o.Seats[0].Achievements = 1
	}
}

func TestAMatchLeftInItsClosingSecondsCounts(t *testing.T) {
	config := withRule(slowVictoryRule)
	config.Games[0], config.Data = slowVictory{config.Games[0]}, t.TempDir()
	inWorld(t, config, func(w *world) {
		ada, bob := w.register("Ada"), w.register("Bob")
		gather(ada, bob)
		w.start(ada, bob)
		ada.input.Buttons = testgame.Warp
		for _, p := range []*player{bob, ada} {
			w.pass(500 * time.Millisecond)
			ok(p.Leave(ctx))
		}
		equal(w, "closing the server at once", w.Close(), nil)

		w.Node = w.serve(config)
		reader := w.guest("Reader")
		entries := ok(reader.Leaderboard(ctx, lobby.BoardQuery{Party: 2})).Entries
		if len(entries) != 1 || !entries[0].Cleared {
			w.Fatalf("the board: %+v", entries)
		}
		if last, first := ok(reader.Profile(ctx, "Ada")), ok(reader.Profile(ctx, "Bob")); last.Cleared != 1 || len(last.Achievements) != 1 || first.Cleared != 1 {
			w.Errorf("%+v and %+v", last, first)
		}
		recorded := must(replay.Read(bytes.NewReader(ok(reader.Replay(ctx, entries[0].Match)))))
		equal(w, "the replay reaches the end", must(replay.Verify(w.game, recorded)).Outcome.Over, true)
	})
}

func TestAResultOfManyPlayersFitsItsFrames(t *testing.T) {
	inWorld(t, node.Config{Games: []engine.Game{manyFeats{}}}, func(w *world) {
		host := w.guest("Host")
		room := gather(host)
		w.start(host)
		for i := range lobbyroom.MaxPlayersInAMatch - 1 {
			p := w.guest(fmt.Sprint("Player ", 2000+i))
			p.input.X = 1
			ok(p.Join(ctx, room.Code))
			w.until("it has a ship", func() bool { return hasShip(host, p.sees(p).Seat) })
			seat := p.sees(p).Seat
			w.fire(p)
			ok(p.Leave(ctx))
			w.quit(p)
			w.until("it has none", func() bool { return !hasShip(host, seat) })
		}
		refused(w, w.guest("One more").Join(ctx, room.Code), lobby.Full, "200 players")
		w.fire(host)
		result := w.finish(host)
		if len(result.Shares) != lobbyroom.MaxPlayersInAMatch || len(result.Shares[0].Achievements) != 1 {
			w.Errorf("%d shares, of which the host's is %+v", len(result.Shares), result.Shares[0])
		}
		expect(w, host, saved)
		equal(w, "shares on the board", len(ok(host.Leaderboard(ctx, lobby.BoardQuery{})).Entries[0].Shares), 8)
	})
}

func hasShip(seenBy *player, seat int) bool {
	_, flying := testgame.ShipAt(seenBy.Session().Feed().Confirmed(), seat)
	return flying
}

// manyFeats has an achievement whose name is as long as many would be.
type manyFeats struct{ testgame.Game }

func (g manyFeats) Info() engine.Info {
	info := g.Game.Info()
	info.Achievements[0].Name = strings.Repeat("a", 400)
	return info
}
