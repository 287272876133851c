package engine

import (
	"slices"
	"time"

	"github.com/mullion/mullion/ecs"
)

// Feed is what a view draws from: the world to show, its events (see [On]),
// its jumps in time (see [OnJump]) and its smoothed positions (see
// [NewSmoother]). Use it from one goroutine.
//
// Views only read a feed, and [Send] commands through its world. The methods
// from TakeCommands on are for the [Session] that drives it.
type Feed struct {
	// Without prediction these are one runner.
	confirmed, predicted *Runner

	seats     []int
	alpha     float32
	scratch   ecs.State
	guessed   Inputs
	listeners []tickListener
	smoothers []tickSmoother
	playbacks []*playback
	onJump    []func()
	onRefusal []func(Refusal)
}

// NewFeed returns a feed that shows the confirmed world itself, as in local
// play, a replay or spectating. Seats are those played on this machine.
func NewFeed(game Game, m Match, seats ...int) (*Feed, error) {
	r, err := NewRunner(game, m)
	if err != nil {
		return nil, err
	}
	r.mail.outbox.mayUse = func(seat int) bool { return slices.Contains(seats, seat) }
	return &Feed{confirmed: r, predicted: r, seats: seats, alpha: 1}, nil
}

// NewPredictedFeed returns a feed that shows a second world, run ahead of the
// confirmed one.
func NewPredictedFeed(game Game, m Match, seats ...int) (*Feed, error) {
	f, err := NewFeed(game, m, seats...)
	if err != nil {
		return nil, err
	}
	f.predicted, err = NewRunner(game, m)
	if err != nil {
		return nil, err
	}
	f.predicted.mail.outbox, f.predicted.shared.Hear = f.confirmed.mail.outbox, f.hear
	return f, nil
}

// World returns the world to draw, the same one for the feed's whole life.
// Online it is a prediction.
func (f *Feed) World() *ecs.World { return f.predicted.world }

// Tick returns the tick of World.
func (f *Feed) Tick() uint32 { return f.predicted.Tick() }

// Confirmed returns the latest world that is certain. Read deaths and the end
// of the match from it.
func (f *Feed) Confirmed() *ecs.World { return f.confirmed.world }

// Runner returns the runner of the confirmed world. Stepping it directly
// raises no events.
func (f *Feed) Runner() *Runner { return f.confirmed }

// Match returns the match being shown.
func (f *Feed) Match() Match { return f.confirmed.match }

// Seats returns the seats played on this machine: none for a spectator.
func (f *Feed) Seats() []int { return f.seats }

// Alpha returns where this frame stands between the previous tick (0) and the
// tick of World (1).
func (f *Feed) Alpha() float32 { return f.alpha }

// TakeCommands is [Runner.TakeCommands] for what was sent through either world.
func (f *Feed) TakeCommands(commands []Command) []Command { return f.confirmed.TakeCommands(commands) }

// Refused passes a refusal that is certain to [OnRefusal], if its seat is played here.
func (f *Feed) Refused(r Refusal) {
	if slices.Contains(f.seats, r.Seat) {
		for _, handle := range f.onRefusal {
			handle(r)
		}
	}
}

// OnRefusal calls handle once for each command sent from this machine that was
// refused, when that is certain. It runs inside [Session.Update].
func OnRefusal(f *Feed, handle func(Refusal)) { f.onRefusal = append(f.onRefusal, handle) }

// ConfirmMoves advances the confirmed world by one tick with its true moves.
func (f *Feed) ConfirmMoves(moves Moves) {
	if f.confirmed == f.predicted {
		f.rememberPositions()
	}
	f.confirmed.StepMoves(moves)
	for _, p := range f.playbacks {
		p.record()
	}
	f.hear(f.confirmed.Tick())
}

func (f *Feed) hear(tick uint32) {
	for _, l := range f.listeners {
		l.hearConfirmed(tick)
	}
}

// PredictMoves advances the predicted world by one tick. It panics on a feed
// that did not come from [NewPredictedFeed].
func (f *Feed) PredictMoves(moves Moves) {
	if f.confirmed == f.predicted {
		panic("engine: Predict on a Feed with one world: make it with NewPredictedFeed, or call ConfirmMoves")
	}
	f.rememberPositions()
	f.predict(moves)
}

func (f *Feed) predict(moves Moves) {
	f.predicted.StepMoves(moves)
	for _, l := range f.listeners {
		l.hearPredicted(f.predicted.Tick())
	}
}

// RollbackMoves copies the confirmed world over the predicted one and runs it
// forward to the tick where it was, asking guess for each tick's moves. It
// returns the number of ticks run. What moved is eased to its new place.
// Without prediction it does nothing.
func (f *Feed) RollbackMoves(guess func(tick uint32) Moves) int {
	if f.confirmed == f.predicted {
		return 0
	}
	present := f.predicted.Tick()
	for _, s := range f.smoothers {
		s.beforeRollback()
	}
	f.rewind()
	for _, s := range f.smoothers {
		s.afterRewind(f.predicted.Tick() == present)
	}
	depth := 0
	for ; f.predicted.Tick() < present; depth++ {
		next := f.predicted.Tick() + 1
		if next == present {
			f.rememberPositions()
		}
		f.predict(guess(next))
	}
	for _, s := range f.smoothers {
		s.afterRollback()
	}
	return depth
}

// Jump shows the confirmed world as it is now, with no easing, and tells views
// through [OnJump]. Call it after moving that world in time, as on joining or
// seeking.
func (f *Feed) Jump() {
	if f.confirmed != f.predicted {
		f.rewind()
	}
	for _, s := range f.smoothers {
		s.forget()
	}
	for _, p := range f.playbacks {
		p.restart()
	}
	f.alpha = 1
	for _, handle := range f.onJump {
		handle()
	}
}

// OnJump calls handle whenever [Feed.World] does not follow from what the view
// last showed: after a seek in a replay, paused or not, after a session catches
// up from a stall or a lost connection, and after the inspector changes the
// world. It also calls it once before returning, since a new view may begin in
// the middle of a match.
//
// The handler should drop whatever lingers, such as particles, and set whatever
// eases or counts up to its value in the world. Events in the skipped time may
// never be raised. The handler must not change the world.
func OnJump(f *Feed, handle func()) {
	f.onJump = append(f.onJump, handle)
	handle()
}

// EndFrame sets [Feed.Alpha] and lets corrections fade by the frame's length.
func (f *Feed) EndFrame(elapsed time.Duration, alpha float32) {
	f.alpha = alpha
	for _, s := range f.smoothers {
		s.fade(elapsed)
	}
	for _, p := range f.playbacks {
		p.advance(elapsed)
	}
}

// rulesPanicked reports, outside a tick, whether the last one of either world ended in a system's panic.
func (f *Feed) rulesPanicked() bool { return f.confirmed.unfinished || f.predicted.unfinished }

func (f *Feed) rewind() {
	f.confirmed.world.Save(&f.scratch)
	f.predicted.world.Restore(&f.scratch)
	for _, l := range f.listeners {
		l.rewind(f.confirmed.Tick() - f.predicted.shared.EventsBehind)
	}
}

func (f *Feed) rememberPositions() {
	for _, s := range f.smoothers {
		s.beforeTick()
	}
}
