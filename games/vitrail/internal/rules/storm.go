package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// squallDegrees is how far from level a storm's shots may blow.
const squallDegrees = 10

// storm keeps the field full: it blows in a shot from the right for each entity
// that is missing.
type storm struct {
	tuning *tuning.Storm
	crowd  int
	random randomStream
	frame  *engine.Frame
	stage  *state.Stage
	shots  *ecs.Spawner[shotBundle]
}

func newStorm(w *ecs.World, c *Config) *storm {
	return &storm{
		tuning: &c.Tuning.Storm,
		crowd:  c.Crowd,
		random: newRandomStream(c, streamStorm),
		frame:  ecs.Resource[engine.Frame](w),
		stage:  ecs.Resource[state.Stage](w),
		shots:  ecs.NewSpawner[shotBundle](w),
	}
}

func (s *storm) Update(w *ecs.World) {
	t, dice := s.tuning, s.random.dice(s.frame.Tick)
	shapes := [...]state.Shape{state.Bead, state.Bead, state.Bead, state.Bead, state.Needle, state.Needle, state.Drop, state.Blade}
	wanted := t.Entities * s.crowd * int(min(s.stage.Clock, t.Gather)) / int(t.Gather)
	for range wanted - w.Len() {
		at := fixed.Vec{X: fixed.Int(state.Width + entryMargin), Y: dice.Between(0, fixed.Int(state.Height))}
		heading := fixed.HalfTurn + swing(dice.Angle(), squallDegrees)
		shot := state.Shot{Shape: shapes[dice.IntN(len(shapes))], Damage: t.Damage}
		s.shots.Spawn(newShotBundle(shot, at, heading.Vec(dice.Between(t.Slowest, t.Fastest))))
	}
}
