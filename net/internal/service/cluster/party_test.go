package cluster_test

import (
	"testing"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/testkit/natstest"
)

func TestPartiesAreSharedWhileTheirPlayersStay(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	a, b := join(t, url, "a"), join(t, url, "b")
	seen := func() []peers.Party { return b.Parties("game") }
	party := peers.Party{
		ID: "p.*", Game: "game", Players: []account.Player{player(1).Player, player(2).Player},
		Skill: 1512.5, Since: time.Unix(1e9, 0).UTC(), Address: "a",
	}
	a.Arrive(player(1))
	a.Arrive(player(2))
	a.SetParty(peers.Party{ID: "other", Game: "another game"})
	a.SetParty(party)
	becomes(t, seen, []peers.Party{party})
	a.RemoveParty(party.ID)
	becomes(t, seen, nil)

	a.SetParty(party)
	becomes(t, seen, []peers.Party{party})
	b.Arrive(player(2))
	becomes(t, seen, nil)
	b.Leave(2)
	becomes(t, seen, []peers.Party{party})
	a.Close()
	becomes(t, seen, nil)
}
