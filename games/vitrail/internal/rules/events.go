package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// The events that systems send to later systems of the same tick. Those for
// views are in package state.

// swiftMoved is sent by flight for each Swift that has not fallen. Later systems
// use it to find the Swifts in play: at is where this one ends the tick.
type swiftMoved struct {
	entity ecs.Entity
	seat   uint8
	at     fixed.Vec
	// scraped says that terrain was in its way.
	scraped bool
}

// currentFlowed is sent by hazardCycle for each current that is on.
type currentFlowed struct {
	hazard state.Hazard
	// push is how far it carries what it covers.
	at, push fixed.Vec
}

// traceryTurned is sent by hazardCycle for each wheel of tracery.
type traceryTurned struct {
	hazard state.Hazard
	at     fixed.Vec
}

// bossCalled is sent by the waves when it is time for a boss.
type bossCalled struct{ kind state.BossKind }

// swiftRelit is sent by threads when a seat's thread relights a teammate.
type swiftRelit struct{ by uint8 }

// shotsFlared is sent by flareBurst with the number of shots that it caught.
type shotsFlared struct {
	seat  uint8
	count int
}

// scored is sent by any system that awards points, the combo included.
type scored struct {
	// seat may be wholeTeam.
	seat   uint8
	points int64
	kills  int32
}

// wholeTeam is the seat of points that no one player earned.
const wholeTeam = state.Seats
