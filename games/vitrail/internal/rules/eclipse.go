package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// eclipse is a sun that hides behind an unbreakable moon. First the moon slides
// to and fro across it. Then it circles, while a corona of beams wheels round
// the field. In totality the light goes out, and the moon leaves to hunt.
type eclipse struct {
	tuning  *tuning.Boss
	random  randomStream
	frame   *engine.Frame
	boss    *state.Boss
	moves   *ecs.Events[swiftMoved]
	woundUp *engine.Emitter[state.WoundUp]
	hazards hazardSpawner
}

func newEclipse(w *ecs.World, c *Config) *eclipse {
	return &eclipse{
		tuning:  &c.Tuning.Boss,
		random:  newRandomStream(c, streamBoss),
		frame:   ecs.Resource[engine.Frame](w),
		boss:    ecs.Resource[state.Boss](w),
		moves:   ecs.NewEvents[swiftMoved](w),
		woundUp: engine.NewEmitter[state.WoundUp](w),
		hazards: newHazardSpawner(w, c),
	}
}

const (
	rays, rayRadius          = 8, 260
	coronaArms               = 5
	coronaTicks, coronaShine = 420, 200
	// The moon marks a Swift as each hunt begins, and sets off after moonPauseTicks.
	moonPauseTicks = 80
)

func (s *eclipse) station(t uint32) fixed.Vec {
	switch s.boss.Phase {
	case 0:
		return fixed.V(1540, 540).Add(fixed.Vec{Y: sway(t, 900, 90)})
	case 1:
		return fixed.V(1330, 540)
	default:
		return fixed.V(1500, 540).Add(fixed.Vec{X: sway(t, 500, 80), Y: sway(t, 760, 200)})
	}
}

func (s *eclipse) pose(part *state.Enemy, at fixed.Vec, t uint32) fixed.Vec {
	switch part.Kind {
	case state.EclipseMoon:
		return s.moon(at, t)
	case state.EclipseRay:
		part.Angle = orbit(part, rays, s.frame.Tick, [...]uint32{900, 1300, 560}[s.boss.Phase])
		if s.boss.Phase == 1 {
			part.Angle = -part.Angle
		}
		return around(s.boss, part.Angle, rayRadius+sway(s.frame.Tick+uint32(part.Index%2)*90, 180, 25).Round())
	default:
		part.Angle = cycle(s.frame.Tick, 1800)
		return s.boss.At
	}
}

func (s *eclipse) moon(at fixed.Vec, t uint32) fixed.Vec {
	switch {
	case s.boss.Phase == 0:
		return beside(s.boss, -170, 0).Add(fixed.Vec{Y: sway(t, 620, 340)})
	case s.boss.Phase == 1:
		return around(s.boss, fixed.HalfTurn+cycle(t, 640), 380)
	case t == 0:
		return beside(s.boss, -40, 0)
	case t%state.HuntTicks < moonPauseTicks:
		return at.Add(fixed.Vec{X: cycle(t, 8).Sin() * 2})
	default:
		return at.Add(s.boss.Mark.Sub(at).Limit(s.tuning.MoonSpeed))
	}
}

func (s *eclipse) act(t uint32) {
	if s.boss.Phase == 1 && t%coronaTicks == 0 {
		spin := s.tuning.CoronaSpin
		if t/coronaTicks%2 == 1 {
			spin = -spin
		}
		dice := s.random.dice(t)
		s.hazards.spawnOnce(bossHazard{kind: state.Beam, at: s.station(t), angle: dice.Angle(), spin: spin, arms: coronaArms, onTicks: coronaShine})
	}
	if age, marked := s.boss.MarkAge(s.frame.Tick, s.tuning.Formation); marked && age == 0 {
		s.boss.Mark = target(s.moves, t/state.HuntTicks)
		s.woundUp.Emit(0, state.WoundUp{At: s.boss.Mark, Kind: state.EclipseMoon})
	}
}
