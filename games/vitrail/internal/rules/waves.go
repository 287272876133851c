package rules

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/engine/weapon"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// entryMargin is how far outside the field an enemy's box starts.
const entryMargin = 20

// sendWaves brings on whatever the stage has for this tick.
func (m *match) sendWaves(*ecs.World) {
	if m.stage.Status != state.Playing {
		return
	}
	// The clock has already moved on from the tick whose spawns are due.
	due, end := m.stage.Clock-1, m.Stage.Scenery.BossAt
	switch m.mode() {
	case state.Timeline:
		m.sendDue(due)
		if due >= end && m.boss.Kind == state.NoBoss && m.Stage.Boss != state.NoBoss {
			m.beginBoss(m.Stage.Boss)
		}
	case state.Storm:
		m.sendDue(due % end)
	case state.Endless:
		m.sendEndless(due)
		m.sendHazards(due % end)
	}
}

func (m *match) sendDue(tick uint32) {
	for _, spawn := range m.Stage.Enemies.Due(tick) {
		group := &m.Stage.Groups[spawn.Wave]
		if spawn.Member == 0 {
			m.stage.Wave = group.Number
		}
		m.spawnMember(group, spawn.Member)
	}
	m.sendHazards(tick)
}

func (m *match) sendHazards(tick uint32) {
	for _, spawn := range m.Stage.HazardTime.Due(tick) {
		m.placeHazard(&m.Stage.Hazards[spawn.Wave], spawn.Member)
	}
}

// spawnMember brings on one member of a group, just outside the field.
func (m *match) spawnMember(g *stage.Group, member int) {
	if m.enemies.Len() >= maxEnemies {
		return
	}
	offset := g.Step.Scale(member, 1)
	station := g.Station.Add(offset)
	b := m.enemyBundle(g.Kind, uint8(member))
	e := &b.Enemy
	e.Home, e.Speed, e.Sway, e.LeaveAt = station, g.Speed, g.Sway, m.now()+g.Stay
	e.Gun, e.OwnGun = g.Gun, g.OwnGun
	if member == g.Count-1 {
		e.Gift = g.Gift
	}
	outside := b.Half.Add(fixed.V(entryMargin, entryMargin))
	switch g.From {
	case stage.Top:
		b.Position.Vec = fixed.Vec{X: station.X, Y: -outside.Y}
	case stage.Bottom:
		b.Position.Vec = fixed.Vec{X: station.X, Y: fixed.Int(state.Height) + outside.Y}
	case stage.Right, stage.Usual:
		b.Position.Vec = fixed.Vec{X: fixed.Int(state.Width) + outside.X, Y: station.Y}
	}
	m.ready(&b, g.From, fixed.Int(state.Width)+outside.X)
	if g.OnPath {
		b.Position.Vec = m.Stage.Paths[g.Path].At(0, 0).Add(offset)
	}
	entity := m.newEnemy.Spawn(b)
	if g.OnPath {
		m.routeOf.Add(entity, motion.Route{Path: g.Path, Speed: g.Speed, Offset: offset})
	} else if g.Kind == state.Bobbin {
		m.hazardOf.Add(entity, state.Hazard{Kind: state.Wire, Arms: 1, Width: m.Tuning.Hazard.Wire.Width, OffAt: math.MaxUint32})
	}
}

// enemyBundle returns a new enemy with its health and serial, yet to be placed.
func (m *match) enemyBundle(kind state.Kind, index uint8) enemyBundle {
	m.memory.Serial++
	dice, opening := m.dice(streamEnemy, m.memory.Serial), m.Tuning.Match.Opening
	return enemyBundle{
		Box:    collision.Box{Half: fixed.V(kind.Size()).Scale(1, 2), Layer: layerEnemy},
		Health: health.Full(m.healthFor(kind)),
		Enemy: state.Enemy{
			Kind: kind, Index: index, Serial: m.memory.Serial, BornAt: m.now(), Armoured: kind.Unbreakable(), Veiled: m.stage.Dark,
			Trigger: weapon.Trigger{NextAt: m.now() + opening + uint32(dice.IntN(engine.TickRate))},
		},
	}
}

// healthFor scales a kind's health by difficulty, players and endless waves.
func (m *match) healthFor(kind state.Kind) int32 {
	points := percent(m.Stage.Kinds[kind].Health, m.Difficulty.Health)
	points = percent(points, 100+m.Tuning.Match.HealthPerPlayer*int32(max(m.swifts.Len()-1, 0)))
	if m.mode() == state.Endless {
		points = percent(points, 100+m.Tuning.Endless.HealthPerWave*int32(m.stage.Wave))
		if kind.Part() {
			points = percent(points, m.Tuning.Endless.BossHealth)
		}
	}
	return max(points, 1)
}
