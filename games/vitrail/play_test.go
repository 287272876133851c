package vitrail_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/enginetest"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/internal/testenv"
)

const minute = 60 * second

var numberedStages = []string{"1", "2", "3", "4", "5"}

func TestBotsClearEveryStage(t *testing.T) {
	testenv.Slow(t)
	for number, stage := range numberedStages {
		for _, players := range []int{1, 4} {
			t.Run(fmt.Sprintf("stage %s, %d players", stage, players), func(t *testing.T) {
				t.Parallel()
				f := start(t, own(stage, players))
				changes := record[state.BossChanged](f)
				watchFairness(f)
				for bots := f.bots(); !f.outcome().Over && f.Tick() < 10*minute; {
					f.Confirm(bots())
				}
				equal(t, "cleared", f.outcome().Cleared, true)
				equal(t, "the stage's achievement", f.outcome().Seats[0].Achievements&0b11111, 1<<number)
				var fight []string
				for _, c := range (*changes)[max(len(*changes)-8, 0):] {
					fight = append(fight, fmt.Sprint(c.Kind, c.State, c.Phase))
				}
				kind := state.Weathercock + state.BossKind(number)
				want := fmt.Sprintf("%v 1 0,%[1]v 2 0,%[1]v 3 1,%[1]v 2 1,%[1]v 3 2,%[1]v 2 2,%[1]v 4 2,%[1]v 5 2", kind)
				equal(t, "the boss's states and phases", strings.Join(fight, ","), want)
			})
		}
	}
}

// watchFairness fails the test if an attack comes unannounced, from off the
// field or from point-blank.
func watchFairness(f *field) {
	enemies := ecs.NewQuery2[state.Enemy, motion.Position](f.World())
	swifts := ecs.NewQuery2[state.Swift, motion.Position](f.World())
	engine.OnConfirmed(f.Feed, func(a state.Attacked) {
		if a.At.X < 0 || a.At.Y < 0 || a.At.X > fixed.Int(state.Width) || a.At.Y > fixed.Int(state.Height) {
			f.t.Errorf("tick %d: %+v is off the field", f.Tick(), a)
		}
		for _, row := range enemies.All() {
			if t := row.A.Trigger; t.FireAt == f.Tick() && t.FireAt-t.WindupAt < second/5 {
				f.t.Errorf("tick %d: a %v wound up for only %d ticks", f.Tick(), row.A.Kind, t.FireAt-t.WindupAt)
			}
		}
		for _, row := range swifts.All() {
			if a.Kind != state.Nail && !row.A.Fallen && row.B.Within(a.At, 150*fixed.One) && row.A.Rekindled == 0 && f.swift(int(row.A.Seat)).D.SafeUntil <= f.Tick() {
				f.t.Errorf("tick %d: %+v is point-blank", f.Tick(), a)
			}
		}
	})
}

func TestIdlePlayerLoses(t *testing.T) {
	for _, stage := range append(numberedStages, "endless") {
		f := start(t, own(stage, 1))
		f.until("the end of stage "+stage, 15*minute, func() bool { return f.outcome().Over })
		equal(t, "stage "+stage+" cleared", f.outcome().Cleared, false)
	}
}

func TestEndlessGrowsAndHasABossEveryTenthWave(t *testing.T) {
	testenv.Slow(t)
	f := start(t, own("endless", 1))
	var bosses []string
	engine.OnConfirmed(f.Feed, func(c state.BossChanged) {
		if c.State == boss.Entering {
			bosses = append(bosses, fmt.Sprint(f.stage.Wave, " ", c.Kind))
		}
	})
	var damage [3]int32
	engine.OnConfirmed(f.Feed, func(s state.Struck) {
		if !s.Kind.Part() {
			damage[f.stage.Wave/10] += s.Damage
		}
	})
	f.swift(0).D.SafeUntil = math.MaxUint32
	for bots := f.bots(); f.stage.Wave <= 20 && f.Tick() < 15*minute; {
		f.Confirm(bots())
	}
	equal(t, "bosses", strings.Join(bosses, ", "), "10 weathercock, 20 carillon")
	if damage[1] < damage[0]*3/2 {
		t.Errorf("waves 11 to 19 took %d damage, and waves 1 to 9 took %d", damage[1], damage[0])
	}

	kinds := func(seed uint64) string {
		m := own("endless", 1)
		m.Seed = seed
		f := start(t, m)
		f.hold(6 * second)
		return fmt.Sprint(all[state.Enemy](f))
	}
	if kinds(1) != kinds(1) || kinds(1) == kinds(2) { //nolint:staticcheck // two runs must agree
		t.Error("the seed does not decide the waves")
	}
}

func TestStormStaysFullAndNoOneFalls(t *testing.T) {
	for _, c := range []struct {
		crowd                 string
		ticks, entities, hits int
	}{{"1", 3 * minute, 1000, 500}, {"10", 10 * second, 10_000, 1}} {
		f := start(t, own("storm", 4, vitrail.OptionCrowd, c.crowd))
		fell := record[state.Fell](f)
		for bots := f.bots(); int(f.Tick()) < c.ticks; {
			f.Confirm(bots())
			if f.Tick() >= 5*second && f.World().Len() < c.entities {
				t.Fatalf("tick %d has %d entities", f.Tick(), f.World().Len())
			}
		}
		t.Logf("crowd %s: %d hits", c.crowd, f.hits())
		if f.hits() < c.hits || len(*fell) > 0 || f.outcome().Over {
			t.Errorf("crowd %s: %d hits, %d falls, over %v", c.crowd, f.hits(), len(*fell), f.outcome().Over)
		}
	}
}

func TestEveryTickSurvivesRestoreAndSnapshot(t *testing.T) {
	matches := []engine.Match{own("storm", 4), own("endless", 2)}
	for _, stage := range numberedStages {
		matches = append(matches, own(stage, 2), own(stage, 2, vitrail.OptionStart, "boss"))
	}
	for _, match := range matches {
		t.Run(match.Options[engine.OptionStage]+match.Options[vitrail.OptionStart], func(t *testing.T) {
			t.Parallel()
			m := enginetest.Start(t, vitrail.Game{}, match)
			bots := m.Bots()
			// Samples all through the match, since checking costs far more than playing.
			for range 8 {
				m.Play(8*second, bots)
				if err := m.CheckDeterminism(second/2, bots); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

// A player predicts with teammates' inputs as they last heard them. Hits should
// still be foreseen.
func TestHitsDoNotDependOnTeammatesRecentInput(t *testing.T) {
	const lag = 14
	f := start(t, own("storm", 4))
	behind, guess := start(t, own("storm", 4)), start(t, own("storm", 4))
	hurt := record[state.Hurt](f)
	var history []engine.Inputs
	var saved ecs.State
	hits, unseen := 0, 0
	for bots := f.bots(); hits < 1000; {
		history = append(history, bots())
		*hurt = nil
		f.Confirm(history[len(history)-1])
		if len(history) <= lag {
			continue
		}
		known, recent := history[len(history)-lag-1], history[len(history)-lag:]
		behind.Confirm(known)
		for _, h := range *hurt {
			behind.World().Save(&saved)
			guess.World().Restore(&saved)
			before := int32(0)
			for _, inputs := range recent {
				guessed := known
				guessed[h.Seat], before = inputs[h.Seat], guess.outcome().Seats[h.Seat].Hits
				guess.Confirm(guessed)
			}
			hits++
			if guess.outcome().Seats[h.Seat].Hits == before {
				unseen++
			}
		}
	}
	t.Logf("%d of %d hits unseen, in %d seconds", unseen, hits, f.Tick()/second)
	if unseen*100 >= hits {
		t.Errorf("%d of %d hits were not predicted", unseen, hits)
	}
}

// stormLoop returns a function that replays the same ten seconds of a storm, a
// tick at each call.
func stormLoop(t testing.TB) func() {
	f := start(t, own("storm", 4))
	bots := f.bots()
	for range 20 * second {
		f.Confirm(bots())
	}
	var saved ecs.State
	f.World().Save(&saved)
	script := make([]engine.Inputs, 10*second)
	for i := range script {
		script[i] = bots()
		f.Confirm(script[i])
	}
	i := 0
	return func() {
		if i%len(script) == 0 {
			f.World().Restore(&saved)
		}
		f.Runner().Step(script[i%len(script)])
		i++
	}
}

func TestStormTickAllocatesNothing(t *testing.T) {
	tick := stormLoop(t)
	allocations := testing.AllocsPerRun(1, func() {
		for range 10 * second {
			tick()
		}
	})
	equal(t, "allocations in ten seconds", allocations, 0)
}

func BenchmarkStormTick(b *testing.B) {
	for tick := stormLoop(b); b.Loop(); {
		tick()
	}
}

func BenchmarkSetup(b *testing.B) {
	m := start(b, own("5", 4)).Match()
	for b.Loop() {
		if _, err := engine.NewRunner(vitrail.Game{}, m); err != nil {
			b.Fatal(err)
		}
	}
}
