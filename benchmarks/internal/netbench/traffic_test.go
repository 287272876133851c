package netbench

import "testing"

// Bytes on a fake clock do not depend on the machine, so their targets can be tested.
func TestStormStaysWithinItsBandwidth(t *testing.T) {
	c := config("storm", 1)
	if inputs := trafficOf(t, c, 3); inputs.entities < 1000 || inputs.down > 4000 || inputs.up > 5000 {
		t.Errorf("by inputs: %+v", inputs)
	}
	c.Sync = "snapshots"
	if deltas := trafficOf(t, c, 3); deltas.down > deltas.fullState()/4 || deltas.up > 5000 {
		t.Errorf("by snapshots: %+v", deltas)
	}
}

func TestTwoSticksStayWithinTheirBandwidth(t *testing.T) {
	if two := playSticks(t, arena{seats: players, secondStick: true}, "inputs", circling(1, 2), 3); two.down > twoSticksBudget {
		t.Errorf("got %+v", two)
	}
}

func TestNoCommandIsLost(t *testing.T) {
	if sent, lost := commandsLost(t, "inputs", 500); sent != 500 || lost != 0 {
		t.Errorf("lost %d of %d", lost, sent)
	}
}

func TestEachKindOfLossCounts(t *testing.T) {
	for want, serials := range [][]uint32{{1, 2, 3}, {1, 3}, {1, 3, 2}, {1, 1, 1, 1}} {
		var p piece
		for _, serial := range serials {
			p.take(order{serial})
		}
		if int(p.Faults) != want {
			t.Errorf("%v has %d faults, want %d", serials, p.Faults, want)
		}
	}
}
