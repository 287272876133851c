package motion

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
)

// Register names [Position] and [Velocity] in w. Each system's constructor
// calls it, and names the component that it adds.
func Register(w *ecs.World) {
	ecs.Register[Position](w, "motion.Position")
	ecs.Register[Velocity](w, "motion.Velocity")
}

// Mover is the system that adds each [Velocity] to its [Position].
type Mover struct {
	moving *ecs.Query2[Position, Velocity]
}

// NewMover returns the system for w.
func NewMover(w *ecs.World) *Mover {
	Register(w)
	return &Mover{ecs.NewQuery2[Position, Velocity](w)}
}

// Update moves everything by one tick.
func (s *Mover) Update(*ecs.World) {
	for chunk := range s.moving.Chunks() {
		Integrate(chunk.A, chunk.B)
	}
}

// Acceleration is how much a [Velocity] changes in one tick.
type Acceleration struct{ fixed.Vec }

// Accelerator is the system that applies each [Acceleration].
type Accelerator struct {
	accelerating *ecs.Query2[Velocity, Acceleration]
}

// NewAccelerator returns the system for w.
func NewAccelerator(w *ecs.World) *Accelerator {
	Register(w)
	ecs.Register[Acceleration](w, "motion.Acceleration")
	return &Accelerator{ecs.NewQuery2[Velocity, Acceleration](w)}
}

// Update changes the velocities by one tick.
func (s *Accelerator) Update(*ecs.World) {
	for _, row := range s.accelerating.All() {
		row.A.Vec = row.A.Add(row.B.Vec)
	}
}

// Culler is the system that despawns whatever leaves a rectangle.
type Culler struct {
	corner, size fixed.Vec
	placed       *ecs.Query[Position]
}

// NewCuller returns the system for those entities of w that pass the filters.
// The rectangle includes its edges.
func NewCuller(w *ecs.World, topLeft, bottomRight fixed.Vec, filters ...ecs.Filter) *Culler {
	Register(w)
	return &Culler{topLeft, bottomRight.Sub(topLeft), ecs.NewQuery[Position](w, filters...)}
}

// Update despawns the entities that are outside.
func (s *Culler) Update(w *ecs.World) {
	corner, width, height := s.corner, uint32(s.size.X), uint32(s.size.Y)
	for chunk := range s.placed.Chunks() {
		for i, p := range chunk.A {
			if uint32(p.X-corner.X) > width || uint32(p.Y-corner.Y) > height {
				w.Commands().Despawn(chunk.Entities[i])
			}
		}
	}
}
