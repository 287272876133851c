// Package field draws a match of Vitrail from its feed: the stage, all that moves on it, and the HUD.
package field

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/camera"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/engine/particle"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/art"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

const (
	maxShards = 700
	maxSparks = 900
)

// Field is the view of one match.
type Field struct {
	// Label names what the player presses for a word in a hint's braces, such as "fire".
	Label func(action string) string

	backdrop bool
	kit      *kit.Kit
	cast     *art.Cast // that the particles' sprites came from
	feed     *engine.Feed
	world

	// now is the tick drawn, and seconds the same moment, between ticks.
	now     uint32
	seconds float64
	dt      float32

	camera         camera.Camera
	shards, sparks *particle.Pool
	random         *rand.Rand
	light          lighting
	foes           []foe
	birds          [state.Seats]bird
	joints         []joint
	mark           mark
	hud            hud
	points         []gfx.Point
	vertices       []gfx.Vertex
}

// world is the field's ways into the match's state.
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

// New returns a view that follows a feed for as long as the feed lives.
func New(k *kit.Kit, feed *engine.Feed) *Field {
	w := feed.World()
	f := &Field{
		kit: k, feed: feed, random: rand.New(rand.NewPCG(1, 2)), Label: func(action string) string { return action },
		world: world{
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
		},
	}
	f.adoptCast()
	f.listen()
	f.Update(0)
	return f
}

// NewBackdrop returns a view for behind a menu: fully lit, steady, and with no HUD.
func NewBackdrop(k *kit.Kit, feed *engine.Feed) *Field {
	f := New(k, feed)
	f.backdrop, f.light.window.Lit = true, 0.6
	return f
}

// adoptCast drops the particles when the art has been baked anew, as their sprites are gone.
func (f *Field) adoptCast() {
	if f.cast != f.kit.Cast {
		f.cast, f.shards, f.sparks = f.kit.Cast, particle.NewPool(maxShards), particle.NewPool(maxSparks)
	}
}

// Update moves the ornament on. Call it after the session's Update, and not while the match is paused.
func (f *Field) Update(elapsed time.Duration) {
	f.adoptCast()
	f.dt = float32(elapsed.Seconds())
	f.camera.Shakes, f.camera.Flashes = kit.Unit(f.kit.Options.Shake), kit.Unit(f.kit.Options.Flashes)
	if f.backdrop {
		f.camera.Shakes, f.camera.Flashes = 0, 0
	}
	f.camera.Update(elapsed)
	f.shards.Update(elapsed)
	f.sparks.Update(elapsed)
	f.observe()
	f.moveJoints()
	f.updateLight()
	f.updateHUD()
	f.shedOrnament()
}

// observe reads what several layers draw from.
func (f *Field) observe() {
	f.now = f.feed.Tick()
	f.seconds = (float64(f.now) - 1 + float64(f.feed.Alpha())) / engine.TickRate
	f.findBirds()
	f.findFoes()
}

// Draw draws the match. Swifts and enemy shots go over the HUD, so that it never hides one.
func (f *Field) Draw(c *gfx.Canvas) {
	f.adoptCast()
	f.observe()
	shakeX, shakeY := f.camera.Offset()
	c.Save()
	c.Translate(shakeX, shakeY)
	f.drawWindow(c)
	f.drawTerrain(c)
	f.drawHazards(c)
	if !f.backdrop {
		f.drawHUDShade(c)
	}
	f.shards.Draw(c)
	f.drawMark(c)
	f.drawFoes(c)
	f.drawBolts(c)
	f.drawThreads(c)
	f.drawPrisms(c)
	f.drawGifts(c)
	f.sparks.Draw(c)
	f.drawFlare(c)
	c.Restore()
	f.camera.DrawFlash(c)
	if !f.backdrop {
		f.drawHUD(c)
	}
	c.Save()
	c.Translate(shakeX, shakeY)
	f.drawBirds(c)
	f.drawShots(c)
	f.drawHearts(c)
	c.Restore()
}

// since returns the seconds from a tick to the moment drawn: negative if it is still to come.
func (f *Field) since(tick uint32) float32 {
	return float32(f.seconds - float64(tick)/engine.TickRate)
}

// wave goes between -1 and 1, hertz times a second. The phase is in turns.
func (f *Field) wave(hertz, phase float32) float32 {
	return float32(math.Sin(2 * math.Pi * (f.seconds*float64(hertz) + float64(phase))))
}

// cycle rises from 0 to 1, hertz times a second.
func (f *Field) cycle(hertz, phase float32) float32 {
	turns := f.seconds*float64(hertz) + float64(phase)
	return float32(turns - math.Floor(turns))
}

// approach eases a value towards a target, closing most of the gap in 1/rate seconds.
func (f *Field) approach(value *float32, target, rate float32) {
	*value += (target - *value) * min(rate*f.dt, 1)
}

// happens is true perSecond times a second, on average.
func (f *Field) happens(perSecond float32) bool { return f.random.Float32() < perSecond*f.dt }

func (f *Field) between(lo, hi float32) float32 { return lo + (hi-lo)*f.random.Float32() }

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
