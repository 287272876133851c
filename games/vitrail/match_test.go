package vitrail_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

func TestLivesAndCheckpoints(t *testing.T) {
	f := sketch(t, 2, "checkpoints = [2]\n"+`wave = [{ at = 1, enemy = "lantern" }, { at = 3, enemy = "moth", y = 100 }]`)
	for lives := uint8(2); lives > 0; lives-- {
		f.hold(4 * second)
		f.fell(0)
		f.fell(1)
		f.until("the team to resume", 4*second, func() bool { return !f.swift(0).A.Fallen })
		equal(t, "lives", f.team.Lives, lives)
		equal(t, "clock", f.stage.Clock, 2*second+1)
		equal(t, "health", f.swift(1).D.Points, 100)
		equal(t, "enemies at the checkpoint", len(all[state.Enemy](f)), 0)
		f.hold(2 * second)
		if enemies := all[state.Enemy](f); len(enemies) != 1 || enemies[0].Kind != state.Moth {
			t.Errorf("after the checkpoint came %v, want the moth again", enemies)
		}
	}
	f.fell(0)
	f.fell(1)
	f.until("the end", 4*second, func() bool { return f.outcome().Over })
	equal(t, "cleared", f.outcome().Cleared, false)
}

func TestSeatsComeAndGo(t *testing.T) {
	f := sketch(t, 1, `wave = [{ at = 0, enemy = "slag", y = 100 }, { at = 1, enemy = "slag", y = 100 }]`)
	f.hold(1)
	f.swift(0).A.Levels[state.Laser] = 2
	together := engine.Inputs{0: {Present: true}, 3: {Present: true}, 7: {Present: true}}
	for range second {
		f.Confirm(together)
	}
	equal(t, "Swifts", len(all[state.Swift](f)), 2)
	equal(t, "the newcomer's laser", f.swift(3).A.Levels[state.Laser], 2)
	var healths []int32
	for _, h := range ecs.NewQuery[health.Health](f.World(), ecs.With[state.Enemy]()).All() {
		healths = append(healths, h.Max)
	}
	if len(healths) != 2 || healths[1] != healths[0]*175/100 {
		t.Errorf("enemy health before and after the second player: %v", healths)
	}

	f.swift(3).D.Points = 7
	f.hold(second)
	equal(t, "Swifts after one left", len(all[state.Swift](f)), 1)
	for range 5 * second {
		f.Confirm(engine.Inputs{})
	}
	equal(t, "lives after everyone was away", f.team.Lives, 3)
	f.Confirm(together)
	equal(t, "health on returning", f.swift(3).D.Points, 7)
}

func TestStageWithoutABossEndsWithItsLastEnemy(t *testing.T) {
	f := start(t, custom(1, "version = 1\ntitle = 'Short'\n[[wave]]\nat = 0\nenemy = 'moth'\ny = 100"))
	f.hold(5 * second)
	equal(t, "status while the moth flies", f.stage.Status, state.Playing)
	f.until("the end", 12*second, func() bool { return f.outcome().Over })
	equal(t, "cleared", f.outcome().Cleared, true)
	equal(t, "achievements from a player's own stage", f.outcome().Seats[0].Achievements, 0)
}

func TestHazardsKeepTheBeatAndHurtOnlyWhileOn(t *testing.T) {
	f := sketch(t, 1, `hazard = [{ at = 0.35, kind = "hammer", count = 2, every = 1.1, stagger = 1, length = 1000, width = 600 }]`)
	f.place(0, 1000, 540)
	strikes := 0
	engine.OnConfirmed(f.Feed, func(h state.HazardChanged) {
		strikes++
		if f.stage.Clock%state.BeatTicks != 0 {
			t.Errorf("%+v at clock %d, off the beat", h, f.stage.Clock)
		}
	})
	engine.OnConfirmed(f.Feed, func(state.Hurt) {
		if !slices.ContainsFunc(all[state.Hazard](f), func(h state.Hazard) bool { return h.On(f.Tick()) }) {
			t.Error("hurt by a hammer at rest")
		}
	})
	f.until("a hit", 15*second, func() bool { return f.hits() > 0 })
	f.place(0, 1880, 1060)
	f.until("the hammers to scroll away", 20*second, func() bool { return len(all[state.Hazard](f)) == 0 })
	if strikes < 20 {
		t.Errorf("%d warnings and strikes", strikes)
	}
}

func TestCurrentCarriesSwiftsAndShots(t *testing.T) {
	f := sketch(t, 1, `hazard = [{ at = 0, kind = "current", width = 600, push = 120 }]`)
	f.hold(8 * second)
	f.swift(0).B.Vec = fixed.V(1500, 200)
	f.shoot(state.Orb, 10, fixed.V(1400, 200), fixed.Vec{})
	f.hold(second)
	for _, at := range ecs.NewQuery[motion.Position](f.World(), ecs.Without[state.Hazard]()).All() {
		equal(t, "height", at.Y.Round(), 320)
	}
	equal(t, "hits", f.hits(), 0)
}

func TestTerrainStopsSwiftsAndShots(t *testing.T) {
	f := sketch(t, 1, `terrain = [{ at = 0, floor = [300] }]`)
	f.shoot(state.Orb, 10, fixed.V(1000, 700), fixed.V(0, 4))
	f.hold(second, engine.Input{Y: 127})
	equal(t, "height", f.swift(0).B.Y.Round(), 775)
	equal(t, "health", f.swift(0).D.Points, 90)
	equal(t, "shots", len(all[state.Shot](f)), 0)
}

func TestWireHurtsUntilItsBobbinIsShot(t *testing.T) {
	const bobbin = `wave = [{ at = 0, enemy = "bobbin", y = 800 }]`
	f := sketch(t, 1, bobbin)
	f.until("the wire", 16*second, func() bool { return f.hits() > 0 })

	f = sketch(t, 1, bobbin)
	f.hold(16*second, press(state.ButtonMissile|state.ButtonFire))
	equal(t, "hits with the wire cut", f.hits(), 0)
}

func TestNailDartsWhereTheSwiftWas(t *testing.T) {
	for dodge, wantHits := range map[int8]int{0: 1, 127: 0} {
		f := sketch(t, 1, `wave = [{ at = 0, enemy = "nail", y = 200 }]`)
		woundUp := record[state.WoundUp](f)
		f.until("the wind-up", 4*second, func() bool { return len(*woundUp) > 0 })
		f.hold(second/2, engine.Input{Y: dodge})
		f.hold(4 * second)
		equal(t, fmt.Sprint("hits when moving ", dodge), f.hits(), wantHits)
	}
}

func TestDifficultiesDiffer(t *testing.T) {
	var lives, healths, volleys []int
	for _, difficulty := range []string{"easy", "normal", "hard"} {
		f := start(t, own("1", 1, engine.OptionDifficulty, difficulty, vitrail.OptionStart, "boss"))
		lives = append(lives, -int(f.team.Lives))
		attacked := record[state.Attacked](f)
		f.swift(0).D.SafeUntil = math.MaxUint32
		f.hold(20 * second)
		healths, volleys = append(healths, int(f.boss.MaxHealth)), append(volleys, len(*attacked))
	}
	for _, rising := range [][]int{lives, healths, volleys} {
		if rising[0] >= rising[1] || rising[1] >= rising[2] {
			t.Errorf("negated lives %v, boss health %v and volleys %v should all rise", lives, healths, volleys)
		}
	}
}

func TestHintsSuitTheTeam(t *testing.T) {
	for players, want := range map[int]string{1: "{prism}", 2: "Fly near"} {
		f := start(t, own("1", players))
		f.stage.Clock = 60 * second
		f.hold(1)
		if hint := ecs.Resource[state.Scenery](f.World()).Hints[f.stage.Hint-1]; !strings.Contains(hint, want) {
			t.Errorf("%d players are told %q", players, hint)
		}
	}
}

func TestMatchKeepsItsOwnTuning(t *testing.T) {
	m := start(t, own("1", 1)).Match()
	m.Files["tuning"] = bytes.Replace(m.Files["tuning"], []byte("health = 100\n"), []byte("health = 55\n"), 1)
	feed, err := engine.NewFeed(vitrail.Game{}, m)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "health in a recorded match", (&field{Feed: feed}).swift(0).D.Max, 55)
	equal(t, "health in a new match made from it", start(t, m).swift(0).D.Max, 100)
}

func TestPlayersStageCannotPassForTheGames(t *testing.T) {
	m := custom(1, "version = 1\ntitle = 'Easy'\nboss = { name = 'eclipse', at = 1 }")
	m.Options[engine.OptionStage] = "5"
	equal(t, "forged stage", start(t, m).Match().Options[engine.OptionStage], "custom")
	again := start(t, own("5", 1)).Match()
	equal(t, "stage prepared twice", start(t, again).Match().Options[engine.OptionStage], "5")
}

func TestPracticeNeedsABoss(t *testing.T) {
	if _, err := engine.Prepare(vitrail.Game{}, own("storm", 1, vitrail.OptionStart, "boss")); err == nil || !strings.Contains(err.Error(), "no boss") {
		t.Errorf("got %v", err)
	}
}
