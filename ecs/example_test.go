package ecs_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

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
			fuse.Ticks--
			if fuse.Ticks == 0 {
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

func ExampleOptional() {
	w := ecs.NewWorld()
	ecs.NewSpawner[struct{ Position }](w).Spawn(struct{ Position }{})
	ecs.NewSpawner[Rocket](w).Spawn(Rocket{Fuse: Fuse{Ticks: 3}})

	for e, row := range ecs.NewQuery2[Position, Fuse](w, ecs.Optional[Fuse]()).All() {
		fmt.Println(e, row.B)
	}
	// Output:
	// 1v1 &{3}
	// 0v1 <nil>
}

func ExampleQuery2_Chunks() {
	w := ecs.NewWorld()
	ecs.NewSpawner[Rocket](w).SpawnBatch(3, Rocket{Velocity: Velocity{X: 2}})

	for chunk := range ecs.NewQuery2[Position, Velocity](w).Chunks() {
		positions, velocities := chunk.A, chunk.B
		for i := range positions {
			positions[i].X += velocities[i].X
		}
		fmt.Println(positions)
	}
	// Output: [{2 0} {2 0} {2 0}]
}

func ExampleQuery_Sorted() {
	w := ecs.NewWorld()
	rockets := ecs.NewSpawner[Rocket](w)
	for _, y := range []float64{30, 10, 20} {
		rockets.Spawn(Rocket{Position: Position{Y: y}})
	}

	topFirst := func(a, b *Position) int { return cmp.Compare(a.Y, b.Y) }
	for _, position := range ecs.NewQuery[Position](w).Sorted(topFirst) {
		fmt.Print(position.Y, " ")
	}
	// Output: 10 20 30
}

func ExampleQuery_Parallel() {
	w := ecs.NewWorld()
	last := ecs.NewSpawner[Rocket](w).SpawnBatch(10_000, Rocket{Fuse: Fuse{Ticks: 3}})[9_999]

	ecs.NewQuery[Fuse](w).Parallel(func(chunk ecs.Chunk[Fuse]) {
		for i := range chunk.A {
			chunk.A[i].Ticks--
		}
	})
	fmt.Println(ecs.NewAccessor[Fuse](w).Get(last).Ticks)
	// Output: 2
}

func ExampleAccessor_AddAll() {
	w := ecs.NewWorld()
	ecs.NewSpawner[Rocket](w).SpawnBatch(100, Rocket{})

	ecs.NewAccessor[Frozen](w).AddAll(ecs.NewQuery[Velocity](w), Frozen{})
	frozen := ecs.NewQuery[Frozen](w)
	fmt.Println(frozen.Len())
	w.DespawnAll(frozen)
	fmt.Println(w.Len())
	// Output:
	// 100
	// 0
}

func ExampleTracker() {
	w := ecs.NewWorld()
	rockets, tracker := ecs.NewSpawner[Rocket](w), ecs.NewTracker[Position](w)
	moved, gone := rockets.Spawn(Rocket{}), rockets.Spawn(Rocket{})
	tracker.Poll()

	ecs.NewAccessor[Position](w).Get(moved).X++
	w.Despawn(gone)
	rockets.Spawn(Rocket{})
	fmt.Printf("%+v\n", tracker.Poll())
	// Output: {Added:[1v2] Changed:[0v1] Removed:[1v1]}
}

func ExampleOnRemove() {
	w := ecs.NewWorld()
	ecs.OnRemove(w, func(e ecs.Entity, at *Position) { fmt.Println(e, "bursts at", *at) })
	w.Despawn(ecs.NewSpawner[Rocket](w).Spawn(Rocket{Position: Position{4, 2}}))
	// Output: 0v1 bursts at {4 2}
}

func ExamplePrefab() {
	w := ecs.NewWorld()
	booster := ecs.NewPrefab(w, Rocket{Fuse: Fuse{Ticks: 60}})
	launcher := ecs.NewPrefab(w, Rocket{Fuse: Fuse{Ticks: 600}}, booster, booster)

	root := launcher.Spawn()
	fmt.Println(slices.Collect(w.Children(root)))
	w.Despawn(root)
	fmt.Println(w.Len())
	// Output:
	// [1v1 2v1]
	// 0
}

func ExampleEvents() {
	type Hit struct{ Points int64 }
	w := ecs.NewWorld()
	hits, score := ecs.NewEvents[Hit](w), ecs.Resource[Score](w)

	var s ecs.Schedule
	s.Add("score", ecs.SystemFunc(func(*ecs.World) {
		for hit := range hits.All() {
			score.Points += hit.Points
		}
	}), ecs.After("collide"))
	s.Add("collide", ecs.SystemFunc(func(*ecs.World) { hits.Send(Hit{Points: 10}) }))

	s.Run(w)
	s.Run(w)
	fmt.Println(score.Points)
	// Output: 20
}

func ExampleWorld_MarshalJSON() {
	w := ecs.NewWorld()
	ecs.Register[Fuse](w, "fuse")
	ecs.NewAccessor[Fuse](w).Add(w.Spawn(), Fuse{Ticks: 3})

	data, err := json.Marshal(w)
	fmt.Println(string(data), err)
	// Output: {"version":1,"slots":1,"entities":[{"id":"0v1","components":{"fuse":{"Ticks":3}}}],"free":[],"resources":{}} <nil>
}
