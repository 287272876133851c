// Scenes and widgets: a menu made of widgets pushes a scene of our own, which
// pushes a dialog over itself. Mouse, keyboard and gamepad all work.
package main

import (
	"log"
	"math"
	"time"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
)

// orbit is a scene: any type with Handle, Update and Draw.
type orbit struct {
	app          *app.App
	ui           *ui.UI
	name         string
	speed, angle float64
}

func (o *orbit) Handle(e input.Event) {
	if key, ok := e.(input.KeyEvent); ok && key.Down && key.Key == input.KeyEscape {
		o.ui.Confirm("Paused", "Only the top scene gets updates and events.", "Leave", func() { o.app.Scenes.Remove(o) })
	}
}

func (o *orbit) Update(elapsed time.Duration) { o.angle += o.speed * elapsed.Seconds() }

func (o *orbit) Draw(c *gfx.Canvas) {
	theme := o.ui.Theme
	c.Translate(gfx.Width/2, gfx.Height/2)
	c.Glow(0, 0, 300, theme.Accent.Light())
	y, x := math.Sincos(o.angle)
	c.Circle(400*float32(x), 400*float32(y), 30, theme.Seat(0))
	c.Text(o.name, 400*float32(x), 400*float32(y)-60, gfx.TextStyle{Size: 36, Color: theme.Text, Align: gfx.Center})
}

func main() {
	err := app.Run(ebiten.Backend(), gfx.WindowConfig{Title: "Scenes"}, func(a *app.App) error {
		u := ui.New(a, nil)
		name := &ui.TextInput{Placeholder: "Name the planet", MaxLength: 20}
		speed := &ui.Slider{Label: "Speed", Value: 0.5}
		launch := func() { a.Scenes.Push(&orbit{app: a, ui: u, name: name.Text, speed: 3 * float64(speed.Value)}) }
		a.Scenes.Push(u.Screen(ui.Center(700, ui.Panel(
			&ui.Heading{Text: "Orbit"},
			name, speed,
			&ui.Button{Text: "Launch", Primary: true, OnClick: launch},
			&ui.Button{Text: "Quit", OnClick: a.Quit},
		))))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
