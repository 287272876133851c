package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// Swifts enter in a column at entryX, entryGap apart.
const entryX, entryGap = 280, 130

// seats gives each taken seat a Swift, and takes it from each empty one.
type seats struct {
	seats   *engine.Seats
	memory  *memory
	swifts  *ecs.Query2[state.Swift, health.Health]
	spawner swiftSpawner
}

func newSeats(w *ecs.World, c *Config) *seats {
	return &seats{
		seats:   engine.NewSeats(w),
		memory:  ecs.Resource[memory](w),
		swifts:  ecs.NewQuery2[state.Swift, health.Health](w),
		spawner: newSwiftSpawner(w, c),
	}
}

func (s *seats) Update(w *ecs.World) {
	var hasSwift [state.Seats]bool
	for e, row := range s.swifts.All() {
		swift, life := row.A, row.B
		hasSwift[swift.Seat] = true
		if !s.seats.Input(int(swift.Seat)).Present {
			away := &s.memory.Away[swift.Seat]
			away.Swift, away.Health = *swift, *life
			w.Commands().Despawn(e)
		}
	}
	for seat := range uint8(state.Seats) {
		if s.seats.Input(int(seat)).Present && !hasSwift[seat] {
			s.spawner.spawn(seat)
		}
	}
}

type swiftBundle struct {
	motion.Position
	motion.Velocity
	collision.Box
	collision.Sensor
	health.Health
	state.Swift
}

// swiftSpawner is the tool that puts Swifts on the field.
type swiftSpawner struct {
	tuning  *tuning.Swift
	players int
	// level is that of a new Swift's weapons.
	level   uint8
	frame   *engine.Frame
	memory  *memory
	swifts  *ecs.Query[state.Swift]
	spawner *ecs.Spawner[swiftBundle]
	ground  ground
	cues    cues
}

func newSwiftSpawner(w *ecs.World, c *Config) swiftSpawner {
	level := c.Stage.Level
	if c.Practice {
		level = max(level, c.Tuning.Match.PracticeLevel)
	}
	return swiftSpawner{
		tuning:  &c.Tuning.Swift,
		players: c.Players,
		level:   level,
		frame:   ecs.Resource[engine.Frame](w),
		memory:  ecs.Resource[memory](w),
		swifts:  ecs.NewQuery[state.Swift](w),
		spawner: ecs.NewSpawner[swiftBundle](w),
		ground:  newGround(w, c),
		cues:    newCues(w),
	}
}

// spawn makes a seat's Swift: as it was left, if the seat has been taken before,
// and armed no worse than its teammates.
func (t *swiftSpawner) spawn(seat uint8) {
	away := &t.memory.Away[seat]
	swift, life := away.Swift, away.Health
	if life.Max == 0 {
		swift = state.Swift{Seat: seat, Prisms: 1, Levels: [...]uint8{t.level, t.level, t.level, t.level}}
		life = health.Full(t.tuning.Health)
	}
	away.Swift, away.Health = state.Swift{}, health.Health{}
	for _, teammate := range t.swifts.All() {
		swift.Reach = max(swift.Reach, teammate.Reach)
		for i, level := range teammate.Levels {
			swift.Levels[i] = max(swift.Levels[i], level)
		}
	}
	at := t.enter(seat, &life)
	half := t.tuning.Heart / 2
	t.spawner.Spawn(swiftBundle{
		Position: motion.Position{Vec: at},
		Box:      collision.Box{Half: fixed.Vec{X: half, Y: half}},
		Sensor:   collision.Sensor{Mask: layerEnemy | layerShot},
		Health:   life, Swift: swift,
	})
	t.cues.emit(state.Joined, seat, at)
}

// enter returns a seat's place at the left of the field. It starts the seat's
// trail there, and makes its Swift safe for a moment.
func (t *swiftSpawner) enter(seat uint8, life *health.Health) fixed.Vec {
	life.SafeUntil = t.frame.Tick + t.tuning.EntrySafety
	at := fixed.V(entryX, state.Height/2+entryGap*(2*int(seat)+1-max(t.players, int(seat)+1))/2)
	at, _ = t.ground.fitSwift(at, t.tuning.Heart)
	for i := range t.memory.Trails[seat] {
		t.memory.Trails[seat][i] = toPixel(at)
	}
	return at
}
