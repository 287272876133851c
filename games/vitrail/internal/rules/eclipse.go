package rules

import (
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// eclipse is a sun that hides behind an unbreakable moon. First the moon slides
// to and fro across it. Then it circles, while a corona of beams wheels round
// the field. In totality the light goes out, and the moon leaves to hunt.
type eclipse struct{ *match }

const (
	rays, rayRadius          = 8, 260
	coronaArms               = 5
	coronaTicks, coronaShine = 420, 200
	// The moon marks a Swift as each hunt begins, and sets off after moonPauseTicks.
	huntTicks, moonPauseTicks = 10 * state.BeatTicks, 80
)

func (eclipse) parts() (state.Kind, [4]uint8) { return state.EclipseSun, [4]uint8{1, 1, rays} }

func (e eclipse) station(t uint32) fixed.Vec {
	switch e.boss.Phase {
	case 0:
		return fixed.V(1540, 540).Add(fixed.Vec{Y: sway(t, 900, 90)})
	case 1:
		return fixed.V(1330, 540)
	default:
		return fixed.V(1500, 540).Add(fixed.Vec{X: sway(t, 500, 80), Y: sway(t, 760, 200)})
	}
}

func (e eclipse) pose(part *state.Enemy, at fixed.Vec, t uint32) fixed.Vec {
	switch part.Kind {
	case state.EclipseMoon:
		return e.moon(at, t)
	case state.EclipseRay:
		part.Angle = e.orbit(part, rays, [...]uint32{900, 1300, 560}[e.boss.Phase])
		if e.boss.Phase == 1 {
			part.Angle = -part.Angle
		}
		return e.around(part.Angle, rayRadius+sway(e.now()+uint32(part.Index%2)*90, 180, 25).Round())
	default:
		part.Angle = cycle(e.now(), 1800)
		return e.boss.At
	}
}

func (e eclipse) moon(at fixed.Vec, t uint32) fixed.Vec {
	switch {
	case e.boss.Phase == 0:
		return e.beside(-170, 0).Add(fixed.Vec{Y: sway(t, 620, 340)})
	case e.boss.Phase == 1:
		return e.around(fixed.HalfTurn+cycle(t, 640), 380)
	case t == 0:
		return e.beside(-40, 0)
	case t%huntTicks < moonPauseTicks:
		return at.Add(fixed.Vec{X: cycle(t, 8).Sin() * 2})
	default:
		return at.Add(e.boss.Mark.Sub(at).Limit(e.Tuning.Boss.MoonSpeed))
	}
}

func (e eclipse) act(t uint32) {
	switch {
	case e.boss.Phase == 1 && t%coronaTicks == 0:
		spin := e.Tuning.Boss.CoronaSpin
		if t/coronaTicks%2 == 1 {
			spin = -spin
		}
		dice := e.dice(streamBoss, t)
		e.strikeOnce(state.Beam, e.station(t), dice.Angle(), spin, coronaArms, coronaShine)
	case e.boss.Phase == 2 && t%huntTicks == 0:
		e.boss.Mark = e.target(t / huntTicks)
		e.woundUp.Emit(0, state.WoundUp{At: e.boss.Mark, Kind: state.EclipseMoon})
	}
}
