package rules

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// prismFade removes the prisms whose time is up.
type prismFade struct {
	frame  *engine.Frame
	prisms *ecs.Query2[state.Prism, motion.Position]
	cues   cues
}

func newPrismFade(w *ecs.World) *prismFade {
	return &prismFade{
		frame:  ecs.Resource[engine.Frame](w),
		prisms: ecs.NewQuery2[state.Prism, motion.Position](w),
		cues:   newCues(w),
	}
}

func (s *prismFade) Update(w *ecs.World) {
	for e, row := range s.prisms.All() {
		prism, at := row.A, row.B.Vec
		if s.frame.Tick >= prism.Until {
			s.cues.emit(state.PrismFaded, prism.Seat, at)
			w.Commands().Despawn(e)
		}
	}
}

// prismSplit turns each white bolt that passes through a prism into a red, a
// green and a blue one.
type prismSplit struct {
	tuning  *tuning.Prism
	frame   *engine.Frame
	prisms  *ecs.Query2[state.Prism, motion.Position]
	bolts   *ecs.Query3[state.Bolt, motion.Position, motion.Velocity]
	spawner boltSpawner
	cues    cues
}

func newPrismSplit(w *ecs.World, c *Config) *prismSplit {
	return &prismSplit{
		tuning:  &c.Tuning.Prism,
		frame:   ecs.Resource[engine.Frame](w),
		prisms:  ecs.NewQuery2[state.Prism, motion.Position](w),
		bolts:   ecs.NewQuery3[state.Bolt, motion.Position, motion.Velocity](w),
		spawner: newBoltSpawner(w, c),
		cues:    newCues(w),
	}
}

func (s *prismSplit) Update(*ecs.World) {
	for _, row := range s.prisms.All() {
		prism, at := row.A, row.B.Vec
		if s.frame.Tick >= prism.Until {
			continue
		}
		count := s.splitBoltsAt(at)
		if count > 0 {
			s.cues.emit(state.PrismSplit, prism.Seat, at)
		}
	}
}

func (s *prismSplit) splitBoltsAt(prismAt fixed.Vec) (count int) {
	for _, row := range s.bolts.All() {
		bolt, at, velocity := row.A, row.B, row.C
		if bolt.Tint != state.White || !at.Within(prismAt, fixed.Int(state.PrismRadius)) {
			continue
		}
		bolt.Tint, bolt.Damage = state.Green, int16(max(percent(int32(bolt.Damage), s.tuning.Damage), 1))
		red, blue := *bolt, *bolt
		red.Tint, blue.Tint = state.Red, state.Blue
		s.spawner.spawnLater(red, at.Vec, velocity.Rotate(-s.tuning.Spread))
		s.spawner.spawnLater(blue, at.Vec, velocity.Rotate(s.tuning.Spread))
		count++
	}
	return count
}

type prismBundle struct {
	motion.Position
	motion.Velocity
	state.Prism
}

// nearestPrism returns the nearest prism that every player has had time to see
// planted, or no entity.
func nearestPrism(prisms *ecs.Query2[state.Prism, motion.Position], from fixed.Vec, now uint32) (nearest ecs.Entity, at fixed.Vec) {
	least := int64(math.MaxInt64)
	for e, row := range prisms.All() {
		apart := row.B.Sub(from)
		if distance := apart.Dot(apart); distance < least && now >= row.A.PlantedAt+lagTicks {
			nearest, at, least = e, row.B.Vec, distance
		}
	}
	return nearest, at
}
