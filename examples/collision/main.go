// Collision: layers choose what a box senses, and sweeping stops a shot that
// moves 300 pixels a tick at a wall 2 pixels thick.
package main

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
)

const (
	walls collision.Layers = 1 << iota
	fog
)

type (
	obstacle struct {
		motion.Position
		collision.Box
	}
	shot struct {
		motion.Position
		motion.Velocity
		collision.Box
		collision.Sensor
	}
)

func main() {
	w := ecs.NewWorld()
	obstacles := ecs.NewSpawner[obstacle](w)
	obstacles.Spawn(obstacle{motion.Position{Vec: fixed.V(400, 0)}, collision.Box{Half: fixed.V(200, 200), Layer: fog}})
	obstacles.Spawn(obstacle{motion.Position{Vec: fixed.V(1000, 0)}, collision.Box{Half: fixed.V(1, 200), Layer: walls}})
	ecs.NewSpawner[shot](w).Spawn(shot{
		Velocity: motion.Velocity{Vec: fixed.V(300, 0)},
		Box:      collision.Box{Half: fixed.V(4, 4)},
		Sensor:   collision.Sensor{Mask: walls},
	})

	var schedule ecs.Schedule
	schedule.Add("move", motion.NewMover(w))
	schedule.Add("collide", collision.NewDetector(w))
	contacts, positions := ecs.NewEvents[collision.Contact](w), ecs.NewAccessor[motion.Position](w)
	for tick := 1; tick <= 10; tick++ {
		schedule.Run(w)
		for contact := range contacts.All() {
			fmt.Printf("hit the wall at x=%v, %.0f%% into tick %d\n", positions.Get(contact.Other).X, 100*contact.Time.Float(), tick)
			w.Commands().Despawn(contact.Sensor)
		}
	}
}
