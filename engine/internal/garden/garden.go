// Package garden is a game for tests that uses the whole contract: players point
// at a bed, and plant and pick there by command.
package garden

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
)

// The channels.
const (
	Cursor = iota
	Aim
	Look
	Throttle
)

// Plant is the command to sow a seed where the cursor is.
type Plant struct {
	Seed  uint8
	Label ecs.Text[[16]byte]
}

// Pick is the command to take the last seed that anyone planted.
type Pick struct{}

// Sprout is a seed in the bed.
type Sprout struct {
	Plant
	At   fixed.Vec
	Seat int
}

// Bed is the state.
type Bed struct {
	Sprouts ecs.List[Sprout, [200]Sprout]
	// Turned adds up the channels, so that a wrong one shows in the hash.
	Turned int64
}

// Shed is what a player keeps.
type Shed struct{ Picked, Wins int32 }

// Game is the rules, for Seats players. A match lasts ten seconds.
type Game struct{ Seats int }

// Info describes the game.
func (g Game) Info() engine.Info {
	return engine.Info{
		Name: "garden", Rules: 1, MaxPlayers: g.Seats, Deterministic: true,
		Channels: []engine.Channel{
			Cursor:   {Name: "cursor", Kind: engine.PointChannel, Min: fixed.V(-100, -50), Max: fixed.V(100, 50), Step: fixed.Half},
			Aim:      {Name: "aim", Kind: engine.AngleChannel},
			Look:     {Name: "look", Kind: engine.StickChannel},
			Throttle: {Name: "throttle", Kind: engine.AxisChannel},
		},
		SeatOptions: []engine.Option{{Name: "tool", Choices: []engine.Choice{{Value: "hoe"}, {Value: "rake"}, {Value: "spade"}}}},
		Teams:       []engine.Team{{Name: "sun", Size: (g.Seats + 1) / 2}, {Name: "rain", Size: (g.Seats + 1) / 2}},
		Places:      engine.PlacesByScore,
		Stats:       []engine.Stat{{Name: engine.StatScore}, {Name: "planted"}},
		Saved: engine.Saved[Shed]{
			Version: 1,
			Offers:  func(s Shed, _, tool string) bool { return tool != "spade" || s.Wins > 0 },
			AfterMatch: func(s *Shed, played Shed, standing engine.Standing) {
				s.Picked = played.Picked
				if standing.Verdict == engine.Victory {
					s.Wins++
				}
			},
		},
	}
}

// Setup registers the state and adds the systems.
func (Game) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	bed, seats, sheds := ecs.RegisterResource[Bed](w, "garden.Bed"), engine.NewSeats(w), engine.SavedIn[Shed](w)
	frame, outcome := ecs.Resource[engine.Frame](w), ecs.Resource[engine.Outcome](w)
	plants, picks := engine.NewCommands[Plant](w, "garden.Plant"), engine.NewCommands[Pick](w, "garden.Pick")
	s.Add("pick", ecs.SystemFunc(func(*ecs.World) {
		for seat := range picks.All() {
			sprout, ok := bed.Sprouts.Pop()
			if !ok {
				picks.Refuse(seat, "Nothing grows here.")
				continue
			}
			seats.Outcome(seat).Score += int64(sprout.Seed)
			sheds[seat].Picked++
		}
	}))
	s.Add("plant", ecs.SystemFunc(func(*ecs.World) {
		for seat, plant := range plants.All() {
			if bed.Sprouts.Append(Sprout{plant, seats.Input(seat).Point(Cursor), seat}) {
				seats.AddStat(seat, "planted", 1)
			}
		}
		for _, in := range seats.All() {
			x, y := in.Axes(Look)
			bed.Turned += int64(in.Angle(Aim)) + int64(x) - int64(y) + int64(in.Axis(Throttle))
		}
		outcome.Over = frame.Tick >= 10*engine.TickRate
	}))
	return nil
}

// NewBot returns a player that wanders, and now and then plants or picks.
func (Game) NewBot(w *ecs.World, seat int, seed uint64) engine.Bot {
	random := fixed.NewRand(seed + uint64(seat))
	return func() engine.Input {
		switch random.IntN(20) {
		case 0:
			_ = engine.Send(w, seat, Plant{Seed: uint8(1 + random.IntN(9))})
		case 1:
			_ = engine.Send(w, seat, Pick{})
		}
		tilt := int8(random.IntN(255) - 127)
		return engine.Input{X: tilt}.WithPoint(Cursor, random.Angle().Vec(fixed.Int(70))).
			WithAngle(Aim, random.Angle()).WithAxes(Look, tilt, tilt/2).WithAxis(Throttle, -tilt)
	}
}
