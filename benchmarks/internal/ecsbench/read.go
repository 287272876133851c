package ecsbench

import (
	"math/rand/v2"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
)

type movingQuery = ecs.Query2[position, velocity]

func spawnMoving(w *ecs.World, n int) []ecs.Entity {
	return ecs.NewSpawner[moving](w).SpawnBatch(n, moving{velocity: velocity{1, 1}})
}

func spawnStill(w *ecs.World, n int) []ecs.Entity {
	return ecs.NewSpawner[still](w).SpawnBatch(n, still{})
}

func amongStill(w *ecs.World, n int) {
	spawnStill(w, 10*n)
	spawnMoving(w, n)
}

func over32Tables(w *ecs.World, n int) { scatter(w, spawnMoving(w, n), 5) }

func among256Tables(w *ecs.World, n int) {
	spawnMoving(w, n)
	scatter(w, spawnStill(w, 4*n), 8)
}

// scatter spreads entities over the tables that a number of extra components make.
func scatter(w *ecs.World, entities []ecs.Entity, extras int) {
	adders := []func(ecs.Entity){
		adder[c1](w), adder[c2](w), adder[c3](w), adder[c4](w),
		adder[c5](w), adder[c6](w), adder[c7](w), adder[c8](w),
	}
	for i, e := range entities {
		for bit, add := range adders[:extras] {
			if i>>bit&1 == 1 {
				add(e)
			}
		}
	}
}

func adder[T any](w *ecs.World) func(ecs.Entity) {
	accessor := ecs.NewAccessor[T](w)
	return func(e ecs.Entity) { accessor.Add(e, *new(T)) }
}

func moveRows[P placement](q *movingQuery) {
	shift[P]()
	for _, row := range q.All() {
		row.A.X += row.B.X
		row.A.Y += row.B.Y
	}
}

func moveColumns[P placement](q *movingQuery) {
	shift[P]()
	for chunk := range q.Chunks() {
		positions, velocities := chunk.A, chunk.B[:len(chunk.A)]
		for i := range positions {
			positions[i].X += velocities[i].X
			positions[i].Y += velocities[i].Y
		}
	}
}

func query(populate func(*ecs.World, int), move func(*movingQuery)) workload {
	return func(n int) measure.Work {
		w := ecs.NewWorld()
		populate(w, n)
		q := ecs.NewQuery2[position, velocity](w)
		return measure.Work{
			Run:   func() { move(q) },
			Check: func(runs int) error { return expectPositions(w, 2*float64(n)*float64(runs)) },
		}
	}
}

func expectPositions(w *ecs.World, want float64) error {
	sum := 0.0
	for _, p := range ecs.NewQuery[position](w).All() {
		sum += p.X + p.Y
	}
	return expect("the sum of positions", sum, want)
}

func shuffle[T any](s []T) {
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}

func random(n int) measure.Work {
	w := ecs.NewWorld()
	entities := ecs.NewSpawner[still](w).SpawnBatch(n, still{position{X: 1}})
	shuffle(entities)
	positions := ecs.NewAccessor[position](w)
	total := 0.0
	return measure.Work{
		Run:   func() { total += sumByHandle(positions, entities) },
		Check: func(runs int) error { return expect("the sum read", total, float64(n)*float64(runs)) },
	}
}

//go:noinline
func sumByHandle(positions *ecs.Accessor[position], entities []ecs.Entity) float64 {
	sum := 0.0
	for _, e := range entities {
		sum += positions.Get(e).X
	}
	return sum
}
