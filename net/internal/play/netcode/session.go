package netcode

import (
	"fmt"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/net/internal/play/transport"
)

const (
	// redundantTicks bounds how many unacknowledged inputs are repeated. Older
	// ones would come too late to count.
	redundantTicks = 12
	// redundantRuns bounds their bytes, for a stick that moves in every tick.
	redundantRuns = 6
	// maxFrameTicks is the most ticks that one frame's input is used for. The
	// earlier ticks of a longer stall have passed on the server already.
	maxFrameTicks = 15
	// idleReportInterval applies while there are no new inputs to send.
	idleReportInterval = 50 * time.Millisecond

	// blindPlay is how long the prediction goes on once the server falls silent.
	blindPlay = time.Second
	// maxAheadTicks bounds the depth of a rollback.
	maxAheadTicks = TimelineTicks / 2
	// refreshTicks is how long a prediction stands while every guess proves right.
	refreshTicks = 15
)

// Session is one online match as a client sees it. It is an [engine.Session].
type Session struct {
	conn *Conn
	playing
	sync Sync
	feed *engine.Feed
	// codec is that of the confirmed world, and shown is the predicted outcome.
	codec *snapshot.Codec
	shown *engine.Outcome

	mail      mail
	update    Update
	timeline  timeline
	clock     clock
	snapshots snapshots
	autopsy   autopsy

	// tapped holds the buttons seen since the last tick, so that a tap between
	// two ticks still counts.
	tapped engine.Buttons
	// held has been the player's input since the tick changed.
	held    engine.Input
	changed uint32
	// mistaken is set when the predicted world no longer follows from the confirmed.
	mistaken  bool
	refreshed uint32

	// repairing is set from asking for the whole world until it comes.
	repairing bool

	// ending is set once the server has run its last tick.
	paused, ending, over bool
	finalHash            uint32
	hasFinalHash         bool

	report   Report
	reported time.Time
	payload  []byte
	stats    MatchStats
	err      error
}

func newSession(c *Conn, first State) (*Session, error) {
	var match engine.Match
	if err := match.UnmarshalBinary(first.Start.Match); err != nil {
		return nil, fmt.Errorf("the server's match cannot be read: %w", err)
	}
	s := &Session{conn: c, playing: playing{first.Match, first.Start.Seat}, sync: first.Start.Sync}
	s.clock = clock{tickSeconds: match.TickDuration().Seconds(), origin: time.Now(), lead: -1}
	s.autopsy.enabled = first.Start.Debug
	var seats []int
	if s.seat != Spectator {
		seats, s.clock.lead = []int{s.seat}, 1
	}
	var err error
	s.feed, err = engine.NewPredictedFeed(c.game, match, seats...)
	if err != nil {
		return nil, err
	}
	s.codec, err = snapshot.NewCodec(s.feed.Confirmed())
	if err != nil {
		return nil, err
	}
	s.shown = ecs.Resource[engine.Outcome](s.feed.World())
	s.takeWhole(&first)
	if s.err == nil {
		s.apply(s.snapshots.newest())
		s.jump()
	}
	if s.err != nil {
		return nil, s.err
	}
	return s, nil
}

// Feed returns what to draw.
func (s *Session) Feed() *engine.Feed { return s.feed }

// Seat returns the client's seat, or [Spectator].
func (s *Session) Seat() int { return s.seat }

// Paused reports whether the room has paused the match.
func (s *Session) Paused() bool { return s.paused }

// Over reports whether the match has ended and the confirmed world is the
// server's last.
func (s *Session) Over() bool { return s.over }

// Playing reports whether the clock has been set, so that input takes effect.
func (s *Session) Playing() bool { return s.clock.known() && !s.ending }

// Update takes in what the server has sent, runs the ticks that are due with
// the first of local, and sends that input. Keep calling it while paused.
func (s *Session) Update(elapsed time.Duration, local []engine.Input) {
	if s.err != nil || !s.conn.mail.exchange(s.playing, &s.mail) {
		return
	}
	now, client := time.Now(), s.conn.client.Load()
	quality := client.Quality()
	for _, queued := range s.mail.updates {
		client.CountDrop(s.takeUpdate(queued, quality))
	}
	s.takeStates()
	s.clock.advance(now, elapsed, s.horizon(quality.RTT))
	s.confirm()
	s.correct()
	var in engine.Input
	if len(local) > 0 {
		in = local[0]
	}
	fresh := s.predict(in, now)
	if fresh == 1 && Withheld(s.feed.Tick(), s.changed) {
		// Waiting a tick on purpose is no sign of a slow link.
		s.timeline.at(s.feed.Tick()).slack++
	} else if fresh > 0 || now.Sub(s.reported) >= idleReportInterval && (!s.over || len(s.mail.updates) > 0) {
		s.payload, s.reported = s.compose(fresh).Append(s.payload[:0]), now
		client.Send(transport.KindInput, s.payload)
	}
	s.feed.EndFrame(elapsed, s.clock.alpha())
	s.stats.AheadTicks = int(s.feed.Tick() - s.confirmedTick())
	s.conn.setStats(s.stats)
}

func (s *Session) confirmedTick() uint32 { return s.feed.Runner().Tick() }

func (s *Session) takeUpdate(queued queuedUpdate, quality transport.Quality) transport.Drop {
	u := &s.update
	if u.Decode(queued.payload) != nil {
		return transport.DropMalformed
	}
	if u.Match != s.match || u.Tick+TimelineTicks/2 < s.timeline.newest {
		return transport.DropNone
	}
	s.timeline.learn(u, s.confirmedTick())
	if u.Fill || u.Tick < s.timeline.newest || s.ending {
		return transport.DropNone
	}
	s.paused, s.ending = u.Paused, u.Over
	if u.Over && u.HasHash {
		// The last tick may have been confirmed before it was known to be the last.
		s.finalHash, s.hasFinalHash = u.Hash, true
	}
	s.setClock(u, queued.arrived, quality)
	return transport.DropNone
}

func (s *Session) setClock(u *Update, arrived time.Time, quality transport.Quality) {
	c := &s.clock
	// A clock that starts then begins each tick as the update before it arrives.
	start := c.at(arrived) - float64(u.Tick) + UpdateTicks
	switch {
	case u.Paused:
		c.forget()
	case !c.known() && s.seat == Spectator:
		c.assume(start, 1)
	case s.seat == Spectator:
		c.sample(start)
	case !c.known():
		c.assume(start-UpdateTicks-c.ticks(quality.RTT), 0.5+c.ticks(quality.Jitter))
	case u.HasTiming:
		tick := s.feed.Tick() - uint32(uint16(s.feed.Tick())-u.Timing.Tick)
		if m := s.timeline.find(tick); m != nil && m.own.Present {
			c.sample(m.slack + c.ticks(u.Timing.Early))
		}
	}
}

// horizon returns the furthest tick that may be shown.
func (s *Session) horizon(rtt time.Duration) uint32 {
	limit := s.timeline.newest
	if s.seat != Spectator && !s.ending {
		limit += uint32(s.clock.ticks(rtt+blindPlay) + s.clock.margin())
	}
	return limit
}

// correct runs the prediction again if any of its guesses has changed.
func (s *Session) correct() {
	confirmed := s.confirmedTick()
	if confirmed > s.feed.Tick()+maxFrameTicks {
		s.jump()
		return
	}
	for tick := confirmed + 1; tick <= s.feed.Tick() && !s.mistaken && len(s.mail.updates) > 0; tick++ {
		s.mistaken = s.timeline.guess(tick, s.seat) != s.timeline.at(tick).guessed
	}
	if s.mistaken || confirmed >= s.refreshed+refreshTicks {
		s.stats.RollbackTicks = s.feed.Rollback(s.guess)
		s.mistaken, s.refreshed = false, confirmed
	}
	s.clock.position = max(s.clock.position, float64(confirmed))
}

// jump shows the confirmed world as it is.
func (s *Session) jump() {
	s.feed.Jump()
	s.mistaken, s.refreshed = false, s.confirmedTick()
	s.clock.position = max(s.clock.position, float64(s.confirmedTick()))
}

func (s *Session) guess(tick uint32) engine.Inputs {
	m := s.timeline.at(tick)
	m.guessed = s.timeline.guess(tick, s.seat)
	return m.guessed
}

// predict runs the ticks that the clock has begun, and returns how many of
// them took the player's input.
func (s *Session) predict(in engine.Input, now time.Time) (fresh uint32) {
	present := min(s.clock.tick(), s.confirmedTick()+maxAheadTicks)
	steering := s.seat != Spectator && s.Playing()
	s.tapped |= in.Buttons
	if !steering {
		s.tapped = 0
	}
	for tick := s.feed.Tick() + 1; tick <= present; tick++ {
		m := s.timeline.at(tick)
		if steering && tick > s.timeline.newest && present-tick < maxFrameTicks {
			m.own = engine.Input{Buttons: in.Buttons | s.tapped, X: max(in.X, -127), Y: max(in.Y, -127), Present: true}
			m.slack, s.tapped = s.clock.slack(now), 0
			fresh++
			if m.own != s.held {
				s.held, s.changed = m.own, tick
			}
		}
		before := s.hitsIn(s.shown)
		s.feed.Predict(s.guess(tick))
		m.shownHits = s.hitsIn(s.shown) - before
	}
	return fresh
}

func (s *Session) hitsIn(outcome *engine.Outcome) int32 {
	if s.seat == Spectator {
		return 0
	}
	return outcome.Seats[s.seat].Hits
}

func (s *Session) compose(fresh uint32) *Report {
	r := &s.report
	*r = Report{Match: s.match, Finished: s.over, Repair: s.repairing, Inputs: r.Inputs[:0]}
	if s.sync == SyncSnapshots {
		r.Baseline, r.HasBaseline = s.snapshots.newest().Tick(), true
	}
	if !s.repairing {
		r.GapFirst, r.GapTicks = s.timeline.gap(s.confirmedTick())
	}
	if s.seat == Spectator || s.ending {
		return r
	}
	r.First = s.firstToSend(fresh)
	for tick := r.First; tick <= s.feed.Tick(); tick++ {
		r.Inputs = append(r.Inputs, s.timeline.at(tick).own)
	}
	return r
}

// firstToSend goes back over the fresh inputs, and then over those that the
// server has not acknowledged by previewing or confirming them.
func (s *Session) firstToSend(fresh uint32) uint32 {
	first, acknowledged := s.feed.Tick()+1, s.timeline.latestTick[s.seat]
	var later engine.Input
	for count, runs := uint32(0), 0; first > 1; count++ {
		m := s.timeline.find(first - 1)
		if m == nil || !m.own.Present {
			break
		}
		if m.own != later {
			later, runs = m.own, runs+1
		}
		if count >= fresh && (m.tick <= acknowledged || count >= max(redundantTicks, 3*fresh) || runs > redundantRuns) {
			break
		}
		first--
	}
	return first
}
