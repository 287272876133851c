package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/score"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const (
	fullAxis = 127
	// emberSlowness is how many times slower than a steady Swift an ember drifts.
	emberSlowness = 3
)

// heart is where a Swift that has not fallen is.
type heart struct {
	seat uint8
	at   fixed.Vec
}

// flySwifts turns each seat's input into movement and action.
func (m *match) flySwifts(*ecs.World) {
	m.hearts = m.hearts[:0]
	for e, row := range m.swifts.All() {
		swift, at := row.A, row.B.Vec
		input := m.frame.Inputs[swift.Seat]
		swift.Steady = input.Held(state.ButtonSteady)
		next, scraped := m.keepInside(at.Add(m.thrust(swift, input)).Add(m.drift(at, 1)))
		row.C.Vec = next.Sub(at)
		m.switchWeapon(swift, at)
		if swift.Fallen {
			continue
		}
		m.hearts = append(m.hearts, heart{swift.Seat, next})
		if scraped {
			m.hurtSwift(e, m.Tuning.Swift.GroundDamage)
		}
		m.shoot(swift, next, input.Held(state.ButtonFire))
		m.handlePrism(swift, next)
		if m.frame.Pressed(int(swift.Seat), state.ButtonFlare) {
			m.spendFlare(swift.Seat, next)
		}
	}
}

func (m *match) thrust(swift *state.Swift, input engine.Input) fixed.Vec {
	speed := m.Tuning.Swift.Speed
	if swift.Fallen {
		speed = m.Tuning.Swift.SteadySpeed / emberSlowness
	} else if swift.Steady {
		speed = m.Tuning.Swift.SteadySpeed
	}
	return fixed.Vec{X: speed.Scale(int(input.X), fullAxis), Y: speed.Scale(int(input.Y), fullAxis)}.Limit(speed)
}

// keepInside returns the nearest place where a Swift fits, and whether terrain
// was in its way.
func (m *match) keepInside(at fixed.Vec) (inside fixed.Vec, scraped bool) {
	half := fixed.V(state.SwiftWidth/2, state.SwiftHeight/2)
	at.X = at.X.Clamp(half.X, fixed.Int(state.Width)-half.X)
	at.Y = at.Y.Clamp(half.Y, fixed.Int(state.Height)-half.Y)
	// Only the heart is hurt, by terrain as by anything else.
	top, bottom := m.gap(at.X)
	y := at.Y.Clamp(top+m.Tuning.Swift.Heart/2, bottom-m.Tuning.Swift.Heart/2)
	return fixed.Vec{X: at.X, Y: y}, y != at.Y
}

func (m *match) gap(x fixed.Num) (top, bottom fixed.Num) {
	return m.Stage.Scenery.Terrain.Gap(m.stage.Scroll(), x)
}

func (m *match) switchWeapon(swift *state.Swift, at fixed.Vec) {
	seat, chosen := int(swift.Seat), swift.Weapon
	if m.frame.Pressed(seat, state.ButtonNextWeapon) {
		chosen = (chosen + 1) % state.Weapons
	}
	if m.frame.Pressed(seat, state.ButtonPreviousWeapon) {
		chosen = (chosen + state.Weapons - 1) % state.Weapons
	}
	for w := range state.Weapons {
		if m.frame.Pressed(seat, w.Button()) {
			chosen = w
		}
	}
	if chosen != swift.Weapon {
		swift.Weapon = chosen
		m.cue(state.Switched, swift.Seat, at)
	}
}

// hurtSwifts applies this tick's shots, bodies and hazards.
func (m *match) hurtSwifts(*ecs.World) {
	for contact := range m.contacts.All() {
		swift := m.swiftOf.Get(contact.Sensor)
		if swift == nil {
			continue
		}
		if shot := m.shotOf.Get(contact.Other); shot != nil && shot.Spared>>swift.Seat&1 == 0 {
			m.hurtSwift(contact.Sensor, int32(shot.Damage))
		} else if enemy := m.enemyOf.Get(contact.Other); enemy != nil && enemy.Kind != state.Lantern {
			m.hurtSwift(contact.Sensor, m.Tuning.Swift.BodyDamage)
		}
	}
	for _, placed := range m.hazards.All() {
		hazard := placed.A
		if !hazard.On(m.now()) || hazard.Kind == state.Current {
			continue
		}
		for e, row := range m.swifts.All() {
			if hazard.Covers(row.B.Sub(placed.B.Vec), m.Tuning.Swift.Heart/2) {
				m.hurtSwift(e, m.Tuning.Hazard.Of(hazard.Kind).Damage)
			}
		}
	}
}

func (m *match) hurtSwift(e ecs.Entity, damage int32) {
	if m.stage.Status != state.Playing {
		return
	}
	safety := m.Tuning.Swift.Safety
	if m.mode() == state.Storm {
		safety = m.Tuning.Storm.Safety
	}
	swift, life, at := m.swiftOf.Get(e), m.healthOf.Get(e), m.positionOf.Get(e).Vec
	if life.Take(m.now(), percent(damage, m.Difficulty.Damage), safety) == 0 {
		return
	}
	m.outcome.Seats[swift.Seat].Hits++
	m.team.Combo = score.Combo{}
	m.hurt.Emit(uint32(swift.Seat), state.Hurt{At: at, Seat: swift.Seat})
	switch {
	case life.Points > 0:
	case m.mode() == state.Storm:
		life.Points = life.Max
	default:
		swift.Fallen, swift.Rekindled = true, 0
		m.fell.Emit(uint32(swift.Seat), state.Fell{At: at, Seat: swift.Seat})
	}
}
