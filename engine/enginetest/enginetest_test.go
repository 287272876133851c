package enginetest_test

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/enginetest"
	"github.com/mullion/mullion/engine/internal/walkers"
)

func TestHoldRepeatsAnInput(t *testing.T) {
	m := enginetest.Start(t, walkers.Game{}, engine.Match{})
	m.Hold(10, engine.Input{X: 3})
	var places []walkers.Place
	for _, p := range ecs.NewQuery[walkers.Place](m.World()).All() {
		places = append(places, *p)
	}
	if len(places) != 1 || places[0].X != 30 {
		t.Errorf("places %v, want one at 30", places)
	}
}

func TestSoundRulesPassTheCheck(t *testing.T) {
	m := enginetest.Start(t, walkers.Game{}, engine.Match{Players: 4})
	if err := m.CheckDeterminism(200, m.Bots()); err != nil || m.Tick() != 200 || m.Outcome().Score == 0 {
		t.Errorf("%v at tick %d with score %d", err, m.Tick(), m.Outcome().Score)
	}
}

func TestACheckOfNothingIsAnError(t *testing.T) {
	m := enginetest.Start(t, walkers.Game{}, engine.Match{})
	m.Hold(1)
	if m.CheckDeterminism(0, m.Bots()) == nil {
		t.Error("no ticks passed the check")
	}
	ecs.Resource[engine.Outcome](m.World()).Over = true
	if m.CheckDeterminism(100, m.Bots()) == nil {
		t.Error("a match that is over passed the check")
	}
}

func TestTheCheckNamesTheCulprit(t *testing.T) {
	nudge := func(amount func() int32) func(*ecs.World, *ecs.Schedule, engine.Match) {
		return func(w *ecs.World, s *ecs.Schedule, _ engine.Match) {
			places := ecs.NewQuery[walkers.Place](w)
			s.Add("nudge", ecs.SystemFunc(func(*ecs.World) {
				for _, p := range places.All() {
					p.X += amount()
				}
			}), ecs.Before("fly"))
		}
	}
	type unnamed struct{ N int }
	var shared int32
	for want, extra := range map[string]func(*ecs.World, *ecs.Schedule, engine.Match){
		`tick 1, from a restored world: system "nudge" is not deterministic: entity 0, Place.X`: nudge(func() int32 { shared++; return shared }),
		`tick 2, from a restored world: system "nudge"`: func(w *ecs.World, s *ecs.Schedule, m engine.Match) {
			var keptInTheSystem int32
			nudge(func() int32 { keptInTheSystem++; return keptInTheSystem })(w, s, m)
		},
		"Setup is not deterministic: engine.Outcome.Kills": func(w *ecs.World, _ *ecs.Schedule, _ engine.Match) {
			shared++
			ecs.Resource[engine.Outcome](w).Kills = shared
		},
		"enginetest_test.unnamed, which has no name": func(w *ecs.World, _ *ecs.Schedule, _ engine.Match) {
			ecs.NewAccessor[unnamed](w).Add(w.Spawn(), unnamed{})
		},
	} {
		m := enginetest.Start(t, walkers.Game{Extra: extra}, engine.Match{})
		if err := m.CheckDeterminism(20, m.Bots()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
}
