package client

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/lobby"
)

// FuzzStandings gives a result whatever standings come before it, one to a line.
// It has all of them or none, and never loses a player.
func FuzzStandings(f *testing.F) {
	const first, bots = `{"match":"m","first":0,"shares":[{"place":2},{"place":1}]}`, `{"match":"m","first":2,"shares":[{"name":"Bot 3"}]}`
	for _, lines := range []string{first, first + "\n" + bots, bots, bots + "\n" + first, `{"match":"m","shares":[{}]}`, `{"match":"old","shares":[{},{}]}`} {
		f.Add(lines)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		var early earlyStandings
		for line := range strings.Lines(lines) {
			var more protocol.Standings
			if json.Unmarshal([]byte(line), &more) == nil {
				early.add(more)
			}
		}
		came, fitting := len(early.Shares), early.Match == "m"
		r := early.complete(lobby.Result{Match: "m", Shares: []lobby.Share{{}, {Achievements: []string{"own"}}}})
		if len(r.Shares) != 2 || len(r.Shares[1].Achievements) != 1 || fitting && len(r.Bots) != max(came-2, 0) || !fitting && r.Bots != nil {
			t.Errorf("%d standings gave %+v", came, r)
		}
	})
}
