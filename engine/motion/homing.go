package motion

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
)

// Homing makes an entity chase another. While Target is dead or has no
// [Position], it flies straight on; the game chooses the next one.
type Homing struct {
	Target ecs.Entity
	Speed  fixed.Num
	// Turn is the most that its heading changes in one tick.
	Turn fixed.Angle
}

// Homer is the system that steers each entity with [Homing].
type Homer struct {
	chasers   *ecs.Query3[Homing, Position, Velocity]
	positions *ecs.Accessor[Position]
}

// NewHomer returns the system for w.
func NewHomer(w *ecs.World) *Homer {
	Register(w)
	ecs.Register[Homing](w, "motion.Homing")
	return &Homer{ecs.NewQuery3[Homing, Position, Velocity](w), ecs.NewAccessor[Position](w)}
}

// Update turns each chaser toward its target.
func (s *Homer) Update(*ecs.World) {
	for _, row := range s.chasers.All() {
		homing, velocity := row.A, row.C
		if target := s.positions.Get(homing.Target); target != nil {
			heading := velocity.Angle().Toward(target.Sub(row.B.Vec).Angle(), homing.Turn)
			velocity.Vec = heading.Vec(homing.Speed)
		}
	}
}
