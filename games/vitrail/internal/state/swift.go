// Package state is what a match of Vitrail is made of: the components,
// resources and events that the rules write, and that the view, the sound and
// the bot read. Everything on the field also has a motion.Position and a
// motion.Velocity. Lengths are pixels, speeds pixels a tick, and every field
// named ...At or ...Until is a tick of engine.Frame.
package state

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/weapon"
)

// The field's size, the Swift's, and the number of seats.
const (
	Width       = 1920
	Height      = 1080
	SwiftWidth  = 64
	SwiftHeight = 30
	Seats       = 4
)

// The buttons of an engine.Input.
const (
	ButtonFire engine.Buttons = 1 << iota
	ButtonSteady
	ButtonPrism
	ButtonFlare
	ButtonNextWeapon
	ButtonPreviousWeapon
	// ButtonStandard to ButtonMissile pick a weapon directly.
	ButtonStandard
	ButtonSpread
	ButtonLaser
	ButtonMissile
)

// Weapon is one of a Swift's four weapons.
type Weapon uint8

// The weapons, and how many there are.
const (
	Standard Weapon = iota
	Spread
	Laser
	Missile
	Weapons
)

// MaxLevel is a weapon's highest level; the lowest is 0.
const MaxLevel = 3

func (w Weapon) String() string { return Name(weaponNames, w) }

// Button returns the button that picks w.
func (w Weapon) Button() engine.Buttons { return ButtonStandard << w }

const weaponNames = "standard spread laser missile"

// Swift is a player's bird. It also has a health.Health, and its collision.Box
// is its heart. It exists while its seat is taken, as an ember once fallen.
type Swift struct {
	Seat   uint8
	Weapon Weapon
	Levels [Weapons]uint8
	// Prisms is the number in hand. With none, one is back at PrismAt.
	Prisms  uint8
	PrismAt uint32
	// Reach is the number of longer-thread panes collected.
	Reach          uint8
	Steady, Fallen bool
	// Rekindled rises from 0 to 1 while a thread holds the ember.
	Rekindled fixed.Num
	Trigger   weapon.Trigger
}

// Tint is the colour of a bolt that has passed through a prism.
type Tint uint8

// The tints. A White bolt has not been split.
const (
	White Tint = iota
	Red
	Green
	Blue
)

// Bolt is a player's shot. It points along its velocity.
type Bolt struct {
	Seat   uint8
	Weapon Weapon
	Level  uint8
	Tint   Tint
	// Pierce is how many more enemies it can pass through, and Last the serial
	// of the one that it is passing through.
	Pierce uint8
	Damage int16
	Last   uint32
	// Until ends a missile that never finds its target.
	Until uint32
}

// PrismRadius is how near a bolt must pass a prism to split.
const PrismRadius = 44

// Prism is a planted prism.
type Prism struct {
	Seat             uint8
	PlantedAt, Until uint32
}

// Gift is what a loose pane gives to the whole team.
type Gift uint8

// The gifts.
const (
	NoGift Gift = iota
	Repair
	Level
	LongerThread
	SparePrism
)

const giftNames = "none repair level thread prism"

func (g Gift) String() string { return Name(giftNames, g) }

// UnmarshalText reads a gift's name.
func (g *Gift) UnmarshalText(text []byte) error { return Parse(giftNames, "gift", text, g) }

// Pane is a pick-up, about 48 pixels across.
type Pane struct{ Gift Gift }

// Thread is one thread of light. It runs straight from From to Bend and on to
// To; the bend trails behind the movement of its ends.
type Thread struct {
	// Lit says that it is there. Relighting says that one end is an ember.
	Lit, Relighting bool
	// A is the seat at From. B is the seat at To, or A again if To is a prism.
	A, B           uint8
	From, Bend, To fixed.Vec
	// Strength dims from 1 to 0 as it sweeps, and Strain rises from 0 to 1 as
	// it is stretched. At either limit it snaps.
	Strength, Strain fixed.Num
	// SnapAt is set once it is spent. It cannot form again before MendAt.
	SnapAt, MendAt uint32
}

// Threads is the resource that holds a thread for each pair of Swifts, and one
// from each Swift to a prism.
type Threads struct {
	All [Seats * (Seats + 1) / 2]Thread
}
