package ecs_test

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
)

type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Fuse     struct{ Ticks int32 }
	Frozen   struct{}
	Score    struct{ Points int64 }

	// Rocket is a bundle: one field for each component.
	Rocket struct {
		Position
		Velocity
		Fuse
	}
)

func Example() {
	w := ecs.NewWorld()
	rockets := ecs.NewSpawner[Rocket](w)
	moving := ecs.NewQuery2[Position, Velocity](w, ecs.Without[Frozen]())
	fuses := ecs.NewQuery[Fuse](w)

	var s ecs.Schedule
	s.Add("move", ecs.SystemFunc(func(*ecs.World) {
		for _, row := range moving.All() {
			row.A.X += row.B.X
		}
	}))
	s.Add("burn", ecs.SystemFunc(func(w *ecs.World) {
		for e, fuse := range fuses.All() {
			if fuse.Ticks--; fuse.Ticks == 0 {
				w.Commands().Despawn(e)
			}
		}
	}))

	rockets.Spawn(Rocket{Velocity: Velocity{X: 1}, Fuse: Fuse{Ticks: 1}})
	far := rockets.Spawn(Rocket{Velocity: Velocity{X: 5}, Fuse: Fuse{Ticks: 9}})
	s.Run(w)
	s.Run(w)
	fmt.Println(w.Len(), *ecs.NewAccessor[Position](w).Get(far))
	// Output: 1 {10 0}
}

func ExampleWorld_Restore() {
	confirmed, predicted := ecs.NewWorld(), ecs.NewWorld()
	ecs.RegisterResource[Score](confirmed, "score").Points = 7
	e := ecs.NewSpawner[Rocket](confirmed).Spawn(Rocket{Fuse: Fuse{Ticks: 3}})

	var state ecs.State
	confirmed.Save(&state)
	predicted.Restore(&state)
	fmt.Println(ecs.Resource[Score](predicted).Points, ecs.NewAccessor[Fuse](predicted).Get(e).Ticks)
	// Output: 7 3
}

func ExampleWorld_Export() {
	newWorld := func() *ecs.World {
		w := ecs.NewWorld()
		ecs.Register[Fuse](w, "fuse")
		return w
	}
	server, client := newWorld(), newWorld()
	ship, turret := server.Spawn(), server.Spawn()
	ecs.NewAccessor[Fuse](server).Add(turret, Fuse{Ticks: 3})
	fmt.Println(server.SetParent(turret, ship))

	var img ecs.Image
	fmt.Println(server.Export(&img), client.Import(&img), client.Parent(turret) == ship)

	img.Free = append(img.Free, ship.Index())
	fmt.Println(client.Import(&img))
	// Output:
	// <nil>
	// <nil> <nil> true
	// ecs: invalid image: free slot 0 is occupied, repeated, retired or missing
}
