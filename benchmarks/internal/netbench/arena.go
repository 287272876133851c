package netbench

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// arena is a game for what Vitrail lacks: a second stick, commands and many seats.
// Each player has a piece, which one stick moves and the other faces.
type arena struct {
	seats int
	// secondStick declares the channel, and orders the command.
	secondStick, orders bool
}

// order is the command. Each player's are numbered from 1.
type order struct{ Serial uint32 }

type piece struct {
	Seat         uint8
	X, Y         int32
	FaceX, FaceY int8
	// Serial is the highest that has come. Faults counts the orders that were
	// skipped, and those that came again or after a later one.
	Serial, Faults uint32
}

func (a arena) Info() engine.Info {
	info := engine.Info{Name: "arena", Rules: 1, MaxPlayers: a.seats, Deterministic: true}
	if a.secondStick {
		info.Channels = []engine.Channel{{Name: "face", Kind: engine.StickChannel}}
	}
	return info
}

func (a arena) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	type bundle struct{ Piece piece }
	ecs.Register[piece](w, "arena.Piece")
	seats, pieces, spawner := engine.NewSeats(w), ecs.NewQuery[piece](w), ecs.NewSpawner[bundle](w)
	for seat := range m.Players {
		spawner.Spawn(bundle{piece{Seat: uint8(seat)}})
	}
	s.Add("move", ecs.SystemFunc(func(*ecs.World) {
		for _, p := range pieces.All() {
			in := seats.Input(int(p.Seat))
			p.X, p.Y = p.X+int32(in.X), p.Y+int32(in.Y)
			p.FaceX, p.FaceY = in.Axes(0)
		}
	}))
	if a.orders {
		orders := engine.NewCommands[order](w, "arena.Order")
		s.Add("obey", ecs.SystemFunc(func(w *ecs.World) {
			for seat, o := range orders.All() {
				pieceOf(pieces, seat).take(o)
			}
		}))
	}
	return nil
}

func (p *piece) take(o order) {
	if o.Serial <= p.Serial {
		p.Faults++
		return
	}
	p.Serial, p.Faults = o.Serial, p.Faults+o.Serial-p.Serial-1
}

func pieceOf(pieces *ecs.Query[piece], seat int) *piece {
	for _, p := range pieces.All() {
		if int(p.Seat) == seat {
			return p
		}
	}
	return nil
}
