// 100,000 moving entities: spawn in a batch, update whole columns on every
// core, and draw them in one call.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/ebiten"
	"github.com/mullion/mullion/engine/input"
)

const count = 100_000

type (
	position struct{ X, Y float32 }
	velocity struct{ X, Y float32 }
	mote     struct {
		Position position
		Velocity velocity
	}
)

type swarm struct {
	motes    *ecs.Query2[position, velocity]
	took     time.Duration
	vertices []gfx.Vertex
	indices  []uint32
}

func newSwarm() *swarm {
	w := ecs.NewWorld()
	ecs.NewSpawner[mote](w).SpawnBatch(count, mote{})
	s := &swarm{motes: ecs.NewQuery2[position, velocity](w)}
	for _, row := range s.motes.All() {
		*row.A = position{260 * float32(rand.NormFloat64()), 160 * float32(rand.NormFloat64())}
		*row.B = velocity{-row.A.Y, row.A.X / 2}
	}
	for i := range uint32(3 * count) {
		s.indices = append(s.indices, i)
	}
	return s
}

func (*swarm) Handle(input.Event) {}

func (s *swarm) Update(elapsed time.Duration) {
	start, dt := time.Now(), float32(min(elapsed.Seconds(), 0.05))
	s.motes.Parallel(func(chunk ecs.Chunk2[position, velocity]) {
		for i := range chunk.A {
			p, v := &chunk.A[i], &chunk.B[i]
			pull := dt * 90_000 / (20_000 + p.X*p.X + p.Y*p.Y)
			v.X, v.Y = v.X-p.X*pull, v.Y-p.Y*pull
			p.X, p.Y = p.X+v.X*dt, p.Y+v.Y*dt
		}
	})
	s.took = time.Since(start)
}

func (s *swarm) Draw(c *gfx.Canvas) {
	light := gfx.RGB(0x4a8cff).Fade(0.5).Light()
	s.vertices = s.vertices[:0]
	for _, row := range s.motes.All() {
		x, y := gfx.Width/2+row.A.X, gfx.Height/2+row.A.Y
		s.vertices = append(s.vertices, gfx.Vertex{X: x, Y: y, Color: light},
			gfx.Vertex{X: x + 3, Y: y, Color: light}, gfx.Vertex{X: x, Y: y + 3, Color: light})
	}
	c.Triangles(nil, s.vertices, s.indices)
	c.Text(fmt.Sprintf("%d entities moved in %d µs", count, s.took.Microseconds()), 40, 50, gfx.TextStyle{Size: 36, Color: gfx.White()})
}

func main() {
	err := app.Run(ebiten.Backend(), gfx.WindowConfig{Title: "Swarm"}, func(a *app.App) error {
		a.Scenes.Push(newSwarm())
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
