// Package bumpers is a small game in which two to eight discs shove each other
// off a shrinking floor. It uses floats, so it is synced by snapshots.
package bumpers

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// Dash is the one button: a burst of speed where the stick points.
const Dash engine.Buttons = 1

// Lengths are in pixels from the floor's centre, and speeds in pixels a tick.
const (
	Rounds     = 5
	DiscRadius = 38
	FullFloor  = 470

	shrinkPerTick = 0.25
	thrust        = 0.27
	drag          = 0.955
	bounce        = 1.1
	dashSpeed     = 8
	dashTicks     = 90
	restTicks     = 90
	winPoints     = 300
	shovePoints   = 100
)

// Disc is a player.
type Disc struct {
	X       float64 `rate:"bumpers.Disc.VX"`
	Y       float64 `rate:"bumpers.Disc.VY"`
	VX, VY  float64
	Seat    int
	DashAt  uint32 // the tick from which it can dash again
	Toucher int    // the seat that last hit it, or its own
}

// Round is the state of the floor. Discs hold still until the tick Start.
type Round struct {
	Number int
	Start  uint32
	Floor  float64
}

// Impact is the event of two discs meeting or, with Fell, of one going over the edge.
type Impact struct {
	X, Y float64
	Seat int
	Fell bool
}

// Game is the rules.
type Game struct{}

// Info describes the game.
func (Game) Info() engine.Info {
	return engine.Info{
		Name: "bumpers", Title: "Bumpers", Rules: 1, MinPlayers: 2, MaxPlayers: 8, Places: engine.PlacesByScore, Rated: true,
		Stats: []engine.Stat{{Name: engine.StatScore, Title: "Score"}, {Name: engine.StatKills, Title: "Shoves"}},
		Boards: []engine.Board{
			{Name: "rating", Title: "Rating", By: engine.ByRating},
			{Name: "wins", Title: "Wins", By: engine.ByWins},
			{Name: "matches", Title: "Best matches", By: engine.ByScore},
			{Name: "shoves", Title: "Shoves", By: engine.ByTotal, Stat: engine.StatKills},
		},
	}
}

// Setup registers the state and adds the systems.
func (Game) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	ecs.Register[Disc](w, "bumpers.Disc")
	frame, outcome, seats := ecs.Resource[engine.Frame](w), ecs.Resource[engine.Outcome](w), engine.NewSeats(w)
	round := ecs.RegisterResource[Round](w, "bumpers.Round")
	discs, impacts := ecs.NewQuery[Disc](w), engine.NewEmitter[Impact](w)
	s.Add("referee", &referee{frame, outcome, seats, round, discs, ecs.NewSpawner[struct{ Disc }](w)})
	s.Add("move", &move{frame, seats, round, discs})
	s.Add("collide", &collide{discs, impacts})
	s.Add("fall", &fall{outcome, seats, round, discs, impacts})
	return nil
}
