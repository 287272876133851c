package rules

import (
	"cmp"
	"math"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/wave"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const (
	// endlessShift is how far up or down an endless group may be moved.
	endlessShift = 140 * fixed.One
	// bossDelayTicks lets a wave's stragglers go before a boss comes.
	bossDelayTicks = 3 * engine.TickRate
)

// sendEndless plays waves that are drawn from the stage's groups by the seed.
// The checkpoint is where the present wave began.
func (m *match) sendEndless(due uint32) {
	s, t := m.stage, &m.Tuning.Endless
	bossWave := func() bool { return int(s.Wave)%t.BossEvery == 0 }
	if s.Wave == 0 || m.boss.State == boss.Beaten || !bossWave() && due-s.Checkpoint >= t.Wave {
		s.Wave, s.Checkpoint, *m.boss = min(s.Wave, math.MaxUint16-1)+1, due, state.Boss{}
	}
	number, age := int(s.Wave), due-s.Checkpoint
	if bossWave() {
		if age == bossDelayTicks {
			m.beginBoss(state.Weathercock + state.BossKind((number/t.BossEvery-1)%int(state.Eclipse)))
		}
		return
	}
	dice := m.dice(streamEndless, uint32(number))
	groups := min(t.Groups+number/t.GroupEvery, t.MostGroups)
	for i := range groups {
		group := *m.drawGroup(&dice, uint32(number-1)*t.Wave)
		group.Station.Y = (group.Station.Y + dice.Between(-endlessShift, endlessShift)).Clamp(endlessShift, fixed.Int(state.Height)-endlessShift)
		start := t.Entry * uint32(i) / uint32(groups)
		for member := range group.Count {
			if age == start+uint32(member)*group.Every {
				m.spawnMember(&group, member)
			}
		}
	}
	if age == 0 && number%t.GiftEvery == 0 {
		gifts := [...]state.Gift{state.Repair, state.Level, state.Level, state.LongerThread, state.Repair, state.Level, state.SparePrism}
		lantern := &m.Stage.Kinds[state.Lantern]
		m.spawnMember(&stage.Group{
			Wave: wave.Wave{Count: 1}, Kind: state.Lantern, Station: fixed.V(0, state.Height/2),
			Speed: lantern.Speed, Sway: lantern.Sway, Gift: gifts[number/t.GiftEvery%len(gifts)],
		}, 0)
	}
}

// drawGroup picks one of the groups whose time has come. The stage keeps them
// in order of time, and its first is at zero.
func (m *match) drawGroup(dice *fixed.Rand, elapsed uint32) *stage.Group {
	ready, _ := slices.BinarySearchFunc(m.Stage.Groups, elapsed+1, func(g stage.Group, at uint32) int { return cmp.Compare(g.At, at) })
	return &m.Stage.Groups[dice.IntN(ready)]
}
