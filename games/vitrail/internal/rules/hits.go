package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/engine/score"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// terrainHits hurts the Swifts that scrape the terrain.
type terrainHits struct {
	amount int32
	moves  *ecs.Events[swiftMoved]
	damage swiftDamage
}

func newTerrainHits(w *ecs.World, c *Config) *terrainHits {
	return &terrainHits{amount: c.Tuning.Swift.GroundDamage, moves: ecs.NewEvents[swiftMoved](w), damage: newSwiftDamage(w, c)}
}

func (s *terrainHits) Update(*ecs.World) {
	for move := range s.moves.All() {
		if move.scraped {
			s.damage.deal(move.entity, s.amount)
		}
	}
}

// contactHits hurts the Swifts whose hearts touch a shot or an enemy.
type contactHits struct {
	bodyDamage int32
	contacts   *ecs.Events[collision.Contact]
	swiftOf    *ecs.Accessor[state.Swift]
	shotOf     *ecs.Accessor[state.Shot]
	enemyOf    *ecs.Accessor[state.Enemy]
	damage     swiftDamage
}

func newContactHits(w *ecs.World, c *Config) *contactHits {
	return &contactHits{
		bodyDamage: c.Tuning.Swift.BodyDamage,
		contacts:   ecs.NewEvents[collision.Contact](w),
		swiftOf:    ecs.NewAccessor[state.Swift](w),
		shotOf:     ecs.NewAccessor[state.Shot](w),
		enemyOf:    ecs.NewAccessor[state.Enemy](w),
		damage:     newSwiftDamage(w, c),
	}
}

func (s *contactHits) Update(*ecs.World) {
	for contact := range s.contacts.All() {
		swift := s.swiftOf.Get(contact.Sensor)
		if swift == nil {
			continue
		}
		if shot := s.shotOf.Get(contact.Other); shot != nil && shot.Spared>>swift.Seat&1 == 0 {
			s.damage.deal(contact.Sensor, int32(shot.Damage))
		} else if enemy := s.enemyOf.Get(contact.Other); enemy != nil && enemy.Kind != state.Lantern {
			s.damage.deal(contact.Sensor, s.bodyDamage)
		}
	}
}

// hazardHits hurts the Swifts whose hearts are under a hazard that is on.
type hazardHits struct {
	tuning    *tuning.Hazards
	halfHeart fixed.Num
	frame     *engine.Frame
	hazards   *ecs.Query2[state.Hazard, motion.Position]
	swifts    *ecs.Query[motion.Position]
	damage    swiftDamage
}

func newHazardHits(w *ecs.World, c *Config) *hazardHits {
	return &hazardHits{
		tuning:    &c.Tuning.Hazard,
		halfHeart: c.Tuning.Swift.Heart / 2,
		frame:     ecs.Resource[engine.Frame](w),
		hazards:   ecs.NewQuery2[state.Hazard, motion.Position](w),
		swifts:    ecs.NewQuery[motion.Position](w, ecs.With[state.Swift]()),
		damage:    newSwiftDamage(w, c),
	}
}

func (s *hazardHits) Update(*ecs.World) {
	for _, row := range s.hazards.All() {
		hazard, hazardAt := row.A, row.B.Vec
		if !hazard.On(s.frame.Tick) || hazard.Kind == state.Current {
			continue
		}
		for e, at := range s.swifts.All() {
			if hazard.Covers(at.Sub(hazardAt), s.halfHeart) {
				s.damage.deal(e, s.tuning.Of(hazard.Kind).Damage)
			}
		}
	}
}

// swiftDamage is the tool that hurts Swifts.
type swiftDamage struct {
	// scale is the difficulty's percentage.
	scale       int32
	safetyTicks uint32
	neverFalls  bool
	frame       *engine.Frame
	seats       *engine.Seats
	stage       *state.Stage
	team        *state.Team
	swiftOf     *ecs.Accessor[state.Swift]
	healthOf    *ecs.Accessor[health.Health]
	positionOf  *ecs.Accessor[motion.Position]
	hurt        *engine.Emitter[state.Hurt]
	fell        *engine.Emitter[state.Fell]
}

func newSwiftDamage(w *ecs.World, c *Config) swiftDamage {
	safetyTicks := c.Tuning.Swift.Safety
	if c.mode() == state.Storm {
		safetyTicks = c.Tuning.Storm.Safety
	}
	return swiftDamage{
		scale:       c.Difficulty.Damage,
		safetyTicks: safetyTicks,
		neverFalls:  c.mode() == state.Storm,
		frame:       ecs.Resource[engine.Frame](w),
		seats:       engine.NewSeats(w),
		stage:       ecs.Resource[state.Stage](w),
		team:        ecs.Resource[state.Team](w),
		swiftOf:     ecs.NewAccessor[state.Swift](w),
		healthOf:    ecs.NewAccessor[health.Health](w),
		positionOf:  ecs.NewAccessor[motion.Position](w),
		hurt:        engine.NewEmitter[state.Hurt](w),
		fell:        engine.NewEmitter[state.Fell](w),
	}
}

// deal hurts a Swift and ends the combo, unless the Swift is safe or fallen, or
// play has stopped.
func (t *swiftDamage) deal(e ecs.Entity, amount int32) {
	if t.stage.Status != state.Playing {
		return
	}
	life := t.healthOf.Get(e)
	taken := life.Take(t.frame.Tick, percent(amount, t.scale), t.safetyTicks)
	if taken == 0 {
		return
	}
	swift, at := t.swiftOf.Get(e), t.positionOf.Get(e).Vec
	t.seats.Outcome(int(swift.Seat)).Hits++
	t.team.Combo = score.Combo{}
	t.hurt.Emit(uint32(swift.Seat), state.Hurt{At: at, Seat: swift.Seat})
	switch {
	case life.Points > 0:
	case t.neverFalls:
		life.Points = life.Max
	default:
		swift.Fallen, swift.Rekindled = true, 0
		t.fell.Emit(uint32(swift.Seat), state.Fell{At: at, Seat: swift.Seat})
	}
}
