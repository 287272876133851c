package netbench

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/nettest"
)

const (
	burstyLink = "150ms,15ms,10%,burst=8"
	commands   = 10_000
	// Every reconnectFrames one player's link is cut, and outageFrames later they reconnect.
	reconnectFrames = 240
	outageFrames    = 90
)

func measureCommands(t *testing.T, report func(measure.Row)) {
	for _, row := range []struct{ name, sync string }{{"commands_lost", "inputs"}, {"commands_lost_snapshots", "snapshots"}} {
		sent, lost := commandsLost(t, row.sync, commands)
		report(measure.Row{Name: row.name, N: sent, Value: float64(lost), Baseline: float64(sent), Unit: "commands", Against: "those sent"})
	}
}

// commandsLost has each player give ten commands a second, at random, also while
// cut off. It counts those that the server's rules lacked, or got twice or out of order.
func commandsLost(t *testing.T, sync string, count int) (sent, lost int) {
	c := nettest.Config{Game: arena{seats: players, orders: true}, Players: players, Seed: 1, Link: burstyLink, Sync: sync}
	nettest.Run(t, c, func(_ *testing.T, m *nettest.Match) {
		var serials [players]uint32
		random := rand.New(rand.NewPCG(c.Seed, 0))
		for frames := 0; sent < count || frames%reconnectFrames <= outageFrames; frames++ {
			switch unlucky := m.Player(frames / reconnectFrames % players); frames % reconnectFrames {
			case 0:
				unlucky.SetLink("0,0,100%")
			case outageFrames:
				unlucky.Reconnect()
			}
			for seat := range players {
				if sent < count && random.IntN(engine.TickRate/10) == 0 {
					serials[seat]++
					sent++
					nettest.Send(m.Player(seat), order{serials[seat]})
				}
			}
			m.Play(frame)
		}
		m.Play(5 * time.Second)
		// This fails unless the confirmed world is the server's.
		m.Finish()
		for _, p := range ecs.NewQuery[piece](m.Player(0).Feed().Confirmed()).All() {
			lost += int(p.Faults + serials[p.Seat] - p.Serial)
		}
	})
	return sent, lost
}
