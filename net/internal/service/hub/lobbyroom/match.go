package lobbyroom

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

const (
	maxPause = 10 * time.Minute
	// maxNamed is how many players a sentence names before it counts the rest.
	maxNamed = 8
)

// Plan is a match for the game to prepare.
type Plan struct {
	// Match has the settings and the number of players.
	Match engine.Match
	// Seatings are by seat, and have the bots' too.
	Seatings []Seating
	// Edition is for [Start].
	Edition int
}

// Plan returns the match that the player may start now.
func (r *Room) Plan(player account.ID) (plan Plan, err error) {
	if err := r.CheckConfigure(player); err != nil {
		return plan, err
	}
	if r.draining {
		return plan, lobby.Errorf(lobby.Unavailable, ShuttingDown)
	}
	if fewest := r.config.MinPlayers; r.seated() < fewest && (!r.config.Bots || r.seated() == 0) {
		return plan, lobby.Errorf(lobby.Forbidden, "A match needs %d or more players in seats.", fewest)
	}
	plan = r.plan()
	if err := r.checkSides(plan.Seatings); err != nil {
		return Plan{}, err
	}
	var missing []string
	for _, m := range r.members {
		if m.ID != player && m.seated() && (!m.ready || !m.connected()) {
			missing = append(missing, m.Name)
		}
	}
	if len(missing) > 0 {
		return Plan{}, lobby.Errorf(lobby.Forbidden, "%s", withNames("Not ready yet: %s.", "Not ready yet: %s and %d more.", missing))
	}
	return plan, nil
}

// withNames writes a sentence that lists all the names, or else the first and a count. Each format is a whole
// sentence, so that a client can translate it.
func withNames(all, some string, names []string, after ...any) string {
	if len(names) > maxNamed {
		return fmt.Sprintf(some, append([]any{strings.Join(names[:maxNamed], ", "), len(names) - maxNamed}, after...)...)
	}
	return fmt.Sprintf(all, append([]any{strings.Join(names, ", ")}, after...)...)
}

// plan closes the gaps between seats, since a match starts with its first seats taken.
func (r *Room) plan() Plan {
	plan := Plan{Match: r.settings, Edition: r.edition}
	for _, m := range r.members {
		if m.seated() {
			plan.Seatings = append(plan.Seatings, m.seating())
		}
	}
	slices.SortFunc(plan.Seatings, func(a, b Seating) int { return cmp.Compare(a.Seat, b.Seat) })
	for seat := range plan.Seatings {
		plan.Seatings[seat].Seat = seat
	}
	if r.config.Bots {
		plan.Seatings = r.addBots(plan.Seatings)
	}
	plan.Match.Players = len(plan.Seatings)
	return plan
}

func (a Start) do(r *Room, host *member) error {
	plan, err := r.Plan(host.ID)
	if err != nil {
		return err
	}
	if plan.Edition != a.Edition {
		return lobby.Errorf(lobby.Busy, "The room changed just then. Start again.")
	}
	host.ready = host.seated()
	r.start(a.Revised)
	return nil
}

// start seats everyone as planned, and begins the countdown.
func (r *Room) start(revised Revisions) {
	r.revise(revised)
	r.state, r.roster = lobby.Starting, newRoster()
	for _, s := range r.plan().Seatings {
		if r.config.Bots {
			r.roster.seatTeams = append(r.roster.seatTeams, s.Team)
		}
		if s.Bot() {
			continue
		}
		if m := r.member(s.ID); m.seat != s.Seat {
			m.seat = s.Seat
			r.emit(Reseated{m.speaker, s.Seat})
		}
		r.roster.add(s)
		r.roster.first = append(r.roster.first, Seated{Seating: s})
	}
	r.countDown(r.config.CountdownSeconds)
}

func (r *Room) countDown(seconds int) {
	r.countdown, r.due = seconds, r.now.Add(time.Second)
	if seconds == 0 {
		r.state, r.due = lobby.InGame, time.Time{}
		for _, seated := range r.roster.first {
			r.emit(seated)
		}
		r.emit(Began{})
	}
}

// lineUpChanged follows the loss of someone who would play, which stops a countdown.
func (r *Room) lineUpChanged(cause string) {
	r.edition++
	if r.state == lobby.Starting {
		r.say("The countdown was stopped: %v", cause)
		r.returnToWaiting()
	}
}

func (r *Room) returnToWaiting() {
	r.state, r.countdown, r.roster, r.paused = lobby.Waiting, 0, nil, false
	r.resetIdleTimer()
}

// countPauseVotes pauses the match while more than half of the players present want that.
func (r *Room) countPauseVotes() {
	present, votes := 0, 0
	for _, m := range r.members {
		if m.seated() && !m.away() {
			present++
			if m.wantsPause {
				votes++
			}
		}
	}
	paused := 2*votes > present
	if r.state != lobby.InGame || paused == r.paused || present == 0 {
		return
	}
	r.setPaused(paused)
}

func (r *Room) setPaused(paused bool) {
	r.paused, r.due = paused, time.Time{}
	if paused {
		r.due = r.now.Add(maxPause)
	}
	r.emit(Paused{paused})
}

func (r *Room) endLongPause() {
	r.say("The match goes on: a pause lasts at most %d minutes.", int(maxPause.Minutes()))
	for _, m := range r.members {
		m.wantsPause = false
	}
	r.setPaused(false)
}

func (Stop) apply(r *Room) error {
	r.stop()
	return nil
}

func (r *Room) stop() {
	if r.state == lobby.InGame && !r.roster.stopped {
		r.roster.stopped = true
		r.emit(Stopped{})
	}
}

func (MatchEnded) apply(r *Room) error {
	switch {
	case r.state != lobby.InGame:
	case r.closed:
		r.release()
	default:
		for _, m := range r.members {
			m.ready, m.wantsPause = false, false
		}
		if r.rated != nil {
			r.rated = nil
			r.setHost(r.nextHost())
		}
		r.returnToWaiting()
		if r.draining {
			r.due = r.now.Add(drainLinger)
		}
	}
	return nil
}
