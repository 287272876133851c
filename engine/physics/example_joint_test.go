package physics_test

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
)

type Link struct{ physics.Joint }

func ExampleJoint() {
	w := ecs.NewWorld()
	space := physics.NewSpace(w, physics.Config{Gravity: physics.V(0, 900), Meter: 16})
	things, links, joints := ecs.NewSpawner[Thing](w), ecs.NewSpawner[Link](w), ecs.NewAccessor[physics.Joint](w)

	drawbridge := things.Spawn(Thing{
		physics.Body{Kind: physics.Dynamic, Position: physics.V(132, 100)},
		physics.Collider{Shape: physics.Box(64, 8)},
	})
	hinge := links.Spawn(Link{physics.Joint{
		Kind: physics.Revolute, B: drawbridge, // A is zero: the world
		AnchorA: physics.V(100, 100), AnchorB: physics.V(-32, 0),
		Min: -1.5, Max: 0,
	}})

	winch := joints.Get(hinge)
	winch.MotorSpeed, winch.MotorForce = -1, 100_000

	for range 4 {
		for range 30 {
			space.Update(w)
		}
		reading, _ := space.ReadJoint(hinge)
		fmt.Printf("%.1f radians\n", reading.Angle)
	}
	// Output:
	// -0.5 radians
	// -1.0 radians
	// -1.5 radians
	// -1.5 radians
}

func ExampleSpace_ReadJoint() {
	w := ecs.NewWorld()
	space := physics.NewSpace(w, physics.Config{Gravity: physics.V(0, 900), Meter: 16})
	crate := ecs.NewSpawner[Thing](w).Spawn(Thing{physics.Body{Kind: physics.Dynamic}, physics.Collider{Shape: physics.Box(16, 16)}})
	rope := ecs.NewSpawner[Link](w).Spawn(Link{physics.Joint{Kind: physics.Distance, B: crate, Max: 48}})

	var schedule ecs.Schedule
	schedule.Add("physics", space)
	schedule.Add("snap", ecs.SystemFunc(func(w *ecs.World) {
		if reading, ok := space.ReadJoint(rope); ok && reading.Force.Len() > 2000 {
			w.Commands().Despawn(rope)
		}
	}))
	for range 60 {
		schedule.Run(w)
	}
	fmt.Println("the rope holds:", w.Alive(rope))
	// Output: the rope holds: false
}

func ExampleBody_bullet() {
	w := ecs.NewWorld()
	space := physics.NewSpace(w, physics.Config{Meter: 16})
	things := ecs.NewSpawner[Thing](w)
	target := things.Spawn(Thing{physics.Body{Kind: physics.Dynamic, Position: physics.V(250, 0)}, physics.Collider{Shape: physics.Box(1, 32)}})

	things.Spawn(Thing{
		physics.Body{Kind: physics.Dynamic, Bullet: true, Velocity: physics.V(6000, 0)},
		physics.Collider{Shape: physics.Circle(1)},
	})

	for range 5 {
		space.Update(w)
	}
	for touch := range ecs.NewEvents[physics.Touched](w).All() {
		fmt.Printf("hit the target: %v, at %.0f pixels a second\n", touch.A == target, touch.Speed)
	}
	// Output: hit the target: true, at 6000 pixels a second
}
