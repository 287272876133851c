package simbench

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
)

// A kernel may wake a thread on the core of the one that woke it, and part the
// two only after some milliseconds. Shorter rounds would measure that.
const settleTime = 40 * time.Millisecond

// A planet is heavy to update: each run takes it many small steps round a star.
type planet struct {
	x, y, vx, vy float64
	runs         int
}

func newPlanet() planet { return planet{x: 1, vy: 1} }

func advance(planets []planet) {
	const steps, stepTime = 16, 0.001
	for i := range planets {
		p := &planets[i]
		for range steps {
			squared := p.x*p.x + p.y*p.y
			pull := stepTime / (squared * math.Sqrt(squared))
			p.vx, p.vy = p.vx-p.x*pull, p.vy-p.y*pull
			p.x, p.y = p.x+p.vx*stepTime, p.y+p.vy*stepTime
		}
		p.runs++
	}
}

func checkPlanets(planets []planet, runs int) error {
	if i := slices.IndexFunc(planets, func(p planet) bool { return p.runs != runs }); i >= 0 {
		return fmt.Errorf("planet %d advanced %d times, want %d", i, planets[i].runs, runs)
	}
	return nil
}

func orbit(n int) measure.Work {
	w := ecs.NewWorld()
	ecs.NewSpawner[struct{ planet }](w).SpawnBatch(n, struct{ planet }{newPlanet()})
	planets := ecs.NewQuery[planet](w)
	return measure.Work{
		RoundTime: settleTime,
		Run:       func() { planets.Parallel(func(chunk ecs.Chunk[planet]) { advance(chunk.A) }) },
		Check: func(runs int) (err error) {
			for chunk := range planets.Chunks() {
				err = checkPlanets(chunk.A, runs)
			}
			return err
		},
	}
}

func plainOrbit(n int) measure.Work {
	planets := slices.Repeat([]planet{newPlanet()}, n)
	return measure.Work{
		RoundTime: settleTime,
		Run:       func() { advance(planets) },
		Check:     func(runs int) error { return checkPlanets(planets, runs) },
	}
}
