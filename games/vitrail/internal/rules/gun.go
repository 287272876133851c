package rules

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

const (
	// Enemies attack only between these, so nothing comes from behind the
	// players' side of the field or from its very edge.
	firingLeft, firingRight = 240 * fixed.One, (state.Width - 40) * fixed.One
	// stationReach is how near its station a Nail must be to take aim.
	stationReach = 40 * fixed.One
)

// guns winds up and fires the enemies' attacks.
type guns struct {
	plan       *stage.Stage
	pointBlank fixed.Num
	mostShots  int
	frame      *engine.Frame
	stage      *state.Stage
	boss       *state.Boss
	enemies    *ecs.Query4[state.Enemy, motion.Position, motion.Velocity, collision.Box]
	shots      *ecs.Query[state.Shot]
	spawner    *ecs.Spawner[shotBundle]
	gravityOf  *ecs.Accessor[motion.Acceleration]
	moves      *ecs.Events[swiftMoved]
	woundUp    *engine.Emitter[state.WoundUp]
	attacked   *engine.Emitter[state.Attacked]
}

func newGuns(w *ecs.World, c *Config) *guns {
	return &guns{
		plan:       c.Stage,
		pointBlank: c.Tuning.Match.PointBlank,
		mostShots:  stage.MaxShots * c.Crowd,
		frame:      ecs.Resource[engine.Frame](w),
		stage:      ecs.Resource[state.Stage](w),
		boss:       ecs.Resource[state.Boss](w),
		enemies:    ecs.NewQuery4[state.Enemy, motion.Position, motion.Velocity, collision.Box](w),
		shots:      ecs.NewQuery[state.Shot](w),
		spawner:    ecs.NewSpawner[shotBundle](w),
		gravityOf:  ecs.NewAccessor[motion.Acceleration](w),
		moves:      ecs.NewEvents[swiftMoved](w),
		woundUp:    engine.NewEmitter[state.WoundUp](w),
		attacked:   engine.NewEmitter[state.Attacked](w),
	}
}

func (s *guns) Update(*ecs.World) {
	now, room := s.frame.Tick, s.mostShots-s.shots.Len()
	for _, row := range s.enemies.All() {
		e, at, velocity, box := row.A, row.B.Vec, row.C, row.D
		if e.Trigger.Ready(now) && box.Layer != 0 {
			if choice := s.nextGun(e); choice != 0 {
				s.windUp(e, at, choice)
			}
		}
		gun := &s.plan.Guns[e.Gun]
		aim, fired := e.Trigger.Fire(now, &gun.Weapon)
		switch {
		case !fired:
			continue
		case e.Kind == state.Nail:
			// A Nail is its own shot, and never attacks again.
			velocity.Vec, e.Angle = aim.Vec(gun.Speed), aim
			e.Trigger.Left, e.Trigger.NextAt = 0, math.MaxUint32
		case s.mayFireFrom(at):
			room -= gun.Shots()
			if room >= 0 {
				s.spawnVolley(gun, at, aim)
			}
		default:
			continue
		}
		s.attacked.Emit(e.Serial, state.Attacked{At: at, Kind: e.Kind, Index: e.Index, Shape: gun.Shape})
	}
}

// nextGun returns the gun for an enemy's next attack, or zero if it has none.
func (s *guns) nextGun(e *state.Enemy) uint16 {
	if e.OwnGun {
		return e.Gun
	}
	turns := s.plan.Kinds[e.Kind].Turns[0]
	if e.Kind.Part() {
		turns = s.plan.Kinds[e.Kind].Turns[s.boss.Phase]
	}
	if len(turns) == 0 {
		return 0
	}
	return turns[int(e.Attacks)%len(turns)]
}

// windUp locks an enemy's aim and starts its attack, if it has a target, may fire
// from where it is, and would fire on its gun's beat.
func (s *guns) windUp(e *state.Enemy, at fixed.Vec, choice uint16) {
	gun := &s.plan.Guns[choice]
	if gun.Beats != 0 && (s.stage.Clock+gun.Windup)%(gun.Beats*state.BeatTicks) != uint32(e.Index)*gun.Stagger%gun.Beats*state.BeatTicks {
		return
	}
	if s.moves.Len() == 0 || !s.mayFireFrom(at) || e.Kind == state.Nail && !at.Within(e.Home, stationReach) {
		return
	}
	aim := target(s.moves, e.Serial+uint32(e.Attacks)).Sub(at).Angle()
	switch gun.Aim {
	case tuning.AtSwift:
	case tuning.Left:
		aim = fixed.HalfTurn
	case tuning.Lob:
		aim += fixed.Angle((fixed.Degrees(-90) - aim).Signed() / 2)
	case tuning.Facing:
		aim = e.Angle
	}
	e.Gun = choice
	e.Attacks++
	e.Trigger.Pull(s.frame.Tick, &gun.Weapon, aim+gun.Skew)
	s.woundUp.Emit(e.Serial, state.WoundUp{At: at, Kind: e.Kind})
}

func (s *guns) mayFireFrom(at fixed.Vec) bool {
	if !onField(at) || at.X < firingLeft || at.X > firingRight {
		return false
	}
	_, pointBlank := swiftNear(s.moves, at, s.pointBlank)
	return !pointBlank
}

func (s *guns) spawnVolley(gun *tuning.Gun, at fixed.Vec, aim fixed.Angle) {
	for i := range gun.Shots() {
		offset, velocity := gun.Shot(i, aim)
		e := s.spawner.SpawnLater(newShotBundle(state.Shot{Shape: gun.Shape, Damage: uint8(gun.Damage)}, at.Add(offset), velocity))
		if gun.Fall != 0 {
			s.gravityOf.AddLater(e, motion.Acceleration{Vec: fixed.Vec{Y: gun.Fall}})
		}
	}
}

type shotBundle struct {
	motion.Position
	motion.Velocity
	collision.Box
	state.Shot
}

func newShotBundle(shot state.Shot, at, velocity fixed.Vec) shotBundle {
	radius := shot.Shape.Radius()
	return shotBundle{
		Position: motion.Position{Vec: at}, Velocity: motion.Velocity{Vec: velocity},
		Box: collision.Box{Half: fixed.V(radius, radius), Layer: layerShot}, Shot: shot,
	}
}
