package lobbyroom

import (
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

// Effect is something that a room wants done: one of the types below.
type Effect interface{ effect() }

// Effects on members and on the list of rooms.
type (
	// Admitted gives a member a fresh ticket to the room's datagrams.
	Admitted struct {
		Player  account.ID
		Speaker uint32
		Seat    int
		Room    lobby.Room
	}
	// Removed takes a member out. Reason is empty if they chose to go.
	Removed struct {
		Player  account.ID
		Speaker uint32
		Reason  string
	}
	// Changed shows members the room as it is now.
	Changed struct {
		To   []account.ID
		Room lobby.Room
	}
	// Said is a line of chat.
	Said struct {
		To   []account.ID
		Line lobby.ChatLine
	}
	// Listed is the room as the list and the other nodes know it. Its JSON goes between nodes.
	Listed struct {
		lobby.Listing
		OnList bool `json:"on_list"`
		// Members lets any node send a player who logs in to their seat.
		Members []account.ID `json:"members,omitempty"`
	}
	// Closed says that no one is in the room, and no one can enter.
	Closed struct{ Reason string }
	// Released is the last effect: the room's match, if any, is over or given up.
	Released struct{}
)

// Effects on the room's play and voice.
type (
	// Reseated moves a member to a seat, or to [lobby.Spectator].
	Reseated struct {
		Speaker uint32
		Seat    int
	}
	// Deafened says whether a speaker's voice is kept from a listener.
	Deafened struct {
		Listener, Speaker uint32
		Deaf              bool
	}
	// Seated says who takes a seat in the match: just before [Began], or during
	// the match just before their [Admitted].
	Seated struct {
		Seating
		// Late says that the match was prepared without them. Saved is then that of their [Join].
		Late  bool
		Saved []byte
	}
	// Began starts the match that was prepared for the last [Start] or [Launch].
	Began struct{}
	// Paused stops or resumes the match's clock.
	Paused struct{ On bool }
	// Stopped ends the match where it stands.
	Stopped struct{}
)

// Effects of a rated room.
type (
	// Gathered asks for the match to be prepared. Answer with [Launch] or [CallOff].
	Gathered struct{ Plan Plan }
	// CalledOff says that the match will not begin, and comes just after [Closed].
	// Absent are the entrants who left or never came, and Blameless all the others.
	CalledOff struct{ Absent, Blameless []account.ID }
)

func (Seated) effect()    {}
func (Gathered) effect()  {}
func (CalledOff) effect() {}
func (Admitted) effect()  {}
func (Removed) effect()   {}
func (Changed) effect()   {}
func (Said) effect()      {}
func (Listed) effect()    {}
func (Closed) effect()    {}
func (Released) effect()  {}
func (Reseated) effect()  {}
func (Deafened) effect()  {}
func (Began) effect()     {}
func (Paused) effect()    {}
func (Stopped) effect()   {}
