package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// index is a flock of pages around a spine, in the dark. Every few seconds the
// pages that were shot grow back and the flock takes a new form: a wall that
// shields the spine, a ring, an arrow that lunges, a serpent that roams.
type index struct {
	tuning  *tuning.Boss
	frame   *engine.Frame
	boss    *state.Boss
	moves   *ecs.Events[swiftMoved]
	woundUp *engine.Emitter[state.WoundUp]
	spawner enemySpawner
}

func newIndex(w *ecs.World, c *Config) *index {
	return &index{
		tuning:  &c.Tuning.Boss,
		frame:   ecs.Resource[engine.Frame](w),
		boss:    ecs.Resource[state.Boss](w),
		moves:   ecs.NewEvents[swiftMoved](w),
		woundUp: engine.NewEmitter[state.WoundUp](w),
		spawner: newEnemySpawner(w, c),
	}
}

const (
	pages = 16
	// An arrow quivers at its mark's height until it is this old, then lunges and returns.
	arrowLungeTicks, arrowAwayTicks = 190, 170
)

func (s *index) station(t uint32) fixed.Vec {
	return fixed.V(1520, 540).Add(fixed.Vec{X: sway(t, 410, 60*int(s.boss.Phase)), Y: sway(t, 600, 140+50*int(s.boss.Phase))})
}

func (s *index) pose(part *state.Enemy, at fixed.Vec, t uint32) fixed.Vec {
	if part.Kind == state.IndexSpine {
		part.Angle = swing(cycle(s.frame.Tick, 260), 6)
		return s.boss.At
	}
	i, age := int(part.Index), t%s.tuning.Formation
	var place fixed.Vec
	switch s.boss.Formation(t, s.tuning.Formation) {
	case state.Wall:
		place = fixed.V(1130+90*(i%2), 130+55*i).Add(fixed.Vec{X: sway(s.frame.Tick+uint32(i)*12, 200, 40)})
	case state.Ring:
		place = around(s.boss, orbit(part, pages, s.frame.Tick, 520), 270+sway(age, 270, 60).Round())
	case state.Arrow:
		place = s.arrowTip(age).Add(fixed.V(55*((i+1)/2), 34*((i+1)/2)*(1-2*(i%2))))
	case state.Serpent:
		along := s.frame.Tick + uint32(pages-i)*13
		place = fixed.V(1000, 540).Add(fixed.Vec{X: sway(along, 1100, 620), Y: sway(along, 440, 380)})
	}
	part.Angle = swing(cycle(s.frame.Tick+uint32(i)*7, 50), 10) + fixed.Angle((place.Y-at.Y).Clamp(-partSpeed, partSpeed)/128)
	return place
}

func (s *index) arrowTip(age uint32) fixed.Vec {
	const restX, lungeX = 1080, 60
	switch {
	case age < state.ArrowLockTicks || age >= arrowLungeTicks+arrowAwayTicks:
		return fixed.Vec{X: fixed.Int(restX), Y: s.boss.At.Y}
	case age < arrowLungeTicks:
		return fixed.Vec{X: fixed.Int(restX+int(age-state.ArrowLockTicks)) + sway(age, 8, 4), Y: s.boss.Mark.Y}
	default:
		out := cycle(age-arrowLungeTicks, 2*arrowAwayTicks).Sin()
		return fixed.Vec{X: fixed.Int(restX+arrowLungeTicks-state.ArrowLockTicks).Lerp(fixed.Int(lungeX), out), Y: s.boss.Mark.Y}
	}
}

func (s *index) act(t uint32) {
	if t%s.tuning.Formation == 0 {
		s.spawner.spawnMissingParts(s.boss)
	}
	if age, marked := s.boss.MarkAge(s.frame.Tick, s.tuning.Formation); marked && age == 0 {
		s.boss.Mark = target(s.moves, t/s.tuning.Formation)
		s.woundUp.Emit(0, state.WoundUp{At: s.boss.At, Kind: state.IndexSpine})
	}
}
