package particle_test

import (
	"fmt"
	"image"
	"math"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/particle"
)

func disc() *atlas.Sprite {
	sheet := atlas.NewSheet(1)
	sprite := sheet.Add(atlas.Figure{Lead: 3, Pieces: []atlas.Piece{{Outline: atlas.Circle(0, 0, 40), Cuts: atlas.Rays(6, 0, 50)}}})
	sheet.Bake()
	return sprite
}

func ExamplePool_Shatter() {
	pool := particle.NewPool(500)
	at := gfx.Placement{X: 300, Y: 200}
	pool.Shatter(disc(), at, particle.Particle{X: at.X, Y: at.Y, Colour: gfx.White(), Gravity: 600, Life: time.Second}, 200)
	fmt.Println(pool.Len())
	pool.Update(time.Second)
	fmt.Println(pool.Len())
	// Output:
	// 6
	// 0
}

func TestAParticleIsAnySprite(t *testing.T) {
	white := image.NewRGBA(image.Rect(0, 0, 1, 1))
	copy(white.Pix, "\xff\xff\xff\xff")
	square := &gfx.Sprite{Texture: gfx.NewTexture(white), Source: gfx.Rect{W: 1, H: 1}, Bounds: gfx.Rect{W: 40, H: 40}}
	window, pool := headless.New(gfx.Width, gfx.Height), particle.NewPool(2)
	canvas := gfx.NewCanvas(window)
	pool.Add(particle.Particle{Image: square, Colour: gfx.White(), Life: time.Second})
	pool.Add(particle.Particle{Sprite: disc(), X: 100, Y: 100, Colour: gfx.White(), Life: time.Second})
	window.Transparent = true
	if picture := window.Capture(func() { pool.Draw(canvas); canvas.Flush() }); picture.RGBAAt(20, 20).A == 0 || picture.RGBAAt(110, 110).A == 0 {
		t.Error("a particle is not drawn")
	}
}

func TestShardsStartInPlaceAndFlyApart(t *testing.T) {
	window, pool := headless.New(gfx.Width, gfx.Height), particle.NewPool(10)
	canvas := gfx.NewCanvas(window)
	covered := func() (box image.Rectangle) {
		picture := window.Capture(func() { pool.Draw(canvas); canvas.Flush() })
		for i := 0; i < len(picture.Pix); i += 4 {
			if picture.Pix[i] > 100 {
				box = box.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%picture.Stride/4, i/picture.Stride)))
			}
		}
		return box
	}
	pool.Shatter(disc(), gfx.Placement{X: 500, Y: 400, ScaleX: 2}, particle.Particle{X: 500, Y: 400, Colour: gfx.White(), Life: time.Minute}, 200)
	whole := image.Rect(420, 360, 580, 440)
	if box := covered(); !box.In(whole) || !whole.Inset(8).In(box) {
		t.Errorf("the shards start over %v, want about %v", box, whole)
	}
	pool.Update(time.Second)
	if box := covered(); !whole.In(box) {
		t.Errorf("the shards have reached only %v", box)
	}
}

func TestFullPoolStaysBoundedAndAllocatesNothing(t *testing.T) {
	pool, sprite, canvas := particle.NewPool(50), disc(), gfx.NewCanvas(headless.New(640, 360))
	allocs := testing.AllocsPerRun(20, func() {
		pool.Spray(70, particle.Particle{Sprite: sprite, Colour: gfx.White(), Life: time.Second}, 100, math.Pi)
		pool.Update(time.Millisecond)
		pool.Draw(canvas)
		canvas.Flush()
	})
	if allocs != 0 || pool.Len() != 50 {
		t.Errorf("got %v allocations and %d particles, want 0 and 50", allocs, pool.Len())
	}
}
