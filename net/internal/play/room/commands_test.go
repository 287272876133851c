package room_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/testkit/rig"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

var burstyLink = transport.Link{
	RTT: 150 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.1, Burst: 8, Duplicate: 0.1, Reorder: 0.1,
}

// writer sends a client's letters, and keeps what comes back.
type writer struct {
	*rig.Client
	sent uint32
	// unwanted and refused hold serials.
	unwanted, refused []string
}

// newWriter goes on from the letters that the client's seat has.
func newWriter(c *rig.Client) *writer {
	w := &writer{Client: c}
	w.sent = w.confirmed().Letters
	engine.OnRefusal(c.Session.Feed(), func(r engine.Refusal) { w.refused = append(w.refused, r.Reason) })
	return w
}

// write sends the next letter, unless too many are waiting.
func (w *writer) write(unwanted bool, padding int) {
	letter := testgame.Letter{Serial: w.sent + 1, Unwanted: unwanted}
	for range padding {
		letter.Padding.Append(0xff)
	}
	if engine.Send(w.Session.Feed().World(), w.Seat, letter) != nil {
		return
	}
	w.sent++
	if unwanted {
		w.unwanted = append(w.unwanted, fmt.Sprint(w.sent))
	}
}

func (w *writer) shown() testgame.Desk { return testgame.DeskOf(w.Session.Feed().World(), w.Seat) }
func (w *writer) confirmed() testgame.Desk {
	return testgame.DeskOf(w.Session.Feed().Confirmed(), w.Seat)
}

func (tb table) wantDelivered(w *writer) {
	tb.t.Helper()
	tb.until("every letter is confirmed", func() bool { return w.confirmed().Letters >= w.sent })
	tb.until("every refusal is heard", func() bool { return len(w.refused) >= len(w.unwanted) })
	tb.play(time.Second)
	if d := w.confirmed(); d.Letters != w.sent || d.Strays > 0 || !slices.Equal(w.refused, w.unwanted) {
		tb.t.Errorf("%v sent %d, and its desk is %+v; refused %v, want %v", w.Client, w.sent, d, w.refused, w.unwanted)
	}
}

func TestACommandIsShownAtOnceAndRunsInThatTick(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, testgame.Post{Seats: 2}, config, slowLink, 2).start(room.Plan{})
		tb.play(time.Second)
		w := newWriter(tb.Clients[0])
		for range 20 {
			due := w.Session.Feed().Tick() + 1
			w.write(false, 0)
			tb.until("the next tick", func() bool { return w.Session.Feed().Tick() >= due })
			shown := w.shown()
			tb.until("it is confirmed", func() bool { return w.confirmed().Letters == w.sent })
			if shown.Letters != w.sent || shown.LetterTick != due || w.confirmed().LetterTick != due {
				t.Fatalf("letter %d, for tick %d, was shown as %+v and confirmed as %+v", w.sent, due, shown, w.confirmed())
			}
		}
		tb.finish()
		tb.wantNoResyncs()
	})
}

// The server must get each letter once, and the sender must show each once, in every frame.
func TestCommandsSurviveAnyRunOfMishaps(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			faketime.Test(t, func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 1))
				config := room.Config{Sync: netcode.SyncInputs + netcode.Sync(seed%2)}
				tb := open(t, testgame.Post{Seats: 2}, config, burstyLink, 1).start(room.Plan{})
				w := newWriter(tb.Clients[0])
				for range 14 {
					frames := tb.upset(w.Client, random)
					for often := 1 + random.IntN(20); frames > 0; frames-- {
						if random.IntN(often) == 0 {
							w.write(random.IntN(5) == 0, random.IntN(2)*random.IntN(480))
						}
						w.Input.X += int8(random.IntN(3) / 2)
						must(t, tb.Step())
						if d := w.shown(); d.Strays > 0 || d.Letters > w.sent {
							t.Fatalf("after %d letters, tick %d shows %+v", w.sent, w.Session.Feed().Tick(), d)
						}
					}
				}
				tb.Room.SetPaused(false)
				w.Frozen = false
				w.Link.SetLink(burstyLink)
				tb.wantDelivered(w)
				if score := tb.finish().Shares[0].Score; score != int64(w.sent) {
					t.Errorf("the server ran %d of %d", score, w.sent)
				}
			})
		})
	}
}

// upset does something to a client, and returns for how many frames to leave it so.
func (tb table) upset(c *rig.Client, random *rand.Rand) int {
	tb.Room.SetPaused(false)
	c.Frozen = false
	c.Link.SetLink(burstyLink)
	switch random.IntN(7) {
	case 0:
		c.Link.SetLink(deadLink)
		// Some outages are too long to catch up on by inputs.
		return 1 + random.IntN(2)*900 + random.IntN(200)
	case 1:
		c.Link.SetLink(transport.Link{RTT: time.Second, Jitter: 200 * time.Millisecond, Loss: 0.25, Duplicate: 0.25})
	case 2:
		must(tb.t, c.Reconnect())
	case 3:
		c.Frozen = true
	case 4:
		tb.Room.SetPaused(true)
	case 5:
		engine.NewSeats(c.Session.Feed().Confirmed()).Outcome(0).Kills++
	}
	return 1 + random.IntN(150)
}

// A world that jumps over a command's tick holds it already, or else does not.
func TestAWholeWorldNeitherDoublesNorDropsAPrediction(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, testgame.Post{Seats: 1}, config, slowLink, 1).start(room.Plan{})
		w := newWriter(tb.Clients[0])
		for cutAfter := range 10 {
			for range cutAfter {
				w.write(false, 0)
				tb.play(tick)
			}
			w.Link.SetLink(deadLink)
			w.write(false, 0)
			tb.play(3 * time.Second)
			must(t, w.Reconnect())
			tb.until("every letter is confirmed", func() bool {
				// In the frame of the jump, no tick is predicted yet.
				if d, ahead := w.shown(), w.Conn.Stats().AheadTicks; d.Strays > 0 || d.Letters != w.sent && ahead > 11 {
					t.Fatalf("after %d letters, %+v is shown %d ticks ahead", w.sent, d, ahead)
				}
				return w.confirmed().Letters == w.sent
			})
			tb.play(time.Second)
		}
		tb.wantDelivered(w)
	})
}

func TestARestartedClientGoesOnFromItsSeatsCommands(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, testgame.Post{Seats: 1}, config, badLink, 1).start(room.Plan{})
		c := tb.Clients[0]
		for range 5 {
			w := newWriter(c)
			for range 30 {
				w.write(true, 0)
			}
			// Some have run, some wait on the server, and some are on their way.
			tb.play(20 * tick)
			must(t, c.Restart())
			tb.until("in control", c.Playing)
			w = newWriter(c)
			for range 10 {
				w.write(true, 0)
			}
			tb.wantDelivered(w)
		}
		tb.finish()
	})
}

func TestASeatThatChangesHandsStartsAfresh(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		tb := open(t, testgame.Post{Seats: 2}, config, badLink, 2).start(room.Plan{})
		first := tb.Clients[0]
		burst := func(c *rig.Client) *writer {
			w := newWriter(c)
			w.sent = 0
			for range 30 {
				w.write(true, 0)
			}
			tb.play(20 * tick)
			return w
		}
		burst(first)
		// The first player's program runs on, unaware that it has lost the seat.
		tb.Room.Dismiss(first.Member)
		second := tb.join(0)
		tb.until("in control", second.Playing)
		tb.play(time.Second)
		tb.wantDelivered(burst(second))
		second.Leave()

		stale := first.Session
		must(t, first.Reconnect())
		tb.until("a new session", func() bool { return first.Session != stale && first.Playing() })
		tb.play(time.Second)
		tb.wantDelivered(burst(first))
		tb.finish()
	})
}

func TestTheReplayHoldsPlayersAndBotsCommands(t *testing.T) {
	bothModes(t, func(t *testing.T, config room.Config) {
		game := testgame.Post{Seats: 4, Roster: true}
		tb := open(t, game, config, badLink, 1).bots()
		tb.start(room.Plan{Match: engine.Match{Players: 3}, Bots: true, Record: true}).play(2 * time.Second)
		watcher := tb.join(room.Spectator)
		tb.join(3).Bot = true
		tb.play(4 * time.Second)
		result := tb.finish()
		tb.wantNoResyncs()
		for seat := range 4 {
			if d := testgame.DeskOf(watcher.Session.Feed().Confirmed(), seat); d.Letters < 5 || d.Strays > 0 {
				t.Errorf("seat %d has %+v", seat, d)
			}
		}
		recorded, err := replay.Read(bytes.NewReader(result.Replay))
		must(t, err)
		if _, err := replay.Verify(game, recorded); err != nil {
			t.Error(err)
		}
	})
}

func TestAQuietGameWithCommandsSendsNoMore(t *testing.T) {
	traffic := func(game engine.Game) (bytes transport.Traffic) {
		faketime.Test(t, func(t *testing.T) {
			tb := open(t, game, room.Config{}, slowLink, 2).start(room.Plan{})
			c := tb.Clients[0]
			if _, writes := game.(testgame.Post); writes {
				w := newWriter(c)
				w.write(true, 0)
				tb.wantDelivered(w)
			}
			before := c.Link.Traffic()
			tb.play(5 * time.Second)
			bytes = c.Link.Traffic()
			bytes.BytesIn, bytes.BytesOut = bytes.BytesIn-before.BytesIn, bytes.BytesOut-before.BytesOut
		})
		return bytes
	}
	// What is left is the resting channels.
	plain, post := traffic(testgame.Game{}), traffic(testgame.Post{Seats: 4})
	if post.BytesIn > plain.BytesIn*115/100 || post.BytesOut > plain.BytesOut*115/100 {
		t.Errorf("with commands %+v, and without %+v", post, plain)
	}
}
