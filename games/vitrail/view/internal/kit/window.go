package kit

import (
	"math"

	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/engine/camera"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/art"
)

const (
	radiansPerDegree = math.Pi / 180
	// smallProp is the scale below which a prop's panes are too small to be worth lighting one by one.
	smallProp = 0.5
)

// Lamp lights the panes around it.
type Lamp struct{ X, Y, Reach, Power float32 }

// Window is a stage's background at one moment.
type Window struct {
	Theme   state.Theme
	Scroll  float64 // pixels
	Seconds float64
	// Lit is the share of the panes that are alight, from 0 to 1. Kindling makes the latest of them flare up.
	Lit, Kindling float32
	// Dim and Bright are the brightness of a pane that is out and of one that is alight.
	Dim, Bright float32
	Lamps       []Lamp
}

// DrawWindow fills the canvas with a background. One that is not baked yet is dusk, out of which it then fades in.
func (k *Kit) DrawWindow(c *gfx.Canvas, w *Window) {
	background := k.oven.ask(w.Theme, onScreen)
	if background.art != nil {
		k.drawLayers(c, w, background.art)
	}
	if background.dusk > 0 {
		DrawDusk(c, background.dusk)
	}
}

// DrawDusk covers the canvas with the colour of a window that no light has reached.
func DrawDusk(c *gfx.Canvas, opacity float32) {
	c.Gradient(gfx.Screen().Inset(-camera.MaxShake, -camera.MaxShake), gfx.RGB(0x10142e).Fade(opacity), gfx.RGB(0x1c1830).Fade(opacity))
}

func (k *Kit) drawLayers(c *gfx.Canvas, w *Window, scenery *art.Scenery) {
	for i := range scenery.Layers {
		layer := &scenery.Layers[i]
		shade := layer.Shade
		if k.Options.Colours == HighContrast {
			shade *= 0.3
		}
		for j := range layer.Props {
			w.drawProp(c, scenery, layer, &layer.Props[j], shade)
		}
		if i == 0 { // the source shines over the sky's lead, and the other layers stand against it
			k.Light(c, scenery.Source.X, scenery.Source.Y, 520, gfx.RGB(uint32(scenery.Light)).Fade(0.27*shade*w.Bright*min(w.Lit+0.3, 1)))
		}
	}
}

func (w *Window) drawProp(c *gfx.Canvas, scenery *art.Scenery, layer *art.Layer, prop *art.Prop, shade float32) {
	sprite, size := prop.Sprite, max(prop.Scale, -prop.Scale)
	at := gfx.Placement{X: prop.X, Y: prop.Y, ScaleX: prop.Scale, ScaleY: size}
	if layer.Period > 0 {
		at.X = camera.Parallax(prop.X, w.Scroll*float64(layer.Speed), layer.Period)
		if reach := size*max(sprite.Max.X, -sprite.Min.X) + 60; at.X < -reach || at.X > gfx.Width+reach {
			return
		}
	}
	degrees := float64(prop.Angle) + float64(prop.Spin)*w.Seconds + float64(prop.Sway)*math.Sin(w.Seconds*0.9+float64(prop.X))
	at.Angle = float32(math.Mod(degrees, 360) * radiansPerDegree)
	if size < smallProp {
		sprite.Draw(c, at, w.tint(scenery.Source, at.X, at.Y, 0.5, shade))
		return
	}
	sprite.DrawPanes(c, at, func(p *atlas.Pane, x, y float32) gfx.Color {
		if margin := 60 + 5*p.Radius; x < -margin || x > gfx.Width+margin || y < -margin || y > gfx.Height+margin {
			return gfx.Color{}
		}
		return w.tint(scenery.Source, x, y, p.Chance, shade)
	})
}

// tint lights a pane once Lit passes its turn. Turns spread outwards from the source, with some scatter.
func (w *Window) tint(source atlas.Point, x, y, chance, shade float32) gfx.Color {
	turn := Hypot(x-source.X, y-source.Y)/1400*(0.45+0.6*chance) + 0.2*chance
	lit := Unit((w.Lit - turn) * 16)
	level := w.Dim + (w.Bright-w.Dim)*lit + w.Kindling*lit*(1-lit)
	level = Unit((level + w.Lamplight(x, y)*(0.6+0.6*chance)) * shade)
	cold := 0.16 * (1 - lit) // a pane that is out looks blue, as glass does at dusk
	return gfx.Color{R: level * (1 - cold), G: level * (1 - 0.7*cold), B: Unit(level * (1 + cold)), A: 1}
}

// Lamplight returns the light of the brightest lamp at a place.
func (w *Window) Lamplight(x, y float32) (light float32) {
	for i := range w.Lamps {
		lamp := &w.Lamps[i]
		dx, dy := x-lamp.X, y-lamp.Y
		if near := lamp.Power * (1 - (dx*dx+dy*dy)/(lamp.Reach*lamp.Reach)); near > light {
			light = near
		}
	}
	return light
}

// Unit clamps x to between 0 and 1.
func Unit(x float32) float32 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}

// Hypot returns the length of a vector.
func Hypot(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }
