package main

import (
	"math"
	"slices"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/shell"
)

const night, dusk, ember, soil, moss = 0x15173a, 0x6b4585, 0xf2906f, 0x2a2247, 0x4fb59a

// A glimmer is a light that fades as its age goes from 0 to 1.
type glimmer struct {
	at          physics.Vec
	radius, age float32
}

type view struct {
	client    *shell.Client
	things    *ecs.Query3[physics.Body, physics.Collider, paint]
	joints    *ecs.Query[physics.Joint]
	fireflies *ecs.Query[firefly]
	bodies    *ecs.Accessor[physics.Body]
	heroes    *ecs.Accessor[hero]
	smooth    *engine.Smoother[physics.Body]
	glimmers  []glimmer
}

func newView(c *shell.Client, feed *engine.Feed) shell.View {
	w := feed.World()
	v := &view{
		client: c, things: ecs.NewQuery3[physics.Body, physics.Collider, paint](w), joints: ecs.NewQuery[physics.Joint](w),
		fireflies: ecs.NewQuery[firefly](w), bodies: ecs.NewAccessor[physics.Body](w), heroes: ecs.NewAccessor[hero](w),
		smooth: engine.NewSmoother(feed, (*physics.Body).XY).WithAngle(func(b *physics.Body) float32 { return b.Angle }),
	}
	engine.On(feed, func(s spark) { v.glimmers = append(v.glimmers, glimmer{at: s.At, radius: 110}) })
	return v
}

func (v *view) Update(elapsed time.Duration) {
	for i := range v.glimmers {
		v.glimmers[i].age += 2 * float32(elapsed.Seconds())
	}
	v.glimmers = slices.DeleteFunc(v.glimmers, func(g glimmer) bool { return g.age >= 1 })
	for _, f := range v.fireflies.All() {
		v.glimmers = append(v.glimmers, glimmer{at: f.At, radius: 22})
	}
}

func (v *view) Draw(c *gfx.Canvas) {
	drawSky(c)
	for _, j := range v.joints.All() {
		v.drawSupport(c, j)
	}
	drawLand(c)
	for e, row := range v.things.All() {
		v.drawThing(c, e, row.A, &row.B.Shape, gfx.RGB(row.C.RGB))
	}
	for _, j := range v.joints.All() {
		if j.A == 0 {
			c.Circle(j.AnchorA.X, j.AnchorA.Y, 10, gfx.RGB(soil))
			c.Circle(j.AnchorA.X, j.AnchorA.Y, 6, gfx.RGB(brass))
		}
	}
	for _, g := range v.glimmers {
		c.Glow(g.at.X, g.at.Y, g.radius*(1-g.age), gfx.RGB(brass).Fade(0.7*(1-g.age)).Light())
	}
	x := float32(60)
	for _, hint := range [][2]string{{"Jump", v.client.Label("Jump")}, {"Shoot", v.client.Label("Shoot")}, {"Inspect", "F1"}} {
		x += 14 + c.Text(hint[0], x, 990, gfx.TextStyle{Font: gfx.Bold, Size: 28, Color: gfx.RGB(cream)})
		x += 56 + c.Text(hint[1], x, 990, gfx.TextStyle{Size: 28, Color: gfx.RGB(steel)})
	}
}

func drawSky(c *gfx.Canvas) {
	c.Gradient(gfx.Rect{W: width, H: 560}, gfx.RGB(night), gfx.RGB(dusk))
	c.Gradient(gfx.Rect{Y: 560, W: width, H: floor - 560}, gfx.RGB(dusk), gfx.RGB(ember))
	for i := range 90 {
		y := float32(i * i * 37 % 520)
		c.Circle(float32(i*733%width), y, 1.2+float32(i%3)/2, gfx.RGB(cream).Fade(0.8-y/650))
	}
	c.Glow(1660, 190, 300, gfx.RGB(cream).Fade(0.25).Light())
	c.Circle(1660, 190, 56, gfx.RGB(cream))
	for ridge := float32(0); ridge < 2; ridge++ {
		color := gfx.RGB(dusk).Mix(gfx.RGB(ember), 0.22-0.22*ridge).Shade(0.95 - 0.25*ridge)
		for x := -170 * ridge; x < width+300; x += 410 - 60*ridge {
			top := 640 + 110*ridge + 55*float32(math.Sin(float64(x)))
			c.Polygon([]gfx.Point{{X: x, Y: top}, {X: x + 420, Y: floor}, {X: x - 420, Y: floor}}, color, color)
		}
	}
}

func drawLand(c *gfx.Canvas) {
	for _, outline := range land() {
		c.Polygon(points(outline), gfx.RGB(soil), gfx.RGB(soil))
		for i, to := range outline[1:] {
			if from := outline[i]; to.X > from.X {
				drawRod(c, from.Add(physics.V(0, 6)), to.Add(physics.V(0, 6)), 6, gfx.RGB(moss))
			}
		}
	}
}

// drawSupport draws the spring or the stand by which a joint holds on to the world.
func (v *view) drawSupport(c *gfx.Canvas, j *physics.Joint) {
	at, b := j.AnchorA, v.bodies.Get(j.B)
	switch {
	case j.Hertz > 0:
		const turns = 12
		span := b.Position.Add(j.AnchorB.Rotate(b.Angle)).Sub(at)
		coil := []physics.Vec{at}
		for i := range turns {
			coil = append(coil, at.Add(span.Mul((float32(i)+0.5)/turns)).Add(physics.V(float32(i%2*18-9), 0)))
		}
		c.Polyline(points(append(coil, at.Add(span))), 3, gfx.RGB(steel))
		c.Glow(b.Position.X, b.Position.Y, 170, gfx.RGB(brass).Fade(0.45).Light())
	case j.Max > 0 || j.MotorForce > 0:
		c.Polygon([]gfx.Point{{X: at.X, Y: at.Y - 14}, {X: at.X + 42, Y: at.Y + 150}, {X: at.X - 42, Y: at.Y + 150}}, gfx.RGB(steel), gfx.RGB(soil))
	}
}

func (v *view) drawThing(c *gfx.Canvas, e ecs.Entity, b *physics.Body, shape *physics.Shape, color gfx.Color) {
	x, y := v.smooth.At(e, b)
	if b.Bullet {
		tail := b.Velocity.Mul(0.02)
		c.Line(x-tail.X, y-tail.Y, x, y, 6, gfx.RGB(brass).Fade(0.6).Light())
	}
	c.Save()
	defer c.Restore()
	c.Translate(x, y)
	if shape.Count == 1 {
		c.Circle(0, 0, shape.Radius, color.Shade(0.7))
		c.Circle(0.08*shape.Radius, -0.08*shape.Radius, 0.85*shape.Radius, color)
		c.Glow(0.3*shape.Radius, -0.35*shape.Radius, 0.6*shape.Radius, gfx.White().Fade(0.7))
		return
	}
	c.Rotate(v.smooth.Angle(e, b))
	if shape.Count == 2 {
		drawRod(c, shape.Points[0], shape.Points[1], shape.Radius, color.Shade(0.7))
		drawRod(c, shape.Points[0], shape.Points[1], shape.Radius-2.5, color)
	} else {
		area := gfx.Rect{}.Inset(shape.Points[0].X-shape.Radius, shape.Points[0].Y-shape.Radius)
		c.RoundRect(area, 4+shape.Radius, color.Mix(gfx.White(), 0.25), color.Shade(0.75))
		c.RoundRect(area.Inset(6, 6), 3, color.Shade(0.8), color)
	}
	if h := v.heroes.Get(e); h != nil {
		c.RoundRect(gfx.Rect{X: 5*h.Facing - 16, Y: -22, W: 32, H: 20}, 10, gfx.RGB(night), gfx.RGB(soil))
		c.Circle(7*h.Facing-6, -12, 3.5, gfx.RGB(cream))
		c.Circle(7*h.Facing+6, -12, 3.5, gfx.RGB(cream))
	}
}

func drawRod(c *gfx.Canvas, from, to physics.Vec, radius float32, color gfx.Color) {
	c.Line(from.X, from.Y, to.X, to.Y, 2*radius, color)
	c.Circle(from.X, from.Y, radius, color)
	c.Circle(to.X, to.Y, radius, color)
}

func points(corners []physics.Vec) (all []gfx.Point) {
	for _, p := range corners {
		all = append(all, gfx.Point(p))
	}
	return all
}
