package ecsbench

import (
	"errors"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
)

// everything returns a query that matches every entity.
func everything(w *ecs.World) ecs.Selection {
	return ecs.NewQuery[position](w, ecs.Optional[position]())
}

// create spawns into a world that has held as many entities before.
func create[B any](batch bool) workload {
	return func(n int) measure.Work {
		w := ecs.NewWorld()
		spawner, all := ecs.NewSpawner[B](w), everything(w)
		entities := make([]ecs.Entity, 0, n)
		var bundle B
		spawned := 0
		work := measure.Work{
			Run: func() {
				for range n {
					entities = append(entities, spawner.Spawn(bundle))
				}
			},
			Reset: func() {
				spawned += w.Len()
				w.DespawnAll(all)
				entities = entities[:0]
			},
			Check: func(runs int) error { return expect("the number spawned", spawned, n*runs) },
		}
		if batch {
			work.Run = func() { entities = spawner.AppendBatch(entities, n, bundle) }
		}
		return work
	}
}

// grow spawns into a new world.
func grow(n int) measure.Work {
	w := ecs.NewWorld()
	spawner := ecs.NewSpawner[moving](w)
	spawned := 0
	return measure.Work{
		Run: func() {
			for range n {
				spawner.Spawn(moving{})
			}
		},
		Reset: func() {
			spawned += w.Len()
			w = ecs.NewWorld()
			spawner = ecs.NewSpawner[moving](w)
		},
		Check: func(runs int) error { return expect("the number spawned", spawned, n*runs) },
	}
}

func addRemove[B any](batch bool) workload {
	return func(n int) measure.Work {
		w := ecs.NewWorld()
		entities := ecs.NewSpawner[B](w).SpawnBatch(n, *new(B))
		velocities, all := ecs.NewAccessor[velocity](w), everything(w)
		withVelocity := ecs.NewQuery[velocity](w)
		added := 0
		work := measure.Work{
			Run: func() {
				for _, e := range entities {
					velocities.Add(e, velocity{})
				}
				added += withVelocity.Len()
				for _, e := range entities {
					velocities.Remove(e)
				}
			},
			Check: func(runs int) error {
				return errors.Join(expect("the number added", added, n*runs), expect("the number left", withVelocity.Len(), 0))
			},
		}
		if batch {
			work.Run = func() {
				velocities.AddAll(all, velocity{})
				added += withVelocity.Len()
				velocities.RemoveAll(withVelocity)
			}
		}
		return work
	}
}

func despawn[B any](batch bool) workload {
	return func(n int) measure.Work {
		w := ecs.NewWorld()
		spawner, all := ecs.NewSpawner[B](w), everything(w)
		entities := spawner.SpawnBatch(n, *new(B))
		left := 0
		work := measure.Work{
			Run: func() {
				for _, e := range entities {
					w.Despawn(e)
				}
			},
			Reset: func() {
				left += w.Len()
				entities = spawner.AppendBatch(entities[:0], n, *new(B))
			},
			Check: func(int) error { return expect("the number left", left, 0) },
		}
		if batch {
			work.Run = func() { w.DespawnAll(all) }
		}
		return work
	}
}

// saveRestore restores into the same world or, as prediction does, into another
// that numbers its tables differently.
func saveRestore(intoOther bool) workload {
	return func(n int) measure.Work {
		w := ecs.NewWorld()
		spawnMoving(w, n)
		target := w
		if intoOther {
			target = ecs.NewWorld()
			spawnStill(target, 1)
		}
		var state ecs.State
		return measure.Work{
			Run: func() {
				w.Save(&state)
				target.Restore(&state)
			},
			Check: func(int) error { return expect("the number restored", ecs.NewQuery[velocity](target).Len(), n) },
		}
	}
}

func newWorld(int) measure.Work {
	var w *ecs.World
	return measure.Work{
		Run:   func() { w = ecs.NewWorld() },
		Check: func(int) error { return expect("whether a new world works", w.Alive(w.Spawn()), true) },
	}
}
