package ecs_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/internal/private/hook"
)

func idle() ecs.System { return ecs.SystemFunc(func(*ecs.World) {}) }

func TestScheduleOrder(t *testing.T) {
	var s ecs.Schedule
	s.Add("draw", idle(), ecs.InPhase(ecs.Last), ecs.After("input"))
	s.Add("damage", idle(), ecs.After("collide"))
	s.Add("score", idle())
	s.Add("collide", idle())
	s.Add("never", idle(), ecs.RunIf(func(*ecs.World) bool { return false }))
	s.Add("input", idle(), ecs.InPhase(ecs.First))
	order := func() string {
		var names []string
		s.RunStepwise(ecs.NewWorld(), func(name string) { names = append(names, name) })
		return strings.Join(names, " ")
	}
	equal(t, "the order", order(), "input collide damage score draw")
	s.Add("move", idle(), ecs.Before("collide"))
	equal(t, "the order after an Add", order(), "input move collide damage score draw")
}

func TestImpossibleSchedulesPanic(t *testing.T) {
	for word, options := range map[string][]ecs.SystemOption{
		`"typo", which is not`:          {ecs.After("typo")},
		`["a" "b"] wait for each other`: {ecs.Before("a"), ecs.After("a")},
		"later phase":                   {ecs.Before("a"), ecs.InPhase(ecs.Last)},
	} {
		var s ecs.Schedule
		s.Add("a", idle())
		s.Add("b", idle(), options...)
		mentions(t, panicOf(func() { s.Run(ecs.NewWorld()) }), word)
		mentions(t, panicOf(func() { s.Add("a", idle()) }), "another name")
	}
}

func TestLaterSystemsSeeEventsAndFlushedChanges(t *testing.T) {
	w, _ := rockets(0)
	spawner, events := ecs.NewSpawner[Rocket](w), ecs.NewEvents[Fuse](w)
	var seen []int
	look := ecs.SystemFunc(func(w *ecs.World) { seen = append(seen, w.Len(), ecs.NewEvents[Fuse](w).Len()) })
	var s ecs.Schedule
	s.Add("before", look)
	s.Add("act", ecs.SystemFunc(func(*ecs.World) {
		spawner.SpawnLater(Rocket{})
		events.Send(Fuse{1})
	}))
	s.Add("after", look)
	s.Run(w)
	s.Run(w)
	equal(t, "entities and events", seen, []int{0, 0, 1, 1, 1, 0, 2, 1})
	equal(t, "events after the run", slices.Collect(events.All()), []Fuse{{1}})
	w.Restore(new(ecs.State))
	equal(t, "events after a restore", events.Len(), 0)
}

func TestAPanickingSystemLeavesTheWorldUsable(t *testing.T) {
	w, entities := rockets(1)
	var s ecs.Schedule
	s.Add("faulty", ecs.SystemFunc(func(w *ecs.World) {
		for range ecs.NewQuery[Fuse](w).All() {
			panic("fault")
		}
	}))
	equal(t, "the panic", panicOf(func() { s.Run(w) }), any("fault"))
	equal(t, "Despawn afterwards", w.Despawn(entities[0]), true)
}

func TestTimings(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		var s ecs.Schedule
		s.Add("slow", ecs.SystemFunc(func(*ecs.World) { time.Sleep(time.Millisecond) }))
		w := ecs.NewWorld()
		s.Run(w)
		s.SetTiming(true)
		s.Run(w)
		s.Run(w)
		equal(t, "Systems", s.Systems(), []ecs.SystemInfo{{Name: "slow", Runs: 2, Last: time.Millisecond, Total: 2 * time.Millisecond}})
	})
}

func TestKeepLeavesTheNamedSystemsInTheirOrder(t *testing.T) {
	var s ecs.Schedule
	var ran []string
	add := func(name string, options ...ecs.SystemOption) {
		s.Add(name, ecs.SystemFunc(func(*ecs.World) { ran = append(ran, name) }), options...)
	}
	add("a", ecs.After("b"))
	add("b", ecs.After("c"))
	add("c")
	add("d", ecs.RunIf(func(*ecs.World) bool { return false }))
	keep := hook.KeepSystems.(func(*ecs.Schedule, ...string) error)
	if err := keep(&s, "a", "e"); err == nil || len(s.Systems()) != 4 {
		t.Errorf("keeping an unknown system gave %v, and left %v", err, s.Systems())
	}
	if err := keep(&s, "a", "c", "d"); err != nil {
		t.Fatal(err)
	}
	s.Run(ecs.NewWorld())
	if !slices.Equal(ran, []string{"c", "a"}) {
		t.Errorf("ran %v", ran)
	}
}
