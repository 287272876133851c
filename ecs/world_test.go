package ecs_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mentions(t *testing.T, message any, words ...string) {
	t.Helper()
	for _, word := range words {
		if text := fmt.Sprint(message); !strings.Contains(text, word) {
			t.Errorf("got %q, want a mention of %q", text, word)
		}
	}
}

func panicOf(fn func()) (cause any) {
	defer func() { cause = recover() }()
	fn()
	return nil
}

// rockets returns a world of n rockets, whose fuses count up from 0.
func rockets(n int) (*ecs.World, []ecs.Entity) {
	w := ecs.NewWorld()
	ecs.Register[Position](w, "position")
	ecs.Register[Velocity](w, "velocity")
	ecs.Register[Fuse](w, "fuse")
	ecs.Register[Frozen](w, "frozen")
	ecs.RegisterResource[Score](w, "score")
	spawner := ecs.NewSpawner[Rocket](w)
	entities := make([]ecs.Entity, n)
	for i := range entities {
		entities[i] = spawner.Spawn(Rocket{Fuse: Fuse{int32(i)}})
	}
	return w, entities
}

func TestOldHandlesStayDead(t *testing.T) {
	for name, kill := range map[string]func(*ecs.World, ecs.Entity){
		"Despawn":    func(w *ecs.World, e ecs.Entity) { w.Despawn(e) },
		"DespawnAll": func(w *ecs.World, _ ecs.Entity) { w.DespawnAll(ecs.NewQuery[Fuse](w)) },
		"Reset":      func(w *ecs.World, _ ecs.Entity) { w.Reset() },
	} {
		w, entities := rockets(1)
		old, fuses := entities[0], ecs.NewAccessor[Fuse](w)
		kill(w, old)
		for range 3 {
			heir := ecs.NewSpawner[Rocket](w).Spawn(Rocket{})
			equal(t, name+": the slot", heir.Index(), old.Index())
			if w.Alive(old) || fuses.Has(old) || fuses.Remove(old) || w.Despawn(old) || !fuses.Has(heir) {
				t.Errorf("%s: %v reached %v", name, old, heir)
			}
			kill(w, heir)
		}
	}
}

func TestHandlesNeverIssuedAreNotAlive(t *testing.T) {
	w, entities := rockets(2)
	w.Despawn(entities[1])
	fuses, q := ecs.NewAccessor[Fuse](w), ecs.NewQuery[Fuse](w)
	nextOfFreeSlot := entities[1] + 1<<32
	for _, e := range []ecs.Entity{0, 1, 1<<32 | 2, 1<<32 | math.MaxUint32, math.MaxUint64, entities[0] + 1<<32, nextOfFreeSlot} {
		fuses.AddLater(e, Fuse{})
		w.Flush()
		if w.Alive(e) || fuses.Has(e) || q.Contains(e) || w.Despawn(e) || w.Inspect(e) != nil ||
			w.Parent(e) != 0 || slices.Collect(w.Children(e)) != nil || w.SetParent(e, entities[0]) == nil {
			t.Errorf("%v is treated as alive", e)
		}
	}
}

func TestASlotRetiresWhenItsGenerationsRunOut(t *testing.T) {
	for _, batch := range []bool{false, true} {
		w := ecs.NewWorld()
		must(t, w.Import(&ecs.Image{Generations: []uint32{math.MaxUint32}, Free: []uint32{0}}))
		if last := w.Spawn(); batch {
			w.Reset()
		} else {
			w.Despawn(last)
		}
		var img ecs.Image
		must(t, errors.Join(w.Export(&img), w.Import(&img)))
		equal(t, "the next handle", w.Spawn().String(), "1v1")
		equal(t, "Alive(0)", w.Alive(0), false)
	}
}

func TestMillionsOfSpawnsReuseOneSlot(t *testing.T) {
	w := ecs.NewWorld()
	spawner := ecs.NewSpawner[struct{ Fuse }](w)
	for range 2_000_000 {
		w.Despawn(spawner.Spawn(struct{ Fuse }{}))
	}
	equal(t, "the next handle", w.Spawn().String(), "0v2000001")
}

func TestMistakesPanicWithTheTypeAndTheRemedy(t *testing.T) {
	w, _ := rockets(1)
	other := ecs.NewWorld()
	for _, c := range []struct {
		mistake func()
		words   []string
	}{
		{func() { ecs.Register[Fuse](w, "timer") }, []string{"Fuse", `"fuse"`, "keep one"}},
		{func() { ecs.Register[word](w, "fuse") }, []string{"word", "Fuse", "choose another"}},
		{func() { ecs.Register[word](w, "") }, []string{"word", "empty name"}},
		{func() { ecs.RegisterResource[word](w, "score") }, []string{"word", "Score", "choose another"}},
		{func() { ecs.NewSpawner[word](w) }, []string{"word", "use a struct"}},
		{func() { ecs.NewSpawner[Position](w) }, []string{"float64", "struct{ ecs_test.Position }"}},
		{func() { ecs.NewSpawner[struct{ A, B Fuse }](w) }, []string{"Fuse", "declare another"}},
		{func() { ecs.NewSpawner[Rocket](w).SpawnBatch(-1, Rocket{}) }, []string{"Rocket", "0 or more"}},
		{func() { ecs.NewAccessor[Fuse](w).Add(0, Fuse{}) }, []string{"Fuse", "World.Alive"}},
		{func() { ecs.NewQuery[Fuse](w, ecs.Optional[Position]()) }, []string{"Position", "yields"}},
		{func() { other.DespawnAll(ecs.NewQuery[Fuse](w)) }, []string{"another", "make the query"}},
		{func() { ecs.NewPrefab(w, Rocket{}, ecs.NewPrefab(other, Rocket{})) }, []string{"another world"}},
		{func() { _ = new(ecs.World).UnmarshalJSON(nil) }, []string{"NewWorld"}},
		{func() { w.Commands().Despawn(0); w.Save(new(ecs.State)) }, []string{"World.Flush"}},
	} {
		mentions(t, panicOf(c.mistake), append(c.words, "ecs: ")...)
	}
}

func TestInspectEditsInPlace(t *testing.T) {
	w, entities := rockets(2)
	e := entities[1]
	ecs.NewAccessor[word](w).Add(e, 5)
	must(t, w.SetParent(e, entities[0]))
	var names []string
	for _, c := range w.Inspect(e) {
		names = append(names, c.Name)
		equal(t, c.Name+" can be set", c.Value.CanSet(), c.Name != "ecs.Family")
		if c.Name == "fuse" {
			c.Value.Field(0).SetInt(42)
		}
	}
	equal(t, "the names", names, []string{"ecs.Family", "fuse", "position", "velocity", "ecs_test.word"})
	equal(t, "the fuse", *ecs.NewAccessor[Fuse](w).Get(e), Fuse{42})

	w.InspectResources()[0].Value.Field(0).SetInt(7)
	equal(t, "the score", *ecs.Resource[Score](w), Score{7})
}

func TestNamedTypesAreListedByName(t *testing.T) {
	w := ecs.NewWorld()
	ecs.Register[word](w, "word")
	earlier := w.Components()
	ecs.Register[Fuse](w, "fuse")
	ecs.NewAccessor[tag](w)
	ecs.RegisterResource[Score](w, "score")
	ecs.Resource[tag](w)
	equal(t, "components", w.Components()[1:], []ecs.NamedType{
		{Name: "fuse", Type: reflect.TypeFor[Fuse]()},
		{Name: "word", Type: reflect.TypeFor[word]()},
	})
	equal(t, "the earlier list", earlier[1].Name, "word")
	equal(t, "resources", w.Resources(), []ecs.NamedType{{Name: "score", Type: reflect.TypeFor[Score]()}})
}

func TestSteadyStateDoesNotAllocate(t *testing.T) {
	w, entities := rockets(100)
	other, _ := rockets(0)
	spawner, frozen, fuses := ecs.NewSpawner[Rocket](w), ecs.NewAccessor[Frozen](w), ecs.NewAccessor[Fuse](w)
	q, still := ecs.NewQuery2[Fuse, Position](w), ecs.NewQuery[Frozen](w)
	events, tracker := ecs.NewEvents[Fuse](w), ecs.NewTracker[Fuse](w)
	prefab := ecs.NewPrefab(w, Rocket{}, ecs.NewPrefab(w, Rocket{}))
	ecs.OnAdd(w, func(_ ecs.Entity, f *Fuse) { events.Send(*f) })
	var schedule ecs.Schedule
	schedule.Add("churn", ecs.SystemFunc(func(w *ecs.World) {
		for e, row := range q.All() {
			frozen.AddLater(e, Frozen{})
			fuses.AddLater(e, *row.A)
			frozen.RemoveLater(e)
			w.Commands().Despawn(spawner.SpawnLater(Rocket{}))
		}
		w.Commands().Despawn(prefab.SpawnLater())
	}))
	var (
		state ecs.State
		img   ecs.Image
	)
	for name, work := range map[string]func(){
		"a tick":     func() { schedule.Run(w) },
		"batches":    func() { frozen.AddAll(q, Frozen{}); frozen.RemoveAll(still) },
		"rollback":   func() { w.Save(&state); other.Restore(&state); w.Restore(&state) },
		"an image":   func() { must(t, errors.Join(w.Export(&img), other.Import(&img))) },
		"a poll":     func() { fuses.Get(entities[0]).Ticks++; tracker.Poll() },
		"a resource": func() { ecs.Resource[Score](w).Points++ },
		"a sorted loop": func() {
			for range q.Sorted(func(a, b ecs.Row2[Fuse, Position]) int { return int(b.A.Ticks - a.A.Ticks) }) {
				continue
			}
		},
	} {
		work()
		equal(t, "allocations in "+name, testing.AllocsPerRun(10, work), 0)
	}
}
