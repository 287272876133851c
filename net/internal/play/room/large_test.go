package room_test

import (
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/internal/testenv"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/testkit/rig"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

// farLink carries about 200 kB a second, so a world of 4 MB outlasts the timeline.
var farLink = transport.Link{RTT: 700 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.1, Burst: 4}

type ballast struct{ Words [125]uint64 }

// heavy is the test game with so many kilobytes that do not compress. They all
// change every so many ticks, unless that is 0.
func heavy(kilobytes int, changeTicks uint32) testgame.Game {
	type bundle struct{ Ballast ballast }
	return testgame.Game{Extend: func(w *ecs.World, s *ecs.Schedule) {
		ecs.Register[ballast](w, "ballast")
		ecs.NewSpawner[bundle](w).SpawnBatch(kilobytes, bundle{})
		frame, all := ecs.Resource[engine.Frame](w), ecs.NewQuery[ballast](w)
		fill := func() {
			random := rand.NewPCG(1, uint64(frame.Tick))
			for _, b := range all.All() {
				for i := range b.Words {
					b.Words[i] = random.Uint64()
				}
			}
		}
		fill()
		s.Add("ballast", ecs.SystemFunc(func(*ecs.World) {
			if changeTicks > 0 && frame.Tick%changeTicks == 0 {
				fill()
			}
		}))
	}}
}

// getIn returns each step of the client's loading, and fails unless its input then counts.
func (tb table) getIn(c *rig.Client) (steps []netcode.Loading) {
	tb.t.Helper()
	must(tb.t, tb.Await(c, "in control", func() bool {
		if progress, loading := c.Conn.Loading(); loading {
			steps = append(steps, progress)
		}
		return c.Playing() && !c.Loading()
	}))
	tb.play(2 * time.Second)
	shots := func() int64 { return c.Session.Feed().Runner().Outcome().Seats[c.Seat].Score }
	before := shots()
	tb.tap(c, testgame.Fire)
	tb.until("the shot is confirmed", func() bool { return shots() > before })
	return steps
}

func TestAWorldThatOutlastsTheTimelineIsDownloadedOnce(t *testing.T) {
	testenv.Slow(t)
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, heavy(4000, 0), config, farLink, 1)
		must(t, tb.Start(room.Plan{}))
		c := tb.Clients[0]
		steps := tb.getIn(c)
		if len(steps) < netcode.TimelineTicks {
			t.Fatalf("loading took only %d frames", len(steps))
		}
		var downloaded netcode.Loading
		for _, step := range steps {
			if step.Share < 0 || step.Share > 1 || !step.CatchingUp && step.Share < downloaded.Share {
				t.Fatalf("%+v came after %+v", step, downloaded)
			}
			if !step.CatchingUp {
				downloaded = step
			}
		}
		if downloaded.Share < 0.9 || downloaded.Bytes < 4e6 || !steps[len(steps)-1].CatchingUp {
			t.Errorf("the download ended at %+v, and loading at %+v", downloaded, steps[len(steps)-1])
		}
		tb.finish()
		tb.wantNoResyncs()
		if repairs := tb.Rooms.Stats().Repairs; repairs != 0 {
			t.Errorf("the world was sent %d more times", repairs)
		}
	})
}

func TestAWorldAtTheLimitIsJoinedInProgress(t *testing.T) {
	testenv.Slow(t)
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, heavy(33_500, 0), config, transport.Link{}, 0)
		must(t, tb.Start(room.Plan{}))
		tb.play(20 * time.Second)
		tb.getIn(tb.join(0))
		tb.finish()
		tb.wantNoResyncs()
	})
}

func TestALargeWorldSurvivesAReconnectionAndAHiddenWindow(t *testing.T) {
	testenv.Slow(t)
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, heavy(4000, 0), config, farLink, 1)
		must(t, tb.Start(room.Plan{}))
		c := tb.Clients[0]
		tb.getIn(c)
		must(t, c.Reconnect())
		if config.Sync == netcode.SyncSnapshots {
			tb.until("the snapshots are missed", c.Loading)
		} else {
			for range 40 {
				tb.play(time.Second)
				if !c.Playing() {
					t.Fatal("a reconnection's world interrupted play")
				}
			}
			c.Frozen = true
			tb.play(time.Minute)
			c.Frozen = false
			tb.play(tick)
		}
		tb.getIn(c)
		tb.finish()
		tb.wantNoResyncs()
	})
}

// Analogue sticks make a gap's inputs several datagrams long.
func TestCatchingUpOutrunsFourRestlessPlayersAtTopSpeed(t *testing.T) {
	testenv.Slow(t)
	faketime.Test(t, func(t *testing.T) {
		tb := open(t, heavy(1000, 0), room.Config{}, transport.Link{}, 3)
		tb.Frame = tick / 4
		tb.start(room.Plan{Match: engine.Match{Options: map[string]string{engine.OptionSpeed: "400"}}})
		tb.Link = transport.Link{RTT: 600 * time.Millisecond, Loss: 0.05}
		late, random := tb.join(3), rand.New(rand.NewPCG(1, 2))
		tb.until("in control", func() bool {
			for _, c := range tb.Clients {
				c.Input = engine.Input{Buttons: engine.Buttons(random.Uint32()) &^ 7, X: int8(random.IntN(100)), Y: int8(random.IntN(100))}
			}
			return late.Playing()
		})
		tb.wantNoResyncs()
	})
}

// wantRefusal fails unless the first client gives up for a reason within five minutes.
func (tb table) wantRefusal(reason string) {
	tb.t.Helper()
	must(tb.t, tb.Start(room.Plan{}))
	if err := tb.Play(5 * time.Minute); err == nil || !strings.Contains(err.Error(), reason) {
		tb.t.Errorf("got %v, want %q", err, reason)
	}
	if progress, loading := tb.Clients[0].Conn.Loading(); loading {
		tb.t.Errorf("still loading: %+v", progress)
	}
}

// onClients adds a system to every world of a game but the first, which is the server's.
func onClients(game testgame.Game, system ecs.SystemFunc) testgame.Game {
	var worlds atomic.Int32
	extend := game.Extend
	game.Extend = func(w *ecs.World, s *ecs.Schedule) {
		extend(w, s)
		if worlds.Add(1) > 1 {
			s.Add("client", system)
		}
	}
	return game
}

func TestAClientThatCannotGetInIsToldWhy(t *testing.T) {
	testenv.Slow(t)
	for name, c := range map[string]struct {
		game   testgame.Game
		sync   netcode.Sync
		reason string
	}{
		"the world changes faster than it travels": {heavy(3000, 300), netcode.SyncSnapshots, "too slow for its world of 3."},
		"the rules are not deterministic": {
			onClients(heavy(3000, 0), func(w *ecs.World) { ecs.Resource[engine.Outcome](w).Kills++ }), netcode.SyncInputs, "runs differently here",
		},
		"the client is slower than the match": {
			onClients(heavy(3000, 0), func(*ecs.World) { time.Sleep(2 * tick) }), netcode.SyncInputs, "more slowly than the server",
		},
	} {
		t.Run(name, func(t *testing.T) {
			faketime.Test(t, func(t *testing.T) {
				open(t, c.game, room.Config{Sync: c.sync}, farLink, 1).wantRefusal(c.reason)
			})
		})
	}
}

// narrowSocket loses the datagrams of full size that come to it.
type narrowSocket struct{ transport.Socket }

func (s narrowSocket) Read(packets []transport.Packet) (int, error) {
	for {
		n, err := s.Socket.Read(packets[:1])
		if err != nil || len(packets[0].Data) < transport.MaxDatagramBytes {
			return n, err
		}
	}
}

func TestALinkThatDropsLargeDatagramsIsNamed(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		tb := open(t, heavy(10, 0), room.Config{}, slowLink, 1)
		c := tb.Clients[0]
		ticket, err := tb.Room.Admit(c.Member, c.Seat)
		must(t, err)
		link, err := tb.NewLink()
		must(t, err)
		must(t, c.Conn.Redial(ticket, narrowSocket{link}, tb.Socket.Addr()))
		tb.wantRefusal("dropping large datagrams")
	})
}

func TestSnapshotsInFlightStayWithinTheirMemory(t *testing.T) {
	for _, bytes := range []int{0, 30_000, 4 << 20, 5 << 20, 32 << 20} {
		ticks, kept := netcode.SnapshotPace(bytes)
		if kept*bytes > 256<<20 || int(ticks)*kept < 3*engine.TickRate || bytes <= 4<<20 && ticks != netcode.SnapshotTicks {
			t.Errorf("a world of %d bytes is sent every %d ticks, and %d are kept", bytes, ticks, kept)
		}
	}
}
