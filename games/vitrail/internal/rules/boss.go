package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/weapon"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

const (
	bossEntryX = state.Width + 380
	// A boss and its parts glide to their places no faster than this, in a tick.
	bossSpeed, partSpeed = 6 * fixed.One, 11 * fixed.One
	// crumbleTicks is the time between limbs breaking off a dying boss.
	crumbleTicks = 11
)

// script is one boss's choreography. Its guns are in the tuning table.
type script interface {
	// parts returns the kind of its core, and how many there are of that kind
	// and of each that follows it.
	parts() (core state.Kind, counts [4]uint8)
	// station returns where the core should be, t ticks into the phase.
	station(t uint32) fixed.Vec
	// pose sets a part's angle and armour, and returns where it should be.
	pose(part *state.Enemy, at fixed.Vec, t uint32) fixed.Vec
	// act does whatever else the boss does to the field, while it fights.
	act(t uint32)
}

func (m *match) beginBoss(kind state.BossKind) {
	core, _ := m.bosses[kind].parts()
	*m.boss = state.Boss{Kind: kind, Fight: boss.Begin(m.now(), m.healthFor(core)), At: fixed.V(bossEntryX, state.Height/2)}
	m.growParts()
	m.tellBoss()
}

// growParts spawns each of the boss's parts that is missing.
func (m *match) growParts() {
	core, counts := m.bosses[m.boss.Kind].parts()
	var present [len(counts)]uint32
	for _, row := range m.enemies.All() {
		if row.A.Kind.Part() {
			present[row.A.Kind-core] |= 1 << row.A.Index
		}
	}
	for i, count := range counts {
		for index := range count {
			if present[i]>>index&1 == 0 {
				b := m.enemyBundle(core+state.Kind(i), index)
				b.Position.Vec, b.Layer = m.boss.At, 0
				m.newEnemy.Spawn(b)
			}
		}
	}
}

func (m *match) tellBoss() {
	b := m.boss
	m.bossChanged.Emit(uint32(b.State)<<8|uint32(b.Phase), state.BossChanged{At: b.At, Kind: b.Kind, State: b.State, Phase: b.Phase})
}

// fightBoss takes the boss through its phases and moves its parts.
func (m *match) fightBoss(w *ecs.World) {
	b := m.boss
	if b.Kind == state.NoBoss || b.State == boss.Beaten {
		return
	}
	if b.Update(m.now(), &m.Tuning.Boss.Plan) {
		m.changeBoss(w)
		m.tellBoss()
	}
	script, t := m.bosses[b.Kind], uint32(0)
	m.stage.Dark = m.Stage.Dark || b.Kind == state.Index || b.Kind == state.Eclipse && b.Phase == tuning.Phases-1
	switch b.State {
	case boss.Fighting:
		t = m.now() - b.Since
		script.act(t)
	case boss.Dying, boss.Beaten:
		m.stage.Dark = m.Stage.Dark
		m.crumble(w)
		return
	case boss.Absent, boss.Entering, boss.Changing:
	}
	b.At = b.At.Add(script.station(t).Sub(b.At).Limit(bossSpeed))
	for e, row := range m.enemies.All() {
		if part := row.A; part.Kind.Part() {
			row.C.Vec = script.pose(part, row.B.Vec, t).Sub(row.B.Vec).Limit(partSpeed)
			if b.State == boss.Fighting {
				row.D.Layer = layerEnemy
			}
			if part.Kind.Core() {
				m.healthOf.Get(e).Points = b.Health
			}
		}
	}
}

// changeBoss calms the field between phases, and at the boss's death.
func (m *match) changeBoss(w *ecs.World) {
	b := m.boss
	if b.State != boss.Changing && b.State != boss.Dying {
		return
	}
	w.DespawnAll(m.fixtures)
	m.cashShots(w, m.memory.Striker, b.At, wholeField)
	m.outcome.Score += m.team.Combo.Worth(m.Tuning.Boss.PhasePoints)
	m.stage.Wind, m.stage.Breath, b.NextWind = fixed.Vec{}, 0, fixed.Vec{}
	for e, row := range m.enemies.All() {
		if row.A.Kind.Part() {
			row.A.Trigger, row.A.Attacks, row.C.Vec, row.D.Layer = weapon.Trigger{}, 0, fixed.Vec{}, 0
		} else {
			m.shatter(w, e, m.memory.Striker, 0)
		}
	}
	w.Flush()
	if b.State == boss.Changing {
		m.growParts()
		m.dropPane(state.Repair, b.At.Sub(fixed.V(300, 0)))
	}
}

// crumble breaks a dying boss's limbs off one at a time, and at last its core.
func (m *match) crumble(w *ecs.World) {
	beaten, due := m.boss.State == boss.Beaten, (m.now()-m.boss.Since+1)%crumbleTicks == 0
	for e, row := range m.enemies.All() {
		if row.A.Kind.Core() {
			if beaten {
				m.kill(w, e, m.memory.Striker)
			}
		} else if beaten || due {
			m.shatter(w, e, m.memory.Striker, 0)
			due = false
		}
	}
}

// sway returns a distance that rocks so many pixels each way, once in a period.
func sway(ticks, period uint32, pixels int) fixed.Num {
	return cycle(ticks, period).Sin() * fixed.Num(pixels)
}

// orbit returns the angle of one of count parts that circle once in a period.
func (m *match) orbit(part *state.Enemy, count int, period uint32) fixed.Angle {
	return cycle(m.now(), period) + fixed.Turns(int(part.Index), count)
}

// beside returns a place relative to the boss's core.
func (m *match) beside(x, y int) fixed.Vec { return m.boss.At.Add(fixed.V(x, y)) }

// around returns the place at an angle and a distance from the boss's core.
func (m *match) around(angle fixed.Angle, radius int) fixed.Vec {
	return m.boss.At.Add(angle.Vec(fixed.Int(radius)))
}
