package vitrail_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// pair starts two Swifts 300 apart, one above the other.
func pair(t *testing.T, keys string) *field {
	t.Helper()
	f := sketch(t, 2, keys)
	f.place(0, 400, 300)
	f.place(1, 400, 600)
	return f
}

func TestThreadSweepsOnlySmallShots(t *testing.T) {
	for shape := range state.Shapes {
		f := pair(t, "")
		f.shoot(shape, 10, fixed.V(500, 400), fixed.V(-8, 0))
		f.hold(second / 3)
		equal(t, shape.String()+" swept", len(all[state.Shot](f)) == 0, shape.Small())
		equal(t, shape.String()+" charged the flare", f.team.Flare > 0, shape.Small())
		equal(t, shape.String()+" dimmed the thread", f.litThreads()[0].Strength < fixed.One, shape.Small())
	}
}

func TestThreadSnapsWhenStretchedOrSpent(t *testing.T) {
	f := pair(t, "")
	f.place(1, 400, 750)
	equal(t, "threads within the slack", len(f.litThreads()), 1)
	f.place(1, 400, 850)
	equal(t, "threads when stretched", len(f.litThreads()), 0)
	f.place(1, 400, 750)
	equal(t, "threads when back in the slack", len(f.litThreads()), 0)
	f.place(1, 400, 600)
	equal(t, "threads when back in reach", len(f.litThreads()), 1)

	for range 30 {
		f.shoot(state.Bead, 10, fixed.V(420, 400), fixed.V(-5, 0))
	}
	f.hold(second)
	equal(t, "threads when spent", len(f.litThreads()), 0)
	f.until("the thread to mend", 3*second, func() bool { return len(f.litThreads()) == 1 })
}

func TestPrismAnchorsSplitsFadesAndReturns(t *testing.T) {
	f := sketch(t, 1, "")
	f.hold(second, press(state.ButtonPrism))
	equal(t, "a lone player's threads", len(f.litThreads()), 1)
	f.hold(1, press(state.ButtonFire))
	f.hold(second/2, press(state.ButtonPrism))
	equal(t, "prisms after pressing with an empty hand", len(all[state.Prism](f)), 1)
	var tints []state.Tint
	for _, bolt := range all[state.Bolt](f) {
		tints = append(tints, bolt.Tint)
	}
	slices.Sort(tints)
	if !slices.Equal(tints, []state.Tint{state.Red, state.Green, state.Blue}) {
		t.Errorf("one bolt became %v", tints)
	}
	f.until("the prism to fade", 9*second, func() bool { return len(all[state.Prism](f)) == 0 })
	equal(t, "threads without it", len(f.litThreads()), 0)
	f.until("a new prism", 3*second, func() bool { return f.swift(0).A.Prisms == 1 })
}

func TestSnufferPutsOutAPrism(t *testing.T) {
	f := sketch(t, 1, `wave = [{ at = 0, enemy = "snuffer", y = 200, gun = "none" }]`)
	f.hold(1, press(state.ButtonPrism))
	f.until("the prism to be snuffed", 8*second, func() bool { return len(all[state.Prism](f)) == 0 })
}

func TestFlareCashesShotsAndCracksArmour(t *testing.T) {
	f := sketch(t, 1, `wave = [{ at = 0, enemy = "shutter", x = 900, gun = "none", stay = 60 }]`)
	struck := record[state.Struck](f)
	f.shoot(state.Orb, 10, fixed.V(1500, 100), fixed.Vec{})
	f.hold(7*second, press(state.ButtonFire|state.ButtonFlare))
	equal(t, "shots after pressing with no charge", len(all[state.Shot](f)), 1)
	if len(*struck) == 0 || slices.ContainsFunc(*struck, func(s state.Struck) bool { return !s.Armour || s.Damage > 0 }) {
		t.Fatalf("bolts on a shut shutter: %v", *struck)
	}

	f.team.Flare = state.FlareFull
	f.hold(1)
	f.hold(second/2, press(state.ButtonFlare))
	equal(t, "shots after the flare", len(all[state.Shot](f)), 0)
	equal(t, "score", f.outcome().Score, 20)
	equal(t, "charge", f.team.Flare, 0)
	f.until("the cracked shutter to break", 3*second, func() bool { return f.outcome().Kills == 1 }, press(state.ButtonFire))
}

func TestThreadRelightsAnEmber(t *testing.T) {
	f := sketch(t, 2, "")
	f.place(1, 1500, 900)
	f.fell(0)
	f.hold(5*second, press(state.ButtonFire))
	if !f.swift(0).A.Fallen || len(all[state.Bolt](f)) > 0 {
		t.Fatal("an ember far from its teammate rose, or fired")
	}
	f.place(1, 400, 600)
	f.until("relighting", 2*second, func() bool { return !f.swift(0).A.Fallen })
	equal(t, "health", f.swift(0).D.Points, 50)
	equal(t, "lives", f.team.Lives, 3)
}

func TestDarkHalvesDamageUntilLit(t *testing.T) {
	for prism, want := range map[bool]int32{false: 10, true: 20} {
		f := sketch(t, 1, "dark = true\n"+`wave = [{ at = 0, enemy = "caltrop", x = 800, gun = "none" }]`)
		struck := record[state.Struck](f)
		f.hold(6 * second)
		f.hold(second/2, press(state.ButtonFire))
		if prism {
			f.hold(1, press(state.ButtonPrism))
		}
		f.until("a hit", second, func() bool { return len(*struck) > 0 })
		equal(t, fmt.Sprint("damage with a prism: ", prism), (*struck)[0].Damage, want)
	}
}
