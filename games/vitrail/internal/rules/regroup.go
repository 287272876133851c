package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// regroup ends the pause after all have fallen: it clears the field and goes
// back to the last checkpoint. The Swifts keep what they have collected.
type regroup struct {
	pauseTicks uint32
	dark       bool
	frame      *engine.Frame
	stage      *state.Stage
	boss       *state.Boss
	threads    *state.Threads
	memory     *memory
	swifts     *ecs.Query3[state.Swift, motion.Position, health.Health]
	leftovers  []ecs.Selection
	spawner    swiftSpawner
	cues       cues
}

func newRegroup(w *ecs.World, c *Config) *regroup {
	return &regroup{
		pauseTicks: c.Tuning.Match.Regroup,
		dark:       c.Stage.Dark,
		frame:      ecs.Resource[engine.Frame](w),
		stage:      ecs.Resource[state.Stage](w),
		boss:       ecs.Resource[state.Boss](w),
		threads:    ecs.Resource[state.Threads](w),
		memory:     ecs.Resource[memory](w),
		swifts:     ecs.NewQuery3[state.Swift, motion.Position, health.Health](w),
		leftovers: []ecs.Selection{
			ecs.NewQuery[state.Enemy](w), ecs.NewQuery[state.Shot](w), ecs.NewQuery[state.Hazard](w),
			ecs.NewQuery[state.Prism](w), ecs.NewQuery[state.Pane](w),
		},
		spawner: newSwiftSpawner(w, c),
		cues:    newCues(w),
	}
}

func (s *regroup) Update(w *ecs.World) {
	if s.stage.Status != state.Regrouping || s.frame.Tick-s.stage.StatusAt < s.pauseTicks {
		return
	}
	for _, kind := range s.leftovers {
		w.DespawnAll(kind)
	}
	*s.boss, *s.threads = state.Boss{}, state.Threads{}
	*s.stage = state.Stage{
		Status: state.Playing, StatusAt: s.frame.Tick,
		Clock: s.stage.Checkpoint, Checkpoint: s.stage.Checkpoint, Wave: s.stage.Wave, Dark: s.dark,
	}
	for _, row := range s.swifts.All() {
		swift, position, life := row.A, row.B, row.C
		revive(swift, life)
		position.Vec = s.spawner.enter(swift.Seat, life)
	}
	for i := range s.memory.Away {
		if away := &s.memory.Away[i]; away.Health.Max > 0 {
			revive(&away.Swift, &away.Health)
		}
	}
	s.cues.announce(state.Resumed)
}

func revive(swift *state.Swift, life *health.Health) {
	swift.Fallen, swift.Rekindled, swift.Prisms = false, 0, max(swift.Prisms, 1)
	life.Points = life.Max
}
