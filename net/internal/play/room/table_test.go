package room_test

import (
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/testkit/rig"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

const tick = time.Second / engine.TickRate

var (
	badLink  = transport.Link{RTT: 150 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.05}
	slowLink = transport.Link{RTT: 150 * time.Millisecond}
	deadLink = transport.Link{Loss: 1}
)

// table is a rig whose errors fail the test.
type table struct {
	*rig.Rig
	t *testing.T
}

func bothModes(t *testing.T, test func(t *testing.T, config room.Config)) {
	for _, sync := range []netcode.Sync{netcode.SyncInputs, netcode.SyncSnapshots} {
		t.Run(sync.String(), func(t *testing.T) {
			faketime.Test(t, func(t *testing.T) { test(t, room.Config{Sync: sync}) })
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, game engine.Game, config room.Config, link transport.Link, players int) table {
	t.Helper()
	r, err := rig.New(game, config, link, 1)
	must(t, err)
	t.Cleanup(r.Close)
	tb := table{r, t}
	for seat := range players {
		tb.join(seat)
	}
	return tb
}

func (tb table) join(seat int) *rig.Client {
	tb.t.Helper()
	c, err := tb.Join(seat)
	must(tb.t, err)
	return c
}

// start returns once every client is in control.
func (tb table) start(plan room.Plan) table {
	tb.t.Helper()
	must(tb.t, tb.Start(plan))
	for _, c := range tb.Clients {
		tb.until("in control", c.Playing)
	}
	return tb
}

func (tb table) bots() table {
	for _, c := range tb.Clients {
		c.Bot = true
	}
	return tb
}

func (tb table) play(d time.Duration) {
	tb.t.Helper()
	must(tb.t, tb.Play(d))
}

func (tb table) until(what string, holds func() bool) time.Duration {
	tb.t.Helper()
	began := time.Now()
	must(tb.t, tb.Until(what, holds))
	return time.Since(began)
}

// finish fails unless every client ends on the server's state.
func (tb table) finish() room.Result {
	tb.t.Helper()
	result, err := tb.Finish()
	must(tb.t, err)
	return result
}

func (tb table) tap(c *rig.Client, buttons engine.Buttons) {
	tb.t.Helper()
	for _, held := range []engine.Buttons{buttons, 0} {
		c.Input.Buttons = held
		tb.play(2 * tick)
	}
}

func (tb table) wantNoResyncs() {
	tb.t.Helper()
	for _, c := range tb.Clients {
		if n := c.Conn.Stats().Resyncs; n != 0 {
			tb.t.Errorf("client %d needed %d resyncs", c.Member, n)
		}
	}
}

func shownShip(t *testing.T, c *rig.Client, seat int) testgame.Position {
	t.Helper()
	at, present := testgame.ShipAt(c.Session.Feed().World(), seat)
	if !present {
		t.Fatalf("client %d shows no ship in seat %d", c.Member, seat)
	}
	return at
}
