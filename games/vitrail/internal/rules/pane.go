package rules

import (
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// paneClearance is how far from terrain a pane floats.
const paneClearance = 60 * fixed.One

// panes keeps loose panes clear of the terrain. One that any Swift reaches goes
// to them all, so that teammates never race each other.
type panes struct {
	tuning    *tuning.Table
	team      *state.Team
	panes     *ecs.Query2[state.Pane, motion.Position]
	swifts    *ecs.Query2[state.Swift, health.Health]
	moves     *ecs.Events[swiftMoved]
	scores    *ecs.Events[scored]
	collected *engine.Emitter[state.Collected]
	ground    ground
}

func newPanes(w *ecs.World, c *Config) *panes {
	return &panes{
		tuning:    c.Tuning,
		team:      ecs.Resource[state.Team](w),
		panes:     ecs.NewQuery2[state.Pane, motion.Position](w),
		swifts:    ecs.NewQuery2[state.Swift, health.Health](w),
		moves:     ecs.NewEvents[swiftMoved](w),
		scores:    ecs.NewEvents[scored](w),
		collected: engine.NewEmitter[state.Collected](w),
		ground:    newGround(w, c),
	}
}

func (s *panes) Update(w *ecs.World) {
	for e, row := range s.panes.All() {
		gift, at := row.A.Gift, row.B
		at.Vec = s.ground.keepClear(at.Vec, paneClearance)
		seat, reached := swiftNear(s.moves, at.Vec, s.tuning.Pane.Reach)
		if !reached {
			continue
		}
		for _, swift := range s.swifts.All() {
			s.give(gift, swift.A, swift.B)
		}
		s.scores.Send(scored{seat: seat, points: s.team.Combo.Worth(s.tuning.Pane.Points)})
		s.collected.Emit(uint32(gift), state.Collected{At: at.Vec, Seat: seat, Gift: gift})
		w.Commands().Despawn(e)
	}
}

func (s *panes) give(gift state.Gift, swift *state.Swift, life *health.Health) {
	switch gift {
	case state.Repair:
		if !swift.Fallen {
			life.Heal(s.tuning.Pane.Repair)
		}
	case state.Level:
		// The weakest weapon rises with the one in hand, which keeps switching worthwhile.
		raise := func(level *uint8) { *level = min(*level+1, state.MaxLevel) }
		raise(&swift.Levels[swift.Weapon])
		raise(&swift.Levels[slices.Index(swift.Levels[:], slices.Min(swift.Levels[:]))])
	case state.LongerThread:
		swift.Reach = min(swift.Reach+1, s.tuning.Thread.ReachSteps)
	case state.SparePrism:
		swift.Prisms = min(swift.Prisms+1, s.tuning.Prism.Most)
	case state.NoGift:
	}
}

type paneBundle struct {
	motion.Position
	motion.Velocity
	state.Pane
}

// paneSpawner is the tool that drops loose panes.
type paneSpawner struct {
	speed   fixed.Num
	spawner *ecs.Spawner[paneBundle]
	ground  ground
}

func newPaneSpawner(w *ecs.World, c *Config) paneSpawner {
	return paneSpawner{c.Tuning.Pane.Speed, ecs.NewSpawner[paneBundle](w), newGround(w, c)}
}

// spawnLater adds a pane near a place when the running system ends.
func (t *paneSpawner) spawnLater(gift state.Gift, at fixed.Vec) {
	at.X = min(at.X, fixed.Int(state.Width))
	t.spawner.SpawnLater(paneBundle{
		Position: motion.Position{Vec: t.ground.keepClear(at, paneClearance)},
		Velocity: motion.Velocity{Vec: fixed.Vec{X: -t.speed}},
		Pane:     state.Pane{Gift: gift},
	})
}
