package ecs_test

import (
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
)

func TestRestoreCoversNamedResourcesOnly(t *testing.T) {
	source, _ := rockets(1)
	ecs.Resource[Score](source).Points = 5
	*ecs.Resource[word](source) = 1
	var state ecs.State
	source.Save(&state)

	target := ecs.NewWorld()
	score, local, extra := ecs.Resource[Score](target), ecs.Resource[word](target), ecs.RegisterResource[Fuse](target, "extra")
	*local, extra.Ticks = 2, 3
	target.Restore(&state)
	equal(t, "score, local and extra", []int64{score.Points, int64(*local), int64(extra.Ticks)}, []int64{5, 2, 0})
}

func TestRestoreRefusesWorldsThatDisagreeAboutNames(t *testing.T) {
	source, _ := rockets(1)
	var state ecs.State
	source.Save(&state)
	target := ecs.NewWorld()
	ecs.Register[word](target, "fuse")
	e := target.Spawn()
	mentions(t, panicOf(func() { target.Restore(&state) }), `"fuse"`, "word")
	equal(t, "the target's entities", slices.Collect(target.Entities()), []ecs.Entity{e})
}

func TestOrderDoesNotDependOnWhenNamesWereGiven(t *testing.T) {
	build := func(early bool) *ecs.World {
		w := ecs.NewWorld()
		register := func() {
			ecs.Register[word](w, "a")
			ecs.Register[tiny](w, "b")
		}
		ecs.NewQuery[tag](w, ecs.Optional[tag]())
		if early {
			register()
		}
		addIf[tiny](w, w.Spawn(), true)
		addIf[word](w, w.Spawn(), true)
		register()
		return w
	}
	for _, early := range []bool{true, false} {
		equal(t, "the order", keys(ecs.NewQuery[tag](build(early), ecs.Optional[tag]()).All()), []ecs.Entity{1<<32 | 1, 1 << 32})
	}
}
