// The ECS alone: components, a spawner, a query, a schedule, and rewinding.
// It needs nothing but the standard library.
package main

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
)

type (
	height struct{ Metres float64 }
	fuse   struct{ Ticks int }

	// A bundle has one field for each component.
	rocket struct {
		Height height
		Fuse   fuse
	}
)

// climb is a system. It makes its query once, and keeps it.
type climb struct{ rockets *ecs.Query2[height, fuse] }

func (s *climb) Update(w *ecs.World) {
	for e, row := range s.rockets.All() {
		row.A.Metres += 10
		row.B.Ticks--
		if row.B.Ticks == 0 {
			fmt.Println("bang at", row.A.Metres)
			w.Commands().Despawn(e) // takes effect when this system ends
		}
	}
}

func main() {
	w := ecs.NewWorld()
	rockets := ecs.NewSpawner[rocket](w)
	for ticks := 1; ticks <= 3; ticks++ {
		rockets.Spawn(rocket{Fuse: fuse{ticks}})
	}
	var launch ecs.State
	w.Save(&launch)

	var schedule ecs.Schedule
	schedule.Add("climb", &climb{ecs.NewQuery2[height, fuse](w)})
	for w.Len() > 0 {
		schedule.Run(w)
	}

	w.Restore(&launch)
	fmt.Println(w.Len(), "rockets are back on the ground")
}
