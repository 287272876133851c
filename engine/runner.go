package engine

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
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
	}
	if err := game.Setup(w, r.schedule, m); err != nil {
		return nil, err
	}
	w.Flush()
	return r, nil
}

// Step runs one tick. It goes on working once the match is over.
func (r *Runner) Step(inputs Inputs) {
	r.frame.Tick++
	r.frame.Previous, r.frame.Inputs = r.frame.Inputs, inputs
	r.schedule.Run(r.world)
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
