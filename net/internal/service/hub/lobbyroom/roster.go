package lobbyroom

import (
	"slices"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

// Seating is who takes one seat of a match.
type Seating struct {
	// Player, Speaker and Choices are zero for a bot.
	account.Player
	Speaker    uint32
	Seat, Team int
	Choices    map[string]string
}

// Bot reports whether a bot takes the seat.
func (s Seating) Bot() bool { return s.Speaker == 0 }

func (m *member) seating() Seating {
	return Seating{Player: m.Player, Speaker: m.speaker, Seat: m.seat, Team: m.team, Choices: m.choices}
}

// roster is everyone who has had a seat in one match. A nil roster is that of a room with no match.
type roster struct {
	// players has each one's latest seating by speaker number, which a player who returns gets again.
	players map[uint32]Seating
	// lastIn is the last player of each seat.
	lastIn map[int]account.ID
	// first are those who have a seat when the countdown ends.
	first []Seated
	// seatTeams is the team of each seat in a room with bots, where a latecomer stands in for one.
	seatTeams []int
	// stopped says that the match has been told to end.
	stopped bool
}

func newRoster() *roster {
	return &roster{players: map[uint32]Seating{}, lastIn: map[int]account.ID{}}
}

func (ro *roster) add(s Seating) { ro.players[s.Speaker], ro.lastIn[s.Seat] = s, s.ID }

func (ro *roster) seatingOf(player account.ID) (s Seating, found bool) {
	if ro != nil {
		for _, s := range ro.players {
			if s.ID == player {
				return s, true
			}
		}
	}
	return s, false
}

// chooseSeat prefers the seat that the player had, and then one that no one had,
// since rules may keep a leaver's state for the next holder.
func (ro *roster) chooseSeat(player account.ID, free []int) (int, error) {
	if ro == nil {
		return free[0], nil
	}
	if _, returning := ro.seatingOf(player); len(ro.players) >= MaxPlayersInAMatch && !returning {
		return 0, lobby.Errorf(lobby.Full, "The match is full: %d players have had a seat in it. You can watch, or wait for the next.", MaxPlayersInAMatch)
	}
	for _, last := range []account.ID{player, 0} {
		if i := slices.IndexFunc(free, func(seat int) bool { return ro.lastIn[seat] == last }); i >= 0 {
			return free[i], nil
		}
	}
	return free[0], nil
}

// PlayerOf returns who has had a speaker number in the present match.
func (r *Room) PlayerOf(speaker uint32) account.Player { return r.roster.players[speaker].Player }
