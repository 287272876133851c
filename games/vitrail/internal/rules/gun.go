package rules

import (
	"math"
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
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

// fireGuns winds up and fires the enemies' attacks.
func (m *match) fireGuns(*ecs.World) {
	m.unborn = 0
	for _, row := range m.enemies.All() {
		e, at := row.A, row.B.Vec
		if e.Trigger.Ready(m.now()) && row.D.Layer != 0 {
			m.windUp(e, at)
		}
		gun := &m.Stage.Guns[e.Gun]
		aim, fired := e.Trigger.Fire(m.now(), &gun.Weapon)
		switch {
		case !fired:
			continue
		case e.Kind == state.Nail:
			row.C.Vec, e.Angle = aim.Vec(gun.Speed), aim
			e.Trigger.Left, e.Trigger.NextAt = 0, math.MaxUint32
		case m.mayFireFrom(at):
			m.volley(gun, at, aim)
		default:
			continue
		}
		m.attacked.Emit(e.Serial, state.Attacked{At: at, Kind: e.Kind, Index: e.Index, Shape: gun.Shape})
	}
}

// windUp locks the aim of an enemy that is ready, if its moment has come.
func (m *match) windUp(e *state.Enemy, at fixed.Vec) {
	choice := m.nextGun(e)
	if choice == 0 || len(m.hearts) == 0 || !m.mayFireFrom(at) || e.Kind == state.Nail && !at.Within(e.Home, stationReach) {
		return
	}
	gun := &m.Stage.Guns[choice]
	if gun.Beats != 0 && (m.stage.Clock+gun.Windup)%(gun.Beats*state.BeatTicks) != uint32(e.Index)*gun.Stagger%gun.Beats*state.BeatTicks {
		return
	}
	aim := m.target(e.Serial + uint32(e.Attacks)).Sub(at).Angle()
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
	e.Trigger.Pull(m.now(), &gun.Weapon, aim+gun.Skew)
	m.woundUp.Emit(e.Serial, state.WoundUp{At: at, Kind: e.Kind})
}

func (m *match) nextGun(e *state.Enemy) uint16 {
	if e.OwnGun {
		return e.Gun
	}
	turns := m.Stage.Kinds[e.Kind].Turns[0]
	if e.Kind.Part() {
		turns = m.Stage.Kinds[e.Kind].Turns[m.boss.Phase]
	}
	if len(turns) == 0 {
		return 0
	}
	return turns[int(e.Attacks)%len(turns)]
}

// target returns the place of the Swift whose turn it is to be aimed at.
func (m *match) target(turn uint32) fixed.Vec {
	if len(m.hearts) == 0 {
		return fixed.V(entryX, state.Height/2)
	}
	return m.hearts[turn%uint32(len(m.hearts))].at
}

func (m *match) mayFireFrom(at fixed.Vec) bool {
	return onField(at) && at.X >= firingLeft && at.X <= firingRight &&
		!slices.ContainsFunc(m.hearts, func(h heart) bool { return h.at.Within(at, m.Tuning.Match.PointBlank) })
}

func (m *match) volley(gun *tuning.Gun, at fixed.Vec, aim fixed.Angle) {
	// The shots of this tick are not in the world yet, so they are counted apart.
	m.unborn += gun.Shots()
	if m.shots.Len()+m.unborn > maxShots*m.Crowd {
		return
	}
	for i := range gun.Shots() {
		offset, velocity := gun.Shot(i, aim)
		e := m.newShot.SpawnLater(newShotBundle(state.Shot{Shape: gun.Shape, Damage: uint8(gun.Damage)}, at.Add(offset), velocity))
		if gun.Fall != 0 {
			m.gravityOf.AddLater(e, motion.Acceleration{Vec: fixed.Vec{Y: gun.Fall}})
		}
	}
}

func newShotBundle(shot state.Shot, at, velocity fixed.Vec) shotBundle {
	radius := shot.Shape.Radius()
	return shotBundle{
		Position: motion.Position{Vec: at}, Velocity: motion.Velocity{Vec: velocity},
		Box: collision.Box{Half: fixed.V(radius, radius), Layer: layerShot}, Shot: shot,
	}
}
