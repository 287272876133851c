package node_test

import (
	"slices"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

func TestARatedRoomFromItsChoicesToAForfeitAndARematch(t *testing.T) {
	inWorld(t, withHeroes(), func(w *world) {
		players := []*player{w.register("Ada"), w.register("Bob"), w.register("Cyd"), w.register("Dee")}
		ada, eve := players[0], w.guest("Eve")
		enterQueue(players...)
		w.until("it is time to choose", func() bool { return ada.room().Choosing > 0 })
		ok(ada.Choose(ctx, asHero("mage")))
		room := meet(w, players...)
		equal(w, "Ada's hero", engine.NewSeats(ada.Session().Feed().Confirmed()).Choice(ada.sees(ada).Seat, "hero"), "mage")
		equal(w, "listed rooms", len(ok(eve.Rooms(ctx))), 0)
		refused(w, ada.VotePause(ctx, true), lobby.Forbidden, "cannot be paused")

		others := slices.DeleteFunc(slices.Clone(players), func(p *player) bool { return ada.sees(p).Team == ada.sees(ada).Team })
		ok(others[0].Leave(ctx))
		refused(w, others[0].Join(ctx, room.Code), lobby.Forbidden, "cannot come back")
		refused(w, eve.Join(ctx, room.Code), lobby.Forbidden, "You can watch")
		expectNo[client.MatchEnded](w, ada, nil)
		w.quit(others[1])
		result := expect[client.MatchEnded](w, ada, nil).Result
		equal(w, "a rated forfeit", result.Rated && result.Forfeit, true)
		for _, share := range result.Shares {
			left := share.ID == others[0].id() || share.ID == others[1].id()
			equal(w, share.Name+" lost", share.Verdict == engine.Defeat, left)
		}

		w.until("the room has a host", func() bool { return ada.room().Host != 0 })
		pair := slices.DeleteFunc(players, func(p *player) bool { return slices.Contains(others, p) })
		if pair[0].id() != ada.room().Host {
			slices.Reverse(pair)
		}
		ok(pair[0].BalanceTeams(ctx))
		w.rematch(pair[0], pair[1])
		again := w.finish(pair[0])
		equal(w, "a rated or forfeited rematch", again.Rated || again.Forfeit, false)
	})
}
