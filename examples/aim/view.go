package main

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/camera"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/shell"
)

// The colours.
const (
	night, floor = 0x070a18, 0x111a3a
	ice, gold    = 0x7fe9ff, 0xffd166
	rose, violet = 0xff4f9a, 0x9d7bff
)

// ripple is a flash, whose age goes from 0 to 1.
type ripple struct {
	flash
	age float32
}

type view struct {
	client  *shell.Client
	feed    *engine.Feed
	ships   *ecs.Query[ship]
	bolts   *ecs.Query[bolt]
	shards  *ecs.Query[shard]
	smooth  *engine.Smoother[ship]
	camera  camera.Camera
	ripples []ripple
	seconds float32
}

func newView(c *shell.Client, feed *engine.Feed) shell.View {
	w := feed.World()
	v := &view{client: c, feed: feed, ships: ecs.NewQuery[ship](w), bolts: ecs.NewQuery[bolt](w), shards: ecs.NewQuery[shard](w)}
	v.smooth = engine.NewSmoother(feed, func(s *ship) (x, y float32) { return s.At.Float() })
	engine.On(feed, func(f flash) { v.ripples = append(v.ripples, ripple{flash: f}) })
	v.camera = camera.Camera{Zoom: 1.5, DeadZone: gfx.Point{X: 40, Y: 30}, Lag: 200 * time.Millisecond}
	engine.OnJump(feed, func() { v.ripples = nil })
	engine.OnJump(feed, v.camera.Jump)
	return v
}

// AimOrigin has the mouse aim from the seat's ship, which the camera trails.
func (v *view) AimOrigin(seat int) (x, y float32, ok bool) {
	for e, s := range v.ships.All() {
		if s.Seat == seat {
			x, y = v.smooth.At(e, s)
			return x, y, true
		}
	}
	return 0, 0, false
}

func (v *view) Update(elapsed time.Duration) {
	step := float32(elapsed.Seconds())
	v.seconds += step
	var sumX, sumY, ships float32
	for e, s := range v.ships.All() {
		x, y := v.smooth.At(e, s)
		sumX, sumY, ships = sumX+x, sumY+y, ships+1
	}
	v.camera.Follow(sumX/ships, sumY/ships)
	v.camera.Update(elapsed)
	for i := range v.ripples {
		v.ripples[i].age += 2 * step
	}
	v.ripples = slices.DeleteFunc(v.ripples, func(r ripple) bool { return r.age >= 1 })
}

func (v *view) Draw(c *gfx.Canvas) {
	c.Rect(gfx.Screen(), gfx.RGB(night))
	c.Save()
	v.camera.Apply(c)
	v.drawWorld(c)
	c.Restore()
	v.drawScoreAndHints(c)
	v.camera.Apply(c) // The mouse points through the transform that is left on the canvas.
}

func (v *view) drawWorld(c *gfx.Canvas) {
	const tile = 100
	walls := gfx.Rect{}.Inset(-arenaX-30, -arenaY-30)
	c.RoundRect(walls, 30, gfx.RGB(floor), gfx.RGB(floor).Shade(0.7))
	for x := float32(-arenaX); x < arenaX; x += tile {
		for y := float32(-arenaY); y < arenaY; y += tile {
			shimmer := gfx.RGB(violet).Fade(0.045 + 0.03*sin(v.seconds+x*0.013+y*y*0.0007))
			c.RoundRect(gfx.Rect{X: x, Y: y, W: tile, H: tile}.Inset(3, 3), 10, shimmer, shimmer.Fade(0.4))
		}
	}
	c.StrokeRoundRect(walls, 30, 16, gfx.RGB(violet).Fade(0.15).Light())
	c.StrokeRoundRect(walls, 30, 3, gfx.RGB(violet))

	behind := v.feed.Alpha() - 1 // of a tick
	for e, s := range v.shards.All() {
		x, y := s.At.Float()
		drawShard(c, x+behind*s.Speed.X.Float(), y+behind*s.Speed.Y.Float(), v.seconds+float32(e.Index()))
	}
	for _, b := range v.bolts.All() {
		dx, dy := b.Speed.Float()
		x, y := b.At.X.Float()+behind*dx, b.At.Y.Float()+behind*dy
		c.Glow(x, y, 26, gfx.RGB(gold).Fade(0.5).Light())
		c.Line(x-dx, y-dy, x, y, 4, gfx.RGB(0xfff3d0))
	}
	for _, r := range v.ripples {
		drawRipple(c, r)
	}
	for e, s := range v.ships.All() {
		v.drawShip(c, e, s)
	}
}

func drawShard(c *gfx.Canvas, x, y, turn float32) {
	c.Save()
	defer c.Restore()
	c.Translate(x, y)
	c.Rotate(turn)
	c.Glow(0, 0, 46, gfx.RGB(violet).Fade(0.4).Light())
	c.Polygon([]gfx.Point{{Y: -22}, {X: 13}, {Y: 22}}, gfx.RGB(violet), gfx.RGB(violet).Shade(0.4))
	c.Polygon([]gfx.Point{{Y: -22}, {Y: 22}, {X: -13}}, gfx.RGB(0xe6dcff), gfx.RGB(violet))
}

func drawRipple(c *gfx.Canvas, r ripple) {
	x, y := r.At.Float()
	color, radius, left := gfx.RGB(violet), float32(50), 1-r.age
	if r.Burst {
		color, radius = gfx.RGB(rose), burstRadius
	}
	c.Glow(x, y, 1.6*radius, color.Fade(left*left).Light())
	c.Ring(x, y, radius*(1-left*left*left), 8*left, color.Fade(left).Light())
}

func (v *view) drawShip(c *gfx.Canvas, e ecs.Entity, s *ship) {
	x, y := v.smooth.At(e, s)
	hull := v.client.UI.Theme.Seat(s.Seat)
	orbX, orbY := x+s.Orb.X.Float(), y+s.Orb.Y.Float()
	c.Glow(x, y, 260, hull.Fade(0.22).Light())
	c.Line(x, y, orbX, orbY, 2, gfx.RGB(ice).Fade(0.3))
	c.Glow(orbX, orbY, 44, gfx.RGB(ice).Fade(0.7).Light())
	c.Circle(orbX, orbY, 9, gfx.RGB(0xdcf9ff))

	c.Save()
	c.Translate(x, y)
	c.Rotate(s.Gun.Radians())
	c.Polygon([]gfx.Point{{X: 32}, {X: -12}, {X: -22, Y: -22}}, hull.Mix(gfx.White(), 0.4), hull)
	c.Polygon([]gfx.Point{{X: 32}, {X: -22, Y: 22}, {X: -12}}, hull.Shade(0.8), hull.Shade(0.6))
	c.Circle(0, 0, 5, gfx.RGB(ice))
	for sight := float32(50); sight <= 90; sight += 20 {
		c.Circle(sight, 0, 3, gfx.RGB(gold))
	}
	c.Restore()

	x, y = s.Target.Float()
	charge := 1 - float32(max(int(s.BurstAt)-int(v.feed.Tick()), 0))/burstTicks
	for quarter := float32(0); quarter < 4; quarter++ {
		from := v.seconds + quarter*math.Pi/2
		c.Arc(x, y, 18, from, from+1.1*charge, 3, gfx.RGB(rose).Shade(0.85))
	}
	c.Circle(x, y, 4, gfx.RGB(rose))
}

func (v *view) drawScoreAndHints(c *gfx.Canvas) {
	theme := v.client.UI.Theme
	score := strconv.FormatInt(v.feed.Runner().Outcome().Score, 10)
	c.Text(score, gfx.Width/2, 80, gfx.TextStyle{Font: gfx.Bold, Size: 72, Color: theme.Text, Align: gfx.Center})
	c.Gradient(gfx.Rect{Y: gfx.Height - 140, W: gfx.Width, H: 140}, gfx.Color{}, gfx.RGB(night))
	x := float32(60)
	for _, action := range []string{"Aim", "Fire", "Burst"} {
		x += 14 + c.Text(action, x, gfx.Height-44, gfx.TextStyle{Font: gfx.Bold, Size: 28, Color: theme.Text})
		x += 56 + c.Text(v.client.Label(action), x, gfx.Height-44, gfx.TextStyle{Size: 28, Color: theme.Muted})
	}
}

func sin(x float32) float32 { return float32(math.Sin(float64(x))) }
