package rules

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// retargetTicks is how often missiles look for a better target.
const retargetTicks = 15

// shoot fires a Swift's weapon. All four share one trigger, so switching does
// not skip a reload.
func (m *match) shoot(swift *state.Swift, at fixed.Vec, held bool) {
	level := swift.Levels[swift.Weapon]
	gun := m.Tuning.Weapon.Level(swift.Weapon, level)
	if held && swift.Trigger.Ready(m.now()) {
		swift.Trigger.Pull(m.now(), &gun.Weapon, 0)
	}
	aim, fired := swift.Trigger.Fire(m.now(), &gun.Weapon)
	if !fired || m.bolts.Len() >= maxShots {
		return
	}
	beak := at.Add(fixed.V(state.SwiftWidth/2, 0))
	bolt := state.Bolt{Seat: swift.Seat, Weapon: swift.Weapon, Level: level, Pierce: gun.Pierce, Damage: int16(min(gun.Damage, math.MaxInt16))}
	if gun.Homing != 0 {
		bolt.Until = m.now() + gun.Fuel
	}
	for i := range gun.Shots() {
		offset, velocity := gun.Shot(i, aim)
		m.spawnBolt(bolt, beak.Add(offset), velocity)
	}
	m.fired.Emit(uint32(swift.Seat), state.Fired{At: beak, Seat: swift.Seat, Weapon: swift.Weapon, Level: level})
}

func (m *match) spawnBolt(bolt state.Bolt, at, velocity fixed.Vec) {
	gun := m.Tuning.Weapon.Level(bolt.Weapon, bolt.Level)
	e := m.newBolt.SpawnLater(boltBundle{
		Position: motion.Position{Vec: at}, Velocity: motion.Velocity{Vec: velocity},
		Box: collision.Box{Half: gun.Size.Scale(1, 2)}, Sensor: collision.Sensor{Mask: layerEnemy}, Bolt: bolt,
	})
	if gun.Homing != 0 {
		m.homingOf.AddLater(e, motion.Homing{Speed: gun.Speed, Turn: gun.Homing})
	}
}

// guideMissiles gives missiles their targets, and ends those out of fuel.
func (m *match) guideMissiles(w *ecs.World) {
	for e, row := range m.missiles.All() {
		if m.now() >= row.A.Until {
			w.Commands().Despawn(e)
		} else if (row.A.Until-m.now())%retargetTicks == 0 {
			row.C.Target = m.quarry(row.B.Vec)
		}
	}
}

// quarry returns the nearest enemy that a missile can see and hurt, if any. A
// boss's open core counts as half as far.
func (m *match) quarry(from fixed.Vec) (nearest ecs.Entity) {
	least := int64(math.MaxInt64)
	for e, row := range m.enemies.All() {
		if row.A.Veiled || row.A.Kind.Unbreakable() || row.D.Layer == 0 || !onField(row.B.Vec) {
			continue
		}
		apart := row.B.Sub(from)
		if row.A.Kind.Core() && !row.A.Armoured {
			apart = apart.Scale(1, 2)
		}
		if distance := apart.Dot(apart); distance < least {
			nearest, least = e, distance
		}
	}
	return nearest
}

// strikeEnemies applies the bolts that met an enemy in this tick.
func (m *match) strikeEnemies(w *ecs.World) {
	cracked := m.now() < m.team.CrackedUntil
	for contact := range m.contacts.All() {
		bolt, enemy := m.boltOf.Get(contact.Sensor), m.enemyOf.Get(contact.Other)
		if bolt == nil || bolt.Damage == 0 || bolt.Last == enemy.Serial || m.healthOf.Get(contact.Other).Points == 0 ||
			cracked && enemy.Kind.Unbreakable() {
			continue
		}
		damage, armour := int32(bolt.Damage), enemy.Armoured && !cracked
		if armour {
			damage = percent(damage, m.Tuning.Weapon.Level(bolt.Weapon, bolt.Level).Armour)
		}
		if enemy.Veiled {
			damage = percent(damage, m.Tuning.Dark.Damage)
		}
		m.struck.Emit(enemy.Serial, state.Struck{
			At: m.positionOf.Get(contact.Sensor).Vec, Kind: enemy.Kind, Armour: armour,
			Seat: bolt.Seat, Weapon: bolt.Weapon, Damage: m.harm(contact.Other, bolt.Seat, damage),
		})
		if bolt.Pierce > 0 && !armour {
			bolt.Pierce, bolt.Last = bolt.Pierce-1, enemy.Serial
		} else {
			// A spent bolt has no damage, so that its later contacts are passed over.
			bolt.Damage = 0
			w.Commands().Despawn(contact.Sensor)
		}
	}
}

// harm damages an enemy or a boss's part, and returns how much that took away.
func (m *match) harm(e ecs.Entity, seat uint8, damage int32) int32 {
	switch kind := m.enemyOf.Get(e).Kind; {
	case kind.Unbreakable():
		return 0
	case kind.Core():
		taken := m.boss.Take(damage, &m.Tuning.Boss.Plan)
		if taken > 0 {
			m.healthOf.Get(e).HitAt, m.memory.Striker = m.now(), seat
			m.team.Combo.Raise(m.now(), m.Tuning.Boss.Combo, &m.Tuning.Combo)
		}
		return taken
	default:
		return m.damage.Deal(e, int(seat), damage, 0)
	}
}

// breakEnemies scores and removes what was killed in this tick.
func (m *match) breakEnemies(w *ecs.World) {
	for death := range m.deaths.All() {
		enemy := m.enemyOf.Get(death.Entity)
		if enemy.Kind.Part() {
			m.boss.Take(percent(m.healthOf.Get(death.Entity).Max, m.Tuning.Boss.LimbDamage), &m.Tuning.Boss.Plan)
		}
		m.dropPane(enemy.Gift, m.positionOf.Get(death.Entity).Vec)
		m.kill(w, death.Entity, uint8(death.By))
	}
}

func (m *match) kill(w *ecs.World, e ecs.Entity, seat uint8) {
	points := m.team.Combo.Kill(m.now(), m.Stage.Kinds[m.enemyOf.Get(e).Kind].Points, &m.Tuning.Combo)
	m.credit(seat, points)
	m.outcome.Kills++
	m.outcome.Seats[seat].Kills++
	m.shatter(w, e, seat, points)
}

func (m *match) shatter(w *ecs.World, e ecs.Entity, seat uint8, points int64) {
	enemy := m.enemyOf.Get(e)
	m.killed.Emit(enemy.Serial, state.Killed{
		At: m.positionOf.Get(e).Vec, Velocity: m.velocityOf.Get(e).Vec, Angle: enemy.Angle,
		Kind: enemy.Kind, Index: enemy.Index, Seat: seat, Points: points,
	})
	w.Commands().Despawn(e)
}

func (m *match) credit(seat uint8, points int64) {
	m.outcome.Score += points
	m.outcome.Seats[seat].Score += points
}
