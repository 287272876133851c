// Package field draws a match of Vitrail from its feed: the stage, all that moves on it, and the HUD.
package field

import (
	"math/rand/v2"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

const (
	maxShards = 700
	maxSparks = 900
)

// Field is the view of one match. It is drawn in layers, each of which keeps what it eases from frame to frame.
type Field struct {
	// Label names what the player presses for a word in a hint's braces, such as "fire".
	Label func(action string) string

	source  source
	scenery sceneryLayer
	hazards hazardLayer
	foes    foeLayer
	objects objectLayer
	swifts  swiftLayer
	effects effects
	hud     hud
}

// New returns a view that follows a feed for as long as the feed lives.
func New(k *kit.Kit, feed *engine.Feed) *Field {
	f := &Field{source: source{kit: k, feed: feed, world: newWorld(feed)}}
	s, birds := &f.source, &f.swifts.birds
	f.scenery = sceneryLayer{source: s, birds: birds, foes: &f.foes}
	f.hazards = hazardLayer{source: s}
	f.foes = foeLayer{source: s}
	f.objects = objectLayer{source: s}
	f.swifts = swiftLayer{source: s}
	f.hud = hud{source: s, birds: birds, label: func(action string) string { return action }}
	f.effects = effects{source: s, birds: birds, hud: &f.hud, light: &f.scenery.light, random: rand.New(rand.NewPCG(1, 2))}
	f.effects.listen()
	engine.On(feed, f.hazards.woundUp)
	f.Update(0)
	return f
}

// NewBackdrop returns a view for behind a menu: fully lit, steady, and with no HUD.
func NewBackdrop(k *kit.Kit, feed *engine.Feed) *Field {
	f := New(k, feed)
	f.source.backdrop, f.scenery.light.window.Lit = true, 0.6
	return f
}

// Update moves the ornament on. Call it after the session's Update, and not while the match is paused.
func (f *Field) Update(elapsed time.Duration) {
	s := &f.source
	s.dt = float32(elapsed.Seconds())
	s.shakes, s.flashes = kit.Unit(s.kit.Options.Shake), kit.Unit(s.kit.Options.Flashes)
	if s.backdrop {
		s.shakes, s.flashes = 0, 0
	}
	f.observe()
	f.effects.update(elapsed)
	f.foes.update()
	f.hazards.update()
	f.swifts.update()
	f.scenery.update()
	f.hud.update()
	f.effects.shedOrnament()
}

// observe reads what several layers draw from.
func (f *Field) observe() {
	s := &f.source
	s.now = s.feed.Tick()
	s.seconds = (float64(s.now) - 1 + float64(s.feed.Alpha())) / engine.TickRate
	f.swifts.findBirds()
	f.foes.findFoes()
}

// Draw draws the match. Swifts and enemy shots go over the HUD, so that it never hides one.
func (f *Field) Draw(c *gfx.Canvas) {
	f.effects.adoptCast()
	f.observe()
	shakeX, shakeY := f.effects.camera.Offset()
	c.Save()
	c.Translate(shakeX, shakeY)
	f.scenery.drawWindow(c)
	f.scenery.drawTerrain(c)
	f.hazards.drawHazards(c)
	if !f.source.backdrop {
		f.hud.drawShade(c)
	}
	f.effects.shards.Draw(c)
	f.hazards.drawMark(c)
	f.foes.drawFoes(c)
	f.objects.drawBolts(c)
	f.swifts.drawThreads(c)
	f.objects.drawPrisms(c)
	f.objects.drawGifts(c)
	f.effects.sparks.Draw(c)
	f.objects.drawFlare(c)
	c.Restore()
	f.effects.camera.DrawFlash(c)
	if !f.source.backdrop {
		f.hud.draw(c)
	}
	c.Save()
	c.Translate(shakeX, shakeY)
	f.swifts.drawBirds(c)
	f.objects.drawShots(c)
	f.swifts.drawHearts(c)
	c.Restore()
}
