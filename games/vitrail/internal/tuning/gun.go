package tuning

import (
	"math"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/datafile"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/weapon"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// leastWindupTicks gives players their warning, and outlasts a teammate's lag.
const leastWindupTicks = engine.TickRate / 4

// Aim is how a gun chooses its direction.
type Aim uint8

// The aims. A Lob is halfway between AtSwift and straight up, and Facing is the
// enemy's own angle.
const (
	AtSwift Aim = iota
	Left
	Lob
	Facing
)

// UnmarshalText reads an aim's name.
func (a *Aim) UnmarshalText(text []byte) error {
	return state.Parse("swift left lob facing", "aim", text, a)
}

// Gun is an enemy's weapon.
type Gun struct {
	weapon.Weapon
	Shape state.Shape `default:"bead"`
	Aim   Aim         `default:"swift"`
	// Skew turns the first volley away from the aim.
	Skew fixed.Angle `range:"-180,180" default:""`
	// Fall is the pull of gravity on its shots.
	Fall fixed.Num `unit:"/s/s" range:"-1000,1000" default:""`
	// With Beats, it fires only on the first of every so many beats, each member
	// of a wave Stagger beats after the one before.
	Beats   uint32 `range:"0,64" default:""`
	Stagger uint32 `range:"0,64" default:""`
}

// Check reports what the ranges of single keys cannot.
func (g Gun) Check(file, name string) error {
	fault := func(key, problem string) error {
		return &datafile.Error{File: file, Key: "gun." + name + "." + key, Problem: problem}
	}
	switch {
	case g.Windup < leastWindupTicks:
		return fault("windup", "every attack is announced: write 0.25 seconds or more")
	case g.Damage < 1 || g.Damage > math.MaxUint8:
		return fault("damage", "write a number from 1 to 255")
	case g.Hole >= g.Count:
		return fault("hole", "it leaves no shots: write less than count")
	}
	return nil
}
