package netbench

import (
	"testing"
	"time"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/net/nettest"
)

// The baseline sends full state 20 times a second, in these sizes.
const (
	fullStatesPerSecond = 20
	fullHeaderBytes     = 21
	fullPlayerBytes     = 23
	fullEntityBytes     = 8
)

// traffic is that of the client with the most, in bytes a second.
type traffic struct {
	down, up float64
	entities int
}

// note takes one client's counts from before and after so many seconds.
func (t *traffic) note(first, last nettest.Stats, seconds int) {
	t.down = max(t.down, float64(last.DownBytes-first.DownBytes)/float64(seconds))
	t.up = max(t.up, float64(last.UpBytes-first.UpBytes)/float64(seconds))
}

func (t *traffic) fullState() float64 {
	return fullStatesPerSecond * float64(fullHeaderBytes+players*fullPlayerBytes+t.entities*fullEntityBytes)
}

func measureTraffic(t *testing.T, report func(measure.Row)) {
	crowded, snapshots := config("storm", 1), config("storm", 1)
	crowded.Options[vitrail.OptionCrowd], snapshots.Sync = "10", "snapshots"
	row := func(name string, entities int, value, baseline float64, against string) {
		report(measure.Row{Name: name, N: entities, Value: value, Baseline: baseline, Unit: "B/s", Against: against})
	}
	const fullState = "full state at 20 Hz"
	storm := trafficOf(t, config("storm", 1), 20)
	row("down_inputs_storm", storm.entities, storm.down, storm.fullState(), fullState)
	row("up_storm", storm.entities, storm.up, 5000, "the budget")
	quiet := trafficOf(t, config("1", 1), 20)
	row("down_inputs_stage1", quiet.entities, quiet.down, storm.down, "down_inputs_storm")
	tenfold := trafficOf(t, crowded, 5)
	row("down_inputs_storm_x10", tenfold.entities, tenfold.down, storm.down, "down_inputs_storm")
	deltas := trafficOf(t, snapshots, 10)
	row("down_snapshots_storm", deltas.entities, deltas.down, deltas.fullState(), fullState)
}

func trafficOf(t *testing.T, c nettest.Config, seconds int) (most traffic) {
	play(t, c, func(_ *testing.T, m *nettest.Match) {
		m.Play(gather)
		var before [players]nettest.Stats
		for seat := range before {
			before[seat] = m.Player(seat).Stats()
		}
		for range seconds {
			m.Play(time.Second)
			most.entities += m.Player(0).Feed().Confirmed().Len()
		}
		most.entities /= seconds
		for seat, first := range before {
			most.note(first, m.Player(seat).Stats(), seconds)
		}
	})
	return most
}
