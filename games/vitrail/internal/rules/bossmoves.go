package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// A boss and its parts glide to their places no faster than this, in a tick.
const bossSpeed, partSpeed = 6 * fixed.One, 11 * fixed.One

// bossScript is how one boss moves and acts. Its guns are in the tuning table. In
// each method, t is the number of ticks into the phase, or zero between phases.
type bossScript interface {
	// station returns where the core should be.
	station(t uint32) fixed.Vec
	// pose sets a part's angle and armour, and returns where it should be.
	pose(part *state.Enemy, at fixed.Vec, t uint32) fixed.Vec
	// act does whatever else the boss does to the field, while it fights.
	act(t uint32)
}

// bossMoves runs the script of the boss on the field, until it starts to die.
type bossMoves struct {
	scripts  [state.Eclipse + 1]bossScript
	frame    *engine.Frame
	boss     *state.Boss
	enemies  *ecs.Query4[state.Enemy, motion.Position, motion.Velocity, collision.Box]
	healthOf *ecs.Accessor[health.Health]
}

func newBossMoves(w *ecs.World, c *Config) *bossMoves {
	return &bossMoves{
		scripts: [...]bossScript{
			state.Weathercock: newWeathercock(w, c),
			state.Carillon:    newCarillon(w, c),
			state.Bellows:     newBellows(w, c),
			state.Index:       newIndex(w, c),
			state.Eclipse:     newEclipse(w, c),
		},
		frame:    ecs.Resource[engine.Frame](w),
		boss:     ecs.Resource[state.Boss](w),
		enemies:  ecs.NewQuery4[state.Enemy, motion.Position, motion.Velocity, collision.Box](w),
		healthOf: ecs.NewAccessor[health.Health](w),
	}
}

func (s *bossMoves) Update(*ecs.World) {
	b := s.boss
	if b.Kind == state.NoBoss || b.State >= boss.Dying {
		return
	}
	script, fighting, t := s.scripts[b.Kind], b.State == boss.Fighting, uint32(0)
	if fighting {
		t = s.frame.Tick - b.Since
		script.act(t)
	}
	b.At = b.At.Add(script.station(t).Sub(b.At).Limit(bossSpeed))
	for e, row := range s.enemies.All() {
		part, at, velocity, box := row.A, row.B.Vec, row.C, row.D
		if !part.Kind.Part() {
			continue
		}
		velocity.Vec = script.pose(part, at, t).Sub(at).Limit(partSpeed)
		if fighting {
			box.Layer = layerEnemy
		}
		if part.Kind.Core() {
			s.healthOf.Get(e).Points = b.Health
		}
	}
}

// orbit returns the angle of one of count parts that circle once in a period.
func orbit(part *state.Enemy, count int, now, period uint32) fixed.Angle {
	return cycle(now, period) + fixed.Turns(int(part.Index), count)
}

// beside returns a place relative to a boss's core.
func beside(b *state.Boss, x, y int) fixed.Vec { return b.At.Add(fixed.V(x, y)) }

// around returns the place at an angle and a distance from a boss's core.
func around(b *state.Boss, angle fixed.Angle, radius int) fixed.Vec {
	return b.At.Add(angle.Vec(fixed.Int(radius)))
}
