package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// The layers of the field.
const (
	layerEnemy collision.Layers = 1 << iota
	layerShot
)

// shotMargin is how far outside the field a shot, bolt or pane may be.
const shotMargin = 60

// Config is what decides a match. It is constant once Setup returns, so a system
// may keep any part of it.
type Config struct {
	// Stage belongs to one match: Setup scales its guns by the difficulty.
	Stage      *stage.Stage
	Tuning     *tuning.Table
	Difficulty *tuning.Difficulty
	Seed       uint64
	Players    int
	// Practice starts at the boss.
	Practice bool
	// Crowd multiplies the number of entities in a storm.
	Crowd int
	// Ranked says that the stage is the game's own, so achievements count.
	Ranked bool
}

func (c *Config) mode() state.Mode { return c.Stage.Scenery.Mode }

// Setup makes tick 0 of a match in w, and adds the systems to s.
func Setup(w *ecs.World, s *ecs.Schedule, c *Config) {
	register(w)
	scaleGuns(c.Stage.Guns, c.Difficulty)
	addSystems(w, s, c)

	*ecs.Resource[state.Scenery](w) = c.Stage.Scenery
	ecs.Resource[state.Team](w).Lives = c.Difficulty.Lives
	start := state.Stage{Dark: c.Stage.Dark}
	if c.Practice {
		start.Clock, start.Checkpoint = c.Stage.Scenery.BossAt, c.Stage.Scenery.BossAt
	}
	*ecs.Resource[state.Stage](w) = start
	swifts := newSwiftSpawner(w, c)
	for seat := range uint8(min(c.Players, state.Seats)) {
		swifts.spawn(seat)
	}
}

// register names the state that is saved, hashed and sent. The engine's systems
// name their own components.
func register(w *ecs.World) {
	ecs.Register[state.Swift](w, "vitrail.Swift")
	ecs.Register[state.Bolt](w, "vitrail.Bolt")
	ecs.Register[state.Enemy](w, "vitrail.Enemy")
	ecs.Register[state.Shot](w, "vitrail.Shot")
	ecs.Register[state.Hazard](w, "vitrail.Hazard")
	ecs.Register[state.Prism](w, "vitrail.Prism")
	ecs.Register[state.Pane](w, "vitrail.Pane")
	ecs.RegisterResource[state.Stage](w, "vitrail.Stage")
	ecs.RegisterResource[state.Team](w, "vitrail.Team")
	ecs.RegisterResource[state.Threads](w, "vitrail.Threads")
	ecs.RegisterResource[state.Boss](w, "vitrail.Boss")
	ecs.RegisterResource[memory](w, "vitrail.Memory")
}

// addSystems adds the systems in the order that the package's comment lists.
func addSystems(w *ecs.World, s *ecs.Schedule, c *Config) {
	s.Add("seats", newSeats(w, c))
	s.Add("regroup", newRegroup(w, c))
	s.Add("referee", newReferee(w, c))
	s.Add("clock", newClock(w, c))
	s.Add("combo", newComboFade(w, c))
	s.Add("hints", newHints(w, c))
	if c.mode() == state.Endless {
		s.Add("waves", newEndlessWaves(w, c))
	} else {
		s.Add("waves", newTimedWaves(w, c))
	}
	s.Add("boss arrival", newBossArrival(w, c))
	s.Add("hazard arrival", newHazardArrival(w, c))
	s.Add("hazards", newHazardCycle(w))

	s.Add("flight", newFlight(w, c))
	s.Add("terrain hits", newTerrainHits(w, c))
	s.Add("weapon choice", newWeaponChoice(w))
	s.Add("actions", newActions(w, c))
	s.Add("flare trigger", newFlareTrigger(w, c))
	s.Add("boss phases", newBossPhases(w, c))
	s.Add("boss death", newBossDeath(w, c))
	s.Add("boss moves", newBossMoves(w, c))
	s.Add("steering", newSteering(w, c))
	s.Add("guns", newGuns(w, c))
	s.Add("missiles", newMissiles(w))

	s.Add("routes", motion.NewRouter(w, c.Stage.Paths...))
	s.Add("homing", motion.NewHomer(w))
	s.Add("gravity", motion.NewAccelerator(w))
	s.Add("motion", motion.NewMover(w))
	s.Add("drift", newDrift(w))
	s.Add("cover", newCover(w, c))

	s.Add("prism split", newPrismSplit(w, c))
	s.Add("prism fade", newPrismFade(w))
	s.Add("threads", newThreads(w, c))
	s.Add("sweep", newSweep(w, c))
	s.Add("flare burst", newFlareBurst(w, c))
	s.Add("light", newLight(w, c))

	s.Add("collision", collision.NewDetector(w))
	s.Add("strikes", newStrikes(w, c))
	s.Add("kills", newKills(w, c))
	s.Add("contact hits", newContactHits(w, c))
	s.Add("hazard hits", newHazardHits(w, c))
	s.Add("panes", newPanes(w, c))

	s.Add("cull enemies", newCuller(w, stage.Margin, ecs.With[state.Enemy]()))
	s.Add("cull shots", newCuller(w, shotMargin, ecs.Or(ecs.With[state.Shot](), ecs.With[state.Bolt](), ecs.With[state.Pane]())))
	if c.mode() == state.Storm {
		s.Add("storm", newStorm(w, c))
	}
	s.Add("tally", newTally(w))
	if c.Ranked && !c.Practice && c.mode() != state.Storm {
		s.Add("achievements", newAchievements(w, c))
	}
}

func newCuller(w *ecs.World, margin int, filter ecs.Filter) *motion.Culler {
	return motion.NewCuller(w, fixed.V(-margin, -margin), fixed.V(state.Width+margin, state.Height+margin), filter)
}

func scaleGuns(guns []tuning.Gun, d *tuning.Difficulty) {
	speed := int(d.ShotSpeed)
	for i := range guns {
		g := &guns[i]
		g.Speed, g.RowSpeed = g.Speed.Scale(speed, 100), g.RowSpeed.Scale(speed, 100)
		// Gravity goes with the square of speed, so a lob keeps its arc.
		g.Fall = g.Fall.Scale(speed*speed, 100*100)
		g.Reload = uint32(percent(int32(g.Reload), d.Reload))
	}
}
