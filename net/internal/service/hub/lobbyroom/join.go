package lobbyroom

import (
	"slices"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// MaxSpectators is how many may watch, beside those in seats.
	MaxSpectators = 16
	// MaxPlayersInAMatch bounds how many take a seat in one match, so that its result fits a frame.
	MaxPlayersInAMatch = 200
	// maxKicked bounds a room's memory of whom it has kicked. Past it the oldest is forgotten.
	maxKicked = 1000
)

const kickedOut = "The host removed you from the room."

// kickedPlayer is known by name too, since a guest gets a new id at each login.
type kickedPlayer struct {
	id   account.ID
	name account.Name
}

// Full is the refusal of a room that has no free seat.
func Full(seats int) error {
	return lobby.Errorf(lobby.Full, "The room is full: all %d seats are taken.", seats)
}

// CheckJoin returns the refusal that a join would meet now.
func (r *Room) CheckJoin(e Join) error {
	if r.member(e.Player.ID) != nil {
		return nil
	}
	switch {
	case r.closed:
		return lobby.Errorf(lobby.NotFound, "That room has closed.")
	case slices.ContainsFunc(r.kicked, func(k kickedPlayer) bool { return k.id == e.Player.ID || k.name.ReadsLike(e.Name) }):
		return lobby.Errorf(lobby.Forbidden, kickedOut)
	case r.rated != nil && slices.Contains(r.rated.absent, e.Player.ID):
		return lobby.Errorf(lobby.Forbidden, "You left this rated match, and cannot come back to it.")
	case r.host != nil && slices.Contains(r.host.blocked, e.Player.ID):
		return lobby.Errorf(lobby.Forbidden, "The host is not letting you into this room.")
	}
	_, _, err := r.place(e.Player.ID, e.Spectate)
	return err
}

func (e Join) apply(r *Room) error {
	if err := r.CheckJoin(e); err != nil {
		return err
	}
	m := r.member(e.Player.ID)
	if m == nil {
		m = r.add(e)
	}
	if !m.connected() {
		r.say("%s is back.", m.Name)
	}
	m.heldUntil, m.silent = time.Time{}, false
	r.changeHearing(m, func() { m.blocked = e.Blocked })
	r.emit(Admitted{Player: m.ID, Speaker: m.speaker, Seat: m.seat, Room: r.View()})
	r.resetIdleTimer()
	return nil
}

func (e Rerated) apply(r *Room) error {
	if m := r.member(e.Player); m != nil {
		m.rating = e.Rating
	}
	return nil
}

// add makes a member of a player whom CheckJoin has passed.
func (r *Room) add(e Join) *member {
	m := &member{Player: e.Player, name: e.Name, rating: e.Rating, choices: withChoices(r.config.DefaultChoices, e.Choices)}
	m.seat, m.team, _ = r.place(m.ID, e.Spectate)
	if before, returning := r.roster.seatingOf(m.ID); returning {
		m.speaker, m.choices = before.Speaker, before.Choices
	} else {
		r.lastSpeaker++
		m.speaker = r.lastSpeaker
	}
	r.say("%s joined.", m.Name)
	for _, other := range r.members {
		if other.ignores(m.ID) {
			r.emit(Deafened{Listener: other.speaker, Speaker: m.speaker, Deaf: true})
		}
	}
	r.members = append(r.members, m)
	if r.host == nil && r.rated == nil {
		r.host = m
	}
	if m.seated() {
		r.edition++
		r.seatLate(m, e.Saved)
	}
	return m
}

// seatLate adds a member to the match, if one was prepared without them.
func (r *Room) seatLate(m *member, saved []byte) {
	seated := Seated{Seating: m.seating(), Late: true, Saved: saved}
	switch r.state {
	case lobby.Waiting:
		return
	case lobby.Starting:
		r.roster.first = append(r.roster.first, seated)
	case lobby.InGame:
		r.emit(seated)
	}
	r.roster.add(seated.Seating)
}

// place finds a free seat and its team, or room to watch from.
func (r *Room) place(player account.ID, spectate bool) (seat, team int, err error) {
	if seat := r.rated.seatOf(player); seat >= 0 {
		return seat, r.rated.entrants[seat].Team, nil
	}
	if spectate {
		if len(r.members)-r.seated() >= MaxSpectators {
			return 0, 0, lobby.Errorf(lobby.Full, "The room is full: it takes %d spectators.", MaxSpectators)
		}
		return lobby.Spectator, 0, nil
	}
	if err := r.checkUnrated("The seats of a rated match are fixed. You can watch it."); err != nil {
		return 0, 0, err
	}
	free := r.freeSeats()
	if len(free) == 0 {
		return 0, 0, Full(r.config.MaxPlayers)
	}
	team, free = r.chooseTeam(player, free)
	seat, err = r.roster.chooseSeat(player, free)
	return seat, team, err
}

func (r *Room) freeSeats() (free []int) {
	taken := make([]bool, r.config.MaxPlayers)
	for _, m := range r.members {
		if m.seated() {
			taken[m.seat] = true
		}
	}
	for seat := range taken {
		if !taken[seat] {
			free = append(free, seat)
		}
	}
	return free
}
