package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// Swifts enter in a column at entryX, entryGap apart.
const entryX, entryGap = 280, 130

// followSeats gives each taken seat a Swift, and takes it from each empty one.
func (m *match) followSeats(w *ecs.World) {
	var flying [state.Seats]bool
	for e, row := range m.swifts.All() {
		seat := row.A.Seat
		flying[seat] = true
		if !m.frame.Inputs[seat].Present {
			away := &m.memory.Away[seat]
			away.Swift, away.Health = *row.A, *row.D
			w.Commands().Despawn(e)
		}
	}
	for seat := range uint8(state.Seats) {
		if m.frame.Inputs[seat].Present && !flying[seat] {
			m.join(seat)
		}
	}
}

// join spawns a seat's Swift, as it was if the seat has been taken before, and
// armed no worse than its teammates.
func (m *match) join(seat uint8) {
	away := &m.memory.Away[seat]
	swift, life := away.Swift, away.Health
	if life.Max == 0 {
		level := m.Stage.Level
		if m.Practice {
			level = max(level, m.Tuning.Match.PracticeLevel)
		}
		swift = state.Swift{Seat: seat, Prisms: 1, Levels: [...]uint8{level, level, level, level}}
		life = health.Full(m.Tuning.Swift.Health)
	}
	away.Swift, away.Health = state.Swift{}, health.Health{}
	for _, row := range m.swifts.All() {
		swift.Reach = max(swift.Reach, row.A.Reach)
		for i, level := range row.A.Levels {
			swift.Levels[i] = max(swift.Levels[i], level)
		}
	}
	at := m.enter(seat, &life)
	heart := m.Tuning.Swift.Heart / 2
	m.newSwift.Spawn(swiftBundle{
		Position: motion.Position{Vec: at},
		Box:      collision.Box{Half: fixed.Vec{X: heart, Y: heart}},
		Sensor:   collision.Sensor{Mask: layerEnemy | layerShot},
		Health:   life, Swift: swift,
	})
	m.cue(state.Joined, seat, at)
}

// enter makes a Swift safe for a moment, and returns its place at the left.
func (m *match) enter(seat uint8, life *health.Health) fixed.Vec {
	life.SafeUntil = m.now() + m.Tuning.Swift.EntrySafety
	at := fixed.V(entryX, state.Height/2+entryGap*(2*int(seat)+1-max(m.Players, int(seat)+1))/2)
	at, _ = m.keepInside(at)
	for i := range m.memory.Trails[seat] {
		m.memory.Trails[seat][i] = toPixel(at)
	}
	return at
}
