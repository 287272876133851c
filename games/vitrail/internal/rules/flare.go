package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// wholeField is a reach that covers the field from any place on it.
const wholeField = 3000 * fixed.One

func (m *match) spendFlare(seat uint8, at fixed.Vec) {
	if m.team.Flare < state.FlareFull {
		return
	}
	m.team.Flare, m.team.FlareFrom, m.team.FlareAt = 0, at, m.now()+m.Tuning.Flare.Gather
	m.memory.Flarer = seat
	m.cue(state.FlareSpent, seat, at)
}

// burstFlare turns shots into points and cracks armour, once the flare has gathered.
func (m *match) burstFlare(w *ecs.World) {
	if m.now() != m.team.FlareAt {
		return
	}
	seat, from, reach := m.memory.Flarer, m.team.FlareFrom, wholeField
	if m.mode() == state.Storm {
		reach = m.Tuning.Storm.FlareReach
	}
	m.team.CrackedUntil = m.now() + m.Tuning.Flare.Crack
	m.cue(state.FlareBurst, seat, from)
	if m.cashShots(w, seat, from, reach) >= sunburstShots {
		m.award(seat, sunburst)
	}
	for e, row := range m.enemies.All() {
		if row.D.Layer != 0 && onField(row.B.Vec) && row.B.Within(from, reach) {
			m.harm(e, seat, m.Tuning.Flare.Damage)
		}
	}
}

// cashShots turns the enemy shots near a place into points, and counts them.
func (m *match) cashShots(w *ecs.World, seat uint8, from fixed.Vec, reach fixed.Num) (count int) {
	for e, row := range m.shots.All() {
		if row.B.Within(from, reach) {
			m.swept.Emit(state.Seats, state.Swept{At: row.B.Vec, Shape: row.A.Shape})
			w.Commands().Despawn(e)
			count++
		}
	}
	m.credit(seat, int64(count)*m.team.Combo.Worth(m.Tuning.Flare.Points))
	return count
}
