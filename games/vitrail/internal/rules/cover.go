package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// cover removes the shots and bolts that meet terrain, and the small shots that
// meet tracery.
type cover struct {
	hasTerrain bool
	shots      *ecs.Query2[state.Shot, motion.Position]
	bolts      *ecs.Query[motion.Position]
	wheels     *ecs.Events[traceryTurned]
	ground     ground
}

func newCover(w *ecs.World, c *Config) *cover {
	return &cover{
		hasTerrain: len(c.Stage.Scenery.Terrain.Columns) > 0,
		shots:      ecs.NewQuery2[state.Shot, motion.Position](w),
		bolts:      ecs.NewQuery[motion.Position](w, ecs.With[state.Bolt]()),
		wheels:     ecs.NewEvents[traceryTurned](w),
		ground:     newGround(w, c),
	}
}

func (s *cover) Update(w *ecs.World) {
	hasTracery := s.wheels.Len() > 0
	if !s.hasTerrain && !hasTracery {
		return
	}
	for e, row := range s.shots.All() {
		shot, at := row.A, row.B.Vec
		if s.ground.contains(at) || hasTracery && shot.Shape.Small() && s.inTracery(at) {
			w.Commands().Despawn(e)
		}
	}
	for e, at := range s.bolts.All() {
		if s.ground.contains(at.Vec) {
			w.Commands().Despawn(e)
		}
	}
}

func (s *cover) inTracery(at fixed.Vec) bool {
	for wheel := range s.wheels.All() {
		if wheel.hazard.Covers(at.Sub(wheel.at), 0) {
			return true
		}
	}
	return false
}
