package lobbyroom

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

const maxPause = 10 * time.Minute

// Plan returns the match that the player may start now, for the game to
// prepare, and the edition to give to [Start].
func (r *Room) Plan(player account.ID) (plan engine.Match, edition int, err error) {
	if err := r.CheckConfigure(player); err != nil {
		return plan, 0, err
	}
	if r.draining {
		return plan, 0, lobby.Errorf(lobby.Unavailable, ShuttingDown)
	}
	if fewest := r.config.MinPlayers; r.seated() < fewest && (!r.config.Bots || r.seated() == 0) {
		return plan, 0, lobby.Errorf(lobby.Forbidden, "A match needs %d or more players in seats.", fewest)
	}
	var missing []string
	for _, m := range r.members {
		if m.ID != player && m.seated() && (!m.ready || !m.connected()) {
			missing = append(missing, m.Name)
		}
	}
	if len(missing) > 0 {
		return plan, 0, lobby.Errorf(lobby.Forbidden, "Not ready yet: %s.", strings.Join(missing, ", "))
	}
	plan = r.settings
	plan.Players = r.seated()
	if r.config.Bots {
		plan.Players = r.config.MaxPlayers
	}
	return plan, r.edition, nil
}

func (a Start) do(r *Room, host *member) error {
	_, edition, err := r.Plan(host.ID)
	if err != nil {
		return err
	}
	if edition != a.Edition {
		return lobby.Errorf(lobby.Busy, "The room changed just then. Start again.")
	}
	host.ready = host.seated()
	r.state, r.roster = lobby.Starting, newRoster()
	// A match starts with its first seats taken.
	seated := slices.DeleteFunc(slices.Clone(r.members), func(m *member) bool { return !m.seated() })
	slices.SortFunc(seated, func(a, b *member) int { return cmp.Compare(a.seat, b.seat) })
	for seat, m := range seated {
		if m.seat != seat {
			m.seat = seat
			r.emit(Reseated{m.speaker, seat})
		}
		r.roster.add(m)
	}
	r.countDown(r.config.CountdownSeconds)
	return nil
}

func (r *Room) countDown(seconds int) {
	r.countdown, r.due = seconds, r.now.Add(time.Second)
	if seconds == 0 {
		r.state, r.due = lobby.InGame, time.Time{}
		r.emit(Began{})
	}
}

// lineUpChanged follows the loss of someone who would play, which stops a countdown.
func (r *Room) lineUpChanged(cause string) {
	r.edition++
	if r.state == lobby.Starting {
		r.say("The countdown was stopped: %s.", cause)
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
		r.returnToWaiting()
		if r.draining {
			r.due = r.now.Add(drainLinger)
		}
	}
	return nil
}
