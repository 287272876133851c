package field

import (
	"math"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/particle"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/art"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

const ms = time.Millisecond

// listen turns the match's events into ornament. What cannot be taken back waits until it is confirmed.
func (f *Field) listen() {
	engine.On(f.feed, f.fired)
	engine.On(f.feed, f.struck)
	engine.On(f.feed, f.swept)
	engine.On(f.feed, f.hurt)
	engine.On(f.feed, f.collected)
	engine.On(f.feed, f.hazardChanged)
	engine.On(f.feed, f.moment)
	engine.On(f.feed, f.attacked)
	engine.On(f.feed, f.woundUp)
	engine.On(f.feed, func(k state.Killed) {
		if !k.Kind.Core() {
			f.killed(k)
		}
	})
	engine.OnConfirmed(f.feed, func(k state.Killed) {
		if k.Kind.Core() {
			f.killed(k)
		}
	})
	engine.OnConfirmed(f.feed, f.fell)
	engine.OnConfirmed(f.feed, f.bossChanged)
}

// ripple sends a ring out to a radius.
func (f *Field) ripple(at fixed.Vec, radius float32, life time.Duration, colour gfx.Color) {
	f.sparks.Add(particle.Particle{
		Sprite: f.cast.Ring, Colour: colour.Light(), Life: life, X: at.X.Float(), Y: at.Y.Float(),
		Scale: 0.2, Grow: radius / art.LightRadius / float32(life.Seconds()),
	})
}

// twinkle is a star that shrinks away.
func (f *Field) twinkle(at fixed.Vec, radius float32, life time.Duration, colour gfx.Color) {
	scale := radius / art.LightRadius
	f.sparks.Add(particle.Particle{
		Sprite: f.cast.Glint, Colour: colour.Light(), Life: life, X: at.X.Float(), Y: at.Y.Float(),
		Scale: scale, Grow: -0.7 * scale / float32(life.Seconds()), Angle: f.between(0, 1.5), Spin: 2,
	})
}

// splinter throws sparks of light all around.
func (f *Field) splinter(at fixed.Vec, n int, speed float32, colour gfx.Color) {
	f.sparks.Spray(n, particle.Particle{
		Sprite: f.cast.Streak, Colour: colour.Light(), Life: 480 * ms, X: at.X.Float(), Y: at.Y.Float(), Scale: 0.55, Grow: -0.7, Drag: 4,
	}, speed, math.Pi)
}

// confetti throws chips of the coloured glass that the Tarnish had covered.
func (f *Field) confetti(at fixed.Vec, each int, speed float32) {
	for _, hue := range [...]uint32{0xffd040, 0x50e0ff, 0x70f080, 0xfff4e0} {
		f.sparks.Spray(each, particle.Particle{
			Sprite: f.cast.Chip, Colour: gfx.RGB(hue), Life: 1000 * ms, X: at.X.Float(), Y: at.Y.Float(),
			Scale: 1.5, Grow: -0.7, Spin: 11, Gravity: 520, Drag: 2.2,
		}, speed, math.Pi)
	}
}

func (f *Field) fired(e state.Fired) { f.twinkle(e.At, 26, 90*ms, f.kit.Seat(e.Seat)) }

func (f *Field) struck(e state.Struck) {
	spark := particle.Particle{Sprite: f.cast.Streak, Life: 260 * ms, X: e.At.X.Float(), Y: e.At.Y.Float(), Angle: math.Pi, Scale: 0.3, Drag: 5}
	if e.Armour { // dull chips fall, where a true hit throws light
		spark.Sprite, spark.Colour, spark.Scale, spark.Gravity = f.cast.Chip, gfx.RGB(0x9098a8), 0.7, 1400
		f.sparks.Spray(2, spark, 420, 1.3)
		return
	}
	spark.Colour = kit.Gold().Light()
	f.sparks.Spray(3, spark, 620, 1.2)
	f.twinkle(e.At, 42, 130*ms, gfx.White())
}

func (f *Field) attacked(e state.Attacked) {
	if e.Kind == state.Bell || e.Kind == state.GreatBell {
		width, _ := e.Kind.Size()
		f.ripple(e.At, 1.6*float32(width), 500*ms, kit.Gold().Fade(0.45))
	}
}

func (f *Field) killed(e state.Killed) {
	x, y := e.At.Float()
	width, height := e.Kind.Size()
	size := float32(width+height) / 2
	body, limbs := pose(e.Kind, x, y, e.Angle.Radians()), f.cast.Rigs[e.Kind].Limbs
	shard := particle.Particle{
		Colour: gfx.White(), Life: 650*ms + time.Duration(size)*9*ms, X: x, Y: y, Grow: 0.7,
		VX: e.Velocity.X.Float() * 20, VY: e.Velocity.Y.Float()*20 - 60, Gravity: 36000 / size, Drag: 1.3,
	}
	for i := range limbs {
		if at, shows := f.placeLimb(&limbs[i], body, 1, 0); shows {
			f.shards.Shatter(limbs[i].Sprite, at, shard, 230+1.2*size)
		}
	}
	glare := 0.25 + 0.55*f.camera.Flashes
	f.sparks.Add(particle.Particle{Sprite: f.cast.Glow, Colour: gfx.RGB(0xffb050).Fade(glare).Light(), Life: 260 * ms, X: x, Y: y, Scale: size / 45, Grow: 1})
	f.twinkle(e.At, 1.7*size, 200*ms, gfx.White().Fade(glare))
	f.ripple(e.At, 1.5*size, 320*ms, kit.Gold().Fade(0.6))
	f.splinter(e.At, int(size/10), 500+4*size, kit.Gold())
	f.confetti(e.At, int(size/30), 300+3*size)
	f.light.flashPanes(x, y, 120+1.6*size, 0.4)
	f.camera.Shake(size / 450)
	f.hud.pop(x, y, e.Points)
	if e.Kind.Core() {
		f.confetti(e.At, 40, 2000)
		f.burst(e.At)
	}
}

// burst is light that crosses the whole field.
func (f *Field) burst(at fixed.Vec) {
	f.ripple(at, 2200, 800*ms, gfx.White().Fade(0.55))
	f.ripple(at, 1100, 900*ms, kit.Gold().Fade(0.5))
	f.splinter(at, 50, 3000, gfx.White())
	f.light.flashPanes(at.X.Float(), at.Y.Float(), 2400, 0.35)
	f.camera.Flash(gfx.RGB(0xfff0d0).Fade(0.4))
	f.camera.Shake(0.85)
}

func (f *Field) swept(e state.Swept) {
	if e.ByThread {
		f.twinkle(e.At, 44, 300*ms, kit.Gold())
	}
	x, y := e.At.Float()
	const seconds = 0.7 // in which the mote reaches the flare's gauge
	f.sparks.Add(particle.Particle{
		Sprite: f.cast.Glint, Colour: kit.Gold().Light(), Life: seconds * 1000 * ms, X: x, Y: y,
		VX: (flareX - x) / seconds, VY: (flareY - y) / seconds, Scale: 0.4, Grow: -0.2, Spin: 5,
	})
}

func (f *Field) hurt(e state.Hurt) {
	f.splinter(e.At, 14, 900, f.kit.Seat(e.Seat))
	f.ripple(e.At, 190, 350*ms, gfx.White())
	if f.isLocal(e.Seat) {
		f.camera.Shake(0.6)
		f.camera.Flash(f.kit.Danger().Fade(0.2))
	}
}

func (f *Field) fell(e state.Fell) {
	x, y := e.At.Float()
	for _, part := range f.kit.Bird(e.Seat, kit.At(x, y, 1.3*birdScale), 1, 0) {
		f.shards.Shatter(part.Sprite, part.At, particle.Particle{Colour: gfx.White(), Life: 2000 * ms, X: x, Y: y, Gravity: 200, Drag: 1.2}, 260)
	}
	f.splinter(e.At, 40, 1300, f.kit.Seat(e.Seat))
	f.ripple(e.At, 420, 700*ms, f.kit.Seat(e.Seat))
	f.camera.Shake(0.5)
}

func (f *Field) collected(e state.Collected) {
	f.ripple(e.At, 130, 400*ms, gfx.White())
	f.confetti(e.At, 3, 420)
	f.hud.say(e.At, [...]string{"", "Repair", "Level up", "Longer thread", "Spare prism"}[e.Gift])
}

func (f *Field) hazardChanged(e state.HazardChanged) {
	if e.On && (e.Kind == state.Hammer || e.Kind == state.Beam) {
		f.camera.Shake(0.3)
	}
}

func (f *Field) bossChanged(e state.BossChanged) {
	if e.State == boss.Changing || e.State == boss.Dying {
		f.ripple(e.At, 1500, 800*ms, kit.Ember().Fade(0.5))
		f.confetti(e.At, 12, 1300)
		f.camera.Shake(0.75)
		f.camera.Flash(kit.Ember().Fade(0.25))
	}
}

func (f *Field) moment(e state.Moment) {
	colour := f.kit.Seat(e.Seat)
	switch e.Cue {
	case state.Joined, state.Relit:
		f.ripple(e.At, 220, 600*ms, colour)
		f.twinkle(e.At, 200, 500*ms, gfx.White())
	case state.Switched:
		f.hud.switched(e.Seat)
	case state.PrismPlanted, state.ThreadJoined:
		f.ripple(e.At, 90, 350*ms, colour)
	case state.PrismSplit:
		f.twinkle(e.At, 50, 140*ms, gfx.White().Fade(0.6))
	case state.PrismFaded, state.PrismSnuffed:
		x, y := e.At.Float()
		f.shards.Shatter(f.cast.Prism, kit.At(x, y, 1), particle.Particle{Colour: gfx.White(), Life: 800 * ms, X: x, Y: y, Gravity: 500}, 120)
	case state.ThreadSnapped:
		f.splinter(e.At, 12, 700, gfx.White())
	case state.FlareBurst:
		f.burst(e.At)
	case state.CheckpointReached:
		f.hud.notify("Checkpoint")
	case state.FlareReady:
		f.ripple(fixed.Vec{X: fixed.Int(flareX), Y: fixed.Int(flareY)}, 200, 600*ms, kit.Gold())
	default:
	}
}

// shedOrnament adds what things give off as they go: trails, wind, and the cracking of a dying boss.
func (f *Field) shedOrnament() {
	for i := range f.birds {
		if b := &f.birds[i]; b.present && !b.fallen && f.happens(34) {
			f.sparks.Add(particle.Particle{
				Sprite: f.cast.Glint, Colour: f.kit.Seat(b.swift.Seat).Light(), Life: 550 * ms, X: b.x - 48, Y: b.y + f.between(-16, 16),
				VX: f.between(-300, -160), VY: f.between(-14, 14), Scale: f.between(0.16, 0.34), Grow: -0.25,
			})
		}
	}
	for e, row := range f.bolts.All() {
		if row.A.Weapon == state.Missile && f.happens(24) {
			x, y := f.smoother.At(e, row.B)
			f.sparks.Add(particle.Particle{Sprite: f.cast.Glint, Colour: f.boltColour(row.A).Light(), Life: 350 * ms, X: x, Y: y, Scale: 0.25, Grow: -0.5})
		}
	}
	f.shedWind()
	if f.boss.State == boss.Dying && f.happens(9) {
		at := f.boss.At.Add(fixed.Vec{X: fixed.Int(f.random.IntN(260) - 130), Y: fixed.Int(f.random.IntN(260) - 130)})
		f.twinkle(at, 170, 300*ms, gfx.White())
		f.confetti(at, 3, 800)
		f.camera.Shake(0.17)
	}
}

// shedWind streaks the air where wind or the Bellows' breath moves it.
func (f *Field) shedWind() {
	const exaggeration = 7 * engine.TickRate
	x, y := f.between(0, state.Width), f.between(0, state.Height)
	vx, vy := f.stage.Wind.Float()
	outX, outY := direction(heading(x-f.boss.At.X.Float(), y-f.boss.At.Y.Float()))
	vx, vy = vx+outX*f.stage.Breath.Float(), vy+outY*f.stage.Breath.Float()
	if f.happens(45 * kit.Unit(kit.Hypot(vx, vy))) {
		f.sparks.Add(particle.Particle{
			Sprite: f.cast.Streak, Colour: gfx.White().Fade(0.3).Light(), Life: 700 * ms, X: x, Y: y,
			VX: vx * exaggeration, VY: vy * exaggeration, Angle: heading(vx, vy), Scale: 0.5, Grow: 1.2,
		})
	}
}
