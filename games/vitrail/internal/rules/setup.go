// Package rules plays Vitrail, one tick at a time.
//
// Online, each player sees teammates' last fifth of a second only as a guess.
// So that a wrong guess does not cost a hit, nothing that protects a Swift
// depends on such recent input: attacks and the flare take longer than that to
// arrive, a shot is not used up by the Swift that it hits, threads go by where
// the far end was, and random numbers come from the seed and the tick, never
// from a stream that play advances.
package rules

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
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

// What is alive at once is capped, so that no stage file can swamp a server.
// Whatever would pass a cap does not appear.
const (
	maxEnemies = 400
	maxShots   = 4000
	maxHazards = 16
)

// shotMargin is how far outside the field a shot, bolt or pane may be.
const shotMargin = 60

// Config is what decides a match. Setup keeps the stage and changes it.
type Config struct {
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

// memory is the resource for state that no view needs.
type memory struct {
	// Trails holds where each Swift was in the last lagTicks ticks.
	Trails [state.Seats][lagTicks]pixel
	// Away keeps a Swift whose seat was left, so that leaving mends nothing.
	Away [state.Seats]struct {
		Swift  state.Swift
		Health health.Health
	}
	Swept [state.Seats]int32
	// Serial is the last enemy's.
	Serial uint32
	// Striker is the seat that last hit the boss, and Flarer last spent the flare.
	Striker, Flarer uint8
}

// match is what the systems share. Its fields point into the world, never
// change, or are refilled in each tick before they are read.
type match struct {
	Config
	random fixed.Rand
	bosses [state.Eclipse + 1]script

	frame   *engine.Frame
	outcome *engine.Outcome
	stage   *state.Stage
	team    *state.Team
	threads *state.Threads
	boss    *state.Boss
	memory  *memory

	entities
	events

	// hearts are the places of the Swifts that have not fallen.
	hearts []heart
	// currents and wheels are the hazards that act on shots.
	currents, wheels []placedHazard
	net              net
	unborn           int
}

// Setup makes tick 0 of a match in w, and adds the systems to s.
func Setup(w *ecs.World, s *ecs.Schedule, c Config) {
	m := &match{
		Config:   c,
		random:   fixed.NewRand(c.Seed),
		frame:    ecs.Resource[engine.Frame](w),
		outcome:  ecs.Resource[engine.Outcome](w),
		stage:    ecs.RegisterResource[state.Stage](w, "vitrail.Stage"),
		team:     ecs.RegisterResource[state.Team](w, "vitrail.Team"),
		threads:  ecs.RegisterResource[state.Threads](w, "vitrail.Threads"),
		boss:     ecs.RegisterResource[state.Boss](w, "vitrail.Boss"),
		memory:   ecs.RegisterResource[memory](w, "vitrail.Memory"),
		entities: newEntities(w),
		events:   newEvents(w),
	}
	m.bosses = [...]script{
		state.Weathercock: weathercock{m}, state.Carillon: carillon{m}, state.Bellows: bellows{m},
		state.Index: index{m}, state.Eclipse: eclipse{m},
	}
	*ecs.Resource[state.Scenery](w) = c.Stage.Scenery
	m.applyDifficulty()
	m.schedule(w, s)

	m.team.Lives, m.stage.Dark = c.Difficulty.Lives, c.Stage.Dark
	if c.Practice {
		m.stage.Clock, m.stage.Checkpoint = c.Stage.Scenery.BossAt, c.Stage.Scenery.BossAt
	}
	for seat := range uint8(min(c.Players, state.Seats)) {
		m.join(seat)
	}
}

func (m *match) schedule(w *ecs.World, s *ecs.Schedule) {
	add := func(name string, update func(*ecs.World)) { s.Add(name, ecs.SystemFunc(update)) }
	cull := func(margin int, filter ecs.Filter) *motion.Culler {
		return motion.NewCuller(w, fixed.V(-margin, -margin), fixed.V(state.Width+margin, state.Height+margin), filter)
	}
	add("seats", m.followSeats)
	add("progress", m.progress)
	add("waves", m.sendWaves)
	add("hazards", m.timeHazards)
	add("swifts", m.flySwifts)
	add("boss", m.fightBoss)
	add("enemies", m.steerEnemies)
	add("guns", m.fireGuns)
	add("missiles", m.guideMissiles)
	s.Add("routes", motion.NewRouter(w, m.Stage.Paths...))
	s.Add("homing", motion.NewHomer(w))
	s.Add("gravity", motion.NewAccelerator(w))
	s.Add("motion", motion.NewMover(w))
	add("drift", m.driftShots)
	add("cover", m.stopShots)
	add("prisms", m.shinePrisms)
	add("threads", m.tieThreads)
	add("sweep", m.sweepShots)
	add("flare", m.burstFlare)
	add("light", m.castLight)
	s.Add("collision", collision.NewDetector(w))
	add("strikes", m.strikeEnemies)
	add("kills", m.breakEnemies)
	add("hurts", m.hurtSwifts)
	add("panes", m.collectPanes)
	s.Add("cull enemies", cull(stage.Margin, ecs.With[state.Enemy]()))
	s.Add("cull shots", cull(shotMargin, ecs.Or(ecs.With[state.Shot](), ecs.With[state.Bolt](), ecs.With[state.Pane]())))
	add("storm", m.blowStorm)
	add("achievements", m.awardAchievements)
}

func (m *match) applyDifficulty() {
	d := m.Difficulty
	speed := int(d.ShotSpeed)
	for i := range m.Stage.Guns {
		g := &m.Stage.Guns[i]
		g.Speed, g.RowSpeed = g.Speed.Scale(speed, 100), g.RowSpeed.Scale(speed, 100)
		// Gravity goes with the square of speed, so a lob keeps its arc.
		g.Fall = g.Fall.Scale(speed*speed, 100*100)
		g.Reload = uint32(percent(int32(g.Reload), d.Reload))
	}
}

// percent returns p percent of n, held to what an int32 can take.
func percent(n, p int32) int32 { return int32(min(int64(n)*int64(p)/100, math.MaxInt32)) }

func (m *match) now() uint32 { return m.frame.Tick }

func (m *match) mode() state.Mode { return m.Stage.Scenery.Mode }

// The streams of random numbers.
const (
	streamEnemy = iota
	streamEndless
	streamStorm
	streamBoss
)

// dice returns the random numbers for one key of one stream.
func (m *match) dice(stream uint64, key uint32) fixed.Rand {
	return m.random.Fork(stream<<32 | uint64(key))
}

// cycle returns how far round a cycle of that period a count of ticks is.
func cycle(ticks, period uint32) fixed.Angle { return fixed.Turns(int(ticks%period), int(period)) }

// swing returns an angle that rocks by so many degrees each way as phase goes round.
func swing(phase fixed.Angle, degrees int) fixed.Angle {
	return fixed.Angle(phase.Sin().Scale(degrees, 360))
}

func onField(at fixed.Vec) bool {
	return at.X >= 0 && at.X <= fixed.Int(state.Width) && at.Y >= 0 && at.Y <= fixed.Int(state.Height)
}
