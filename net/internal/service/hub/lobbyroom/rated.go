package lobbyroom

import (
	"fmt"
	"slices"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// ArrivalLimit is how long a rated room waits for its entrants.
	ArrivalLimit = 20 * time.Second
	// choosingSeconds is the time that they then have for the game's seat options.
	choosingSeconds = 10
)

// Entrant is a player for whom a rated room keeps a seat. Team is 0 in a game without teams.
type Entrant struct {
	account.Player
	Team int
}

// ratedPhase is how far a rated room has come while it is waiting.
type ratedPhase int

const (
	arriving ratedPhase = iota
	choosing
	// settled waits for whoever has lost their connection.
	settled
	preparing
)

// ratedMatch is the one match of a rated room. A nil one is that of an ordinary room.
type ratedMatch struct {
	// entrants are by seat.
	entrants []Entrant
	phase    ratedPhase
	// choosing is the seconds left of that phase.
	choosing int
	// absent are the entrants who never came, or have left.
	absent  []account.ID
	forfeit bool
}

// Rated is what the result of a rated match depends on, beside its play.
type Rated struct {
	// Entrants are by seat.
	Entrants []Entrant
	// Left are those who went while the match ran, in order. Play cannot tell
	// this of the last, whose going stopped the match before another tick.
	Left []account.ID
	// Forfeit says that the room stopped the match because only one side was left.
	Forfeit bool
}

// Rated reports whether the room is rated, which it is until [MatchEnded].
func (r *Room) Rated() (match Rated, rated bool) {
	if r.rated == nil {
		return match, false
	}
	return Rated{r.rated.entrants, r.rated.absent, r.rated.forfeit}, true
}

// seatOf returns -1 for a player who is no entrant.
func (m *ratedMatch) seatOf(player account.ID) int {
	if m == nil {
		return -1
	}
	return slices.IndexFunc(m.entrants, func(e Entrant) bool { return e.ID == player })
}

func (m *ratedMatch) calledOff() CalledOff {
	off := CalledOff{Absent: m.absent}
	for _, e := range m.entrants {
		if !slices.Contains(m.absent, e.ID) {
			off.Blameless = append(off.Blameless, e.ID)
		}
	}
	return off
}

func (r *Room) checkUnrated(refusal string) error {
	if r.rated != nil {
		return lobby.Errorf(lobby.Forbidden, "%s", refusal)
	}
	return nil
}

func (e Reserve) apply(r *Room) error {
	r.rated, r.due = &ratedMatch{entrants: slices.Clone(e.Entrants)}, r.now.Add(ArrivalLimit)
	return nil
}

// advanceRated takes a rated room through each phase that has nothing more to wait for.
func (r *Room) advanceRated() {
	m := r.rated
	if m == nil {
		return
	}
	if m.phase == arriving && r.seated() == len(m.entrants) {
		m.phase, m.choosing, r.due = choosing, choosingSeconds, r.now.Add(time.Second)
	}
	undecided := func(other *member) bool { return other.seated() && !other.ready }
	if m.phase == choosing && (m.choosing == 0 || len(r.config.DefaultChoices) == 0 || r.find(undecided) == nil) {
		m.phase, m.choosing, r.due = settled, 0, time.Time{}
	}
	if m.phase == settled && r.find(func(other *member) bool { return other.seated() && !other.connected() }) == nil {
		m.phase = preparing
		r.emit(Gathered{r.plan()})
	}
}

// wakeRated follows a second of choosing, or the end of the time to arrive.
func (r *Room) wakeRated() {
	if r.rated.phase == choosing {
		r.rated.choosing--
		r.due = r.now.Add(time.Second)
		return
	}
	var names []string
	var absent []account.ID
	for _, e := range r.rated.entrants {
		if r.member(e.ID) == nil {
			names, absent = append(names, e.Name), append(absent, e.ID)
		}
	}
	r.callOff(withNames("%s did not arrive in time.", "%s and %d more did not arrive in time.", names), absent...)
}

func (e Launch) apply(r *Room) error {
	if r.rated != nil && r.state == lobby.Waiting {
		r.start(e.Revised)
	}
	return nil
}

func (e CallOff) apply(r *Room) error {
	if r.rated != nil && r.state != lobby.InGame {
		r.callOff(e.Cause, e.Absent...)
	}
	return nil
}

func (r *Room) callOff(cause string, absent ...account.ID) {
	r.rated.absent = absent
	r.close(Close{Reason: fmt.Sprintf("The match was called off, and does not count. %v", cause)})
}

// desert follows a player's leaving a rated match, and stops it if only one side is left.
func (r *Room) desert(leaver *member) {
	if r.rated == nil || r.roster.stopped {
		return
	}
	r.rated.absent = append(r.rated.absent, leaver.ID)
	first := r.find((*member).seated)
	opposes := func(m *member) bool {
		return m.seated() && m != first && (len(r.config.Teams) == 0 || m.team != first.team)
	}
	if r.find(opposes) == nil {
		r.rated.forfeit = true
		r.say("Only one side is left, so the match ends by forfeit.")
		r.stop()
	}
}
