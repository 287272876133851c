// The ECS inside a plain Ebitengine game, with nothing else of the engine.
package main

import (
	"image/color"
	"log"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/mullion/mullion/ecs"
)

const width, height = 960, 540

type (
	body  struct{ X, Y, VX, VY float32 }
	paint struct{ color.RGBA }
	drop  struct {
		Body  body
		Paint paint
	}
)

type fountain struct {
	world   *ecs.World
	spawner *ecs.Spawner[drop]
	drops   *ecs.Query2[body, paint]
}

func (f *fountain) Update() error {
	for range 6 {
		f.spawner.Spawn(drop{
			body{X: width / 2, Y: height, VX: 5*rand.Float32() - 2.5, VY: -9 - 3*rand.Float32()},
			paint{color.RGBA{R: uint8(rand.N(120)), G: uint8(140 + rand.N(100)), B: 255, A: 255}},
		})
	}
	for e, row := range f.drops.All() {
		b := row.A
		b.X, b.Y, b.VY = b.X+b.VX, b.Y+b.VY, b.VY+0.15
		if b.Y > height {
			f.world.Commands().Despawn(e)
		}
	}
	f.world.Flush() // with no schedule, deferred changes wait for this
	return nil
}

func (f *fountain) Draw(screen *ebiten.Image) {
	for _, row := range f.drops.All() {
		vector.FillRect(screen, row.A.X, row.A.Y, 4, 4, row.B.RGBA, false)
	}
}

func (*fountain) Layout(int, int) (int, int) { return width, height }

func main() {
	w := ecs.NewWorld()
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowTitle("Fountain")
	if err := ebiten.RunGame(&fountain{w, ecs.NewSpawner[drop](w), ecs.NewQuery2[body, paint](w)}); err != nil {
		log.Fatal(err)
	}
}
