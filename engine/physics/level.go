package physics

import (
	"cmp"
	"fmt"

	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/level"
)

// Surface is what a part of the level is made of.
type Surface struct {
	// Friction and Restitution are as in a [Collider]. They act on dynamic bodies, and not on characters.
	Friction, Restitution float32
	// Layer is what this is, and zero means 1.
	Layer Layers
	// OneWay makes it stop only what comes from above: against gravity, or with none from the top of the screen.
	OneWay bool
}

// AddSolid adds a filled polygon to the level: the part of a space that never changes, and is in no save or snapshot.
// Call it in Setup, and make it depend on the match alone. The outline may be concave and go round either way. Solids
// of one layer that touch or overlap become one, with no seam to catch on.
//
// It adds nothing and returns an error if the outline has no area, crosses itself or has more than 10,000 points, or
// a value is out of range. It panics after the first tick.
func (s *Space) AddSolid(outline []Vec, surface Surface) error {
	return s.addToLevel("AddSolid", s.level.AddSolid, outline, surface)
}

// AddChain adds a wall of no thickness through the points, as [Space.AddSolid] adds a solid. It is solid from both
// sides unless it is one-way. To close it, end on the first point.
func (s *Space) AddChain(points []Vec, surface Surface) error {
	return s.addToLevel("AddChain", s.level.AddChain, points, surface)
}

func (s *Space) addToLevel(method string, add func([]Vec, level.Surface) error, points []Vec, f Surface) error {
	switch {
	case s.state.Steps > 0:
		panic(fmt.Sprintf("physics: Space.%s: the level cannot change after the first tick; build it in Setup, and make a door a Static body", method))
	case !(f.Friction >= 0 && f.Friction <= geom.Limit):
		return fmt.Errorf("the friction is %v; give a number from 0 to %d", f.Friction, geom.Limit)
	case !(f.Restitution >= 0 && f.Restitution <= 1):
		return fmt.Errorf("the restitution is %v; give a number from 0 to 1", f.Restitution)
	}
	return add(points, level.Surface{Layers: uint32(cmp.Or(f.Layer, 1)), Friction: f.Friction, Restitution: f.Restitution, OneWay: f.OneWay})
}

// up returns the direction against gravity, or with none to the top of the screen.
func (c Config) up() Vec { return cmp.Or(c.Gravity.Neg().Unit(), V(0, -1)) }
