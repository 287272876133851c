package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/engine/score"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// strikes damages the enemies that bolts met in this tick, and uses the bolts up.
type strikes struct {
	weapons *tuning.Weapons
	// veiledScale is the percentage of damage that a veiled enemy takes.
	veiledScale int32
	frame       *engine.Frame
	team        *state.Team
	contacts    *ecs.Events[collision.Contact]
	boltOf      *ecs.Accessor[state.Bolt]
	enemyOf     *ecs.Accessor[state.Enemy]
	healthOf    *ecs.Accessor[health.Health]
	positionOf  *ecs.Accessor[motion.Position]
	struck      *engine.Emitter[state.Struck]
	damage      enemyDamage
}

func newStrikes(w *ecs.World, c *Config) *strikes {
	return &strikes{
		weapons:     &c.Tuning.Weapon,
		veiledScale: c.Tuning.Dark.Damage,
		frame:       ecs.Resource[engine.Frame](w),
		team:        ecs.Resource[state.Team](w),
		contacts:    ecs.NewEvents[collision.Contact](w),
		boltOf:      ecs.NewAccessor[state.Bolt](w),
		enemyOf:     ecs.NewAccessor[state.Enemy](w),
		healthOf:    ecs.NewAccessor[health.Health](w),
		positionOf:  ecs.NewAccessor[motion.Position](w),
		struck:      engine.NewEmitter[state.Struck](w),
		damage:      newEnemyDamage(w, c),
	}
}

func (s *strikes) Update(w *ecs.World) {
	cracked := s.frame.Tick < s.team.CrackedUntil
	for contact := range s.contacts.All() {
		bolt := s.boltOf.Get(contact.Sensor)
		if bolt == nil || bolt.Damage == 0 {
			continue
		}
		enemy := s.enemyOf.Get(contact.Other)
		if bolt.Last == enemy.Serial || s.healthOf.Get(contact.Other).Points == 0 || cracked && enemy.Kind.Unbreakable() {
			continue
		}
		amount, armour := int32(bolt.Damage), enemy.Armoured && !cracked
		if armour {
			amount = percent(amount, s.weapons.Level(bolt.Weapon, bolt.Level).Armour)
		}
		if enemy.Veiled {
			amount = percent(amount, s.veiledScale)
		}
		taken := s.damage.deal(contact.Other, bolt.Seat, amount)
		s.struck.Emit(enemy.Serial, state.Struck{
			At: s.positionOf.Get(contact.Sensor).Vec, Kind: enemy.Kind, Armour: armour, Seat: bolt.Seat, Weapon: bolt.Weapon, Damage: taken,
		})
		if bolt.Pierce > 0 && !armour {
			bolt.Pierce, bolt.Last = bolt.Pierce-1, enemy.Serial
		} else {
			// With no damage left, its other contacts in this tick are skipped.
			bolt.Damage = 0
			w.Commands().Despawn(contact.Sensor)
		}
	}
}

// enemyDamage is the tool that hurts enemies and bosses' parts.
type enemyDamage struct {
	tuning   *tuning.Boss
	combo    *score.Rules
	frame    *engine.Frame
	team     *state.Team
	boss     *state.Boss
	memory   *memory
	enemyOf  *ecs.Accessor[state.Enemy]
	healthOf *ecs.Accessor[health.Health]
	damage   *health.Damage
}

func newEnemyDamage(w *ecs.World, c *Config) enemyDamage {
	return enemyDamage{
		tuning:   &c.Tuning.Boss,
		combo:    &c.Tuning.Combo,
		frame:    ecs.Resource[engine.Frame](w),
		team:     ecs.Resource[state.Team](w),
		boss:     ecs.Resource[state.Boss](w),
		memory:   ecs.Resource[memory](w),
		enemyOf:  ecs.NewAccessor[state.Enemy](w),
		healthOf: ecs.NewAccessor[health.Health](w),
		damage:   health.NewDamage(w),
	}
}

// deal hurts an enemy for a seat, and returns how much health that took. Damage
// to a core goes to its boss. Any other enemy that dies sends a [health.Death].
func (t *enemyDamage) deal(e ecs.Entity, seat uint8, amount int32) int32 {
	switch kind := t.enemyOf.Get(e).Kind; {
	case kind.Unbreakable():
		return 0
	case kind.Core():
		taken := t.boss.Take(amount, &t.tuning.Plan)
		if taken > 0 {
			t.healthOf.Get(e).HitAt, t.memory.Striker = t.frame.Tick, seat
			t.team.Combo.Raise(t.frame.Tick, t.tuning.Combo, t.combo)
		}
		return taken
	default:
		return t.damage.Deal(e, int(seat), amount, 0)
	}
}
