package rules

import (
	"cmp"
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const (
	// Shots are light: a boss's breath carries them further than it does a Swift.
	shotLightness = 2
	// swallowReach is how near an inhaling boss a shot disappears.
	swallowReach = 90 * fixed.One
)

// placedHazard is a copy of a hazard that is acting in this tick.
type placedHazard struct {
	state.Hazard
	at fixed.Vec
}

// placeHazard brings on one of a stage's hazards, to scroll in from the right.
func (m *match) placeHazard(h *stage.Hazard, member int) {
	hazard := state.Hazard{Kind: h.Kind, Arms: h.Arms, Spin: h.Spin, Length: h.Length, Width: h.Width, Push: h.Push, OffAt: math.MaxUint32}
	at := fixed.Vec{X: fixed.Int(state.Width) + h.Width}
	switch {
	case h.Kind == state.Tracery:
		at = fixed.Vec{X: at.X + h.Length, Y: h.Y}
	case h.From == stage.Bottom:
		at.Y, hazard.Angle = fixed.Int(state.Height), fixed.Degrees(-90)
	default:
		hazard.Angle = fixed.QuarterTurn
	}
	hazard.Angle += h.Tilt
	if h.Kind != state.Tracery {
		at.X += max(-hazard.Angle.Vec(h.Length).X, 0)
	}
	if h.Period != 0 {
		// It acts whenever the clock, less its beat, is a whole number of periods.
		warn, beat := m.Tuning.Hazard.Of(h.Kind).Warn, (h.Beat+uint32(member)*h.Stagger)*state.BeatTicks
		hazard.WarnAt = m.now() + (h.Period+beat%h.Period-(m.stage.Clock+warn)%h.Period)%h.Period
		hazard.OnAt, hazard.OffAt, hazard.Period = hazard.WarnAt+warn, hazard.WarnAt+warn+h.On, h.Period
	}
	m.spawnHazard(hazard, at.Add(h.Step.Scale(member, 1)), fixed.Vec{X: -scroll})
}

// strikeOnce brings on a hazard of a boss's that warns, acts once, and goes.
func (m *match) strikeOnce(kind state.HazardKind, at fixed.Vec, angle, spin fixed.Angle, arms uint8, onTicks uint32) {
	t := m.Tuning.Hazard.Of(kind)
	m.spawnHazard(state.Hazard{
		Kind: kind, Arms: arms, Angle: angle, Spin: spin, Length: t.Length, Width: t.Width, Push: t.Push,
		WarnAt: m.now(), OnAt: m.now() + t.Warn, OffAt: m.now() + t.Warn + cmp.Or(onTicks, t.On),
	}, at, fixed.Vec{})
	m.hazardChanged.Emit(uint32(kind), state.HazardChanged{At: at, Kind: kind})
}

func (m *match) spawnHazard(hazard state.Hazard, at, velocity fixed.Vec) {
	if m.fixtures.Len() < maxHazards {
		m.newHazard.Spawn(hazardBundle{motion.Position{Vec: at}, motion.Velocity{Vec: velocity}, hazard})
	}
}

// timeHazards turns hazards and takes them through their cycles.
func (m *match) timeHazards(w *ecs.World) {
	m.currents, m.wheels = m.currents[:0], m.wheels[:0]
	now := m.now()
	for e, row := range m.fixtures.All() {
		h, at := row.A, row.B.Vec
		h.Angle += h.Spin
		if now >= h.OffAt {
			h.WarnAt, h.OnAt, h.OffAt = h.WarnAt+h.Period, h.OnAt+h.Period, h.OffAt+h.Period
		}
		reach := max(h.Angle.Vec(h.Length).X, 0)
		if h.Kind == state.Tracery {
			reach = h.Length
		}
		if now >= h.OffAt || at.X+reach+h.Width < 0 {
			w.Commands().Despawn(e)
			continue
		}
		if (now == h.WarnAt || now == h.OnAt) && onField(at) {
			m.hazardChanged.Emit(uint32(h.Kind), state.HazardChanged{At: at, Kind: h.Kind, On: now == h.OnAt})
		}
		if h.On(now) && h.Kind == state.Current {
			m.currents = append(m.currents, placedHazard{*h, at})
		} else if h.Kind == state.Tracery {
			m.wheels = append(m.wheels, placedHazard{*h, at})
		}
	}
}

// drift returns how far wind, breath and currents carry something in this tick.
func (m *match) drift(at fixed.Vec, lightness fixed.Num) fixed.Vec {
	drift := m.stage.Wind
	if m.stage.Breath != 0 {
		drift = drift.Add(at.Sub(m.boss.At).WithLen(m.stage.Breath * lightness))
	}
	for i := range m.currents {
		if c := &m.currents[i]; c.Covers(at.Sub(c.at), 0) {
			drift = drift.Add(c.Angle.Vec(c.Push))
		}
	}
	return drift
}

// driftShots carries enemy shots on wind, breath and currents, and the players'
// bolts on currents.
func (m *match) driftShots(w *ecs.World) {
	if m.stage.Wind == (fixed.Vec{}) && m.stage.Breath == 0 && len(m.currents) == 0 {
		return
	}
	for e, row := range m.shots.All() {
		row.B.Vec = row.B.Add(m.drift(row.B.Vec, shotLightness))
		if m.stage.Breath < 0 && row.B.Within(m.boss.At, swallowReach) {
			w.Commands().Despawn(e)
		}
	}
	for _, row := range m.bolts.All() {
		row.B.Vec = row.B.Add(m.drift(row.B.Vec, 0).Sub(m.stage.Wind))
	}
}

// stopShots ends the shots and bolts that meet terrain, and the small shots
// that meet tracery.
func (m *match) stopShots(w *ecs.World) {
	if len(m.Stage.Scenery.Terrain.Columns) == 0 && len(m.wheels) == 0 {
		return
	}
	for e, row := range m.shots.All() {
		at := row.B.Vec
		if m.inTerrain(at) || row.A.Shape.Small() && m.inTracery(at) {
			w.Commands().Despawn(e)
		}
	}
	for e, row := range m.bolts.All() {
		if m.inTerrain(row.B.Vec) {
			w.Commands().Despawn(e)
		}
	}
}

func (m *match) inTerrain(at fixed.Vec) bool {
	top, bottom := m.gap(at.X)
	return at.Y < top && top > 0 || at.Y > bottom && bottom < fixed.Int(state.Height)
}

func (m *match) inTracery(at fixed.Vec) bool {
	for i := range m.wheels {
		if wheel := &m.wheels[i]; wheel.Covers(at.Sub(wheel.at), 0) {
			return true
		}
	}
	return false
}
