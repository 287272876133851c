package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/engine/weapon"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

const (
	bossEntryX = state.Width + 380
	// crumbleTicks is the time between limbs breaking off a dying boss.
	crumbleTicks = 11
)

// bossParts returns the kind of a boss's core, and how many parts it has of that
// kind and of each kind that follows it.
func bossParts(kind state.BossKind) (core state.Kind, counts [4]uint8) {
	switch kind {
	case state.Weathercock:
		return state.CockBody, [4]uint8{1, 1, 1, vanes}
	case state.Carillon:
		return state.GreatBell, [4]uint8{1, bells}
	case state.Bellows:
		return state.BellowsMouth, [4]uint8{1, 2, pipes}
	case state.Index:
		return state.IndexSpine, [4]uint8{1, pages}
	default:
		return state.EclipseSun, [4]uint8{1, 1, rays}
	}
}

func emitBossChanged(changed *engine.Emitter[state.BossChanged], b *state.Boss) {
	changed.Emit(uint32(b.State)<<8|uint32(b.Phase), state.BossChanged{At: b.At, Kind: b.Kind, State: b.State, Phase: b.Phase})
}

// bossArrival starts the fight with the boss that the waves called.
type bossArrival struct {
	frame   *engine.Frame
	boss    *state.Boss
	calls   *ecs.Events[bossCalled]
	changed *engine.Emitter[state.BossChanged]
	enemies enemySpawner
}

func newBossArrival(w *ecs.World, c *Config) *bossArrival {
	return &bossArrival{
		frame:   ecs.Resource[engine.Frame](w),
		boss:    ecs.Resource[state.Boss](w),
		calls:   ecs.NewEvents[bossCalled](w),
		changed: engine.NewEmitter[state.BossChanged](w),
		enemies: newEnemySpawner(w, c),
	}
}

func (s *bossArrival) Update(*ecs.World) {
	for call := range s.calls.All() {
		core, _ := bossParts(call.kind)
		*s.boss = state.Boss{Kind: call.kind, Fight: boss.Begin(s.frame.Tick, s.enemies.healthOf(core)), At: fixed.V(bossEntryX, state.Height/2)}
		s.enemies.spawnMissingParts(s.boss)
		emitBossChanged(s.changed, s.boss)
	}
}

// bossPhases takes a fight from state to state. At the end of each phase it clears
// the field, and between phases the boss's parts grow back.
type bossPhases struct {
	tuning    *tuning.Boss
	darkStage bool
	frame     *engine.Frame
	stage     *state.Stage
	team      *state.Team
	boss      *state.Boss
	memory    *memory
	enemies   *ecs.Query3[state.Enemy, motion.Velocity, collision.Box]
	hazards   *ecs.Query[state.Hazard]
	scores    *ecs.Events[scored]
	changed   *engine.Emitter[state.BossChanged]
	shots     shotClearer
	breaker   enemyBreaker
	spawner   enemySpawner
	panes     paneSpawner
}

func newBossPhases(w *ecs.World, c *Config) *bossPhases {
	return &bossPhases{
		tuning:    &c.Tuning.Boss,
		darkStage: c.Stage.Dark,
		frame:     ecs.Resource[engine.Frame](w),
		stage:     ecs.Resource[state.Stage](w),
		team:      ecs.Resource[state.Team](w),
		boss:      ecs.Resource[state.Boss](w),
		memory:    ecs.Resource[memory](w),
		enemies:   ecs.NewQuery3[state.Enemy, motion.Velocity, collision.Box](w),
		hazards:   ecs.NewQuery[state.Hazard](w, ecs.Without[state.Enemy]()),
		scores:    ecs.NewEvents[scored](w),
		changed:   engine.NewEmitter[state.BossChanged](w),
		shots:     newShotClearer(w, c),
		breaker:   newEnemyBreaker(w, c),
		spawner:   newEnemySpawner(w, c),
		panes:     newPaneSpawner(w, c),
	}
}

func (s *bossPhases) Update(w *ecs.World) {
	b := s.boss
	if b.Kind == state.NoBoss {
		return
	}
	changed := b.Update(s.frame.Tick, &s.tuning.Plan)
	if changed {
		if b.State == boss.Changing || b.State == boss.Dying {
			s.endPhase(w)
		}
		emitBossChanged(s.changed, b)
	}
	darkFight := b.Kind == state.Index || b.Kind == state.Eclipse && b.Phase == tuning.Phases-1
	s.stage.Dark = s.darkStage || darkFight && b.State < boss.Dying
}

func (s *bossPhases) endPhase(w *ecs.World) {
	b := s.boss
	w.DespawnAll(s.hazards)
	s.shots.clear(w, s.memory.Striker, b.At, wholeField)
	s.scores.Send(scored{seat: wholeTeam, points: s.team.Combo.Worth(s.tuning.PhasePoints)})
	s.stage.Wind, s.stage.Breath, b.NextWind = fixed.Vec{}, 0, fixed.Vec{}
	for e, row := range s.enemies.All() {
		enemy, velocity, box := row.A, row.B, row.C
		if enemy.Kind.Part() {
			enemy.Trigger, enemy.Attacks, velocity.Vec, box.Layer = weapon.Trigger{}, 0, fixed.Vec{}, 0
		} else {
			s.breaker.shatter(w, e, s.memory.Striker)
		}
	}
	w.Flush()
	if b.State == boss.Changing {
		s.spawner.spawnMissingParts(b)
		s.panes.spawnLater(state.Repair, b.At.Sub(fixed.V(300, 0)))
	}
}

// bossDeath breaks a dying boss's limbs off one at a time, and its core in the
// tick in which it is beaten. The kill goes to the seat that hit it last.
type bossDeath struct {
	frame   *engine.Frame
	boss    *state.Boss
	memory  *memory
	enemies *ecs.Query[state.Enemy]
	breaker enemyBreaker
}

func newBossDeath(w *ecs.World, c *Config) *bossDeath {
	return &bossDeath{
		frame:   ecs.Resource[engine.Frame](w),
		boss:    ecs.Resource[state.Boss](w),
		memory:  ecs.Resource[memory](w),
		enemies: ecs.NewQuery[state.Enemy](w),
		breaker: newEnemyBreaker(w, c),
	}
}

func (s *bossDeath) Update(w *ecs.World) {
	switch age := s.frame.Tick - s.boss.Since; {
	case s.boss.State == boss.Dying && (age+1)%crumbleTicks == 0:
		for e, enemy := range s.enemies.All() {
			if !enemy.Kind.Core() {
				s.breaker.shatter(w, e, s.memory.Striker)
				break
			}
		}
	case s.boss.State == boss.Beaten && age == 0:
		for e, enemy := range s.enemies.All() {
			if enemy.Kind.Core() {
				s.breaker.kill(w, e, s.memory.Striker)
			} else {
				s.breaker.shatter(w, e, s.memory.Striker)
			}
		}
	}
}
