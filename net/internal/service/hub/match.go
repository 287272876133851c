package hub

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/lobby"
)

const (
	countdownSeconds = 3
	defaultMaxTicks  = 4 * 60 * 60 * engine.TickRate
	maxPause         = 10 * time.Minute
)

// match is what the lobby knows of a match, from its countdown to its result.
type match struct {
	id   board.MatchID
	plan engine.Match
	// players holds the last player of each seat.
	players [engine.MaxSeats]account.Player
	// bots says that some seats are the game's to play.
	bots bool

	paused, stopping bool
}

func (s *session) start(ctx context.Context, none protocol.None) (protocol.None, error) {
	var plan engine.Match
	var edition int
	err := s.withMember(func(m *member) error {
		r := m.room
		plan, edition = r.settings, r.edition
		plan.Players = r.seated()
		if r.bots {
			plan.Players = r.maxPlayers
		}
		return m.checkMayStart()
	})
	if err != nil {
		return none, err
	}
	plan.Seed = s.hub.newSeed()
	plan, err = s.prepare(ctx, plan)
	if err != nil {
		return none, err
	}
	return none, s.withMember(func(m *member) error {
		if err := m.checkMayStart(); err != nil {
			return err
		}
		if m.room.edition != edition {
			return lobby.Errorf(lobby.Busy, "The room changed just then. Start again.")
		}
		m.ready = m.seat != lobby.Spectator
		m.room.beginCountdown(plan)
		return nil
	})
}

func (h *Hub) newSeed() uint64 {
	if h.config.Match.Seed != nil {
		return h.config.Match.Seed()
	}
	var seed [8]byte
	rand.Read(seed[:])
	return binary.BigEndian.Uint64(seed[:])
}

func (m *member) checkMayStart() error {
	r := m.room
	if err := m.checkMayConfigure(); err != nil {
		return err
	}
	if r.hub.draining {
		return lobby.Errorf(lobby.Unavailable, shuttingDown)
	}
	if fewest := max(r.game.info.MinPlayers, 1); r.seated() < fewest && (!r.bots || r.seated() == 0) {
		return lobby.Errorf(lobby.Forbidden, "A match needs %d or more players in seats.", fewest)
	}
	var missing []string
	for _, other := range r.members {
		if other != m && other.seat != lobby.Spectator && (!other.ready || other.session == nil) {
			missing = append(missing, other.player.Name)
		}
	}
	if len(missing) > 0 {
		return lobby.Errorf(lobby.Forbidden, "Not ready yet: %s.", strings.Join(missing, ", "))
	}
	return nil
}

func (r *lounge) beginCountdown(plan engine.Match) {
	r.match = &match{id: board.MatchID(rand.Text()), plan: plan, bots: plan.Players > r.seated()}
	// A match starts with its first seats taken.
	seated := slices.DeleteFunc(slices.Clone(r.members), func(m *member) bool { return m.seat == lobby.Spectator })
	slices.SortFunc(seated, func(a, b *member) int { return cmp.Compare(a.seat, b.seat) })
	for seat, m := range seated {
		r.match.players[seat] = m.player
		if m.seat != seat {
			m.seat = seat
			_ = r.play.SetSeat(m.speaker, seat) // fails only in a room that is closing
		}
	}
	r.state = lobby.Starting
	if r.hub.config.Match.SkipCountdown {
		r.count(0)
	} else {
		r.count(countdownSeconds)
	}
}

func (r *lounge) count(seconds int) {
	defer r.publish()
	r.countdown = seconds
	if seconds > 0 {
		r.clock.set(r.hub, time.Second, func() { r.count(seconds - 1) })
		return
	}
	r.clock.stop()
	r.state = lobby.InGame
	r.hub.log.Info("match started", "room", r.id, "match", r.match.id, "game", r.game.info.Name, "players", r.seated())
	m := r.match
	plan := room.Plan{Match: m.plan, MaxTicks: cmp.Or(r.hub.config.Match.MaxTicks, defaultMaxTicks), Record: len(r.settings.Files) == 0 || r.hub.config.Match.RecordAll, Bots: m.bots}
	r.hub.running.Go(func() { r.launch(m, plan) })
}

// launch builds the world, which is the game's code, and so runs without the lock.
func (r *lounge) launch(m *match, plan room.Plan) {
	err := r.play.Start(plan)
	r.hub.lock.Lock()
	defer r.hub.lock.Unlock()
	if r.closed || r.match != m {
		return
	}
	if err != nil {
		r.fail(err)
		return
	}
	// Starting has wiped any orders given meanwhile.
	r.play.SetPaused(m.paused)
	if m.stopping {
		r.play.Stop()
	}
}

// stop ends a running match where it stands.
func (r *lounge) stop() {
	if r.state == lobby.InGame {
		r.match.stopping = true
		r.play.Stop()
	}
}

// unsettle follows a change in who would play, which stops a countdown.
func (r *lounge) unsettle() {
	r.edition++
	if r.state == lobby.Starting {
		r.say("The countdown was stopped.")
		r.wait()
	}
}

func (r *lounge) wait() {
	r.state, r.countdown, r.match = lobby.Waiting, 0, nil
	r.stir()
}

func (r *lounge) fail(err error) {
	r.hub.counts.crashes.Add(1)
	r.hub.log.Error("room failed", "room", r.id, "game", r.game.info.Name, "error", err)
	r.close("The room was closed: the game failed on the server.")
}

func (m *member) votePause(pause protocol.Switch) error {
	switch {
	case m.room.state != lobby.InGame:
		return lobby.Errorf(lobby.Forbidden, "There is no match to pause.")
	case m.seat == lobby.Spectator:
		return lobby.Errorf(lobby.Forbidden, "A spectator cannot vote.")
	}
	m.wantsPause = pause.On
	return nil
}

// countPauseVotes pauses the match while more than half of those present want that.
func (r *lounge) countPauseVotes() {
	if r.state != lobby.InGame {
		return
	}
	present, votes := 0, 0
	for _, m := range r.members {
		if m.seat != lobby.Spectator && !m.away() {
			present++
			if m.wantsPause {
				votes++
			}
		}
	}
	paused := 2*votes > present
	if paused == r.match.paused || present == 0 {
		return
	}
	r.match.paused = paused
	r.play.SetPaused(paused)
	r.clock.stop()
	if paused {
		r.clock.set(r.hub, maxPause, r.endPause)
	}
}

func (r *lounge) endPause() {
	r.say("The match goes on: a pause lasts at most %d minutes.", int(maxPause.Minutes()))
	for _, m := range r.members {
		m.wantsPause = false
	}
	r.publish()
}
