package ecs_test

import (
	"math"
	"testing"

	"github.com/mullion/mullion/ecs"
)

func TestObserversSeeValuesAndMayDeferChanges(t *testing.T) {
	w, entities := rockets(1)
	spawner, fuses := ecs.NewSpawner[Rocket](w), ecs.NewAccessor[Fuse](w)
	var added, removed []int32
	stopAdded := ecs.OnAdd(w, func(e ecs.Entity, f *Fuse) {
		added = append(added, f.Ticks)
		if f.Ticks < 3 {
			fuses.RemoveLater(e)
		}
	})
	ecs.OnRemove(w, func(_ ecs.Entity, f *Fuse) {
		removed = append(removed, f.Ticks)
		spawner.SpawnLater(Rocket{Fuse: Fuse{f.Ticks + 1}})
	})
	fuses.Add(entities[0], Fuse{}) // a replacement is not an add
	fuses.Remove(entities[0])
	w.Flush()
	stopAdded()
	spawner.Spawn(Rocket{})
	equal(t, "added", added, []int32{1, 2, 3})
	equal(t, "removed", removed, []int32{0, 1, 2})
	equal(t, "holders", ecs.NewQuery[Fuse](w).Len(), 2)
}

func TestAnObserverMayStopItself(t *testing.T) {
	w := ecs.NewWorld()
	var once, always int
	var stop func()
	stop = ecs.OnAdd(w, func(ecs.Entity, *Fuse) { once++; stop() })
	ecs.OnAdd(w, func(ecs.Entity, *Fuse) { always++ })
	ecs.NewSpawner[Rocket](w).SpawnBatch(3, Rocket{})
	equal(t, "calls", []int{once, always}, []int{1, 3})
}

func TestTrackerFollowsItsFilterAndComparesBits(t *testing.T) {
	w, e := rockets(3)
	tracker, positions := ecs.NewTracker[Position](w, ecs.Without[Frozen]()), ecs.NewAccessor[Position](w)
	positions.Get(e[0]).X = math.NaN()
	equal(t, "added at first", tracker.Poll().Added, e)

	positions.Get(e[1]).Y = 1
	addIf[Frozen](w, e[2], true)
	addIf[tag](w, e[0], true)
	equal(t, "changes", tracker.Poll(), ecs.Changes{Added: []ecs.Entity{}, Changed: e[1:2], Removed: e[2:]})
}
