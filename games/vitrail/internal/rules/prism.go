package rules

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// handlePrism refills an empty hand, and plants a prism on the press.
func (m *match) handlePrism(swift *state.Swift, at fixed.Vec) {
	t := &m.Tuning.Prism
	if swift.Prisms == 0 && m.now() >= swift.PrismAt {
		swift.Prisms = 1
	}
	if swift.Prisms == 0 || !m.frame.Pressed(int(swift.Seat), state.ButtonPrism) {
		return
	}
	swift.Prisms--
	swift.PrismAt = m.now() + t.Recharge
	at.X = min(at.X+t.Ahead, fixed.Int(state.Width-state.PrismRadius))
	m.newPrism.SpawnLater(prismBundle{
		Position: motion.Position{Vec: at},
		Prism:    state.Prism{Seat: swift.Seat, PlantedAt: m.now(), Until: m.now() + t.Life},
	})
	m.cue(state.PrismPlanted, swift.Seat, at)
}

// shinePrisms splits the white bolts that pass through a prism, and ends the
// prisms whose time is up.
func (m *match) shinePrisms(w *ecs.World) {
	t := &m.Tuning.Prism
	for e, prism := range m.prisms.All() {
		if m.now() >= prism.A.Until {
			m.cue(state.PrismFaded, prism.A.Seat, prism.B.Vec)
			w.Commands().Despawn(e)
			continue
		}
		split := false
		for _, row := range m.bolts.All() {
			if row.A.Tint != state.White || !row.B.Within(prism.B.Vec, fixed.Int(state.PrismRadius)) {
				continue
			}
			row.A.Tint, row.A.Damage = state.Green, int16(max(percent(int32(row.A.Damage), t.Damage), 1))
			red, blue := *row.A, *row.A
			red.Tint, blue.Tint = state.Red, state.Blue
			m.spawnBolt(red, row.B.Vec, row.C.Rotate(-t.Spread))
			m.spawnBolt(blue, row.B.Vec, row.C.Rotate(t.Spread))
			split = true
		}
		if split {
			m.cue(state.PrismSplit, prism.A.Seat, prism.B.Vec)
		}
	}
}

// nearestPrism returns the nearest prism that every player has had time to see
// planted, or no entity.
func (m *match) nearestPrism(from fixed.Vec) (nearest ecs.Entity, at fixed.Vec) {
	least := int64(math.MaxInt64)
	for e, row := range m.prisms.All() {
		apart := row.B.Sub(from)
		if distance := apart.Dot(apart); distance < least && m.now() >= row.A.PlantedAt+lagTicks {
			nearest, at, least = e, row.B.Vec, distance
		}
	}
	return nearest, at
}
