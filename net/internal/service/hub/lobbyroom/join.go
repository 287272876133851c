package lobbyroom

import (
	"slices"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

const (
	maxSpectators = 16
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
	case r.host != nil && slices.Contains(r.host.blocked, e.Player.ID):
		return lobby.Errorf(lobby.Forbidden, "The host is not letting you into this room.")
	}
	_, err := r.place(e.Player.ID, e.Spectate)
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

// add makes a member of a player whom CheckJoin has passed.
func (r *Room) add(e Join) *member {
	m := &member{Player: e.Player, name: e.Name, speaker: r.roster.speakerOf(e.Player.ID)}
	m.seat, _ = r.place(m.ID, e.Spectate)
	if m.speaker == 0 {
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
	if r.host == nil {
		r.host = m
	}
	if m.seated() {
		r.edition++
		r.roster.add(m)
	}
	return m
}

// place finds a free seat, or room to watch from.
func (r *Room) place(player account.ID, spectate bool) (seat int, err error) {
	if spectate {
		if len(r.members)-r.seated() >= maxSpectators {
			return 0, lobby.Errorf(lobby.Full, "The room is full: it takes %d spectators.", maxSpectators)
		}
		return lobby.Spectator, nil
	}
	var free []int
	for seat := range r.config.MaxPlayers {
		if r.find(func(m *member) bool { return m.seat == seat }) == nil {
			free = append(free, seat)
		}
	}
	if len(free) == 0 {
		return 0, Full(r.config.MaxPlayers)
	}
	return r.roster.chooseSeat(player, free)
}
