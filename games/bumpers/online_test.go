package bumpers_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/games/bumpers"
	"github.com/mullion/mullion/net/nettest"
)

// Finish fails the test unless every client ends on the server's state.
func TestOnlinePlayNeedsNoCodeOfItsOwn(t *testing.T) {
	nettest.Run(t, nettest.Config{Game: bumpers.Game{}, Players: 3, Link: "150ms,15ms,5%"}, func(t *testing.T, m *nettest.Match) {
		for seat := range 3 {
			m.Player(seat).UseBot()
		}
		m.Play(5 * time.Second)
		m.Join(7).UseBot()
		m.Spectate()
		m.Player(1).Reconnect()
		m.Play(15 * time.Second)

		result := m.Finish()
		recorded, err := replay.Read(bytes.NewReader(result.Replay))
		if err != nil {
			t.Fatal(err)
		}
		if again, err := replay.Verify(bumpers.Game{}, recorded); err != nil || again.Hash != result.Hash || again.Repairs != 0 || result.Outcome.Kills == 0 {
			t.Errorf("the match ended on %+v, and its replay on %+v (%v)", result.Outcome, again, err)
		}
	})
}

func TestAViewIsToldWhenALostConnectionComesBack(t *testing.T) {
	nettest.Run(t, nettest.Config{Game: bumpers.Game{}, Players: 2, Link: "50ms,0ms,0%"}, func(t *testing.T, m *nettest.Match) {
		player, jumps := m.Player(0), 0
		m.Play(time.Second)
		engine.OnJump(player.Feed(), func() { jumps++ })
		m.Play(2 * time.Second)
		if jumps != 1 {
			t.Fatalf("told %d times in steady play, want only the first", jumps)
		}
		player.SetLink("50ms,0ms,100%")
		m.Play(3 * time.Second)
		player.SetLink("50ms,0ms,0%")
		player.Reconnect()
		m.Until("the jump", func() bool { return jumps > 1 })
	})
}
