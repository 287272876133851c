// Package testgame is a small, quick game for testing everything online. Ships
// move and fire, and motes drift about, hit ships and are shot for points.
package testgame

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
)

// The buttons.
const (
	// Fire shoots once for each press.
	Fire engine.Buttons = 1 << iota
	// Warp moves the ship half a field away.
	Warp
	// Finish ends the match as cleared.
	Finish
)

const (
	// FieldSize is the side of the square field, whose edges wrap for motes.
	FieldSize = 1024
	// ShipSpeed is the distance that a ship moves in a tick.
	ShipSpeed = 4
	// ShotSpeed is the distance that a shot moves right in a tick.
	ShotSpeed = 8
	// ShotTicks is how long a shot lives.
	ShotTicks = 40

	reach      = 16
	killPoints = 100
)

// Position is where something is.
type Position struct {
	X int32 `rate:"test.Velocity.X"`
	Y int32 `rate:"test.Velocity.Y"`
}

// Velocity is the distance moved in a tick.
type Velocity struct{ X, Y int32 }

// Ship is a seat's piece. It exists while the seat is taken.
type Ship struct{ Seat uint8 }

// Shot is what a ship fires.
type Shot struct {
	Seat    uint8
	Expires uint32
}

// Mote is a target, and a hazard.
type Mote struct{}

// Fired is the event of a shot.
type Fired struct{ Seat int }

// Game is the rules. The zero value is an endless, deterministic game named
// "test" on an empty field. Each shot scores a point, and each kill a hundred.
type Game struct {
	// Name replaces "test".
	Name string
	// Motes is the number of motes, which stays the same throughout.
	Motes int
	// Ticks, if not 0, is when the match ends as cleared.
	Ticks uint32
	// PanicAt, if not 0, is the tick at which a system panics.
	PanicAt uint32
	// Loose withdraws the promise of determinism, so that snapshots are sent.
	Loose bool
	// Extend, if set, runs at the end of Setup.
	Extend func(w *ecs.World, s *ecs.Schedule)
}

// Info declares one to four players, the usual three options and one achievement.
func (g Game) Info() engine.Info {
	name := g.Name
	if name == "" {
		name = "test"
	}
	return engine.Info{
		Name: name, Title: "Test", Rules: 1, MinPlayers: 1, MaxPlayers: 4, Deterministic: !g.Loose,
		Options: []engine.Option{
			{Name: engine.OptionStage, Title: "Stage", Choices: choices("1", "2"), File: true},
			{Name: engine.OptionDifficulty, Title: "Difficulty", Choices: choices("easy", "normal", "hard"), Default: "normal"},
			{Name: engine.OptionSpeed, Title: "Speed", Choices: choices("50", "100", "200", "400"), Default: "100"},
		},
		Achievements: []engine.Achievement{{Name: "first-shot", Title: "First shot", Description: "Fire once."}},
	}
}

func choices(values ...string) []engine.Choice {
	list := make([]engine.Choice, len(values))
	for i, value := range values {
		list[i] = engine.Choice{Value: value, Title: value}
	}
	return list
}

// Setup builds the field.
func (g Game) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	ecs.Register[Position](w, "test.Position")
	ecs.Register[Velocity](w, "test.Velocity")
	ecs.Register[Ship](w, "test.Ship")
	ecs.Register[Shot](w, "test.Shot")
	ecs.Register[Mote](w, "test.Mote")
	r := newRules(g, w)
	*r.random = fixed.NewRand(m.Seed)
	for range g.Motes {
		r.newMote.Spawn(r.randomMote())
	}
	s.Add("seat", ecs.SystemFunc(r.seat))
	s.Add("steer", ecs.SystemFunc(r.steer))
	s.Add("move", ecs.SystemFunc(r.move))
	s.Add("collide", ecs.SystemFunc(r.collide))
	s.Add("end", ecs.SystemFunc(r.end))
	if g.Extend != nil {
		g.Extend(w, s)
	}
	return nil
}

// NewBot returns a player that wanders and fires at random.
func (Game) NewBot(_ *ecs.World, seat int, seed uint64) engine.Bot {
	random := fixed.NewRand(seed<<8 | uint64(seat))
	var in engine.Input
	return func() engine.Input {
		if random.IntN(10) == 0 {
			in.X, in.Y = int8(random.IntN(3)-1)*127, int8(random.IntN(3)-1)*127
		}
		if random.IntN(8) == 0 {
			in.Buttons ^= Fire
		}
		return in
	}
}

// ShipAt returns where a seat's ship is, and false if it has none.
func ShipAt(w *ecs.World, seat int) (Position, bool) {
	for _, row := range ecs.NewQuery2[Ship, Position](w).All() {
		if int(row.A.Seat) == seat {
			return *row.B, true
		}
	}
	return Position{}, false
}
