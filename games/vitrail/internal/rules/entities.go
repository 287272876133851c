package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// The bundles: what each kind of thing on the field is made of.
type (
	swiftBundle struct {
		motion.Position
		motion.Velocity
		collision.Box
		collision.Sensor
		health.Health
		state.Swift
	}
	boltBundle struct {
		motion.Position
		motion.Velocity
		collision.Box
		collision.Sensor
		state.Bolt
	}
	enemyBundle struct {
		motion.Position
		motion.Velocity
		collision.Box
		health.Health
		state.Enemy
	}
	shotBundle struct {
		motion.Position
		motion.Velocity
		collision.Box
		state.Shot
	}
	hazardBundle struct {
		motion.Position
		motion.Velocity
		state.Hazard
	}
	prismBundle struct {
		motion.Position
		motion.Velocity
		state.Prism
	}
	paneBundle struct {
		motion.Position
		motion.Velocity
		state.Pane
	}
)

// entities holds the tools with which systems make and find things.
type entities struct {
	newSwift  *ecs.Spawner[swiftBundle]
	newBolt   *ecs.Spawner[boltBundle]
	newEnemy  *ecs.Spawner[enemyBundle]
	newShot   *ecs.Spawner[shotBundle]
	newHazard *ecs.Spawner[hazardBundle]
	newPrism  *ecs.Spawner[prismBundle]
	newPane   *ecs.Spawner[paneBundle]

	swifts   *ecs.Query4[state.Swift, motion.Position, motion.Velocity, health.Health]
	bolts    *ecs.Query3[state.Bolt, motion.Position, motion.Velocity]
	missiles *ecs.Query3[state.Bolt, motion.Position, motion.Homing]
	enemies  *ecs.Query4[state.Enemy, motion.Position, motion.Velocity, collision.Box]
	shots    *ecs.Query2[state.Shot, motion.Position]
	hazards  *ecs.Query2[state.Hazard, motion.Position]
	// fixtures are the hazards that are not part of an enemy.
	fixtures *ecs.Query2[state.Hazard, motion.Position]
	prisms   *ecs.Query2[state.Prism, motion.Position]
	panes    *ecs.Query2[state.Pane, motion.Position]

	swiftOf    *ecs.Accessor[state.Swift]
	boltOf     *ecs.Accessor[state.Bolt]
	enemyOf    *ecs.Accessor[state.Enemy]
	shotOf     *ecs.Accessor[state.Shot]
	hazardOf   *ecs.Accessor[state.Hazard]
	positionOf *ecs.Accessor[motion.Position]
	velocityOf *ecs.Accessor[motion.Velocity]
	healthOf   *ecs.Accessor[health.Health]
	routeOf    *ecs.Accessor[motion.Route]
	homingOf   *ecs.Accessor[motion.Homing]
	gravityOf  *ecs.Accessor[motion.Acceleration]

	damage *health.Damage
}

func newEntities(w *ecs.World) entities {
	ecs.Register[state.Swift](w, "vitrail.Swift")
	ecs.Register[state.Bolt](w, "vitrail.Bolt")
	ecs.Register[state.Enemy](w, "vitrail.Enemy")
	ecs.Register[state.Shot](w, "vitrail.Shot")
	ecs.Register[state.Hazard](w, "vitrail.Hazard")
	ecs.Register[state.Prism](w, "vitrail.Prism")
	ecs.Register[state.Pane](w, "vitrail.Pane")
	return entities{
		newSwift:  ecs.NewSpawner[swiftBundle](w),
		newBolt:   ecs.NewSpawner[boltBundle](w),
		newEnemy:  ecs.NewSpawner[enemyBundle](w),
		newShot:   ecs.NewSpawner[shotBundle](w),
		newHazard: ecs.NewSpawner[hazardBundle](w),
		newPrism:  ecs.NewSpawner[prismBundle](w),
		newPane:   ecs.NewSpawner[paneBundle](w),

		swifts:   ecs.NewQuery4[state.Swift, motion.Position, motion.Velocity, health.Health](w),
		bolts:    ecs.NewQuery3[state.Bolt, motion.Position, motion.Velocity](w),
		missiles: ecs.NewQuery3[state.Bolt, motion.Position, motion.Homing](w),
		enemies:  ecs.NewQuery4[state.Enemy, motion.Position, motion.Velocity, collision.Box](w),
		shots:    ecs.NewQuery2[state.Shot, motion.Position](w),
		hazards:  ecs.NewQuery2[state.Hazard, motion.Position](w),
		fixtures: ecs.NewQuery2[state.Hazard, motion.Position](w, ecs.Without[state.Enemy]()),
		prisms:   ecs.NewQuery2[state.Prism, motion.Position](w),
		panes:    ecs.NewQuery2[state.Pane, motion.Position](w),

		swiftOf:    ecs.NewAccessor[state.Swift](w),
		boltOf:     ecs.NewAccessor[state.Bolt](w),
		enemyOf:    ecs.NewAccessor[state.Enemy](w),
		shotOf:     ecs.NewAccessor[state.Shot](w),
		hazardOf:   ecs.NewAccessor[state.Hazard](w),
		positionOf: ecs.NewAccessor[motion.Position](w),
		velocityOf: ecs.NewAccessor[motion.Velocity](w),
		healthOf:   ecs.NewAccessor[health.Health](w),
		routeOf:    ecs.NewAccessor[motion.Route](w),
		homingOf:   ecs.NewAccessor[motion.Homing](w),
		gravityOf:  ecs.NewAccessor[motion.Acceleration](w),

		damage: health.NewDamage(w),
	}
}

// events holds what systems read from each other, and what they tell views.
type events struct {
	contacts *ecs.Events[collision.Contact]
	deaths   *ecs.Events[health.Death]

	fired         *engine.Emitter[state.Fired]
	struck        *engine.Emitter[state.Struck]
	killed        *engine.Emitter[state.Killed]
	woundUp       *engine.Emitter[state.WoundUp]
	attacked      *engine.Emitter[state.Attacked]
	swept         *engine.Emitter[state.Swept]
	hurt          *engine.Emitter[state.Hurt]
	fell          *engine.Emitter[state.Fell]
	collected     *engine.Emitter[state.Collected]
	hazardChanged *engine.Emitter[state.HazardChanged]
	bossChanged   *engine.Emitter[state.BossChanged]
	moments       *engine.Emitter[state.Moment]
}

func newEvents(w *ecs.World) events {
	return events{
		contacts: ecs.NewEvents[collision.Contact](w),
		deaths:   ecs.NewEvents[health.Death](w),

		fired:         engine.NewEmitter[state.Fired](w),
		struck:        engine.NewEmitter[state.Struck](w),
		killed:        engine.NewEmitter[state.Killed](w),
		woundUp:       engine.NewEmitter[state.WoundUp](w),
		attacked:      engine.NewEmitter[state.Attacked](w),
		swept:         engine.NewEmitter[state.Swept](w),
		hurt:          engine.NewEmitter[state.Hurt](w),
		fell:          engine.NewEmitter[state.Fell](w),
		collected:     engine.NewEmitter[state.Collected](w),
		hazardChanged: engine.NewEmitter[state.HazardChanged](w),
		bossChanged:   engine.NewEmitter[state.BossChanged](w),
		moments:       engine.NewEmitter[state.Moment](w),
	}
}

// cue tells views of a moment that has a seat and a place.
func (e *events) cue(cue state.Cue, seat uint8, at fixed.Vec) {
	e.moments.Emit(uint32(cue)<<8|uint32(seat), state.Moment{Cue: cue, At: at, Seat: seat})
}

// announce tells views of a moment that belongs to the whole field.
func (e *events) announce(cue state.Cue) { e.cue(cue, 0, fixed.V(state.Width/2, state.Height/2)) }
