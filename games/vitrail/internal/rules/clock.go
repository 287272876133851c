package rules

import (
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// clock advances the stage's clock, and notes each checkpoint that it passes.
type clock struct {
	checkpoints []uint32
	stage       *state.Stage
	cues        cues
}

func newClock(w *ecs.World, c *Config) *clock {
	checkpoints := slices.Clone(c.Stage.Scenery.Checkpoints)
	if c.Stage.Boss != state.NoBoss {
		checkpoints = append(checkpoints, c.Stage.Scenery.BossAt)
	}
	return &clock{checkpoints: checkpoints, stage: ecs.Resource[state.Stage](w), cues: newCues(w)}
}

func (s *clock) Update(*ecs.World) {
	s.stage.Clock++
	if s.stage.Status == state.Playing && slices.Contains(s.checkpoints, s.stage.Clock) {
		s.stage.Checkpoint = s.stage.Clock
		s.cues.announce(state.CheckpointReached)
	}
}

// dueTime returns the time on the stage's timeline whose spawns belong to this
// tick. Spawning comes after the clock has advanced, so it is one less.
func dueTime(s *state.Stage) uint32 { return s.Clock - 1 }
