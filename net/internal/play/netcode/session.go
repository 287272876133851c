package netcode

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/internal/private"
)

var errOtherGame = errors.New("the server's match has other seats, channels, commands or views; is it running another version of the game?")

// sessionKey tells one session from the next on a connection.
type sessionKey struct {
	match uint8
	seat  int
	stay  uint16
}

func keyOf(start *State) sessionKey { return sessionKey{start.Match, start.Start.Seat, start.Stay} }

// Session is one online match as a client sees it. It is an [engine.Session].
//
// It keeps three ticks: the confirmed world's, the shown (predicted) world's, and
// timeline.newest, the last that the server is known to have run. After every
// Update, while err is nil:
//
//   - confirmed <= newest, and confirmed <= shown <= confirmed + maxAheadTicks.
//   - The confirmed world is the server's at that tick, as far as the hashes tell.
//     Once one differs, repairing is set, and stays set until a whole world comes.
//   - Unless catchUp.behind, the shown world is the confirmed one run on with each
//     later tick's guessed inputs, and mispredicted is false.
//   - While catchUp.behind, nothing is predicted and the player's input is not used.
//   - The player's input for a tick is chosen once, before the server runs that tick.
//   - Each command that has been given is in the confirmed world or in outgoing, never both.
//   - over implies ending, and confirmed == newest.
//
// An error is final: Update then does nothing, and [Conn.Session] returns it.
type Session struct {
	conn *Conn
	sessionKey
	sync   Sync
	format Format
	feed   *engine.Feed
	// views is set under SyncViews, and then stands in for receive.go, confirm.go and correct.go.
	views *viewPlay
	// codec is that of the confirmed world.
	codec *snapshot.Codec
	// confirmedSeats and shownSeats are those of the two worlds.
	confirmedSeats, shownSeats *engine.Seats
	// inputs is space for one tick's.
	inputs []engine.Input

	// What the server has said (receive.go).
	mail      mail
	update    Update
	timeline  timeline
	snapshots snapshots
	clock     clock
	// ending is set once the server has run its last tick.
	paused, ending bool
	finalHash      uint32
	hasFinalHash   bool

	// The confirmed world (confirm.go).
	repairing, over bool
	catchUp         catchUp
	desync          desyncFinder
	// wrongHashes counts the repairs that a wrong hash caused.
	wrongHashes int

	// The shown world (predict.go, correct.go).
	controls controls
	// delay is how many ticks ahead of it the player's input is given (delay.go).
	delay    uint32
	outgoing outgoing
	taken    []engine.Command
	// hasRoster says that a player arrives with a seating.
	hasRoster bool
	// mispredicted says that the shown world does not follow from the confirmed one.
	mispredicted bool
	// rolledBack is the confirmed tick that the prediction last started from.
	rolledBack uint32

	// What the client says (send.go).
	report   Report
	reported time.Time
	payload  []byte

	stats MatchStats
	err   error
}

func newSession(c *Conn, first State) (*Session, error) {
	var match engine.Match
	if err := match.UnmarshalBinary(first.Start.Match); err != nil {
		return nil, fmt.Errorf("the server's match cannot be read: %w", err)
	}
	s := &Session{conn: c, sessionKey: keyOf(&first), sync: first.Start.Sync}
	s.clock = clock{tickSeconds: match.TickDuration().Seconds(), origin: time.Now(), lead: -1}
	s.catchUp.tick = match.TickDuration()
	s.desync.enabled = first.Start.Debug
	var seats []int
	if s.seat != Spectator {
		seats, s.clock.lead = []int{s.seat}, 1
	}
	s.stats.ByViews = s.sync == SyncViews
	if s.seat != Spectator && !s.stats.ByViews {
		s.delay = c.inputDelay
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
	s.format = FormatOf(s.feed.Runner(), s.sync)
	if s.format.Packed != first.Packed || s.seat >= s.format.Seats() {
		return nil, errOtherGame
	}
	s.update.Format, s.hasRoster = s.format, private.HasRoster(c.game.Info())
	s.confirmedSeats, s.shownSeats = engine.NewSeats(s.feed.Confirmed()), engine.NewSeats(s.feed.World())
	s.inputs = make([]engine.Input, s.format.Seats())
	s.timeline.setUp(s.format, s.sync)
	s.outgoing = outgoing{last: first.Settled, heard: first.Settled}
	if s.sync == SyncViews {
		if err := s.startViews(&first); err != nil {
			return nil, err
		}
		return s, nil
	}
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

// Update takes in what the server has sent, runs the ticks that are due with
// the first of local and the commands that [engine.Send] was given, and sends those.
// Keep calling it while paused.
func (s *Session) Update(elapsed time.Duration, local []engine.Input) {
	if s.err != nil || !s.conn.mailbox.exchange(s.sessionKey, &s.mail) {
		return
	}
	defer s.surviveRules()
	var in engine.Input
	if len(local) > 0 {
		in = local[0]
	}
	now := time.Now()
	if s.views != nil {
		s.views.update(in, now, elapsed)
	} else {
		s.receive(now, elapsed)
		s.confirm()
		s.outgoing.place(&s.timeline, s.confirmedTick())
		s.correct()
		s.send(s.predict(in, now), now)
	}
	s.feed.EndFrame(elapsed, s.clock.alpha())
	s.stats.AheadTicks = max(int(s.feed.Tick())-int(s.confirmedTick()), 0)
	s.conn.setStats(s.stats)
}

// surviveRules ends the session, and not the program, when a game's system panics: it may have been misled by a world
// that the server sent. Any other panic is the engine's or the view's own fault, and goes on.
func (s *Session) surviveRules() {
	if !private.RulesPanicked(s.feed) {
		return
	}
	if cause := recover(); cause != nil {
		slog.Error("a system panicked", "cause", cause, "stack", string(debug.Stack()))
		s.err = unreadable(errors.New(fmt.Sprint(cause)))
	}
}

func unreadable(cause error) error {
	return fmt.Errorf("the server's world cannot be read (%w); is it running another version of the game?", cause)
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

// Playing reports whether input takes effect: the clock is set, and the client
// is up with the server.
func (s *Session) Playing() bool {
	if s.views != nil && s.seat == Spectator {
		return s.views.others.known() && !s.ending
	}
	return s.clock.known() && !s.ending && !s.catchUp.behind
}

// Hash returns that of the confirmed world, or under [SyncViews] of the view.
func (s *Session) Hash() uint64 {
	if s.views != nil {
		return s.views.client.Hash()
	}
	return s.codec.Hash()
}

func (s *Session) confirmedTick() uint32 { return s.feed.Runner().Tick() }
