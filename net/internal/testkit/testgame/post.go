package testgame

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
)

// The channels of a [Post].
const (
	Look = iota
	Aim
	Cursor
	Throttle
)

// Letter is the command of a [Post]. Each seat's are to be numbered from 1.
type Letter struct {
	Serial uint32
	// Unwanted has the rules count the letter, and refuse it with its serial as the reason.
	Unwanted bool
	Padding  ecs.List[byte, [480]byte]
}

// Desk is what the rules have seen of one seat's player.
type Desk struct {
	// Letters counts their letters, and Strays those that had another serial than
	// that count. LetterTick is when the last came.
	Letters, Strays, LetterTick uint32
	// Name and Coins are as the rules found them in the player's first tick.
	Name  ecs.Text[[16]byte]
	Coins int32
	// Moved adds up their inputs, so that a wrong one shows in the hash.
	Moved int64
}

// Desks is the state of a [Post].
type Desks struct{ Seats [engine.MaxPlayers]Desk }

// Purse is what a player of a [Post] keeps. Full, it takes nearly 8 KiB.
type Purse struct {
	Coins  int32
	Stamps [370]uint64
}

// Post is a second game, which has channels of every kind and a command. Each
// letter scores a point.
type Post struct {
	// Seats is the most players.
	Seats int
	// Roster adds names, two teams, a seat option, saved data and places.
	Roster bool
	// Extend, if set, runs at the end of Setup.
	Extend func(w *ecs.World, s *ecs.Schedule)
}

// Info describes the game.
func (g Post) Info() engine.Info {
	info := engine.Info{
		Name: "post", Title: "Post", Rules: 1, MaxPlayers: g.Seats, Deterministic: true,
		Channels: []engine.Channel{
			Look:     {Name: "look", Kind: engine.StickChannel},
			Aim:      {Name: "aim", Kind: engine.AngleChannel},
			Cursor:   {Name: "cursor", Kind: engine.PointChannel, Min: fixed.V(10, -50), Max: fixed.V(300, 50), Step: fixed.Half},
			Throttle: {Name: "throttle", Kind: engine.AxisChannel},
		},
	}
	if g.Roster {
		info.SeatOptions = []engine.Option{{Name: "pen", Title: "Pen", Choices: choices("quill", "nib")}}
		info.Teams = []engine.Team{{Name: "north", Size: (g.Seats + 1) / 2}, {Name: "south", Size: (g.Seats + 1) / 2}}
		info.Saved, info.Places = engine.Saved[Purse]{Version: 1}, engine.PlacesByScore
	}
	return info
}

// Setup registers the desks, and adds the one system.
func (g Post) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	desks, seats := &ecs.RegisterResource[Desks](w, "test.Desks").Seats, engine.NewSeats(w)
	letters, frame := engine.NewCommands[Letter](w, "test.Letter"), ecs.Resource[engine.Frame](w)
	s.Add("sort", ecs.SystemFunc(func(w *ecs.World) {
		for seat, in := range seats.All() {
			if seats.Arrived(seat) {
				desks[seat] = g.newDesk(w, seat)
			}
			desks[seat].Moved += int64(in.X) + 3*int64(in.Y) + int64(in.Buttons)
			for n, pair := range in.Channels {
				desks[seat].Moved += int64(5+n)*int64(pair[0]) - int64(pair[1])
			}
		}
		for seat, letter := range letters.All() {
			d := &desks[seat]
			d.Letters, d.LetterTick = d.Letters+1, frame.Tick
			if letter.Serial != d.Letters {
				d.Strays++
			}
			seats.Outcome(seat).Score++
			if letter.Unwanted {
				letters.Refuse(seat, fmt.Sprint(letter.Serial))
			}
		}
	}))
	if g.Extend != nil {
		g.Extend(w, s)
	}
	return nil
}

func (g Post) newDesk(w *ecs.World, seat int) (d Desk) {
	if g.Roster {
		d.Name.Set(engine.NewSeats(w).Name(seat))
		d.Coins = engine.SavedIn[Purse](w)[seat].Coins
	}
	return d
}

// NewBot returns a player that turns every channel, and writes three letters a second.
func (Post) NewBot(w *ecs.World, seat int, seed uint64) engine.Bot {
	random, frame := fixed.NewRand(seed<<8|uint64(seat)), ecs.Resource[engine.Frame](w)
	var wrote uint32
	return func() engine.Input {
		if frame.Tick > wrote+10 && random.IntN(10) == 0 {
			wrote = frame.Tick
			_ = engine.Send(w, seat, Letter{Serial: DeskOf(w, seat).Letters + 1}) // a lost one shows in the desk
		}
		turn := fixed.Angle(frame.Tick*1000 + uint32(seat)*5000)
		v := turn.Vec(fixed.Int(127))
		x, y := int8(v.X/fixed.One), int8(v.Y/fixed.One)
		return engine.Input{X: x, Y: y}.WithAxes(Look, -y, x).WithAngle(Aim, turn).WithPoint(Cursor, v).WithAxis(Throttle, x/2)
	}
}

// DeskOf returns a seat's desk in a world of a [Post].
func DeskOf(w *ecs.World, seat int) Desk { return ecs.Resource[Desks](w).Seats[seat] }
