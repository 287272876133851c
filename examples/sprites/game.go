package main

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
)

const jump engine.Buttons = 1

// Lengths are in pixels of the art.
const tile, meadowWidth, groundY = 16, 60 * tile, 9 * tile

type pose uint8

const (
	idle pose = iota
	running
	jumping
)

type (
	// fox keeps the tick at which its pose began, from which the view finds the frame.
	fox struct {
		At, Speed fixed.Vec
		FacesLeft bool
		Pose      pose
		Since     uint32
	}
	landed struct{ At fixed.Vec }
)

type game struct{}

func (game) Info() engine.Info { return engine.Info{Name: "sprites", Title: "Meadow", MaxPlayers: 1} }

func (game) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	ecs.Register[fox](w, "sprites.Fox")
	ecs.NewSpawner[struct{ fox }](w).Spawn(struct{ fox }{fox{At: fixed.V(130, groundY)}})
	frame, seats, foxes, landings := ecs.Resource[engine.Frame](w), engine.NewSeats(w), ecs.NewQuery[fox](w), engine.NewEmitter[landed](w)
	s.Add("move", ecs.SystemFunc(func(*ecs.World) {
		for _, f := range foxes.All() {
			next := f.move(seats.Input(0))
			if f.Pose == jumping && next != jumping {
				landings.Emit(0, landed{f.At})
			}
			if next != f.Pose {
				f.Pose, f.Since = next, frame.Tick
			}
		}
	}))
	return nil
}

func (f *fox) move(in engine.Input) pose {
	ground := fixed.Int(groundY)
	f.Speed = fixed.Vec{X: fixed.Ratio(int(in.X), 80), Y: f.Speed.Y + fixed.Ratio(1, 5)}
	if f.At.Y == ground {
		f.Speed.Y = 0
		if in.Held(jump) {
			f.Speed.Y = fixed.Int(-4)
		}
	}
	f.At = f.At.Add(f.Speed)
	f.At = fixed.Vec{X: f.At.X.Clamp(fixed.Int(tile), fixed.Int(meadowWidth-tile)), Y: min(f.At.Y, ground)}
	f.FacesLeft = in.X < 0 || in.X == 0 && f.FacesLeft
	switch {
	case f.At.Y < ground:
		return jumping
	case in.X != 0:
		return running
	}
	return idle
}
