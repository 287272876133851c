package room_test

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/testkit/rig"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

// bareClient has a ticket and sends whatever it likes.
type bareClient struct {
	*transport.Client
	// tick is the newest that the server has confirmed.
	tick   atomic.Uint32
	states atomic.Int32
}

func (tb table) joinBare(seat int) *bareClient {
	ticket, err := tb.Room.Admit(room.Member(100+seat), seat)
	must(tb.t, err)
	link, err := tb.NewLink()
	must(tb.t, err)
	c := new(bareClient)
	c.Client, err = transport.Dial(ticket, link, tb.Socket.Addr(), func(kind transport.Kind, payload []byte, _ time.Time) transport.Drop {
		var u netcode.Update
		if kind == transport.KindMessage {
			c.states.Add(1)
		} else if u.Decode(payload) == nil {
			c.tick.Store(u.Tick)
		}
		return transport.DropNone
	})
	must(tb.t, err)
	tb.t.Cleanup(func() { c.Close() })
	return c
}

func (c *bareClient) send(ticksAhead uint32, count int, in engine.Input) {
	in.Present = true
	report := netcode.Report{Match: 1, First: c.tick.Load() + ticksAhead, Inputs: slices.Repeat([]engine.Input{in}, count)}
	c.Send(transport.KindInput, report.Append(nil))
}

func (tb table) drops(reason transport.Drop) uint64 { return tb.Rooms.Stats().Drops[reason] }

func TestSendingFastMovesNoFaster(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		tb := open(t, testgame.Game{}, room.Config{}, transport.Link{}, 1)
		eager := tb.joinBare(1)
		tb.start(room.Plan{}).play(time.Second)
		honest := tb.Clients[0]
		start, still := shownShip(t, honest, 1), shownShip(t, honest, 0)
		for range 60 {
			for range 50 {
				// -128 is beyond a stick's reach.
				eager.send(3, 20, engine.Input{X: 127, Y: -128})
			}
			must(t, tb.Step())
		}
		at, _ := testgame.ShipAt(honest.Session.Feed().Confirmed(), 1)
		if moved := at.X - start.X; moved > 60*testgame.ShipSpeed || moved < 50*testgame.ShipSpeed || start.Y-at.Y != moved {
			t.Errorf("in 60 ticks the ship went from %v to %v", start, at)
		}
		if shownShip(t, honest, 0) != still || tb.drops(transport.DropTooFast) < 1500 {
			t.Errorf("the other seat moved, or too little was dropped: %+v", tb.Rooms.Stats())
		}
		tb.finish()
	})
}

func TestInputsThatCountForNothing(t *testing.T) {
	finish := engine.Input{Buttons: testgame.Finish}
	cases := map[string]struct {
		seat int
		send func(*bareClient)
		drop transport.Drop
	}{
		"from a spectator":    {room.Spectator, func(c *bareClient) { c.send(5, 1, finish) }, transport.DropRefused},
		"far into the future": {1, func(c *bareClient) { c.send(200, 1, finish) }, transport.DropRefused},
		"at the end of time":  {1, func(c *bareClient) { c.send(1<<32-2-c.tick.Load(), 100, finish) }, transport.DropRefused},
		"changed afterwards":  {1, func(c *bareClient) { c.send(9, 1, engine.Input{}); c.send(9, 1, finish) }, transport.DropNone},
		"for a tick that is settled": {1, func(c *bareClient) {
			c.send(5, 1, engine.Input{})
			time.Sleep(10 * tick)
			c.send(1<<32-20, 1, finish)
		}, transport.DropNone},
		"with a second seat's inputs added": {1, func(c *bareClient) {
			report := netcode.Report{Match: 1, First: c.tick.Load() + 5, Inputs: []engine.Input{{Present: true}}}
			c.Send(transport.KindInput, append(report.Append(nil), 1, 0x08, byte(testgame.Finish)<<1))
		}, transport.DropMalformed},
		"as if from the server": {1, func(c *bareClient) {
			update := netcode.Update{Match: 1, Tick: c.tick.Load() + 5, Ticks: 1}
			update.Seats = [][]engine.Input{{{Buttons: testgame.Finish, Present: true}}}
			c.Send(transport.KindUpdate, update.Encode(nil)[0])
		}, transport.DropMalformed},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			faketime.Test(t, func(t *testing.T) {
				tb := open(t, testgame.Game{}, room.Config{}, transport.Link{}, 1)
				sender, control := tb.joinBare(c.seat), tb.joinBare(2)
				tb.start(room.Plan{}).play(time.Second)
				// An update of this same instant would move the sender's tick between two reports.
				synctest.Wait()
				c.send(sender)
				tb.play(5 * time.Second)
				if result, _ := tb.Result(); result != nil || c.drop != transport.DropNone && tb.drops(c.drop) != 1 {
					t.Fatalf("result %+v, drops %v", result, tb.Rooms.Stats().Drops)
				}
				control.send(5, 1, finish)
				tb.play(time.Second)
				if !tb.finish().Outcome.Cleared {
					t.Error("the same input counts for nothing when properly sent")
				}
			})
		})
	}
}

func TestRepairsAreRationed(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		tb := open(t, testgame.Game{}, room.Config{}, transport.Link{}, 0)
		greedy := tb.joinBare(0)
		tb.start(room.Plan{})
		for range 300 {
			greedy.Send(transport.KindInput, (&netcode.Report{Match: 1, Repair: true}).Append(nil))
			must(t, tb.Step())
		}
		if n := greedy.states.Load(); n < 5 || n > 13 {
			t.Errorf("%d whole worlds were sent in five seconds", n)
		}
	})
}

func TestAGonePlayersKeysAreLetGo(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		tb := open(t, testgame.Game{}, room.Config{}, slowLink, 2).start(room.Plan{})
		tb.Clients[0].Input.X = 127
		tb.play(10 * tick)
		tb.Clients[0].Link.SetLink(deadLink)
		tb.play(5 * time.Second)
		moved := shownShip(t, tb.Clients[1], 0).X - testgame.FieldSize/8
		if ticks := moved / testgame.ShipSpeed; ticks < 120 || ticks > 140 {
			t.Errorf("the ship went on for %d ticks, want two seconds' worth", ticks)
		}
	})
}

func TestSeats(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		tb := open(t, testgame.Game{}, room.Config{}, slowLink, 2).start(room.Plan{})
		for seat, want := range map[int]string{1: "seat 1 is taken", 4: "no seat 4", -2: "no seat -2"} {
			if _, err := tb.Room.Admit(9, seat); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		if err := tb.Start(room.Plan{}); err == nil {
			t.Error("a second match started during the first")
		}
		c := tb.Clients[1]
		must(t, tb.Room.SetSeat(c.Member, 3))
		tb.until("reseated", func() bool { return c.Session.Seat() == 3 && c.Playing() })
		tb.tap(c, testgame.Fire)
		tb.play(time.Second)
		if seats := tb.finish().Outcome.Seats; seats[3].Score != 1 || seats[1].Score != 0 {
			t.Errorf("%+v", seats[:4])
		}
	})
}

func TestAGameWithFloatsCannotSyncByInputs(t *testing.T) {
	_, err := rig.New(testgame.Game{Loose: true}, room.Config{Sync: netcode.SyncInputs}, slowLink, 1)
	if err == nil || !strings.Contains(err.Error(), "not deterministic") {
		t.Errorf("got %v", err)
	}
}

func TestRoomPorts(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		network := transport.NewNetwork()
		listen := func(port uint16) (transport.Socket, error) { return network.Listen(fmt.Sprintf("10.0.0.1:%d", port)) }
		_, err := listen(5001) // by another program
		must(t, err)
		config := room.ServerConfig{Listen: listen}
		must(t, config.Ports.UnmarshalText([]byte("5000-5002")))
		host := room.NewServer(config)
		defer host.Close()
		first, err := host.Open(testgame.Game{}, room.Config{})
		must(t, err)
		second, err := host.Open(testgame.Game{}, room.Config{})
		must(t, err)
		if _, err := host.Open(testgame.Game{}, room.Config{}); err == nil || !strings.Contains(err.Error(), "5000 to 5002") {
			t.Errorf("a third room: %v", err)
		}
		first.Close()
		third, err := host.Open(testgame.Game{}, room.Config{})
		must(t, err)
		ticket, err := second.Admit(1, 0)
		must(t, err)
		if third.Port() != 5000 || ticket.Port != 5002 {
			t.Errorf("ports %d and %d, want 5000 and 5002", third.Port(), ticket.Port)
		}
	})
	for _, text := range []string{"5000", "9-1", "0-5", "1-70000", "a-b"} {
		if err := new(room.PortRange).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestVoice(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		tb := open(t, testgame.Game{}, room.Config{}, transport.Link{RTT: 40 * time.Millisecond}, 3)
		speaker, deaf, listener := tb.Clients[0], tb.Clients[1], tb.Clients[2]
		tb.Room.SetDeaf(deaf.Member, speaker.Member, true)
		tb.play(time.Second)
		speak := func(where string) {
			sent := time.Now()
			speaker.Conn.SendVoice([]byte(where))
			frame := <-listener.Conn.Voice()
			if took := time.Since(sent); string(frame.Data) != where || frame.Speaker != speaker.Member || took != 40*time.Millisecond {
				t.Errorf("%s: got %+v after %v", where, frame, took)
			}
		}
		speak("in the lobby")
		tb.start(room.Plan{})
		speak("in the match")
		heard := 0
		for range 500 {
			speaker.Conn.SendVoice(make([]byte, 300))
			time.Sleep(20 * time.Millisecond)
			for len(listener.Conn.Voice()) > 0 {
				heard += transport.WireOverheadBytes + 1 + len((<-listener.Conn.Voice()).Data)
			}
		}
		if heard < 65000 || heard > 72000 {
			t.Errorf("%d bytes were relayed in ten seconds", heard)
		}
		if len(deaf.Conn.Voice())+len(speaker.Conn.Voice()) > 0 {
			t.Error("the speaker, or one who muted them, heard it")
		}
	})
}
