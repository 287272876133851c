package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// light veils the enemies that nothing shines on, while the stage is dark.
type light struct {
	tuning  *tuning.Dark
	frame   *engine.Frame
	stage   *state.Stage
	team    *state.Team
	threads *state.Threads
	enemies *ecs.Query2[state.Enemy, motion.Position]
	prisms  *ecs.Query[motion.Position]
	moves   *ecs.Events[swiftMoved]
}

func newLight(w *ecs.World, c *Config) *light {
	return &light{
		tuning:  &c.Tuning.Dark,
		frame:   ecs.Resource[engine.Frame](w),
		stage:   ecs.Resource[state.Stage](w),
		team:    ecs.Resource[state.Team](w),
		threads: ecs.Resource[state.Threads](w),
		enemies: ecs.NewQuery2[state.Enemy, motion.Position](w),
		prisms:  ecs.NewQuery[motion.Position](w, ecs.With[state.Prism]()),
		moves:   ecs.NewEvents[swiftMoved](w),
	}
}

func (s *light) Update(*ecs.World) {
	// A flare lights the whole field for as long as it cracks armour.
	dark := s.stage.Dark && s.frame.Tick >= s.team.CrackedUntil
	for _, row := range s.enemies.All() {
		row.A.Veiled = dark && !s.shinesOn(row.B.Vec)
	}
}

func (s *light) shinesOn(at fixed.Vec) bool {
	if _, near := swiftNear(s.moves, at, s.tuning.SwiftLight); near {
		return true
	}
	reach := s.tuning.ThreadLight
	for i := range s.threads.All {
		thread := &s.threads.All[i]
		if thread.Lit && (at.Within(thread.From, reach) || at.Within(thread.Bend, reach) || at.Within(thread.To, reach)) {
			return true
		}
	}
	for _, prismAt := range s.prisms.All() {
		if at.Within(prismAt.Vec, reach) {
			return true
		}
	}
	return false
}
