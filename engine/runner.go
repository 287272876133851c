package engine

import (
	"errors"
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/internal/runinfo"
)

// Runner steps one match. It has no clock: its caller decides when a tick is
// due. Use it from one goroutine.
type Runner struct {
	game     Game
	match    Match
	world    *ecs.World
	schedule *ecs.Schedule
	frame    *Frame
	outcome  *Outcome
	seats    *Seats
	mail     *mail
	shared   *runinfo.Shared
	seam     *runinfo.Seam[Info, Input, Moves]
	// unfinished is set while systems run, and so stays set if one panics.
	unfinished bool
}

// NewRunner sets up a match at tick 0. The match comes from [Prepare], here or
// on another machine.
func NewRunner(game Game, m Match) (*Runner, error) {
	info := game.Info()
	if err := info.check(); err != nil {
		return nil, err
	}
	if m.Rules > info.Rules {
		return nil, fmt.Errorf("the match uses rules version %d of %s, and this program has %d: update it", m.Rules, info.Name, info.Rules)
	}
	w := ecs.NewWorld()
	r := &Runner{
		game: game, match: m, world: w, schedule: &ecs.Schedule{},
		frame:   ecs.RegisterResource[Frame](w, "engine.Frame"),
		outcome: ecs.RegisterResource[Outcome](w, "engine.Outcome"),
		seats:   ecs.Resource[Seats](w), mail: ecs.Resource[mail](w), shared: ecs.Resource[runinfo.Shared](w),
	}
	r.seam = ecs.Resource[runinfo.Seam[Info, Input, Moves]](w)
	r.seam.Info, r.seam.SetInputs = info, r.seats.setInputs
	r.shared.Channels, r.shared.Schedule, r.mail.shared = len(info.allChannels()), r.schedule, r.shared
	r.mail.outbox = &outbox{waiting: make([][]Command, info.MaxPlayers)}
	if err := r.seats.setUp(w, info, m); err != nil {
		return nil, err
	}
	if err := game.Setup(w, r.schedule, m); err != nil {
		return nil, err
	}
	w.Flush()
	r.mail.closed = true
	if err := r.checkSetup(info); err != nil {
		return nil, fmt.Errorf("game %q: %w", info.Name, err)
	}
	return r, nil
}

func (r *Runner) checkSetup(info Info) error {
	switch check := r.shared.AfterSetup; {
	case check != nil:
		return check()
	case info.Views:
		return errors.New("Info.Views is set, and Setup does not say who sees what: call views.New")
	}
	return nil
}

// StepMoves runs one tick. It goes on working once the match is over. Channels
// are brought into range, and a command that cannot be run is refused.
func (r *Runner) StepMoves(moves Moves) {
	if watch := r.seam.BeforeTick; watch != nil {
		// The copies keep the caller's slices off the heap.
		watch(Moves{append([]Input(nil), moves.Inputs...), append([]Command(nil), moves.Commands...)})
	}
	r.frame.Tick++
	r.seats.takeInputs(moves.Inputs)
	r.deliver(moves.Commands)
	r.seats.clearArrivals()
	r.shared.InTick, r.unfinished = true, true
	defer func() { r.shared.InTick = false }()
	if after := r.shared.AfterSystem; after != nil {
		r.schedule.RunStepwise(r.world, after)
	} else {
		r.schedule.Run(r.world)
	}
	r.unfinished = false
}

// Tick returns the number of the last tick run.
func (r *Runner) Tick() uint32 { return r.frame.Tick }

// Outcome returns how the match stands.
func (r *Runner) Outcome() Outcome { return *r.outcome }

// World returns the match's world, the same one for the runner's whole life.
func (r *Runner) World() *ecs.World { return r.world }

// Schedule returns the systems that Setup added.
func (r *Runner) Schedule() *ecs.Schedule { return r.schedule }

// Game returns the rules being run.
func (r *Runner) Game() Game { return r.game }

// Match returns the match being run.
func (r *Runner) Match() Match { return r.match }
