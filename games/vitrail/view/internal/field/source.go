package field

import (
	"math"
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

// source is what every layer draws from: the match's state, and the time shown. Only [Field] changes it.
type source struct {
	kit  *kit.Kit
	feed *engine.Feed
	world
	// backdrop says that the match plays behind a menu.
	backdrop bool

	// now is the tick drawn, and seconds the same time, between ticks. dt is the length of the frame in seconds.
	now     uint32
	seconds float64
	dt      float32
	// shakes and flashes are the player's settings, from 0 to 1.
	shakes, flashes float32
}

// world holds the queries and resources through which the match is read.
type world struct {
	smoother *engine.Smoother[motion.Position]
	swifts   *ecs.Query4[state.Swift, motion.Position, motion.Velocity, health.Health]
	enemies  *ecs.Query4[state.Enemy, motion.Position, motion.Velocity, health.Health]
	bolts    *ecs.Query3[state.Bolt, motion.Position, motion.Velocity]
	shots    *ecs.Query3[state.Shot, motion.Position, motion.Velocity]
	prisms   *ecs.Query2[state.Prism, motion.Position]
	gifts    *ecs.Query2[state.Pane, motion.Position]
	hazards  *ecs.Query2[state.Hazard, motion.Position]

	scenery *state.Scenery
	stage   *state.Stage
	team    *state.Team
	threads *state.Threads
	boss    *state.Boss
	outcome *engine.Outcome

	// A fall, and the end of a match, are shown only once they are certain.
	confirmedSwifts *ecs.Query[state.Swift]
	confirmedStage  *state.Stage
}

func newWorld(feed *engine.Feed) world {
	w := feed.World()
	return world{
		smoother: engine.NewSmoother(feed, func(p *motion.Position) (x, y float32) { return p.Float() }),
		swifts:   ecs.NewQuery4[state.Swift, motion.Position, motion.Velocity, health.Health](w),
		enemies:  ecs.NewQuery4[state.Enemy, motion.Position, motion.Velocity, health.Health](w),
		bolts:    ecs.NewQuery3[state.Bolt, motion.Position, motion.Velocity](w),
		shots:    ecs.NewQuery3[state.Shot, motion.Position, motion.Velocity](w),
		prisms:   ecs.NewQuery2[state.Prism, motion.Position](w),
		gifts:    ecs.NewQuery2[state.Pane, motion.Position](w),
		hazards:  ecs.NewQuery2[state.Hazard, motion.Position](w),

		scenery: ecs.Resource[state.Scenery](w), stage: ecs.Resource[state.Stage](w), team: ecs.Resource[state.Team](w),
		threads: ecs.Resource[state.Threads](w), boss: ecs.Resource[state.Boss](w), outcome: ecs.Resource[engine.Outcome](w),

		confirmedSwifts: ecs.NewQuery[state.Swift](feed.Confirmed()), confirmedStage: ecs.Resource[state.Stage](feed.Confirmed()),
	}
}

// since returns the seconds from a tick to the moment drawn: negative if it is still to come.
func (s *source) since(tick uint32) float32 {
	return float32(s.seconds - float64(tick)/engine.TickRate)
}

// wave goes between -1 and 1, hertz times a second. The phase is in turns.
func (s *source) wave(hertz, phase float32) float32 {
	return float32(math.Sin(2 * math.Pi * (s.seconds*float64(hertz) + float64(phase))))
}

// cycle rises from 0 to 1, hertz times a second.
func (s *source) cycle(hertz, phase float32) float32 {
	turns := s.seconds*float64(hertz) + float64(phase)
	return float32(turns - math.Floor(turns))
}

// approach eases a value towards a target, closing most of the gap in 1/rate seconds.
func (s *source) approach(value *float32, target, rate float32) {
	*value += (target - *value) * min(rate*s.dt, 1)
}

// scroll is how far the terrain has moved at the moment drawn.
func (s *source) scroll() float64 {
	return float64(s.stage.Scroll()) + (s.seconds*engine.TickRate-float64(s.now))*state.ScrollSpeed
}

func (s *source) isLocal(seat uint8) bool { return slices.Contains(s.feed.Seats(), int(seat)) }

// hitFlash is how brightly something that was just hit should flash.
func (s *source) hitFlash(h *health.Health) float32 {
	if h.HitAt == 0 {
		return 0
	}
	return kit.Unit(1-s.since(h.HitAt)*9) * (0.25 + 0.6*s.flashes)
}

func (s *source) exposed(enemy *state.Enemy) bool {
	return !enemy.Armoured || s.now < s.team.CrackedUntil
}

// distress rises from 0 to 1 while the boss dies, and flickers up as it changes phase.
func (s *source) distress() float32 {
	switch age := s.since(s.boss.Since); s.boss.State {
	case boss.Dying:
		return kit.Unit(age / dyingSeconds)
	case boss.Changing:
		return 0.4 * kit.Unit(1-age)
	default:
		return 0
	}
}

func direction(angle float32) (x, y float32) {
	sin, cos := math.Sincos(float64(angle))
	return float32(cos), float32(sin)
}

func heading(x, y float32) float32 { return float32(math.Atan2(float64(y), float64(x))) }

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}
