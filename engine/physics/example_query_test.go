package physics_test

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
)

const (
	Walls physics.Layers = 1 << iota
	Heroes
	Crates
)

// storeroom has a crate at (100, 0), and a wall from x = 200.
func storeroom() (w *ecs.World, space *physics.Space) {
	w = ecs.NewWorld()
	space = physics.NewSpace(w, physics.Config{Meter: 16})
	wall := []physics.Vec{{X: 200, Y: -50}, {X: 216, Y: -50}, {X: 216, Y: 50}, {X: 200, Y: 50}}
	if err := space.AddSolid(wall, physics.Surface{Layer: Walls}); err != nil {
		panic(err)
	}
	ecs.NewSpawner[Thing](w).Spawn(Thing{
		physics.Body{Kind: physics.Dynamic, Position: physics.V(100, 0)},
		physics.Collider{Shape: physics.Box(16, 16), Layer: Crates},
	})
	return w, space
}

func ExampleSpace_Ray() {
	_, space := storeroom()
	muzzle, target := physics.V(0, 0), physics.V(500, 0)
	if hit, ok := space.Ray(muzzle, target, Walls|Crates); ok {
		fmt.Printf("hit at %.0f, %.0f away\n", hit.Point, hit.Distance)
	}
	// Output: hit at {92 0}, 92 away
}

func ExampleSpace_Cast() {
	_, space := storeroom()
	from, to := physics.V(0, 0), physics.V(500, 0)
	if hit, ok := space.Cast(physics.Circle(6), from, to, Walls); ok {
		to = from.Add(to.Sub(from).Limit(hit.Distance))
	}
	fmt.Printf("dashes to %.0f\n", to)
	// Output: dashes to {194 0}
}

func ExampleSpace_Overlap() {
	w, space := storeroom()
	bomb := physics.V(70, 0)
	var hits []physics.Hit
	hits = space.Overlap(physics.Circle(40), bomb, Crates, hits[:0])
	for _, hit := range hits {
		space.Push(hit.Entity, hit.Point.Sub(bomb).Unit().Mul(200), hit.Point)
	}
	fmt.Printf("thrown at %.0f\n", ecs.NewAccessor[physics.Body](w).Get(hits[0].Entity).Velocity)
	// Output: thrown at {200 0}
}

func ExampleTouched() {
	type Coin struct{ Worth int32 }
	w, schedule := ecs.NewWorld(), new(ecs.Schedule)
	schedule.Add("physics", physics.NewSpace(w, physics.Config{Meter: 16}))
	ecs.NewSpawner[Walker](w).Spawn(Walker{
		Body:     physics.Body{Velocity: physics.V(100, 0)},
		Collider: physics.Collider{Shape: physics.Circle(6), Layer: Heroes},
	})
	things, coins, score := ecs.NewSpawner[Thing](w), ecs.NewAccessor[Coin](w), int32(0)

	coin := things.Spawn(Thing{
		physics.Body{Position: physics.V(50, 0)},
		physics.Collider{Shape: physics.Circle(4), Sensor: true, Ignore: ^Heroes},
	})
	coins.Add(coin, Coin{Worth: 5})

	touches := ecs.NewEvents[physics.Touched](w)
	schedule.Add("collect", ecs.SystemFunc(func(w *ecs.World) {
		for touch := range touches.All() {
			if coin := coins.Get(touch.A); coin != nil {
				score += coin.Worth
				w.Despawn(touch.A)
			}
		}
	}))

	for range 60 {
		schedule.Run(w)
	}
	fmt.Println("score:", score)
	// Output: score: 5
}
