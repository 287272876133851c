package room_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/testkit/rig"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

const chaosSeeds = 40

// After any run of mishaps, every player must be in control again, with their
// inputs on time, and end on the server's state.
func TestAnyRunOfMishapsHeals(t *testing.T) {
	for seed := range uint64(chaosSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			faketime.Test(t, func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 0))
				tb := open(t, testgame.Game{Motes: 5, Loose: seed%2 == 1}, room.Config{}, badLink, 2).bots().start(room.Plan{})
				for range 25 {
					tb.mishap(random)
					tb.play(time.Duration(random.ExpFloat64() * random.ExpFloat64() * float64(time.Second)))
				}
				tb.Room.SetPaused(false)
				for _, c := range tb.Clients {
					c.Frozen, c.Bot = false, false
					c.Link.SetLink(slowLink)
				}
				tb.play(10 * time.Second)
				for _, c := range tb.Clients {
					tb.wantInControl(c)
				}
				tb.finish()
			})
		})
	}
}

func (tb table) mishap(random *rand.Rand) {
	c := tb.Clients[random.IntN(len(tb.Clients))]
	switch random.IntN(8) {
	case 0:
		c.Link.SetLink(deadLink)
	case 1:
		rtt := time.Duration(random.IntN(1000)) * time.Millisecond
		c.Link.SetLink(transport.Link{RTT: rtt, Jitter: rtt / 5, Loss: random.Float64() / 2, Burst: 5, Duplicate: 0.1, Reorder: 0.1})
	case 2:
		must(tb.t, c.Reconnect())
	case 3:
		c.Frozen = !c.Frozen
	case 4:
		tb.Room.SetPaused(random.IntN(3) == 0)
	case 5:
		if c.Session != nil {
			ecs.Resource[engine.Outcome](c.Session.Feed().Confirmed()).Score++
		}
	case 6:
		if len(tb.Clients) > 1 {
			c.Leave()
		}
	case 7:
		seat := random.IntN(5) - 1
		if !slices.ContainsFunc(tb.Clients, func(c *rig.Client) bool { return c.Seat == seat }) {
			tb.join(seat).Bot = true
		}
	}
}

func (tb table) wantInControl(c *rig.Client) {
	tb.t.Helper()
	if ahead := c.Conn.Stats().AheadTicks; ahead > 24 {
		tb.t.Errorf("client %d is %d ticks ahead", c.Member, ahead)
	}
	if c.Seat == room.Spectator {
		return
	}
	before := shownShip(tb.t, c, c.Seat)
	c.Input.X = 127
	if before.X > testgame.FieldSize/2 {
		c.Input.X = -127
	}
	tb.play(5 * tick)
	c.Input.X = 0
	shown := shownShip(tb.t, c, c.Seat)
	tb.play(time.Second)
	if at, _ := testgame.ShipAt(c.Session.Feed().Confirmed(), c.Seat); at != shown || at == before {
		tb.t.Errorf("client %d moved from %v to %v, and is confirmed at %v", c.Member, before, shown, at)
	}
}
