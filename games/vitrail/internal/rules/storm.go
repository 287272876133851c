package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// squallDegrees is how far from level a storm's shots may blow.
const squallDegrees = 10

// blowStorm keeps the storm's field full: it blows in a shot from the right for
// each entity that is missing.
func (m *match) blowStorm(w *ecs.World) {
	if m.mode() != state.Storm {
		return
	}
	t := &m.Tuning.Storm
	shapes := [...]state.Shape{state.Bead, state.Bead, state.Bead, state.Bead, state.Needle, state.Needle, state.Drop, state.Blade}
	dice := m.dice(streamStorm, m.now())
	for range t.Entities*m.Crowd*int(min(m.stage.Clock, t.Gather))/int(t.Gather) - w.Len() {
		at := fixed.Vec{X: fixed.Int(state.Width + entryMargin), Y: dice.Between(0, fixed.Int(state.Height))}
		heading := fixed.HalfTurn + swing(dice.Angle(), squallDegrees)
		m.newShot.Spawn(newShotBundle(state.Shot{Shape: shapes[dice.IntN(len(shapes))], Damage: t.Damage}, at, heading.Vec(dice.Between(t.Slowest, t.Fastest))))
	}
}
