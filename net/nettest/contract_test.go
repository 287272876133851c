package nettest_test

import (
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/nettest"
)

func TestChannelsCommandsAndARoster(t *testing.T) {
	for _, sync := range []string{"inputs", "snapshots"} {
		config := nettest.Config{
			Game: testgame.Post{Seats: 12, Roster: true}, Players: 9, Bots: 2, Link: "150ms,15ms,5%", Sync: sync,
			Roster: []engine.Player{{Name: "Ada", Team: "south", Choices: map[string]string{"pen": "nib"}}},
		}
		nettest.Run(t, config, func(t *testing.T, m *nettest.Match) {
			var refusals []engine.Refusal
			engine.OnRefusal(m.Player(0).Feed(), func(r engine.Refusal) { refusals = append(refusals, r) })
			m.Player(1).UseBot()
			m.Player(8).Hold(engine.Input{}.WithAngle(testgame.Aim, fixed.QuarterTurn).WithPoint(testgame.Cursor, fixed.V(900, 7)))
			for serial := range uint32(60) {
				nettest.Send(m.Player(0), testgame.Letter{Serial: serial + 1, Unwanted: serial == 4})
			}
			late := m.JoinAs(10, engine.Player{Name: "Bo", Team: "north"})
			nettest.Send(late, testgame.Letter{Serial: 1})
			m.Play(2 * time.Second)

			seats := engine.NewSeats(late.Feed().Confirmed())
			if in := seats.Input(8); in.Angle(testgame.Aim) != fixed.QuarterTurn || in.Point(testgame.Cursor) != fixed.V(300, 7) {
				t.Errorf("the ninth seat holds %+v", in)
			}
			if want := (engine.Refusal{Command: "test.Letter", Reason: "5"}); len(refusals) != 1 || refusals[0] != want {
				t.Errorf("heard %+v", refusals)
			}
			standings := m.Finish().Standings
			ada, bot, bo, serversBot := standings[0], standings[1], standings[9], standings[10]
			if ada.Name != "Ada" || ada.Team != "south" || ada.Score != 60 || ada.Place != 1 || seats.Choice(0, "pen") != "nib" {
				t.Errorf("the first player has %+v", ada)
			}
			if bot.Score == 0 || bo.Name != "Bo" || bo.Score != 1 || bo.Place != 2 || !serversBot.Bot || serversBot.Score == 0 {
				t.Errorf("the standings are %+v", standings)
			}
		})
	}
}
