package gfx_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
)

func TestNearestCopiesEveryTexelExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewRGBA(image.Rect(0, 0, 3000, 40))
	for i := range len(img.Pix) / 4 {
		alpha := random.UintN(256)
		level := func() uint8 { return uint8(random.UintN(alpha + 1)) }
		img.SetRGBA(i%3000, i/3000, color.RGBA{level(), level(), level(), uint8(alpha)})
	}
	window := headless.New(gfx.Width, gfx.Height)
	window.Transparent = true
	c, texture := gfx.NewCanvas(window), gfx.NewTexture(img)
	texture.SetFilter(gfx.Nearest)
	sprite := &gfx.Sprite{Texture: texture, Source: gfx.Rect{X: 2950, Y: 3, W: 33, H: 17}, Bounds: gfx.Rect{W: 33, H: 17}}
	got := window.Capture(func() {
		c.Sprite(sprite, gfx.Placement{X: 9.5, Y: 20.3, ScaleX: 3, ScaleY: 3}, gfx.White())
		c.Sprite(sprite, gfx.Placement{X: 300, Y: 99.5, Angle: math.Pi / 2}, gfx.White())
		c.Flush()
	})
	for y := range 3 * 17 {
		for x := range 3 * 33 {
			want := img.RGBAAt(2950+x/3, 3+y/3)
			if large, turned := got.RGBAAt(10+x, 20+y), got.RGBAAt(299-y/3, 100+x/3); large != want || turned != want {
				t.Fatalf("texel %d, %d is %v enlarged and %v turned, want %v", x/3, y/3, large, turned, want)
			}
		}
	}
}
