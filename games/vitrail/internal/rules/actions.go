package rules

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// weaponChoice switches a Swift's weapon at the press of a button, even while it
// is fallen.
type weaponChoice struct {
	seats  *engine.Seats
	swifts *ecs.Query2[state.Swift, motion.Position]
	cues   cues
}

func newWeaponChoice(w *ecs.World) *weaponChoice {
	return &weaponChoice{
		seats:  engine.NewSeats(w),
		swifts: ecs.NewQuery2[state.Swift, motion.Position](w),
		cues:   newCues(w),
	}
}

func (s *weaponChoice) Update(*ecs.World) {
	const choiceButtons = state.ButtonNextWeapon | state.ButtonPreviousWeapon |
		state.ButtonStandard | state.ButtonSpread | state.ButtonLaser | state.ButtonMissile
	for _, row := range s.swifts.All() {
		swift, at := row.A, row.B.Vec
		if !s.seats.Pressed(int(swift.Seat), choiceButtons) {
			continue
		}
		if chosen := s.chosen(int(swift.Seat), swift.Weapon); chosen != swift.Weapon {
			swift.Weapon = chosen
			s.cues.emit(state.Switched, swift.Seat, at)
		}
	}
}

// chosen returns the weapon in hand after a seat's presses in this tick.
func (s *weaponChoice) chosen(seat int, inHand state.Weapon) state.Weapon {
	if s.seats.Pressed(seat, state.ButtonNextWeapon) {
		inHand = (inHand + 1) % state.Weapons
	}
	if s.seats.Pressed(seat, state.ButtonPreviousWeapon) {
		inHand = (inHand + state.Weapons - 1) % state.Weapons
	}
	for w := range state.Weapons {
		if s.seats.Pressed(seat, w.Button()) {
			inHand = w
		}
	}
	return inHand
}

// actions lets each Swift in play shoot and plant a prism. They are one system
// because the order of spawns is hashed: one Swift's bolts and prism, then the
// next one's.
type actions struct {
	weapons *tuning.Weapons
	prism   *tuning.Prism
	frame   *engine.Frame
	seats   *engine.Seats
	moves   *ecs.Events[swiftMoved]
	swiftOf *ecs.Accessor[state.Swift]
	flying  *ecs.Query[state.Bolt]
	prisms  *ecs.Spawner[prismBundle]
	fired   *engine.Emitter[state.Fired]
	bolts   boltSpawner
	cues    cues
}

func newActions(w *ecs.World, c *Config) *actions {
	return &actions{
		weapons: &c.Tuning.Weapon,
		prism:   &c.Tuning.Prism,
		frame:   ecs.Resource[engine.Frame](w),
		seats:   engine.NewSeats(w),
		moves:   ecs.NewEvents[swiftMoved](w),
		swiftOf: ecs.NewAccessor[state.Swift](w),
		flying:  ecs.NewQuery[state.Bolt](w),
		prisms:  ecs.NewSpawner[prismBundle](w),
		fired:   engine.NewEmitter[state.Fired](w),
		bolts:   newBoltSpawner(w, c),
		cues:    newCues(w),
	}
}

func (s *actions) Update(*ecs.World) {
	for move := range s.moves.All() {
		swift := s.swiftOf.Get(move.entity)
		s.shoot(swift, move.at)
		if swift.Prisms == 0 && s.frame.Tick >= swift.PrismAt {
			swift.Prisms = 1
		}
		if swift.Prisms > 0 && s.seats.Pressed(int(swift.Seat), state.ButtonPrism) {
			s.plantPrism(swift, move.at)
		}
	}
}

// shoot fires a Swift's weapon if its button is held. All four weapons share one
// trigger, so switching does not skip a reload.
func (s *actions) shoot(swift *state.Swift, at fixed.Vec) {
	now, level := s.frame.Tick, swift.Levels[swift.Weapon]
	gun := s.weapons.Level(swift.Weapon, level)
	if s.seats.Input(int(swift.Seat)).Held(state.ButtonFire) && swift.Trigger.Ready(now) {
		swift.Trigger.Pull(now, &gun.Weapon, 0)
	}
	aim, fired := swift.Trigger.Fire(now, &gun.Weapon)
	if !fired || s.flying.Len() >= stage.MaxShots {
		return
	}
	beak := at.Add(fixed.V(state.SwiftWidth/2, 0))
	bolt := state.Bolt{Seat: swift.Seat, Weapon: swift.Weapon, Level: level, Pierce: gun.Pierce, Damage: int16(min(gun.Damage, math.MaxInt16))}
	if gun.Homing != 0 {
		bolt.Until = now + gun.Fuel
	}
	for i := range gun.Shots() {
		offset, velocity := gun.Shot(i, aim)
		s.bolts.spawnLater(bolt, beak.Add(offset), velocity)
	}
	s.fired.Emit(uint32(swift.Seat), state.Fired{At: beak, Seat: swift.Seat, Weapon: swift.Weapon, Level: level})
}

func (s *actions) plantPrism(swift *state.Swift, at fixed.Vec) {
	now := s.frame.Tick
	swift.Prisms--
	swift.PrismAt = now + s.prism.Recharge
	at.X = min(at.X+s.prism.Ahead, fixed.Int(state.Width-state.PrismRadius))
	s.prisms.SpawnLater(prismBundle{
		Position: motion.Position{Vec: at},
		Prism:    state.Prism{Seat: swift.Seat, PlantedAt: now, Until: now + s.prism.Life},
	})
	s.cues.emit(state.PrismPlanted, swift.Seat, at)
}
