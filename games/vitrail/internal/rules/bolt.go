package rules

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// retargetTicks is how often missiles look for a better target.
const retargetTicks = 15

// missiles gives each missile its target, and removes those out of fuel.
type missiles struct {
	frame    *engine.Frame
	missiles *ecs.Query3[state.Bolt, motion.Position, motion.Homing]
	enemies  *ecs.Query3[state.Enemy, motion.Position, collision.Box]
}

func newMissiles(w *ecs.World) *missiles {
	return &missiles{
		frame:    ecs.Resource[engine.Frame](w),
		missiles: ecs.NewQuery3[state.Bolt, motion.Position, motion.Homing](w),
		enemies:  ecs.NewQuery3[state.Enemy, motion.Position, collision.Box](w),
	}
}

func (s *missiles) Update(w *ecs.World) {
	now := s.frame.Tick
	for e, row := range s.missiles.All() {
		bolt, at, homing := row.A, row.B.Vec, row.C
		if now >= bolt.Until {
			w.Commands().Despawn(e)
		} else if (bolt.Until-now)%retargetTicks == 0 {
			homing.Target = s.nearestTarget(at)
		}
	}
}

// nearestTarget returns the nearest enemy that a missile can see and hurt, if
// any. A boss's open core counts as half as far.
func (s *missiles) nearestTarget(from fixed.Vec) (nearest ecs.Entity) {
	least := int64(math.MaxInt64)
	for e, row := range s.enemies.All() {
		enemy, at, box := row.A, row.B.Vec, row.C
		if enemy.Veiled || enemy.Kind.Unbreakable() || box.Layer == 0 || !onField(at) {
			continue
		}
		apart := at.Sub(from)
		if enemy.Kind.Core() && !enemy.Armoured {
			apart = apart.Scale(1, 2)
		}
		if distance := apart.Dot(apart); distance < least {
			nearest, least = e, distance
		}
	}
	return nearest
}

type boltBundle struct {
	motion.Position
	motion.Velocity
	collision.Box
	collision.Sensor
	state.Bolt
}

// boltSpawner is the tool that puts the players' bolts on the field.
type boltSpawner struct {
	weapons  *tuning.Weapons
	spawner  *ecs.Spawner[boltBundle]
	homingOf *ecs.Accessor[motion.Homing]
}

func newBoltSpawner(w *ecs.World, c *Config) boltSpawner {
	return boltSpawner{&c.Tuning.Weapon, ecs.NewSpawner[boltBundle](w), ecs.NewAccessor[motion.Homing](w)}
}

// spawnLater adds a bolt when the running system ends.
func (t *boltSpawner) spawnLater(bolt state.Bolt, at, velocity fixed.Vec) {
	gun := t.weapons.Level(bolt.Weapon, bolt.Level)
	e := t.spawner.SpawnLater(boltBundle{
		Position: motion.Position{Vec: at}, Velocity: motion.Velocity{Vec: velocity},
		Box: collision.Box{Half: gun.Size.Scale(1, 2)}, Sensor: collision.Sensor{Mask: layerEnemy}, Bolt: bolt,
	})
	if gun.Homing != 0 {
		t.homingOf.AddLater(e, motion.Homing{Speed: gun.Speed, Turn: gun.Homing})
	}
}
