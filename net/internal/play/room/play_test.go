package room_test

import (
	"bytes"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

func TestFourClientsEndOnTheServersState(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		game := testgame.Game{Motes: 100}
		tb := open(t, game, config, badLink, 4).bots().start(room.Plan{Record: true})
		tb.play(20 * time.Second)
		for _, c := range tb.Clients {
			stats := c.Conn.Stats()
			t.Logf("%+v", stats)
			if (stats.RTT-badLink.RTT).Abs() > 25*time.Millisecond || stats.Jitter == 0 || stats.Loss > 0.2 {
				t.Errorf("the link is measured as %+v", stats.Quality)
			}
			if stats.RollbackTicks < 9 || stats.RollbackTicks > 24 || stats.UpBytesPerSecond > 5000 {
				t.Errorf("rollback of %d ticks, %.0f B/s up", stats.RollbackTicks, stats.UpBytesPerSecond)
			}
			if config.Sync == netcode.SyncInputs && stats.DownBytesPerSecond > 4000 {
				t.Errorf("%.0f B/s down", stats.DownBytesPerSecond)
			}
		}
		result := tb.finish()
		tb.wantNoResyncs()
		for seat, c := range tb.Clients {
			if own := result.Outcome.Seats[seat]; own.Kills == 0 || int(own.Hits) != c.Conn.Stats().Hits {
				t.Errorf("seat %d ends with %+v, and counted %d hits", seat, own, c.Conn.Stats().Hits)
			}
		}
		recorded, err := replay.Read(bytes.NewReader(result.Replay))
		must(t, err)
		verified, err := replay.Verify(game, recorded)
		must(t, err)
		if verified.Hash != result.Hash {
			t.Errorf("the replay ends on %x, the match on %x", verified.Hash, result.Hash)
		}
	})
}

func liveBytes() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestTenMinutesOnAnAwfulLink(t *testing.T) {
	awful := transport.Link{RTT: 2 * time.Second, Jitter: 100 * time.Millisecond, Loss: 0.25, Duplicate: 0.25}
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, testgame.Game{Motes: 4}, config, awful, 2).bots().start(room.Plan{})
		tb.play(time.Minute)
		before := liveBytes()
		tb.play(9 * time.Minute)
		if grown := liveBytes() - before; grown > 512<<10 {
			t.Errorf("memory grew by %d bytes in nine minutes", grown)
		}
		result := tb.finish()
		tb.wantNoResyncs()
		// A bot fires about 2,250 times in ten minutes.
		if result.Ticks < 36000 || result.Outcome.Seats[1].Score-100*int64(result.Outcome.Seats[1].Kills) < 2000 {
			t.Errorf("inputs were lost: %+v after %d ticks", result.Outcome.Seats[1], result.Ticks)
		}
	})
}

func TestOwnShipMovesInTheNextFrameAndIsNeverCorrected(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, testgame.Game{}, config, badLink, 2).start(room.Plan{})
		tb.Clients[1].Bot = true
		tb.play(3 * time.Second)
		c, still := tb.Clients[0], 0
		for press := range 600 {
			before, tickBefore := shownShip(t, c, 0), c.Session.Feed().Tick()
			direction := int32(1 - press/5%2*2)
			c.Input.X = int8(127 * direction)
			must(t, tb.Step())
			ticks := int32(c.Session.Feed().Tick() - tickBefore)
			if moved := shownShip(t, c, 0).X - before.X; moved != ticks*direction*testgame.ShipSpeed {
				t.Fatalf("frame %d: moved by %d in %d ticks", press, moved, ticks)
			}
			if ticks == 0 {
				still++
			}
		}
		if still > 3 {
			t.Errorf("%d of 600 frames ran no tick", still)
		}
	})
}

func TestCorruptWorldIsRepaired(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, testgame.Game{Motes: 50}, config, badLink, 2).bots().start(room.Plan{})
		c := tb.Clients[0]
		for range 20 {
			tb.play(time.Second)
			ecs.Resource[engine.Outcome](c.Session.Feed().Confirmed()).Kills += 1e6
			tb.play(100 * time.Millisecond)
			took := tb.until("repaired", func() bool { return c.Session.Feed().Runner().Outcome().Kills < 1e6 })
			if took > time.Second {
				t.Errorf("the repair took %v", took)
			}
		}
		tb.finish()
		want := map[netcode.Sync]int{netcode.SyncInputs: 20, netcode.SyncSnapshots: 0}[config.Sync]
		if got, other := c.Conn.Stats().Resyncs, tb.Clients[1].Conn.Stats().Resyncs; got != want || other != 0 {
			t.Errorf("%d and %d resyncs, want %d and 0", got, other, want)
		}
	})
}

func TestDebugNamesTheFirstDifference(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		worlds := 0
		// The second world to be set up is the client's confirmed one.
		game := testgame.Game{Motes: 10, Extend: func(w *ecs.World, s *ecs.Schedule) {
			worlds++
			if worlds != 2 {
				return
			}
			frame, velocities := ecs.Resource[engine.Frame](w), ecs.NewQuery[testgame.Velocity](w)
			s.Add("bug", ecs.SystemFunc(func(*ecs.World) {
				for e, v := range velocities.All() {
					if frame.Tick == 201 && e.Index() == 7 {
						v.Y = 99
					}
				}
			}))
		}}
		tb := open(t, game, room.Config{Debug: true}, badLink, 1).start(room.Plan{})
		tb.play(5 * time.Second)
		tb.finish()
		const want = "tick 201, entity 7, test.Velocity.Y: 99 against"
		if got := tb.Clients[0].Conn.Stats().Desync; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestUnseenHitsAreCounted(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		// A teammate's shot hits seat 0 at once, which no prediction can foresee.
		game := testgame.Game{Extend: func(w *ecs.World, s *ecs.Schedule) {
			frame, outcome := ecs.Resource[engine.Frame](w), ecs.Resource[engine.Outcome](w)
			s.Add("hit", ecs.SystemFunc(func(*ecs.World) {
				if frame.Pressed(0, testgame.Fire) || frame.Pressed(1, testgame.Fire) {
					outcome.Seats[0].Hits++
				}
			}))
		}}
		tb := open(t, game, config, slowLink, 2).start(room.Plan{})
		for _, seat := range []int{0, 1, 0, 0, 1} {
			tb.play(time.Second)
			tb.tap(tb.Clients[seat], testgame.Fire)
		}
		tb.play(time.Second)
		if stats := tb.Clients[0].Conn.Stats(); stats.Hits != 5 || stats.UnseenHits != 2 {
			t.Errorf("%d hits, %d unseen; want 5 and 2", stats.Hits, stats.UnseenHits)
		}
	})
}

func TestNoConfirmedEventIsLostToABurst(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, testgame.Game{}, config, slowLink, 2).start(room.Plan{})
		var shots int64
		engine.OnConfirmed(tb.Clients[0].Session.Feed(), func(testgame.Fired) { shots++ })
		tb.Clients[0].Link.SetLink(transport.Link{RTT: slowLink.RTT, Loss: 0.2, Burst: 8})
		tb.Clients[1].Bot = true
		tb.play(time.Minute)
		if fired := tb.finish().Outcome.Score; shots != fired || fired < 100 {
			t.Errorf("%d of %d shots were confirmed", shots, fired)
		}
	})
}

func TestJoinAndLeaveInProgress(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, testgame.Game{Motes: 1000}, config, badLink, 1).bots().start(room.Plan{})
		host := tb.Clients[0]
		seen := func() bool { _, ok := testgame.ShipAt(host.Session.Feed().Confirmed(), 1); return ok }
		for range 5 {
			tb.play(time.Second)
			late := tb.join(1)
			if took := tb.until("in control", late.Playing); took > 1500*time.Millisecond {
				t.Errorf("joining took %v", took)
			}
			tb.until("the newcomer's ship appears", seen)
			late.Leave()
			tb.until("the leaver's ship goes", func() bool { return !seen() })
		}
		tb.join(1).Bot = true
		tb.play(3 * time.Second)
		tb.finish()
		tb.wantNoResyncs()
	})
}

func TestSpectatorSeesOnlyWhatHappenedAndSeesItSmoothly(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		var truth [2000]atomic.Int32
		tb := open(t, testgame.Game{Motes: 20}, config, badLink, 1).bots().start(room.Plan{AfterStep: func(r *engine.Runner) {
			at, _ := testgame.ShipAt(r.World(), 0)
			truth[r.Tick()].Store(at.X)
		}})
		watcher := tb.join(room.Spectator)
		watcher.Input = engine.Input{X: 127, Buttons: testgame.Finish}
		tb.play(3 * time.Second)
		feed, uneven := watcher.Session.Feed(), 0
		for range 1200 {
			before := feed.Tick()
			must(t, tb.Step())
			if got, want := shownShip(t, watcher, 0).X, truth[feed.Tick()].Load(); got != want {
				t.Fatalf("tick %d shows x=%d, and it was %d", feed.Tick(), got, want)
			}
			if feed.Tick() != before+1 {
				uneven++
			}
		}
		if uneven > 24 {
			t.Errorf("%d of 1200 frames ran no tick or several", uneven)
		}
		if result := tb.finish(); result.Outcome.Cleared || len(feed.Seats()) != 0 {
			t.Errorf("the spectator played: %+v, seats %v", result.Outcome, feed.Seats())
		}
	})
}

func TestReconnectionKeepsSeatScoreAndSession(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		var silent atomic.Uint32
		config.Silent = silent.Store
		tb := open(t, testgame.Game{}, config, badLink, 2).start(room.Plan{})
		c := tb.Clients[1]
		session := c.Session
		tb.play(time.Second)
		tb.tap(c, testgame.Fire)
		tb.play(time.Second)
		c.Link.SetLink(deadLink)
		if took := tb.until("noticed", func() bool { return silent.Load() == c.Member }); took > 10*time.Second {
			t.Errorf("silence was noticed after %v", took)
		}
		tb.play(20 * time.Second)
		must(t, c.Reconnect())
		other := tb.Clients[0].Session.Feed()
		if took := tb.until("caught up", func() bool { return session.Feed().Tick()+10 > other.Tick() }); took > 1500*time.Millisecond {
			t.Errorf("reconnecting took %v", took)
		}
		tb.tap(c, testgame.Fire)
		tb.play(time.Second)
		if score := tb.finish().Outcome.Seats[1].Score; score != 2 || c.Session != session {
			t.Errorf("score %d, want 2; same session: %v", score, c.Session == session)
		}
	})
}

func TestOutagesHealOnTheSameTicket(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		var heard atomic.Int32
		config.Heard = func(room.Member) { heard.Add(1) }
		tb := open(t, testgame.Game{Motes: 20}, config, badLink, 2).bots().start(room.Plan{})
		c := tb.Clients[0]
		for _, outage := range []time.Duration{300 * time.Millisecond, 2 * time.Second, 6 * time.Second, 12 * time.Second, 25 * time.Second} {
			c.Link.SetLink(deadLink)
			tb.play(outage)
			c.Link.SetLink(badLink)
			tb.play(3 * time.Second)
			if ahead := c.Conn.Stats().AheadTicks; ahead > 25 || c.Session.Feed().Tick()+10 < tb.Clients[1].Session.Feed().Tick() {
				t.Errorf("after an outage of %v: %+v", outage, c.Conn.Stats())
			}
		}
		tb.finish()
		if heard.Load() != 2 {
			t.Errorf("Heard was called %d times, want 2", heard.Load())
		}
	})
}

func TestPause(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, testgame.Game{Motes: 20}, config, badLink, 2).bots().start(room.Plan{})
		c := tb.Clients[0]
		tb.play(2 * time.Second)
		tb.Room.SetPaused(true)
		tb.until("paused", c.Session.Paused)
		at, ticks := c.Session.Feed().Tick(), tb.Rooms.Stats().Ticks
		late := tb.join(2)
		tb.play(40 * time.Second)
		if c.Session.Feed().Tick() != at || tb.Rooms.Stats().Ticks != ticks || !late.Session.Paused() {
			t.Fatalf("the match moved while paused")
		}
		tb.Room.SetPaused(false)
		tb.play(time.Second)
		if ran := c.Session.Feed().Tick() - at; ran < 45 || ran > 62 || c.Session.Paused() {
			t.Errorf("%d ticks in the second after the pause", ran)
		}
		tb.finish()
		tb.wantNoResyncs()
	})
}

func TestGameSpeed(t *testing.T) {
	for speed, want := range map[string]uint32{"50": 300, "400": 2400} {
		faketime.Test(t, func(t *testing.T) {
			match := engine.Match{Options: map[string]string{engine.OptionSpeed: speed}}
			tb := open(t, testgame.Game{}, room.Config{}, badLink, 1).bots().start(room.Plan{Match: match})
			tb.play(2 * time.Second)
			feed := tb.Clients[0].Session.Feed()
			before := feed.Tick()
			tb.play(10 * time.Second)
			if ran := feed.Tick() - before; ran < want*99/100 || ran > want*101/100 {
				t.Errorf("at %s%%, %d ticks in 10 s, want %d", speed, ran, want)
			}
			tb.finish()
			tb.wantNoResyncs()
		})
	}
}

func TestConsecutiveMatchesPastTheWrapOfTheirNumber(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, testgame.Game{Motes: 3, Ticks: 20}, config, transport.Link{RTT: 20 * time.Millisecond, Loss: 0.3, Duplicate: 0.3, Reorder: 0.2}, 2).bots()
		for seed := range uint64(260) {
			must(t, tb.Start(room.Plan{Match: engine.Match{Seed: seed + 1}}))
			for _, c := range tb.Clients {
				tb.until("the next match is played out", func() bool {
					return c.Session != nil && c.Session.Feed().Match().Seed == seed+1 && c.Session.Over()
				})
			}
			if result := tb.finish(); result.Ticks != 20 || !result.Outcome.Cleared {
				t.Fatalf("match %d: %+v", seed, result)
			}
		}
	})
}

func TestBotsFillEmptySeatsUntilSomeoneComes(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		tb := open(t, testgame.Game{}, room.Config{}, badLink, 1).start(room.Plan{Match: engine.Match{Players: 3}, Bots: true})
		tb.play(3 * time.Second)
		tb.join(1)
		tb.play(2 * time.Second)
		before := tb.Clients[0].Session.Feed().Runner().Outcome().Seats
		tb.play(3 * time.Second)
		after := tb.finish().Outcome.Seats
		if before[1].Score == 0 || after[1].Score != before[1].Score || after[2].Score <= before[2].Score || after[3].Score != 0 {
			t.Errorf("scores went from %v to %v", before[:4], after[:4])
		}
	})
}
