package rules

import (
	"cmp"
	"math"
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/wave"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

const (
	// endlessShift is how far up or down an endless group may be moved.
	endlessShift = 140 * fixed.One
	// bossDelayTicks lets the last wave's enemies leave before a boss comes.
	bossDelayTicks = 3 * engine.TickRate
)

// endlessWaves spawns waves that the seed draws from the stage's groups. The
// checkpoint is the time at which the present wave began.
type endlessWaves struct {
	tuning  *tuning.Endless
	plan    *stage.Stage
	random  randomStream
	stage   *state.Stage
	boss    *state.Boss
	calls   *ecs.Events[bossCalled]
	enemies enemySpawner
}

func newEndlessWaves(w *ecs.World, c *Config) *endlessWaves {
	return &endlessWaves{
		tuning:  &c.Tuning.Endless,
		plan:    c.Stage,
		random:  newRandomStream(c, streamEndless),
		stage:   ecs.Resource[state.Stage](w),
		boss:    ecs.Resource[state.Boss](w),
		calls:   ecs.NewEvents[bossCalled](w),
		enemies: newEnemySpawner(w, c),
	}
}

func (s *endlessWaves) Update(*ecs.World) {
	if s.stage.Status != state.Playing {
		return
	}
	due := dueTime(s.stage)
	if s.stage.Wave == 0 || s.boss.State == boss.Beaten || !s.isBossWave() && due-s.stage.Checkpoint >= s.tuning.Wave {
		s.stage.Wave, s.stage.Checkpoint, *s.boss = min(s.stage.Wave, math.MaxUint16-1)+1, due, state.Boss{}
	}
	number, age := int(s.stage.Wave), due-s.stage.Checkpoint
	if s.isBossWave() {
		if age == bossDelayTicks {
			s.calls.Send(bossCalled{state.Weathercock + state.BossKind((number/s.tuning.BossEvery-1)%int(state.Eclipse))})
		}
		return
	}
	s.spawnGroups(number, age)
	if age == 0 && number%s.tuning.GiftEvery == 0 {
		s.spawnLantern(number / s.tuning.GiftEvery)
	}
}

func (s *endlessWaves) isBossWave() bool { return int(s.stage.Wave)%s.tuning.BossEvery == 0 }

// spawnGroups spawns the members of a wave that enter when it is age ticks old.
// The same dice give the same groups in every tick of the wave.
func (s *endlessWaves) spawnGroups(number int, age uint32) {
	t, dice := s.tuning, s.random.dice(uint32(number))
	pool := s.groupsBy(uint32(number-1) * t.Wave)
	groups := min(t.Groups+number/t.GroupEvery, t.MostGroups)
	for i := range groups {
		group := pool[dice.IntN(len(pool))]
		group.Station.Y = (group.Station.Y + dice.Between(-endlessShift, endlessShift)).Clamp(endlessShift, fixed.Int(state.Height)-endlessShift)
		start := t.Entry * uint32(i) / uint32(groups)
		for member := range group.Count {
			if age == start+uint32(member)*group.Every {
				s.enemies.spawnMember(&group, member)
			}
		}
	}
}

// groupsBy returns the groups whose time has come after so many ticks. There is
// always one, since an endless stage must have a group at time zero.
func (s *endlessWaves) groupsBy(ticks uint32) []stage.Group {
	n, _ := slices.BinarySearchFunc(s.plan.Groups, ticks+1, func(g stage.Group, at uint32) int { return cmp.Compare(g.At, at) })
	return s.plan.Groups[:n]
}

func (s *endlessWaves) spawnLantern(turn int) {
	gifts := [...]state.Gift{state.Repair, state.Level, state.Level, state.LongerThread, state.Repair, state.Level, state.SparePrism}
	lantern := &s.plan.Kinds[state.Lantern]
	s.enemies.spawnMember(&stage.Group{
		Wave: wave.Wave{Count: 1}, Kind: state.Lantern, Station: fixed.V(0, state.Height/2),
		Speed: lantern.Speed, Sway: lantern.Sway, Gift: gifts[turn%len(gifts)],
	}, 0)
}
