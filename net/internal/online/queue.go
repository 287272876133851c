package online

import (
	"slices"
	"strings"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// quickPlay enters the queue of a rated game, and a room of any other. The server's news then shows either.
func (c *connection) quickPlay() {
	if c.info.Rated {
		c.enterQueue(c.EnterQueue(c.ctx))
	} else {
		c.enter(c.QuickJoin(c.ctx))
	}
}

// enterQueue holds the screen while a way into the queue is tried.
func (c *connection) enterQueue(request *client.Ack) {
	busy := c.PushBusy()
	await(c, request, func(_ struct{}, err error) {
		busy.Close()
		if err != nil {
			c.UI.Alert(c.Text("Cannot look for a match"), wording.Sentence(c.notice(err.Error())))
		}
	})
}

// queueScreen is where a player, or a party, waits for a rated match.
type queueScreen struct {
	*page
	conn   *connection
	picker *choicePicker
	// choices hold the picker. A party's are those made in its room, and stay.
	choices                    *ui.Scroll
	clock, note, party, rating *ui.Label
	found                      bool
}

// pushQueue pushes the waiting screen. Going back from it calls cancel.
func pushQueue(c *connection, cancel func()) *queueScreen {
	q := &queueScreen{conn: c, picker: newChoicePicker(c)}
	q.clock = ui.Height(124, &ui.Label{Size: 112, Strong: true, Tone: ui.Accent, Align: gfx.Center})
	q.note, q.party = menus.Centered("", ui.Muted), menus.Centered("", ui.Plain)
	q.rating = &ui.Label{Strong: true, Size: 36, Align: gfx.Center}
	q.choices = &ui.Scroll{Child: ui.Column(q.picker.Widgets()...), MaxHeight: 250}
	q.choices.Hidden = len(q.picker.SeatRows) == 0
	q.page = c.pushPage("", ui.Center(900, ui.Panel(&ui.Spinner{}, q.clock, q.note, q.rating, q.party, q.choices)))
	q.Back.Text, q.OnBack = c.Text("Cancel"), cancel
	q.Hints.Keyboard, q.Hints.Gamepad = []menus.Hint{{Press: "Esc", Does: "Cancel"}}, []menus.Hint{{Press: "B", Does: "Cancel"}}
	q.picker.follow(q.page)
	q.rating.Text = " " // keeps its line until the rating comes
	if c.Player().Guest {
		q.rating.Text, q.rating.Strong, q.rating.Size = c.Text("A guest has no rating. Register to earn one."), false, 28
	} else {
		q.fetchWhenConnected(q.fetchRating)
	}
	on(q.watcher, func(client.MatchFound) { q.found = true })
	on(q.watcher, func(client.QueueChanged) { q.found = false })
	q.everyFrame(q.refresh)
	return q
}

func (q *queueScreen) fetchRating() {
	c := q.conn
	await(c, c.Profile(c.ctx, c.Player().Name), func(profile lobby.Profile, err error) {
		switch {
		case err != nil: // the wait goes on without it
		case profile.Provisional:
			q.rating.Text = c.Format("Your early rating: %s", c.Number(int64(profile.Rating)))
		default:
			q.rating.Text = c.Format("Your rating: %s", c.Number(int64(profile.Rating)))
		}
	})
}

func (q *queueScreen) refresh() {
	c := q.conn
	status, waiting := c.Queue()
	if !waiting {
		return
	}
	_, inRoom := c.Room()
	q.clock.Text = wording.ClockTime(time.Duration(status.Seconds) * time.Second)
	q.choices.Disabled, q.party.Hidden = q.found || inRoom, len(status.Party) < 2
	q.party.Text = partyText(c.Kit, status.Party, c.Player().ID)
	q.Heading.Text, q.note.Tone = c.Text("Finding a match"), ui.Muted
	switch others := status.Players - len(status.Party); {
	case q.found:
		q.Heading.Text, q.note.Text, q.note.Tone = c.Text("Match found"), c.Text("Joining the others…"), ui.Good
	case others <= 0:
		q.note.Text = c.Text("Nobody else is waiting yet.")
	default:
		q.note.Text = c.Plural(others, "One other player is waiting.", "%s other players are waiting.", c.Number(int64(others)))
	}
}

// partyText names the player's companions, or the first few of many.
func partyText(kit menus.Kit, party []lobby.Player, me lobby.PlayerID) string {
	const named = 3
	var names []string
	for _, player := range slices.DeleteFunc(slices.Clone(party), func(p lobby.Player) bool { return p.ID == me }) {
		names = append(names, player.Name)
	}
	if len(names) > named {
		return kit.Plural(len(names)-named, "", "On your team: %s and %d more", strings.Join(names[:named], ", "), len(names)-named)
	}
	return kit.Format("On your team: %s", strings.Join(names, ", "))
}
