package physics_test

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
)

type Thing struct {
	physics.Body
	physics.Collider
}

func ExampleSpace() {
	w, schedule := ecs.NewWorld(), new(ecs.Schedule)
	space := physics.NewSpace(w, physics.Config{Gravity: physics.V(0, 900), Meter: 16})
	schedule.Add("physics", space)

	things := ecs.NewSpawner[Thing](w)
	things.Spawn(Thing{physics.Body{Position: physics.V(160, 180)}, physics.Collider{Shape: physics.Box(320, 16), Friction: 0.6}})
	crate := things.Spawn(Thing{
		physics.Body{Kind: physics.Dynamic, Position: physics.V(100, 114)},
		physics.Collider{Shape: physics.Box(16, 16), Friction: 0.6},
	})

	touches := ecs.NewEvents[physics.Touched](w)
	for !space.Asleep(crate) {
		schedule.Run(w)
		for touch := range touches.All() {
			fmt.Printf("landed at %.0f pixels a second\n", touch.Speed)
		}
	}
	fmt.Printf("asleep at %.0f\n", ecs.NewAccessor[physics.Body](w).Get(crate).Position)
	// Output:
	// landed at 300 pixels a second
	// asleep at {100 164}
}
