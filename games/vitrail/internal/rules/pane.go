package rules

import (
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// paneClearance is how far from terrain a pane floats.
const paneClearance = 60 * fixed.One

func (m *match) dropPane(gift state.Gift, at fixed.Vec) {
	if gift == state.NoGift {
		return
	}
	at.X = min(at.X, fixed.Int(state.Width))
	m.newPane.SpawnLater(paneBundle{
		Position: motion.Position{Vec: m.clearOfTerrain(at, paneClearance)},
		Velocity: motion.Velocity{Vec: fixed.Vec{X: -m.Tuning.Pane.Speed}},
		Pane:     state.Pane{Gift: gift},
	})
}

func (m *match) clearOfTerrain(at fixed.Vec, clearance fixed.Num) fixed.Vec {
	top, bottom := m.gap(at.X)
	return fixed.Vec{X: at.X, Y: at.Y.Clamp(top+clearance, bottom-clearance)}
}

// collectPanes gives a pane that any Swift reaches to them all, so that
// teammates never race each other.
func (m *match) collectPanes(w *ecs.World) {
	for e, pane := range m.panes.All() {
		pane.B.Vec = m.clearOfTerrain(pane.B.Vec, paneClearance)
		i := slices.IndexFunc(m.hearts, func(h heart) bool { return h.at.Within(pane.B.Vec, m.Tuning.Pane.Reach) })
		if i < 0 {
			continue
		}
		seat, gift := m.hearts[i].seat, pane.A.Gift
		for _, row := range m.swifts.All() {
			m.give(gift, row.A, row.D)
		}
		m.credit(seat, m.team.Combo.Worth(m.Tuning.Pane.Points))
		m.collected.Emit(uint32(gift), state.Collected{At: pane.B.Vec, Seat: seat, Gift: gift})
		w.Commands().Despawn(e)
	}
}

func (m *match) give(gift state.Gift, swift *state.Swift, life *health.Health) {
	switch gift {
	case state.Repair:
		if !swift.Fallen {
			life.Heal(m.Tuning.Pane.Repair)
		}
	case state.Level:
		// The weakest weapon rises with the one in hand, which keeps switching worthwhile.
		raise := func(level *uint8) { *level = min(*level+1, state.MaxLevel) }
		raise(&swift.Levels[swift.Weapon])
		raise(&swift.Levels[slices.Index(swift.Levels[:], slices.Min(swift.Levels[:]))])
	case state.LongerThread:
		swift.Reach = min(swift.Reach+1, m.Tuning.Thread.ReachSteps)
	case state.SparePrism:
		swift.Prisms = min(swift.Prisms+1, m.Tuning.Prism.Most)
	case state.NoGift:
	}
}
