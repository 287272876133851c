package conformance

import (
	"bytes"
	"image"
	"image/color"

	"github.com/mullion/mullion/engine/gfx"
)

// card is a picture that uses all that a back end must get right.
type card struct {
	canvas  *gfx.Canvas
	texture *gfx.Texture
	patched gfx.Surface
}

// checkers has opaque, half clear and clear texels, in a clear border.
func checkers() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 20, 12))
	colours := []color.RGBA{{255, 0, 0, 255}, {0, 200, 0, 255}, {0, 0, 128, 128}, {}, {255, 255, 255, 255}}
	for y := 1; y < 11; y++ {
		for x := 1; x < 19; x++ {
			img.SetRGBA(x, y, colours[(x/2+2*(y/2))%len(colours)])
		}
	}
	return img
}

func newCard(w gfx.Window) *card {
	return &card{canvas: gfx.NewCanvas(w), texture: gfx.NewTexture(checkers()), patched: w.NewSurface(8, 8)}
}

func (k *card) draw() {
	c := k.canvas
	c.Begin()
	c.Gradient(gfx.Rect{W: 1440, H: 1080}, gfx.RGB(0x102040), gfx.RGB(0x806030))

	// Shapes, over each other and over the cleared black.
	c.RoundRect(gfx.Rect{X: 60, Y: 60, W: 420, H: 240}, 50, gfx.RGB(0xff4060), gfx.RGB(0x40ffa0))
	c.Circle(480, 260, 130, gfx.RGB(0x3080ff).Fade(0.5))
	c.Ring(820, 200, 120, 14, gfx.RGB(0xffe080))
	c.Polyline([]gfx.Point{{X: 1000, Y: 320}, {X: 1150, Y: 60}, {X: 1300, Y: 300}, {X: 1800, Y: 90}}, 6, gfx.White())
	c.Glow(1450, 420, 260, gfx.RGB(0xff8020).Light())
	c.Glow(1600, 420, 260, gfx.RGB(0x2060ff).Light())

	// A texture: magnified, turned and tinted, added as light, and clipped.
	whole := gfx.Rect{W: 20, H: 12}
	c.Image(k.texture, whole, gfx.Rect{X: 60, Y: 420, W: 400, H: 240}, gfx.White())
	c.Save()
	c.Translate(700, 540)
	c.Rotate(0.5)
	c.Image(k.texture, whole, gfx.Rect{X: -150, Y: -90, W: 300, H: 180}, gfx.RGB(0xffc040).Fade(0.7))
	c.Restore()
	c.Image(k.texture, whole, gfx.Rect{X: 900, Y: 420, W: 300, H: 240}, gfx.White().Light())
	c.Save()
	c.Clip(gfx.Rect{X: 1500, Y: 750, W: 270, H: 150})
	c.Circle(1520, 760, 220, gfx.RGB(0x20d0d0))
	c.Restore()

	for i, font := range []gfx.Font{gfx.Regular, gfx.Bold, gfx.Mono} {
		c.Text("Mullion àéß Ωж 0123", 60, 760+100*float32(i), gfx.TextStyle{Font: font, Size: 50 + 15*float32(i), Color: gfx.White()})
	}

	// Made, drawn and freed within the frame.
	brief := gfx.NewTexture(checkers())
	c.Image(brief, whole, gfx.Rect{X: 1100, Y: 720, W: 200, H: 120}, gfx.White())
	brief.Free()
	c.Flush()

	// A write between two draws reaches only the second. The texels never written stay clear.
	for i, texel := range [][]byte{{255, 0, 255, 255}, {0, 255, 255, 255}} {
		k.patched.Write(image.Rect(1, 2, 7, 5), bytes.Repeat(texel, 18))
		view := c.Viewport()
		x, y := float32(view.Min.X+view.Dx()*6/10+40*i), float32(view.Max.Y-40)
		corner := func(u, v float32) gfx.Vertex {
			return gfx.Vertex{X: x + 4*u, Y: y + 4*v, U: u, V: v, Color: gfx.White()}
		}
		c.Window().Draw(k.patched, []gfx.Vertex{corner(0, 0), corner(8, 0), corner(8, 8), corner(0, 8)}, []uint32{0, 1, 2, 0, 3, 2}, view)
	}
}
