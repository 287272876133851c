package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const (
	// A boss's breath carries a shot this many times as far as it does a Swift.
	shotLightness = 2
	// swallowReach is how near an inhaling boss a shot disappears.
	swallowReach = 90 * fixed.One
)

// drift carries enemy shots on wind, breath and currents, and the players' bolts
// on currents alone.
type drift struct {
	stage *state.Stage
	boss  *state.Boss
	shots *ecs.Query[motion.Position]
	bolts *ecs.Query[motion.Position]
	air   air
}

func newDrift(w *ecs.World) *drift {
	return &drift{
		stage: ecs.Resource[state.Stage](w),
		boss:  ecs.Resource[state.Boss](w),
		shots: ecs.NewQuery[motion.Position](w, ecs.With[state.Shot]()),
		bolts: ecs.NewQuery[motion.Position](w, ecs.With[state.Bolt]()),
		air:   newAir(w),
	}
}

func (s *drift) Update(w *ecs.World) {
	if s.air.still() {
		return
	}
	for e, at := range s.shots.All() {
		at.Vec = at.Add(s.air.push(at.Vec, shotLightness))
		if s.stage.Breath < 0 && at.Within(s.boss.At, swallowReach) {
			w.Commands().Despawn(e)
		}
	}
	for _, at := range s.bolts.All() {
		at.Vec = at.Add(s.air.currentsAt(at.Vec))
	}
}

// air is the tool that says how far wind, breath and currents carry things in
// this tick.
type air struct {
	stage    *state.Stage
	boss     *state.Boss
	currents *ecs.Events[currentFlowed]
}

func newAir(w *ecs.World) air {
	return air{ecs.Resource[state.Stage](w), ecs.Resource[state.Boss](w), ecs.NewEvents[currentFlowed](w)}
}

func (a *air) still() bool {
	return a.stage.Wind == (fixed.Vec{}) && a.stage.Breath == 0 && a.currents.Len() == 0
}

// push adds up all three at a place. The breath is multiplied by lightness.
func (a *air) push(at fixed.Vec, lightness fixed.Num) fixed.Vec {
	push := a.stage.Wind
	if a.stage.Breath != 0 {
		push = push.Add(at.Sub(a.boss.At).WithLen(a.stage.Breath * lightness))
	}
	if a.currents.Len() > 0 {
		push = push.Add(a.currentsAt(at))
	}
	return push
}

func (a *air) currentsAt(at fixed.Vec) (push fixed.Vec) {
	for current := range a.currents.All() {
		if current.hazard.Covers(at.Sub(current.at), 0) {
			push = push.Add(current.push)
		}
	}
	return push
}
