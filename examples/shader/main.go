// A shader of your own: a scene draws with Ebitengine directly, then carries on with the canvas.
package main

import (
	"log"
	"time"

	ebitengine "github.com/hajimehoshi/ebiten/v2"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/input"
)

const source = `//kage:unit pixels
package main

var Seconds, Height float

func Fragment(_ vec4, at vec2, _ vec4) vec4 {
	ripple := sin(length(at/Height-vec2(0.89, 0.5))*40 - Seconds*3)
	return vec4(vec3(0.1, 0.3, 0.5)*(0.7+0.3*ripple), 1)
}
`

type pond struct {
	shader *ebitengine.Shader
	clock  time.Duration
}

func (p *pond) Handle(input.Event) {}

func (p *pond) Update(elapsed time.Duration) { p.clock += elapsed }

func (p *pond) Draw(c *gfx.Canvas) {
	if screen := ebiten.Screen(c); screen != nil {
		view := c.Viewport()
		options := &ebitengine.DrawRectShaderOptions{Uniforms: map[string]any{"Seconds": p.clock.Seconds(), "Height": float64(view.Dy())}}
		options.GeoM.Translate(float64(view.Min.X), float64(view.Min.Y))
		screen.DrawRectShader(view.Dx(), view.Dy(), p.shader, options)
	} else { // another back end
		c.Rect(gfx.Screen(), gfx.RGB(0x123659))
	}
	c.Text("Canvas over shader", gfx.Width/2, gfx.Height/2, gfx.TextStyle{Size: 90, Color: gfx.White(), Align: gfx.Center})
}

func main() {
	err := app.Run(ebiten.Backend(), gfx.WindowConfig{Title: "Shader"}, func(a *app.App) error {
		shader, err := ebitengine.NewShader([]byte(source))
		a.Scenes.Push(&pond{shader: shader})
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
}
