package nettest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/nettest"
)

func TestAnEventfulMatch(t *testing.T) {
	config := nettest.Config{Game: testgame.Game{Motes: 30}, Players: 2, Link: "150ms,15ms,5%,burst=3,reorder=5%"}
	nettest.Run(t, config, func(t *testing.T, m *nettest.Match) {
		m.Player(0).Hold(engine.Input{X: 127})
		m.Player(1).UseBot()
		watcher := m.Spectate()
		m.Until("the spectator sees the ship at the edge", func() bool {
			at, _ := testgame.ShipAt(watcher.Feed().World(), 0)
			return at.X == testgame.FieldSize
		})
		m.Player(1).SetLink("0,0,100%")
		m.Join(2).UseBot()
		m.Player(0).Leave()
		m.Play(5 * time.Second)
		m.Player(1).Reconnect()
		m.Play(5 * time.Second)
		result := m.Finish()
		if seats := result.Outcome.Seats; seats[0].Score != 0 || seats[1].Score == 0 || seats[2].Score == 0 || len(result.Replay) == 0 {
			t.Errorf("seats ended as %+v, with a replay of %d bytes", seats[:3], len(result.Replay))
		}
		if s := m.Player(1).Stats(); s.Resyncs != 0 || s.UpBytes == 0 || s.RTT < 100*time.Millisecond {
			t.Errorf("%+v", s)
		}
	})
}

func TestRulesThatKeepStateOutsideTheWorldAreNamed(t *testing.T) {
	var outside int32
	game := testgame.Game{Extend: func(w *ecs.World, s *ecs.Schedule) {
		own := outside
		outside++
		s.Add("leak", ecs.SystemFunc(func(w *ecs.World) { ecs.Resource[engine.Outcome](w).Kills += own }))
	}}
	nettest.Run(t, nettest.Config{Game: game, Debug: true}, func(t *testing.T, m *nettest.Match) {
		m.Play(time.Second)
		if s := m.Player(0).Stats(); s.Resyncs == 0 || !strings.Contains(s.Desync, "engine.Outcome.Kills") {
			t.Errorf("%+v", s)
		}
	})
}
