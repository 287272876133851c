package nettest_test

import (
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/nettest"
)

// The fake clock needs a real test around it, so this is only compiled.
func ExampleRun() {
	var t *testing.T // the test's own
	config := nettest.Config{Game: testgame.Game{}, Players: 2, Link: "150ms,15ms,5%"}
	nettest.Run(t, config, func(t *testing.T, m *nettest.Match) {
		m.Player(0).Hold(engine.Input{X: 127})
		m.Player(1).UseBot()
		m.Play(time.Minute)
		if n := m.Player(0).Stats().Resyncs; n > 0 {
			t.Errorf("%d resyncs", n)
		}
	})
}
