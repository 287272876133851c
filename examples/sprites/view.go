package main

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/camera"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/particle"
	"github.com/mullion/mullion/engine/shell"
)

// plants has a letter for each column: a tree, a fire, or a cell of the meadow's sheet.
const plants = "3.4T53.4.3.F.63.T4.3..45.3T.3.T.46.3.F.4.3.T53..4.6.3T.4.3.5"

const soilCell = 2 // after the two of grass

type view struct {
	*art
	client *shell.Client
	feed   *engine.Feed
	foxes  *ecs.Query[fox]
	smooth *engine.Smoother[fox]
	camera camera.Camera
	sparks *particle.Pool
}

func newView(c *shell.Client, feed *engine.Feed, a *art) *view {
	v := &view{art: a, client: c, feed: feed, foxes: ecs.NewQuery[fox](feed.World()), sparks: particle.NewPool(200)}
	v.smooth = engine.NewSmoother(feed, func(f *fox) (x, y float32) { return f.At.Float() })
	v.camera = camera.Camera{DeadZone: gfx.Point{X: 24}, Lag: 120 * time.Millisecond, Bounds: gfx.Rect{W: meadowWidth, H: 180}, Snap: true}
	engine.OnJump(feed, v.camera.Jump)
	engine.On(feed, func(l landed) {
		dust := particle.Particle{Image: a.spark, Colour: gfx.RGB(0xffe9d0), Life: time.Second / 2, Angle: -math.Pi / 2, Gravity: 120}
		dust.X, dust.Y = l.At.Float()
		v.sparks.Spray(10, dust, 60, 1.4)
	})
	return v
}

func (v *view) Update(elapsed time.Duration) {
	if err := v.Reload(elapsed); err != nil {
		v.client.UI.Toast(err.Error())
	}
	for e, f := range v.foxes.All() {
		v.camera.Follow(v.smooth.At(e, f))
	}
	v.camera.Update(elapsed)
	if rand.Float64() < 12*elapsed.Seconds() {
		v.sparks.Add(particle.Particle{
			Image: v.spark, Colour: gfx.RGB(0xd8ff7a), Life: 4 * time.Second,
			X: meadowWidth * rand.Float32(), Y: groundY - 40*rand.Float32(), VX: 10*rand.Float32() - 5, VY: -5,
		})
	}
	v.sparks.Update(elapsed)
}

func (v *view) Draw(c *gfx.Canvas) {
	v.sky.Draw(c, gfx.Placement{}, gfx.White())
	width := v.hills.Bounds.W
	for x := -whole(v.camera.Visible().X / 3); x < c.Screen().W; x += width {
		v.hills.Draw(c, gfx.Placement{X: x}, gfx.White())
	}
	c.Save()
	v.camera.Apply(c)
	v.drawMeadow(c)
	for e, f := range v.foxes.All() {
		x, y := v.smooth.At(e, f)
		at := gfx.Placement{X: whole(x), Y: whole(y)}
		if f.FacesLeft {
			at.ScaleX = -1
		}
		tag := [...]string{idle: "idle", running: "run", jumping: "jump"}[f.Pose]
		v.fox.Animation(tag).At(v.feed.Tick()-f.Since).Draw(c, at, gfx.White())
	}
	v.sparks.Draw(c)
	c.Restore()

	hint, style := "Run about. Jump with "+v.client.Label("Jump")+".", gfx.TextStyle{Font: gfx.Bold, Size: 7, Color: gfx.RGB(0xfff1dc)}
	v.panel.Draw(c, gfx.Rect{X: 6, Y: 6, W: whole(c.TextWidth(hint, style)) + 14, H: 18}, 1, gfx.White())
	c.Text(hint, 13, 15, style)
	v.camera.Apply(c) // The mouse and the inspector go through the transform that is left on the canvas.
}

func (v *view) drawMeadow(c *gfx.Canvas) {
	for column := range plants {
		for row, cell := range [...]int{column % 2, soilCell, soilCell} {
			v.meadow.Frame(cell).Draw(c, gfx.Placement{X: float32(column * tile), Y: float32(groundY + row*tile)}, gfx.White())
		}
	}
	for column, plant := range plants {
		x := float32(column * tile)
		at := gfx.Placement{X: x, Y: groundY - tile}
		switch plant {
		case '.':
		case 'T':
			v.tree.Draw(c, gfx.Placement{X: x + tile/2, Y: groundY}, gfx.White())
		case 'F':
			c.Glow(x+tile/2, groundY-6, 40, gfx.RGB(0xff9a3c).Fade(0.5).Light())
			v.fire.At(v.feed.Tick()).Draw(c, at, gfx.White())
		default:
			v.meadow.Frame(int(plant-'0')).Draw(c, at, gfx.White())
		}
	}
}

// whole keeps a place on the grid of the art's pixels.
func whole(x float32) float32 { return float32(math.Round(float64(x))) }
