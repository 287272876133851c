package rules

import (
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// lagTicks is the age at which an input is taken to have reached every player.
const lagTicks = 16

// memory is the resource for state that no view needs.
type memory struct {
	// Trails holds where each Swift was in the last lagTicks ticks.
	Trails [state.Seats][lagTicks]pixel
	// Away keeps the Swift of each seat that was left, so that leaving and coming
	// back does not heal it.
	Away [state.Seats]struct {
		Swift  state.Swift
		Health health.Health
	}
	// Swept counts the shots that each seat's threads have swept up.
	Swept [state.Seats]int32
	// Serial is the last enemy's.
	Serial uint32
	// Striker is the seat that last hit the boss, and Flarer last spent the flare.
	Striker, Flarer uint8
}

// pixel is a place on the field, rounded to keep trails small.
type pixel struct{ X, Y int16 }

func toPixel(at fixed.Vec) pixel { return pixel{int16(at.X.Round()), int16(at.Y.Round())} }
