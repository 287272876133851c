// Package walkers is the smallest game that the engine's own tests need: each
// seat walks along a line, and fires shots that fly for a second.
package walkers

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// Buttons.
const (
	Fire engine.Buttons = 1 << iota
	Teleport
)

// TeleportDistance is how far Teleport moves a walker.
const TeleportDistance = 1000

type (
	// Place is a position on the line.
	Place struct{ X int32 }
	// Walker is a player.
	Walker struct{ Seat uint8 }
	// Shot is despawned at the tick Until.
	Shot struct{ Until uint32 }
	// Fired is the event of a shot.
	Fired struct{ Seat int }
)

// Game is the rules. Its fields let a test vary them.
type Game struct {
	Rules   int
	Floats  bool
	Options []engine.Option
	// Extra adds to Setup.
	Extra func(w *ecs.World, s *ecs.Schedule, m engine.Match)
}

// Info describes the game.
func (g Game) Info() engine.Info {
	return engine.Info{Name: "walkers", Rules: g.Rules, MaxPlayers: 4, Deterministic: !g.Floats, Options: g.Options}
}

// Setup spawns a walker for each player.
func (g Game) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	type walker struct {
		Place
		Walker
	}
	type shot struct {
		Place
		Shot
	}
	ecs.Register[Place](w, "Place")
	ecs.Register[Walker](w, "Walker")
	ecs.Register[Shot](w, "Shot")
	for seat := range m.Players {
		ecs.NewSpawner[walker](w).Spawn(walker{Walker: Walker{uint8(seat)}})
	}
	frame, outcome := ecs.Resource[engine.Frame](w), ecs.Resource[engine.Outcome](w)
	walkers, shots := ecs.NewQuery2[Place, Walker](w), ecs.NewQuery2[Place, Shot](w)
	spawner, fired := ecs.NewSpawner[shot](w), engine.NewEmitter[Fired](w)
	s.Add("walk", ecs.SystemFunc(func(*ecs.World) {
		for _, row := range walkers.All() {
			seat := int(row.B.Seat)
			row.A.X += int32(frame.Inputs[seat].X)
			if frame.Pressed(seat, Teleport) {
				row.A.X += TeleportDistance
			}
			if frame.Pressed(seat, Fire) {
				spawner.SpawnLater(shot{*row.A, Shot{frame.Tick + engine.TickRate}})
				fired.Emit(uint32(seat), Fired{seat})
				outcome.Score++
			}
		}
	}))
	s.Add("fly", ecs.SystemFunc(func(w *ecs.World) {
		for e, row := range shots.All() {
			row.A.X += 5
			if frame.Tick == row.B.Until {
				w.Commands().Despawn(e)
			}
		}
	}))
	if g.Extra != nil {
		g.Extra(w, s, m)
	}
	return nil
}

// NewBot returns a player that paces up and down, firing.
func (Game) NewBot(w *ecs.World, seat int, seed uint64) engine.Bot {
	frame := ecs.Resource[engine.Frame](w)
	return func() engine.Input {
		beat := uint64(frame.Tick)/7 + seed + uint64(seat)
		return engine.Input{X: int8(beat%5) - 2, Buttons: engine.Buttons(beat % 2)}
	}
}
