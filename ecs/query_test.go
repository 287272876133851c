package ecs_test

import (
	"cmp"
	"iter"
	"slices"
	"sync"
	"testing"

	"github.com/mullion/mullion/ecs"
)

func keys[R any](rows iter.Seq2[ecs.Entity, R]) []ecs.Entity {
	var entities []ecs.Entity
	for e := range rows {
		entities = append(entities, e)
	}
	return entities
}

func TestFilters(t *testing.T) {
	a, b, c := ecs.With[tiny](), ecs.With[word](), ecs.With[tag]()
	// The fuse of each entity has a bit for each of the three that it has.
	for name, test := range map[string]struct {
		filters []ecs.Filter
		want    []int32
	}{
		"zero":     {[]ecs.Filter{{}}, []int32{0, 1, 2, 3, 4, 5, 6, 7}},
		"several":  {[]ecs.Filter{a, ecs.Without[word]()}, []int32{1, 5}},
		"or":       {[]ecs.Filter{ecs.Or(a, b)}, []int32{1, 2, 3, 5, 6, 7}},
		"empty or": {[]ecs.Filter{ecs.Or()}, nil},
		"nested":   {[]ecs.Filter{ecs.Not(ecs.Or(ecs.And(a, b), c))}, []int32{0, 1, 2}},
	} {
		for _, early := range []bool{true, false} {
			w, entities := rockets(8)
			if early {
				ecs.NewQuery[Fuse](w, test.filters...)
			}
			for i, e := range entities {
				addIf[tiny](w, e, i&1 != 0)
				addIf[word](w, e, i&2 != 0)
				addIf[tag](w, e, i&4 != 0)
			}
			q := ecs.NewQuery[Fuse](w, test.filters...)
			var got []int32
			for _, fuse := range q.All() {
				got = append(got, fuse.Ticks)
			}
			slices.Sort(got)
			equal(t, name, got, test.want)
			for i, e := range entities {
				equal(t, name+": Contains", q.Contains(e), slices.Contains(test.want, int32(i)))
			}
		}
	}
}

func addIf[T any](w *ecs.World, e ecs.Entity, add bool) {
	if add {
		ecs.NewAccessor[T](w).Add(e, *new(T))
	}
}

func TestChangesInsideLoopsAreRefusedWithTheRemedy(t *testing.T) {
	w, entities := rockets(3)
	e := entities[0]
	must(t, w.SetParent(entities[1], e))
	q, spawner, fuses := ecs.NewQuery[Fuse](w), ecs.NewSpawner[Rocket](w), ecs.NewAccessor[Fuse](w)
	before, err := w.MarshalJSON()
	must(t, err)

	tryAll := func() {
		for remedy, changes := range map[string][]func(){
			"SpawnLater":           {func() { w.Spawn() }, func() { spawner.Spawn(Rocket{}) }, func() { spawner.SpawnBatch(1, Rocket{}) }},
			"AddLater":             {func() { fuses.Add(e, Fuse{}) }},
			"RemoveLater":          {func() { fuses.Remove(e) }},
			"Commands().Despawn":   {func() { w.Despawn(e) }},
			"Commands().SetParent": {func() { _ = w.SetParent(entities[2], e) }},
			"after the loop": {
				w.Flush, w.Reset, func() { w.DespawnAll(q) }, func() { fuses.AddAll(q, Fuse{}) }, func() { fuses.RemoveAll(q) },
				func() { w.Restore(new(ecs.State)) }, func() { _ = w.Import(new(ecs.Image)) },
				func() { _ = w.UnmarshalJSON(before) }, func() { new(ecs.Schedule).Run(w) },
			},
		} {
			for _, change := range changes {
				mentions(t, panicOf(change), "ecs: ", remedy)
			}
		}
	}
	for range q.All() {
		tryAll()
	}
	for range q.Chunks() {
		tryAll()
	}
	ecs.NewQuery5[Fuse, Position, Velocity, word, tag](w, ecs.Optional[word](), ecs.Optional[tag]()).
		Each(func(ecs.Entity, *Fuse, *Position, *Velocity, *word, *tag) { tryAll() })
	for range q.Sorted(func(_, _ *Fuse) int { return 0 }) {
		tryAll()
	}
	for range w.Entities() {
		tryAll()
	}
	for range w.Children(e) {
		tryAll()
	}
	after, err := w.MarshalJSON()
	must(t, err)
	equal(t, "the world", string(after), string(before))

	ecs.OnRemove(w, func(ecs.Entity, *Fuse) { tryAll() })
	w.Despawn(e)
	equal(t, "the survivors", keys(q.All()), entities[2:])
}

func TestDeferredChangesSkipAndRepeatNobody(t *testing.T) {
	w, entities := rockets(100)
	q, spawner, frozen := ecs.NewQuery[Fuse](w), ecs.NewSpawner[Rocket](w), ecs.NewAccessor[Frozen](w)
	var visited []ecs.Entity
	for e := range q.All() {
		visited = append(visited, e)
		w.Commands().Despawn(e)
		heir := spawner.SpawnLater(Rocket{})
		frozen.AddLater(heir, Frozen{})
		equal(t, "alive before the flush", w.Alive(heir), false)
	}
	w.Flush()
	equal(t, "visited", visited, entities)
	equal(t, "entities and frozen ones", []int{w.Len(), ecs.NewQuery[Frozen](w).Len()}, []int{100, 100})
}

func TestASpawnerMadeInsideALoopDoesNotDisturbIt(t *testing.T) {
	w, entities := rockets(3)
	addIf[word](w, entities[1], true)
	addIf[tag](w, entities[2], true)
	q := ecs.NewQuery[Fuse](w)
	want := keys(q.All())
	var visited []ecs.Entity
	for e := range q.All() {
		visited = append(visited, e)
		ecs.NewSpawner[struct{ Fuse }](w).SpawnLater(struct{ Fuse }{}) // its table sorts first
	}
	w.Flush()
	equal(t, "visited", visited, want)
	equal(t, "Len", q.Len(), 6)
}

func TestABatchCanBeChangedWhileItsHandlesAreWalked(t *testing.T) {
	w, _ := rockets(0)
	for _, e := range ecs.NewSpawner[Rocket](w).SpawnBatch(10, Rocket{}) {
		equal(t, "Despawn", w.Despawn(e), true)
	}
	equal(t, "Len", w.Len(), 0)
}

func TestLoopsNestAndRunOnTwoGoroutines(t *testing.T) {
	w, entities := rockets(40)
	q, fuses := ecs.NewQuery[Fuse](w), ecs.NewAccessor[Fuse](w)
	descending := func(a, b *Fuse) int { return cmp.Compare(b.Ticks, a.Ticks) }
	var readers sync.WaitGroup
	for range 2 {
		readers.Go(func() {
			for range 20 {
				pairs := 0
				for _, a := range q.All() {
					for e, b := range q.All() {
						if fuses.Get(e) == b && a.Ticks < b.Ticks {
							pairs++
						}
					}
				}
				equal(t, "pairs", pairs, 40*39/2)
				for range q.Sorted(descending) {
					equal(t, "the first of a nested sort", keys(q.Sorted(descending))[0], entities[39])
				}
			}
		})
	}
	readers.Wait()
	equal(t, "Despawn afterwards", w.Despawn(entities[0]), true)
}

func TestSortedIsStableAndMovesNothing(t *testing.T) {
	w, entities := rockets(100)
	q := ecs.NewQuery[Fuse](w)
	want := slices.Clone(entities)
	slices.SortStableFunc(want, func(a, b ecs.Entity) int { return cmp.Compare(a.Index()%3, b.Index()%3) })
	equal(t, "sorted", keys(q.Sorted(func(a, b *Fuse) int { return cmp.Compare(a.Ticks%3, b.Ticks%3) })), want)
	equal(t, "the usual order", keys(q.All()), entities)
}

func TestAPanicInParallelReachesTheCaller(t *testing.T) {
	w, entities := rockets(1000)
	cause := panicOf(func() {
		ecs.NewQuery[Fuse](w).Parallel(func(c ecs.Chunk[Fuse]) { w.Despawn(c.Entities[0]) })
	})
	mentions(t, cause, "Commands().Despawn")
	equal(t, "Despawn afterwards", w.Despawn(entities[0]), true)
}
