package main

import (
	"math"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/tilemap/mapview"
)

const (
	leastZoom, mostZoom = 0.25, 64
	zoomPerNotch        = 1.2
	panPerSecond        = 1200
	help                = "Drag or arrows: move     Wheel, + or -: zoom     O: outlines     P: parallax     Home: whole map"
)

type viewer struct {
	app  *app.App
	view *mapview.View
	// center is the place in the map that is in the middle of the canvas.
	center, mouse gfx.Point
	zoom          float32
	dragging      bool
	clock         time.Duration
}

func newViewer(a *app.App, view *mapview.View) *viewer {
	v := &viewer{app: a, view: view}
	v.showAll()
	return v
}

func (v *viewer) showAll() {
	area := v.view.Bounds()
	v.center.X, v.center.Y = area.Center()
	v.setZoom(min(gfx.Width/area.W, gfx.Height/area.H))
}

func (v *viewer) setZoom(zoom float32) { v.zoom = min(max(zoom, leastZoom), mostZoom) }

// pan moves the camera by a distance on the canvas.
func (v *viewer) pan(x, y float32) { v.center.X, v.center.Y = v.center.X+x/v.zoom, v.center.Y+y/v.zoom }

func (v *viewer) Handle(event input.Event) {
	switch e := event.(type) {
	case input.MouseEvent:
		if v.dragging {
			v.pan(v.mouse.X-e.X, v.mouse.Y-e.Y)
		}
		v.mouse = gfx.Point{X: e.X, Y: e.Y}
		if e.Button != input.NoKey {
			v.dragging = e.Down
		}
	case input.WheelEvent: // what is under the pointer stays there
		x, y := v.mouse.X-gfx.Width/2, v.mouse.Y-gfx.Height/2
		v.pan(x, y)
		v.setZoom(v.zoom * float32(math.Pow(zoomPerNotch, float64(e.Notches))))
		v.pan(-x, -y)
	case input.KeyEvent:
		if e.Down && !e.Repeat {
			v.press(e.Key)
		}
	}
}

func (v *viewer) press(key input.Key) {
	switch key {
	case input.KeyEqual:
		v.setZoom(v.zoom * 2)
	case input.KeyMinus:
		v.setZoom(v.zoom / 2)
	case input.KeyO:
		v.view.Outlines = !v.view.Outlines
	case input.KeyP:
		v.view.NoParallax = !v.view.NoParallax
	case input.KeyHome:
		v.showAll()
	case input.KeyEscape:
		v.app.Quit()
	default:
	}
}

func (v *viewer) Update(elapsed time.Duration) {
	v.clock += elapsed
	step := func(key input.Key) float32 {
		if v.app.Input.Held(key) {
			return panPerSecond * float32(elapsed.Seconds())
		}
		return 0
	}
	v.pan(step(input.KeyArrowRight)-step(input.KeyArrowLeft), step(input.KeyArrowDown)-step(input.KeyArrowUp))
}

func (v *viewer) Draw(c *gfx.Canvas) {
	c.Rect(gfx.Screen(), gfx.RGB(0x20242c))
	c.Rect(gfx.Screen(), v.view.Background())
	c.Save()
	c.Translate(gfx.Width/2, gfx.Height/2)
	c.Scale(v.zoom, v.zoom)
	c.Translate(-v.center.X, -v.center.Y)
	v.view.Draw(c, uint32(v.clock/(time.Second/engine.TickRate)))
	c.Restore()

	style := gfx.TextStyle{Size: 24, Color: gfx.White(), Align: gfx.Center}
	width, shade := c.TextWidth(help, style)+56, gfx.RGB(0x10141c).Fade(0.7)
	c.RoundRect(gfx.Rect{X: (gfx.Width - width) / 2, Y: gfx.Height - 72, W: width, H: 48}, 24, shade, shade)
	c.Text(help, gfx.Width/2, gfx.Height-48, style)
}
