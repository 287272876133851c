package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// timedWaves spawns each enemy at its time, and then calls the stage's boss.
type timedWaves struct {
	plan    *stage.Stage
	stage   *state.Stage
	boss    *state.Boss
	calls   *ecs.Events[bossCalled]
	enemies enemySpawner
}

func newTimedWaves(w *ecs.World, c *Config) *timedWaves {
	return &timedWaves{
		plan:    c.Stage,
		stage:   ecs.Resource[state.Stage](w),
		boss:    ecs.Resource[state.Boss](w),
		calls:   ecs.NewEvents[bossCalled](w),
		enemies: newEnemySpawner(w, c),
	}
}

func (s *timedWaves) Update(*ecs.World) {
	if s.stage.Status != state.Playing {
		return
	}
	due := s.plan.TimelineAt(dueTime(s.stage))
	for _, spawn := range s.plan.Enemies.Due(due) {
		group := &s.plan.Groups[spawn.Wave]
		if spawn.Member == 0 {
			s.stage.Wave = group.Number
		}
		s.enemies.spawnMember(group, spawn.Member)
	}
	if due >= s.plan.Scenery.BossAt && s.plan.Boss != state.NoBoss && s.boss.Kind == state.NoBoss {
		s.calls.Send(bossCalled{s.plan.Boss})
	}
}
