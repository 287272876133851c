package state

import (
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/fixed"
)

// Fired is one volley of a Swift's weapon.
type Fired struct {
	At     fixed.Vec
	Seat   uint8
	Weapon Weapon
	Level  uint8
}

// Struck is a bolt meeting an enemy: its weak point, or else its Armour.
type Struck struct {
	At     fixed.Vec
	Kind   Kind
	Armour bool
	Seat   uint8
	Weapon Weapon
	Damage int32
}

// Killed is an enemy or a boss's part breaking. Points include the combo.
type Killed struct {
	At, Velocity fixed.Vec
	Angle        fixed.Angle
	Kind         Kind
	Index, Seat  uint8
	Points       int64
}

// WoundUp is an enemy starting to announce an attack.
type WoundUp struct {
	At   fixed.Vec
	Kind Kind
}

// Attacked is one volley from an enemy, or a Nail's dart.
type Attacked struct {
	At    fixed.Vec
	Kind  Kind
	Index uint8
	Shape Shape
}

// Swept is an enemy shot turned into points: by a thread, or else with all the
// others, by the flare or the end of a boss's phase.
type Swept struct {
	At       fixed.Vec
	Shape    Shape
	ByThread bool
}

// Hurt is a Swift taking a hit.
type Hurt struct {
	At   fixed.Vec
	Seat uint8
}

// Fell is a Swift breaking and leaving its ember.
type Fell struct {
	At   fixed.Vec
	Seat uint8
}

// Collected is a Swift taking a pane.
type Collected struct {
	At   fixed.Vec
	Seat uint8
	Gift Gift
}

// HazardChanged is a hazard on the field starting to warn or, with On, to act.
type HazardChanged struct {
	At   fixed.Vec
	Kind HazardKind
	On   bool
}

// BossChanged is a boss fight entering a state.
type BossChanged struct {
	At    fixed.Vec
	Kind  BossKind
	State boss.State
	Phase uint8
}

// Cue is a [Moment]'s meaning.
type Cue uint8

// The cues. Those before CheckpointReached have a place and a seat.
const (
	Joined Cue = iota
	Relit
	Switched
	PrismPlanted
	PrismSplit
	PrismFaded
	PrismSnuffed
	ThreadJoined
	ThreadSnapped
	FlareSpent
	FlareBurst
	CheckpointReached
	FlareReady
	WindTurning
	Inhaling
	Exhaling
	LifeLost
	Resumed
	StageWon
	StageLost
)

// Moment is any other thing that deserves a sound or a flourish.
type Moment struct {
	Cue  Cue
	At   fixed.Vec
	Seat uint8
}
