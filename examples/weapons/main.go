// Weapons and waves as data: a TOML timeline brings in turrets, and each fires
// the weapon that the file describes.
package main

import (
	"fmt"
	"log"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/datafile"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/engine/wave"
	"github.com/mullion/mullion/engine/weapon"
)

// Times are in seconds, speeds in pixels a second, and angles in degrees.
const file = `
version = 1

[fan]
count = 3
spread = 15
speed = 300
damage = 10
windup = 0.25
reload = 5

[[wave]]
at = 0.5
count = 2
every = 1
step = [0, 200]
`

type stage struct {
	Fan  weapon.Weapon
	Wave []wave.Wave
}

type (
	turret struct {
		motion.Position
		weapon.Trigger
	}
	shot struct {
		motion.Position
		motion.Velocity
	}
)

func main() {
	var s stage
	if err := datafile.Decode("stage.toml", []byte(file), 1, &s); err != nil {
		log.Fatal(err)
	}
	timeline, err := wave.NewTimeline(s.Wave)
	if err != nil {
		log.Fatal(err)
	}
	w := ecs.NewWorld()
	turrets, shots := ecs.NewSpawner[turret](w), ecs.NewSpawner[shot](w)
	guns := ecs.NewQuery2[motion.Position, weapon.Trigger](w)

	for now := uint32(1); now <= 2*engine.TickRate; now++ {
		for _, due := range timeline.Due(now) {
			turrets.Spawn(turret{Position: motion.Position{Vec: s.Wave[due.Wave].Step.Scale(due.Member, 1)}})
		}
		for _, gun := range guns.All() {
			if gun.B.Ready(now) {
				gun.B.Pull(now, &s.Fan, fixed.Degrees(180))
			}
			if aim, fired := gun.B.Fire(now, &s.Fan); fired {
				for i := range s.Fan.Shots() {
					offset, velocity := s.Fan.Shot(i, aim)
					shots.SpawnLater(shot{motion.Position{Vec: gun.A.Add(offset)}, motion.Velocity{Vec: velocity}})
				}
				fmt.Printf("tick %d: the turret at y=%v fires %d shots\n", now, gun.A.Y, s.Fan.Shots())
			}
		}
		w.Flush()
	}
}
