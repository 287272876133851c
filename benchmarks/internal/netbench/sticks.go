package netbench

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/nettest"
)

const (
	twoSticksBudget = 6000
	// stickRadius keeps a stick off the rim, whose values are cheaper to send.
	stickRadius = 120
	// settleFrames pass before sticks are measured, for what a client is sent on joining.
	settleFrames = 3 * engine.TickRate
)

// thumb gives where one stick is in a frame. Each has a phase of its own.
type thumb func(frame int, phase float64, random *rand.Rand) (x, y int8)

// circling goes round so many times a second, and is off by up to tremor on each axis.
func circling(turns float64, tremor int) thumb {
	return func(frame int, phase float64, random *rand.Rand) (x, y int8) {
		sin, cos := math.Sincos(phase + 2*math.Pi*turns*float64(frame)/engine.TickRate)
		axis := func(share float64) int8 {
			return int8(math.Round(share*stickRadius) + float64(random.IntN(2*tremor+1)-tremor))
		}
		return axis(cos), axis(sin)
	}
}

func jumping(_ int, _ float64, random *rand.Rand) (x, y int8) {
	return int8(random.IntN(255) - 127), int8(random.IntN(255) - 127)
}

// stickPlay is the traffic of the client with the most, and the mean depth of all clients' rollbacks.
type stickPlay struct {
	traffic
	rollbackTicks float64
}

func measureSticks(t *testing.T, report func(measure.Row)) {
	row := func(name string, seats int, value, baseline float64, against string) {
		report(measure.Row{Name: name, N: seats, Value: value, Baseline: baseline, Unit: "B/s", Against: against})
	}
	twin, steady := arena{seats: players, secondStick: true}, circling(1, 0)
	one, two := playSticks(t, arena{seats: players}, "inputs", steady, 20), playSticks(t, twin, "inputs", steady, 20)
	row("down_one_stick", players, one.down, twoSticksBudget, "the budget for two")
	row("down_two_sticks", players, two.down, twoSticksBudget, "the budget")
	row("up_two_sticks", players, two.up, one.up, "one stick")
	report(measure.Row{Name: "rollback_two_sticks", N: players, Value: two.rollbackTicks, Baseline: one.rollbackTicks, Unit: "ticks", Against: "one stick"})
	row("down_two_sticks_fast", players, playSticks(t, twin, "inputs", circling(3, 0), 20).down, twoSticksBudget, "the budget")
	row("down_two_sticks_shaky", players, playSticks(t, twin, "inputs", circling(1, 2), 20).down, twoSticksBudget, "the budget")
	row("down_two_sticks_random", players, playSticks(t, twin, "inputs", jumping, 20).down, two.down, "down_two_sticks")
	for _, seats := range []int{8, 32, engine.MaxPlayers} {
		for _, sync := range []string{"inputs", "snapshots"} {
			crowd := playSticks(t, arena{seats: seats, secondStick: true}, sync, steady, 3)
			row(fmt.Sprintf("down_%s_%d_seats", sync, seats), seats, crowd.down, two.down*float64(seats)/players, "down_two_sticks for each four")
		}
	}
}

// playSticks has a client in every seat hold a button, and move its sticks in every frame.
func playSticks(t *testing.T, game arena, sync string, move thumb, seconds int) (result stickPlay) {
	c := nettest.Config{Game: game, Players: game.seats, Seed: 1, Link: link, Sync: sync}
	nettest.Run(t, c, func(_ *testing.T, m *nettest.Match) {
		random, before := rand.New(rand.NewPCG(c.Seed, 0)), make([]nettest.Stats, game.seats)
		frames := seconds * engine.TickRate
		for n := -settleFrames; n < frames; n++ {
			for seat := range game.seats {
				in := engine.Input{Buttons: 1}
				in.X, in.Y = move(n, float64(seat), random)
				x, y := move(-n, float64(seat)+0.5, random)
				m.Player(seat).Hold(in.WithAxes(0, x, y))
				if stats := m.Player(seat).Stats(); n <= 0 {
					before[seat] = stats
				} else {
					result.rollbackTicks += float64(stats.RollbackTicks) / float64((frames-1)*game.seats)
				}
			}
			m.Play(frame)
		}
		for seat, first := range before {
			result.note(first, m.Player(seat).Stats(), seconds)
		}
	})
	return result
}
