package state

import (
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/weapon"
)

// Kind is a kind of enemy, or of a boss's part.
type Kind uint8

// The enemies, then each boss's parts with its core first, then their number.
const (
	Moth Kind = iota
	Nail
	Censer
	Shutter
	Bobbin
	Snuffer
	Gutter
	Lantern
	Caltrop
	Slag
	Gargoyle

	CockBody
	CockHead
	CockTail
	CockVane

	GreatBell
	Bell

	BellowsMouth
	BellowsBoard
	BellowsPipe

	IndexSpine
	IndexPage

	EclipseSun
	EclipseMoon
	EclipseRay

	Kinds
)

const (
	enemyNames = "moth nail censer shutter bobbin snuffer gutter lantern caltrop slag gargoyle"
	kindNames  = enemyNames + " body head tail vane great_bell bell mouth board pipe spine page sun moon ray"
)

func (k Kind) String() string { return Name(kindNames, k) }

// UnmarshalText reads the name of an enemy that is not part of a boss.
func (k *Kind) UnmarshalText(text []byte) error { return Parse(enemyNames, "enemy", text, k) }

// Part reports whether k belongs to a boss.
func (k Kind) Part() bool { return k >= CockBody }

// Core reports whether k is the part whose health is the boss's own.
func (k Kind) Core() bool {
	return k == CockBody || k == GreatBell || k == BellowsMouth || k == IndexSpine || k == EclipseSun
}

// Unbreakable reports whether k is a part that only shields others.
func (k Kind) Unbreakable() bool { return k == BellowsBoard || k == EclipseMoon }

// Size returns the width and height of the box in which k is hit.
func (k Kind) Size() (width, height int) {
	size := [Kinds][2]int16{
		Moth: {64, 56}, Nail: {56, 56}, Censer: {76, 96}, Shutter: {96, 120},
		Bobbin: {72, 72}, Snuffer: {80, 72}, Gutter: {96, 60}, Lantern: {64, 88},
		Caltrop: {100, 100}, Slag: {92, 92}, Gargoyle: {220, 180},
		CockBody: {220, 190}, CockHead: {110, 120}, CockTail: {150, 230}, CockVane: {84, 84},
		GreatBell: {250, 270}, Bell: {120, 130},
		BellowsMouth: {160, 150}, BellowsBoard: {400, 90}, BellowsPipe: {70, 150},
		IndexSpine: {150, 210}, IndexPage: {64, 84},
		EclipseSun: {230, 230}, EclipseMoon: {250, 250}, EclipseRay: {90, 90},
	}[k]
	return int(size[0]), int(size[1])
}

// Enemy is one of the Tarnish, or a part of a boss. It also has a collision.Box
// and a health.Health.
type Enemy struct {
	Kind Kind
	// Index is its place in its wave, or among a boss's parts of its kind.
	Index uint8
	// Serial names it for its whole life, whatever the players do.
	Serial uint32
	BornAt uint32
	// Angle is its pose: a heading for a Nail, Snuffer or Ray, and for all else
	// a clockwise tilt from upright. A Gutter on the ceiling has a half turn.
	Angle fixed.Angle
	// Home is what it hangs from or returns to: the top of a Censer's chain, a
	// bell's pivot, the far end of a Bobbin's wire.
	Home fixed.Vec
	// Armoured says that its weak point is shut. Veiled says that it is in the
	// dark, where it takes less damage and missiles cannot find it.
	Armoured, Veiled bool
	// Gift is what it leaves when it dies.
	Gift Gift
	// Gun is its place in the match's list of guns; zero is none. Unless its
	// wave chose that gun, it takes its kind's guns in turn, counted by Attacks.
	Gun     uint16
	OwnGun  bool
	Attacks uint8
	// Trigger times its attack, a Nail's dart included.
	Trigger weapon.Trigger
	// Speed, Sway and LeaveAt are what its wave asked of it.
	Speed, Sway fixed.Num
	LeaveAt     uint32
}

// Shape is the form of an enemy shot.
type Shape uint8

// The shapes, and how many there are. Those before Blade are small.
const (
	Bead Shape = iota
	Needle
	Drop
	Smoke
	Blade
	Orb
	Shapes
)

const shapeNames = "bead needle drop smoke blade orb"

func (s Shape) String() string { return Name(shapeNames, s) }

// UnmarshalText reads a shape's name.
func (s *Shape) UnmarshalText(text []byte) error { return Parse(shapeNames, "shape", text, s) }

// Small reports whether a thread can sweep the shape up.
func (s Shape) Small() bool { return s < Blade }

// Radius is half the side of the box in which the shape hits.
func (s Shape) Radius() int {
	return int([Shapes]uint8{Bead: 7, Needle: 5, Drop: 7, Smoke: 13, Blade: 12, Orb: 20}[s])
}

// Shot is an enemy's shot. It points along its velocity.
type Shot struct {
	Shape  Shape
	Damage uint8
	// Spared has a bit for each seat whose thread it has crossed, and which it
	// can no longer hit.
	Spared uint8
}
