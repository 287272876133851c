package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/engine/score"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// kills scores and removes the enemies that died in this tick, and drops their
// gifts. A boss loses some health with each limb.
type kills struct {
	tuning     *tuning.Boss
	boss       *state.Boss
	deaths     *ecs.Events[health.Death]
	enemyOf    *ecs.Accessor[state.Enemy]
	healthOf   *ecs.Accessor[health.Health]
	positionOf *ecs.Accessor[motion.Position]
	panes      paneSpawner
	breaker    enemyBreaker
}

func newKills(w *ecs.World, c *Config) *kills {
	return &kills{
		tuning:     &c.Tuning.Boss,
		boss:       ecs.Resource[state.Boss](w),
		deaths:     ecs.NewEvents[health.Death](w),
		enemyOf:    ecs.NewAccessor[state.Enemy](w),
		healthOf:   ecs.NewAccessor[health.Health](w),
		positionOf: ecs.NewAccessor[motion.Position](w),
		panes:      newPaneSpawner(w, c),
		breaker:    newEnemyBreaker(w, c),
	}
}

func (s *kills) Update(w *ecs.World) {
	for death := range s.deaths.All() {
		enemy := s.enemyOf.Get(death.Entity)
		if enemy.Kind.Part() {
			s.boss.Take(percent(s.healthOf.Get(death.Entity).Max, s.tuning.LimbDamage), &s.tuning.Plan)
		}
		if enemy.Gift != state.NoGift {
			s.panes.spawnLater(enemy.Gift, s.positionOf.Get(death.Entity).Vec)
		}
		s.breaker.kill(w, death.Entity, uint8(death.By))
	}
}

// enemyBreaker is the tool that removes an enemy and tells views that it broke.
type enemyBreaker struct {
	kinds      *[state.Kinds]stage.Kind
	combo      *score.Rules
	frame      *engine.Frame
	team       *state.Team
	enemyOf    *ecs.Accessor[state.Enemy]
	positionOf *ecs.Accessor[motion.Position]
	velocityOf *ecs.Accessor[motion.Velocity]
	scores     *ecs.Events[scored]
	killed     *engine.Emitter[state.Killed]
}

func newEnemyBreaker(w *ecs.World, c *Config) enemyBreaker {
	return enemyBreaker{
		kinds:      &c.Stage.Kinds,
		combo:      &c.Tuning.Combo,
		frame:      ecs.Resource[engine.Frame](w),
		team:       ecs.Resource[state.Team](w),
		enemyOf:    ecs.NewAccessor[state.Enemy](w),
		positionOf: ecs.NewAccessor[motion.Position](w),
		velocityOf: ecs.NewAccessor[motion.Velocity](w),
		scores:     ecs.NewEvents[scored](w),
		killed:     engine.NewEmitter[state.Killed](w),
	}
}

// kill breaks an enemy as a seat's kill, which scores and raises the combo.
func (t *enemyBreaker) kill(w *ecs.World, e ecs.Entity, seat uint8) {
	points := t.team.Combo.Kill(t.frame.Tick, t.kinds[t.enemyOf.Get(e).Kind].Points, t.combo)
	t.scores.Send(scored{seat: seat, points: points, kills: 1})
	t.remove(w, e, seat, points)
}

// shatter breaks an enemy for no points.
func (t *enemyBreaker) shatter(w *ecs.World, e ecs.Entity, seat uint8) { t.remove(w, e, seat, 0) }

func (t *enemyBreaker) remove(w *ecs.World, e ecs.Entity, seat uint8, points int64) {
	enemy := t.enemyOf.Get(e)
	t.killed.Emit(enemy.Serial, state.Killed{
		At: t.positionOf.Get(e).Vec, Velocity: t.velocityOf.Get(e).Vec, Angle: enemy.Angle,
		Kind: enemy.Kind, Index: enemy.Index, Seat: seat, Points: points,
	})
	w.Commands().Despawn(e)
}
