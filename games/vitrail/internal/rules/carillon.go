package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// carillon rings out rings on the beat. Its great bell is armoured except while
// it tolls, or once the five small bells are broken. They hang first in a rack
// before it, then along the top among hammers, and at last circle it between
// pours of metal.
type carillon struct {
	openTicks uint32
	frame     *engine.Frame
	stage     *state.Stage
	boss      *state.Boss
	enemies   *ecs.Query[state.Enemy]
	moves     *ecs.Events[swiftMoved]
	hazards   hazardSpawner
}

func newCarillon(w *ecs.World, c *Config) *carillon {
	return &carillon{
		openTicks: c.Stage.Kinds[state.GreatBell].Open,
		frame:     ecs.Resource[engine.Frame](w),
		stage:     ecs.Resource[state.Stage](w),
		boss:      ecs.Resource[state.Boss](w),
		enemies:   ecs.NewQuery[state.Enemy](w),
		moves:     ecs.NewEvents[swiftMoved](w),
		hazards:   newHazardSpawner(w, c),
	}
}

const (
	bells, bellRadius = 5, 330
	bellRope          = 90 * fixed.One
	barTicks          = 4 * state.BeatTicks
)

func (s *carillon) station(t uint32) fixed.Vec {
	x := [...]int{1620, 1620, 1450}[s.boss.Phase]
	return fixed.V(x, 560).Add(fixed.Vec{Y: sway(t, 8*barTicks, [...]int{0, 180, 90}[s.boss.Phase])})
}

func (s *carillon) pose(part *state.Enemy, _ fixed.Vec, _ uint32) fixed.Vec {
	if part.Kind == state.GreatBell {
		part.Armoured = !attacking(part, s.frame.Tick, s.openTicks) && s.enemies.Len() > 1
		part.Angle, part.Home = swing(cycle(s.stage.Clock, 2*barTicks), 9), beside(s.boss, 0, -200)
		return s.boss.At
	}
	i := int(part.Index)
	switch fromMiddle := i - bells/2; s.boss.Phase {
	case 0:
		part.Home = beside(s.boss, -400+35*fromMiddle*fromMiddle, -110-185*fromMiddle)
	case 1:
		part.Home = fixed.V(560+210*i, 110+60*(i%2))
	default:
		part.Home = around(s.boss, orbit(part, bells, s.frame.Tick, 6*barTicks), bellRadius).Sub(fixed.Vec{Y: bellRope})
	}
	part.Angle = swing(cycle(s.stage.Clock+uint32(i)*state.BeatTicks, barTicks), 24)
	return part.Home.Add((part.Angle + fixed.QuarterTurn).Vec(bellRope))
}

func (s *carillon) act(uint32) {
	if s.stage.Clock%barTicks != 0 {
		return
	}
	bar := s.stage.Clock / barTicks
	switch s.boss.Phase {
	case 1:
		mark := target(s.moves, bar)
		if mark.Y < fixed.Int(state.Height/2) {
			s.hazards.spawnOnce(bossHazard{kind: state.Hammer, at: fixed.Vec{X: mark.X}, angle: fixed.QuarterTurn})
		} else {
			s.hazards.spawnOnce(bossHazard{kind: state.Hammer, at: fixed.Vec{X: mark.X, Y: fixed.Int(state.Height)}, angle: fixed.Degrees(-90)})
		}
	case 2:
		// Two pours walk left a step each bar, herding the Swifts between them.
		x := 480 - 130*int(bar%4)
		s.hazards.spawnOnce(bossHazard{kind: state.Pour, at: fixed.V(x, 0), angle: fixed.QuarterTurn, onTicks: 2 * state.BeatTicks})
		s.hazards.spawnOnce(bossHazard{kind: state.Pour, at: fixed.V(x+520, 0), angle: fixed.QuarterTurn, onTicks: 2 * state.BeatTicks})
	}
}
