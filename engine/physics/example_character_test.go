package physics_test

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
)

type Walker struct {
	physics.Body
	physics.Collider
	physics.Character
}

func ExampleCharacter_topDown() {
	w, schedule := ecs.NewWorld(), new(ecs.Schedule)
	space := physics.NewSpace(w, physics.Config{Meter: 16})
	room := []physics.Vec{{X: 0, Y: 0}, {X: 320, Y: 0}, {X: 320, Y: 180}, {X: 0, Y: 180}, {X: 0, Y: 0}}
	if err := space.AddChain(room, physics.Surface{}); err != nil {
		panic(err)
	}
	hero := ecs.NewSpawner[Walker](w).Spawn(Walker{
		Body:     physics.Body{Position: physics.V(40, 160)},
		Collider: physics.Collider{Shape: physics.Circle(6)},
	})

	stick := physics.V(1, 1)
	bodies := ecs.NewAccessor[physics.Body](w)
	schedule.Add("steer", ecs.SystemFunc(func(*ecs.World) {
		bodies.Get(hero).Velocity = stick.Limit(1).Mul(100)
	}))
	schedule.Add("physics", space)

	for range 60 {
		schedule.Run(w)
	}
	fmt.Printf("slid along the wall to %.0f\n", bodies.Get(hero).Position)
	// Output: slid along the wall to {111 174}
}

func ExampleCharacter_platformer() {
	w, schedule := ecs.NewWorld(), new(ecs.Schedule)
	space := physics.NewSpace(w, physics.Config{Gravity: physics.V(0, 900), Meter: 16})
	if err := space.AddChain([]physics.Vec{{X: 0, Y: 180}, {X: 320, Y: 180}}, physics.Surface{}); err != nil {
		panic(err)
	}
	if err := space.AddChain([]physics.Vec{{X: 0, Y: 140}, {X: 320, Y: 140}}, physics.Surface{OneWay: true}); err != nil {
		panic(err)
	}
	hero := ecs.NewSpawner[Walker](w).Spawn(Walker{
		Body:      physics.Body{Position: physics.V(40, 173)},
		Collider:  physics.Collider{Shape: physics.Box(10, 14)},
		Character: physics.Character{Step: 4, Nudge: 3},
	})

	var stick physics.Vec
	var jump bool
	walkers := ecs.NewQuery2[physics.Body, physics.Character](w)
	schedule.Add("steer", ecs.SystemFunc(func(*ecs.World) {
		for _, row := range walkers.All() {
			body, character := row.A, row.B
			body.Velocity.X = stick.Mul(120).X
			character.Drop = stick.Y > 0.5
			if jump && character.OnGround {
				body.Velocity.Y = -300
			}
		}
	}))
	schedule.Add("physics", space)

	play := func(what string, ticks int) {
		for range ticks {
			schedule.Run(w)
			stick.Y, jump = 0, false
		}
		fmt.Printf("%s %.0f\n", what, ecs.NewAccessor[physics.Body](w).Get(hero).Position)
	}
	stick.X = 1
	play("ran to", 30)
	jump = true
	play("jumped up to", 40)
	stick.Y = 1
	play("dropped to", 30)
	// Output:
	// ran to {100 173}
	// jumped up to {180 133}
	// dropped to {240 173}
}

func ExampleCharacter_movingPlatform() {
	w, schedule := ecs.NewWorld(), new(ecs.Schedule)
	schedule.Add("physics", physics.NewSpace(w, physics.Config{Gravity: physics.V(0, 900), Meter: 16}))
	things := ecs.NewSpawner[Thing](w)
	lift := things.Spawn(Thing{
		physics.Body{Kind: physics.Kinematic, Position: physics.V(100, 100), Velocity: physics.V(0, -30)},
		physics.Collider{Shape: physics.Box(48, 8), OneWay: true},
	})
	hero := ecs.NewSpawner[Walker](w).Spawn(Walker{
		Body:     physics.Body{Position: physics.V(100, 80)},
		Collider: physics.Collider{Shape: physics.Box(10, 14)},
	})

	for range 120 {
		schedule.Run(w)
	}
	rides := ecs.NewAccessor[physics.Character](w).Get(hero).Ground == lift
	fmt.Printf("rides: %v, at %.0f\n", rides, ecs.NewAccessor[physics.Body](w).Get(hero).Position)
	// Output: rides: true, at {100 29}
}
