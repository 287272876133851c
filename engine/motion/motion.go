// Package motion moves entities: in straight lines, under acceleration, along
// paths and toward targets. Only [Mover] changes a [Position]; the other
// systems steer by writing the [Velocity], so they run before it.
package motion

import "github.com/mullion/mullion/engine/fixed"

// Position is where an entity's centre is.
type Position struct {
	fixed.Vec `rate:"motion.Velocity.Vec"`
}

// Velocity is how far an entity moves in one tick.
type Velocity struct{ fixed.Vec }
