package health

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// Death is the event of an entity losing its last point. The entity is still
// there: a later system decides what becomes of it.
type Death struct {
	Entity ecs.Entity
	// By is the value given to [Damage.Deal], such as a seat.
	By int
}

// Damage hurts entities by handle.
type Damage struct {
	frame   *engine.Frame
	healths *ecs.Accessor[Health]
	deaths  *ecs.Events[Death]
}

// NewDamage returns the tool for w, and names [Health] in it.
func NewDamage(w *ecs.World) *Damage {
	ecs.Register[Health](w, "health.Health")
	return &Damage{ecs.Resource[engine.Frame](w), ecs.NewAccessor[Health](w), ecs.NewEvents[Death](w)}
}

// Deal is [Health.Take] at the present tick, for an entity that may be gone or
// have no health. The blow that kills sends one [Death], however many follow it.
func (d *Damage) Deal(target ecs.Entity, by int, amount int32, safeTicks uint32) int32 {
	h := d.healths.Get(target)
	if h == nil {
		return 0
	}
	taken := h.Take(d.frame.Tick, amount, safeTicks)
	if taken > 0 && h.Points == 0 {
		d.deaths.Send(Death{target, by})
	}
	return taken
}
