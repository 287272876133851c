package rules

import (
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// weathercock turns the wind, which carries the Swifts and bends its own
// volleys. First the wind blows up and down, then from all round the compass,
// and at last it gusts while the bird swoops across the field.
type weathercock struct{ *match }

const (
	vanes, vaneRadius = 4, 270
	windWarningTicks  = 60
	// windChange is the most that the wind changes in a tick.
	windChange = fixed.One / 16
)

func (weathercock) parts() (state.Kind, [4]uint8) { return state.CockBody, [4]uint8{1, 1, 1, vanes} }

func (c weathercock) station(t uint32) fixed.Vec {
	switch c.boss.Phase {
	case 0:
		return fixed.V(1500, 540).Add(fixed.Vec{Y: sway(t, 480, 120)})
	case 1:
		return fixed.V(1460, 540).Add(fixed.Vec{X: sway(t, 310, 90), Y: sway(t, 520, 210)})
	default:
		return fixed.V(1330, 540).Add(fixed.Vec{X: sway(t, 330, 270), Y: sway(t, 660, 230)})
	}
}

func (c weathercock) pose(part *state.Enemy, _ fixed.Vec, _ uint32) fixed.Vec {
	lean := fixed.Angle(c.stage.Wind.Y / 64)
	switch part.Kind {
	case state.CockHead:
		part.Angle = swing(cycle(c.now(), 90), 6)
		if part.Trigger.Left > 0 {
			part.Angle = fixed.Angle((part.Trigger.Aim - fixed.HalfTurn).Signed() / 3)
		}
		return c.beside(-130, -140)
	case state.CockTail:
		part.Angle = lean + swing(cycle(c.now(), 150), 7)
		return c.beside(175, -80)
	case state.CockVane:
		angle := c.orbit(part, vanes, [...]uint32{720, 420, 260}[c.boss.Phase])
		part.Angle = angle + fixed.QuarterTurn
		return c.around(angle, vaneRadius)
	default:
		part.Angle = lean
		return c.boss.At
	}
}

func (c weathercock) act(t uint32) {
	b, every := c.boss, c.Tuning.Boss.WindEvery[c.boss.Phase]
	if t%every == 0 {
		turn := int(t / every)
		heading := fixed.QuarterTurn + fixed.Turns(turn, 2)
		if b.Phase > 0 {
			heading = fixed.Turns(3*turn+3, 8)
		}
		b.NextWind, b.WindAt = heading.Vec(c.Tuning.Boss.Wind[b.Phase]), c.now()+windWarningTicks
		c.announce(state.WindTurning)
	}
	if c.now() >= b.WindAt {
		c.stage.Wind = c.stage.Wind.Add(b.NextWind.Sub(c.stage.Wind).Limit(windChange))
	}
}
