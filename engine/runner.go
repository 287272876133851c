package engine

import (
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
}

// NewRunner sets up a match at tick 0. The match comes from [Prepare], here or
// on another machine.
func NewRunner(game Game, m Match) (*Runner, error) {
	info := game.Info()
	if err := info.Check(); err != nil {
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
	r.shared.Channels = len(info.Channels)
	r.mail.outbox = &outbox{waiting: make([][]Command, info.MaxPlayers)}
	if err := r.seats.setUp(w, info, m); err != nil {
		return nil, err
	}
	if err := game.Setup(w, r.schedule, m); err != nil {
		return nil, err
	}
	w.Flush()
	r.mail.closed = true
	return r, nil
}

// StepMoves runs one tick. It goes on working once the match is over. Channels
// are brought into range, and a command that cannot be run is refused.
func (r *Runner) StepMoves(moves Moves) {
	r.frame.Tick++
	r.seats.takeInputs(moves.Inputs)
	r.deliver(moves.Commands)
	r.seats.clearArrivals()
	r.mail.inTick = true
	defer func() { r.mail.inTick = false }()
	if after := r.shared.AfterSystem; after != nil {
		r.schedule.RunStepwise(r.world, after)
	} else {
		r.schedule.Run(r.world)
	}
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
