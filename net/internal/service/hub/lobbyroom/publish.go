package lobbyroom

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// Members of a room up to this size hear of each change at once.
	smallRoom = engine.MaxSeats + MaxSpectators
	// quietPerMember spaces out a larger room's changes. Its description and its
	// changes both grow with its members, so sending each to all would cost the cube.
	quietPerMember = 4 * time.Millisecond
)

// publish reports whatever differs from what was last published. Asker, unless 0, caused it.
func (r *Room) publish(asker account.ID) {
	r.show(asker)
	// A room with no one connected is off the list, though its code still works.
	listed := Listed{Listing: r.view.Listing, OnList: !r.config.Private && !r.draining && len(r.Connected()) > 0}
	for _, m := range r.members {
		listed.Members = append(listed.Members, m.ID)
	}
	if listed.Listing != r.listed.Listing || listed.OnList != r.listed.OnList || !slices.Equal(listed.Members, r.listed.Members) {
		r.listed = listed
		r.emit(listed)
	}
}

// show sends the members a changed room. In a large one they may have to wait
// for it, but never for a match's start or end, nor for the answer to their own request.
func (r *Room) show(asker account.ID) {
	before := r.view
	r.view = r.View()
	r.withheld = r.withheld || !reflect.DeepEqual(r.view, before)
	switch {
	case !r.withheld:
	case len(r.members) <= smallRoom || r.view.InGame != before.InGame || !r.now.Before(r.quietUntil):
		r.withheld, r.quietUntil = false, r.now.Add(time.Duration(len(r.members))*quietPerMember)
		r.emit(Changed{To: r.Connected(), Room: r.view})
	case asker != 0:
		r.emit(Changed{To: []account.ID{asker}, Room: r.view})
	}
}

// View returns the room as its members see it.
func (r *Room) View() lobby.Room {
	c := r.config
	v := lobby.Room{
		Listing: lobby.Listing{ID: c.ID, Name: c.Name, Port: c.Port, Players: r.seated(), MaxPlayers: c.MaxPlayers, InGame: r.state == lobby.InGame},
		Code:    c.Code, Private: c.Private, Bots: c.Bots,
		State: r.state, Countdown: r.countdown, Paused: r.paused, Options: maps.Clone(r.settings.Options), Chosen: r.chosen(),
	}
	if r.rated != nil {
		v.Rated, v.Choosing = true, r.rated.choosing
	}
	for _, m := range r.members {
		if m == r.host {
			v.Host = lobby.PlayerID(m.ID)
		}
		v.Members = append(v.Members, lobby.Member{
			Player: m.shown(), Seat: m.seat, Team: m.team, Rating: m.rating, Speaker: m.speaker,
			Ready: m.ready, WantsPause: m.wantsPause, Away: m.away(),
		})
	}
	return v
}
