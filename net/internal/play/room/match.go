package room

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/internal/private"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/transport"
)

const (
	// linger is how long a finished match waits for clients to get its last state.
	linger = 20 * time.Second
	// maxClosingTicks bounds how far a decided match is run on when it is stopped.
	maxClosingTicks = 60 * engine.TickRate
)

// match is the authority on one match. It belongs to the room's goroutine.
type match struct {
	room   *Room
	plan   Plan
	number uint8
	runner *engine.Runner
	codec  *snapshot.Codec
	// encoded is the plan's match as clients receive it.
	encoded []byte

	recorder  *replay.Recorder
	recording recording
	ledger    ledger
	peak      int

	format netcode.Format
	seats  []seat
	// stays counts the times that a member has been given a seat.
	stays uint16
	// hasRoster says that rules are told who holds each seat. starters are then
	// the players of the members who began the match.
	hasRoster bool
	starters  map[Member]engine.Player
	// moves, holders and encodedCommands are those of the latest tick.
	moves           engine.Moves
	holders         []holder
	encodedCommands []byte
	botCommands     []engine.Command

	history   history
	followers []*follower
	states    snapshotPool
	// views is set if the match syncs by them, and stream is used if not.
	views  *viewing
	stream streaming

	pace
	backlog backlog

	paused, stopping bool
	ended            time.Time

	report  netcode.Report
	payload []byte
}

func newMatch(r *Room, plan Plan) (*match, error) {
	m := &match{room: r, plan: plan, pace: pace{interval: plan.Match.TickDuration()}}
	m.stream.match = m
	if m.plan.MaxTicks == 0 || m.plan.MaxTicks > netcode.MaxTick {
		m.plan.MaxTicks = netcode.MaxTick
	}
	if _, makesBots := r.game.(engine.BotMaker); plan.Bots && !makesBots {
		return nil, fmt.Errorf("%s has no bots", r.info.Name)
	}
	return m, Guard(func() (err error) {
		m.encoded, err = plan.Match.MarshalBinary()
		if err != nil {
			return err
		}
		m.runner, err = engine.NewRunner(r.game, plan.Match)
		if err != nil {
			return err
		}
		m.codec, err = snapshot.NewCodec(m.runner.World())
		if err != nil {
			return err
		}
		m.setUpSeats()
		if r.config.Sync == netcode.SyncViews {
			m.views, err = newViewing(m)
			if err != nil {
				return err
			}
		}
		m.states.codec = m.codec
		m.ledger, m.backlog.closingTicks = newLedger(m.runner), closingTicksOf(m.runner)
		if plan.Record {
			m.recording.limitBytes = cmp.Or(plan.ReplayBytes, replay.MaxBytes)
			m.recorder, err = replay.NewRecorder(&m.recording, m.runner)
		}
		// The recorder keeps ErrReplayTooLong for the result.
		if err != nil && !errors.Is(err, ErrReplayTooLong) {
			return err
		}
		if plan.BeforeStart != nil {
			if err := plan.BeforeStart(m.runner); err != nil {
				return err
			}
		}
		return m.checkSize()
	})
}

func (m *match) setUpSeats() {
	m.format, m.hasRoster = netcode.FormatOf(m.runner, m.room.config.Sync), private.HasRoster(m.room.info)
	m.report.Format, m.stream.update.Format, m.history = m.format, m.format, newHistory(m.format)
	count := m.format.Seats()
	m.seats, m.holders, m.moves.Inputs = make([]seat, count), make([]holder, count), make([]engine.Input, count)
	for i := range m.seats {
		m.seats[i] = seat{format: &m.format, early: m.format.NewGrid(maxLeadTicks, 1)}
	}
}

// checkSize refuses a match that no client could be sent.
func (m *match) checkSize() error {
	// A replay begins with the same match and world, which saves capturing it again.
	if recorded := len(m.recording.data); recorded > 0 && recorded <= transport.MaxMessageBytes {
		return nil
	}
	var first snapshot.Snapshot
	if err := m.codec.Capture(&first); err != nil {
		return err
	}
	if size := len(m.encoded) + netcode.WorldBytes(&first); size > transport.MaxMessageBytes {
		return fmt.Errorf("its files and its world take %.1f MiB, over the limit of %d MiB", float64(size)/(1<<20), transport.MaxMessageBytes>>20)
	}
	return nil
}

// begin seats the members, who are present from the first tick. Those who come
// later appear with their first input.
func (m *match) begin(number uint8, members []*member) {
	m.number = number
	m.startClock()
	roster := m.plan.Match.Roster
	m.starters = make(map[Member]engine.Player, len(roster))
	for _, member := range members {
		m.include(member)
		if member.seat == Spectator || !m.isStarter(member) {
			continue
		}
		m.seats[member.seat].occupy(member.id, engine.Input{})
		if m.hasRoster {
			m.starters[member.id] = roster[member.seat]
		}
	}
	for i := range min(m.plan.Match.Players, len(m.seats)) {
		if s := &m.seats[i]; m.plan.Bots && !s.last.Present {
			s.bot = m.room.game.(engine.BotMaker).NewBot(m.runner.World(), i, m.plan.Match.Seed)
			s.seated.isBot = i < len(roster) && roster[i].Bot
		}
	}
}

// include makes sure that a member is sent the match on their present connection.
func (m *match) include(member *member) {
	switch f := member.follower; {
	case f == nil && !m.over():
		member.follower = &follower{member: member, peer: member.peer}
		m.followers = append(m.followers, member.follower)
		if member.seat != Spectator {
			m.stays++
			m.seats[member.seat].member, m.seats[member.seat].commands.Stay = member.id, m.stays
		}
	case f != nil && f.peer != member.peer:
		f.releaseSnapshots(&m.states)
		*f = follower{member: member, peer: member.peer}
		if member.seat != Spectator {
			// A client that has restarted will use their numbers again. Any other repeats them.
			m.seats[member.seat].commands.waiting = nil
		}
	}
}

func (m *match) remove(member *member) {
	member.follower.releaseSnapshots(&m.states)
	m.followers = slices.DeleteFunc(m.followers, func(f *follower) bool { return f == member.follower })
	member.follower = nil
	if member.seat == Spectator {
		return
	}
	m.seats[member.seat].vacate()
	m.ledger.noteLeaving(member.seat, m.decided() || m.runner.Outcome().Cleared)
}

func (m *match) decided() bool {
	game, ok := m.room.game.(engine.Decider)
	return ok && game.Decided(m.runner.World())
}

func (m *match) over() bool { return !m.ended.IsZero() }

// spent reports whether nobody needs the match any more.
func (m *match) spent(now time.Time) bool {
	waiting := func(f *follower) bool { return !f.finished && !f.member.silent }
	return m.over() && (now.Sub(m.ended) > linger || !slices.ContainsFunc(m.followers, waiting))
}

func (m *match) close() {
	if !m.over() {
		m.room.server.budget.release(m.room)
	}
}

func (m *match) step() error {
	if m.views != nil {
		m.views.rerun.remember(m)
	}
	if err := m.gatherMoves(m.runner.Tick() + 1); err != nil {
		return err
	}
	return m.runRules()
}

// runRules runs the runner's next tick, with m.moves.
func (m *match) runRules() error {
	m.room.task.advance()
	m.ledger.beforeStep(m.holders, m.moves)
	m.runner.StepMoves(m.moves)
	m.passOnRefusals()
	if err := m.ledger.afterStep(m.moves); err != nil {
		return err
	}
	m.peak = max(m.peak, m.runner.World().Len())
	if m.peak > snapshot.MaxEntities {
		return fmt.Errorf("the match has %d entities, over the limit of %d", m.peak, snapshot.MaxEntities)
	}
	if m.recorder != nil {
		m.recorder.RecordMoves(m.moves)
	}
	if m.plan.AfterStep != nil {
		m.plan.AfterStep(m.runner)
	}
	if m.room.config.Debug && m.room.config.Sync == netcode.SyncInputs {
		return m.states.remember()
	}
	return nil
}

// runOut runs a decided match to its end, so that stopping it costs no one the
// result. The players of its last tick stay in their seats, and press nothing.
func (m *match) runOut() error {
	if !m.decided() {
		return nil
	}
	for i := range m.seats {
		if e := m.ledger.holderOf(i); e != nil {
			m.seats[i].occupy(e.Member, m.moves.Inputs[i])
		}
	}
	for last := min(m.runner.Tick()+maxClosingTicks, m.plan.MaxTicks); m.runner.Tick() < last && !m.runner.Outcome().Over; {
		if err := m.step(); err != nil {
			return err
		}
	}
	return nil
}

func (m *match) hasBots() bool {
	for i := range m.seats {
		if m.seats[i].bot != nil {
			return true
		}
	}
	return false
}

func (m *match) end(now time.Time) {
	m.close()
	m.ended = now
	result := Result{Outcome: m.runner.Outcome(), Ticks: m.runner.Tick(), PeakEntities: m.peak, Hash: m.codec.Hash(), Bots: m.hasBots()}
	result.Slowed = m.slowed()
	if m.views != nil {
		result.ViewHashes = m.views.hashes()
	}
	result.Shares, result.BotStandings, result.Party = m.ledger.shares()
	if m.recorder != nil {
		result.ReplayErr = m.recorder.Close()
		if result.ReplayErr != nil {
			m.room.server.config.Logger.Warn("the match has no replay", "game", m.room.info.Name, "error", result.ReplayErr)
		} else {
			result.Replay = m.recording.data
		}
	}
	m.room.finish(result)
}
