package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// weathercock turns the wind, which carries the Swifts and bends its own
// volleys. First the wind blows up and down, then from all round the compass,
// and at last it gusts while the bird swoops across the field.
type weathercock struct {
	tuning *tuning.Boss
	frame  *engine.Frame
	stage  *state.Stage
	boss   *state.Boss
	cues   cues
}

func newWeathercock(w *ecs.World, c *Config) *weathercock {
	return &weathercock{
		tuning: &c.Tuning.Boss,
		frame:  ecs.Resource[engine.Frame](w),
		stage:  ecs.Resource[state.Stage](w),
		boss:   ecs.Resource[state.Boss](w),
		cues:   newCues(w),
	}
}

const (
	vanes, vaneRadius = 4, 270
	windWarningTicks  = 60
	// windChange is the most that the wind changes in a tick.
	windChange = fixed.One / 16
)

func (s *weathercock) station(t uint32) fixed.Vec {
	switch s.boss.Phase {
	case 0:
		return fixed.V(1500, 540).Add(fixed.Vec{Y: sway(t, 480, 120)})
	case 1:
		return fixed.V(1460, 540).Add(fixed.Vec{X: sway(t, 310, 90), Y: sway(t, 520, 210)})
	default:
		return fixed.V(1330, 540).Add(fixed.Vec{X: sway(t, 330, 270), Y: sway(t, 660, 230)})
	}
}

func (s *weathercock) pose(part *state.Enemy, _ fixed.Vec, _ uint32) fixed.Vec {
	lean := fixed.Angle(s.stage.Wind.Y / 64)
	switch part.Kind {
	case state.CockHead:
		part.Angle = swing(cycle(s.frame.Tick, 90), 6)
		if part.Trigger.Left > 0 {
			part.Angle = fixed.Angle((part.Trigger.Aim - fixed.HalfTurn).Signed() / 3)
		}
		return beside(s.boss, -130, -140)
	case state.CockTail:
		part.Angle = lean + swing(cycle(s.frame.Tick, 150), 7)
		return beside(s.boss, 175, -80)
	case state.CockVane:
		angle := orbit(part, vanes, s.frame.Tick, [...]uint32{720, 420, 260}[s.boss.Phase])
		part.Angle = angle + fixed.QuarterTurn
		return around(s.boss, angle, vaneRadius)
	default:
		part.Angle = lean
		return s.boss.At
	}
}

func (s *weathercock) act(t uint32) {
	b, every := s.boss, s.tuning.WindEvery[s.boss.Phase]
	if t%every == 0 {
		turn := int(t / every)
		heading := fixed.QuarterTurn + fixed.Turns(turn, 2)
		if b.Phase > 0 {
			heading = fixed.Turns(3*turn+3, 8)
		}
		b.NextWind, b.WindAt = heading.Vec(s.tuning.Wind[b.Phase]), s.frame.Tick+windWarningTicks
		s.cues.announce(state.WindTurning)
	}
	if s.frame.Tick >= b.WindAt {
		s.stage.Wind = s.stage.Wind.Add(b.NextWind.Sub(s.stage.Wind).Limit(windChange))
	}
}
