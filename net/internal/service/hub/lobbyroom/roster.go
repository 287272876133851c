package lobbyroom

import (
	"slices"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

// roster is everyone who has had a seat in one match. A nil roster is that of a room with no match.
type roster struct {
	// players is by speaker number, which a player who returns gets again.
	players map[uint32]account.Player
	// lastIn is the last player of each seat.
	lastIn map[int]account.ID
	// stopped says that the match has been told to end.
	stopped bool
}

func newRoster() *roster {
	return &roster{players: map[uint32]account.Player{}, lastIn: map[int]account.ID{}}
}

func (ro *roster) add(m *member) {
	if ro != nil {
		ro.players[m.speaker], ro.lastIn[m.seat] = m.Player, m.ID
	}
}

// speakerOf returns 0 for a player who has had no seat.
func (ro *roster) speakerOf(player account.ID) uint32 {
	if ro != nil {
		for speaker, p := range ro.players {
			if p.ID == player {
				return speaker
			}
		}
	}
	return 0
}

// chooseSeat prefers the seat that the player had, and then one that no one had,
// since rules may keep a leaver's state for the next holder.
func (ro *roster) chooseSeat(player account.ID, free []int) (int, error) {
	if ro == nil {
		return free[0], nil
	}
	if len(ro.players) >= MaxPlayersInAMatch && ro.speakerOf(player) == 0 {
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
func (r *Room) PlayerOf(speaker uint32) account.Player { return r.roster.players[speaker] }
