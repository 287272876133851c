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
