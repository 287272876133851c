package screens_test

import (
	"fmt"
	"testing"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/screens"
)

func TestResultsCreditEveryoneWhoPlayedAndNotTheirSeat(t *testing.T) {
	const leavers = 8
	s := &service{newParty(t), startServer(t, func(c *node.Config) { c.Limits.LoginBurst = 2 * leavers })}
	ada := s.guest("Ada", "")
	ada.press("Quick play")
	code := ada.code()
	ada.press("Start")
	ada.scoreOnce(1)
	for n := 1; n <= leavers; n++ {
		d := s.guest(fmt.Sprint("Guest ", n), code)
		d.scoreOnce(1 + n)
		d.quit()
		ada.until("the seat to be free", func() bool {
			room, _ := ada.Connection().Room()
			return room.Players == 1
		})
	}
	last := s.guest("Last", code)
	var finished screens.Finished
	app.Subscribe(last.App, func(e screens.Finished) { finished = e })
	last.scoreOnce(2 + leavers)
	last.keepPressing("Cleared", input.KeyF)
	last.see("Cleared | 10", "Ada 1", "Guest 1 (left) 1", "Guest 8 (left) 1", "Last 1", "[Back to the room]")
	last.photograph("results-long")
	if own := finished.Outcome.Seats[finished.Seats[0]]; own.Score != 1 || own.Achievements != 1 {
		t.Errorf("the last of nine in a seat is credited with %+v", own)
	}
}
