package weapon_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/weapon"
)

func TestPatterns(t *testing.T) {
	speed := fixed.Int(10)
	for name, c := range map[string]struct {
		pattern weapon.Pattern
		want    string // each shot's sideways offset, degrees and speed
	}{
		"single":    {weapon.Pattern{Speed: speed}, "0 0 10;"},
		"even fan":  {weapon.Pattern{Speed: speed, Count: 2, Spread: fixed.Degrees(20)}, "0 -10 10;0 10 10;"},
		"wall":      {weapon.Pattern{Speed: speed, Count: 3, Spacing: fixed.Int(8)}, "-8 0 10;0 0 10;8 0 10;"},
		"ring":      {weapon.Pattern{Speed: speed, Count: 3, Ring: true}, "0 -120 10;0 0 10;0 120 10;"},
		"hole":      {weapon.Pattern{Speed: speed, Count: 5, Hole: 3, Spread: fixed.Degrees(10)}, "0 -20 10;0 20 10;"},
		"rows":      {weapon.Pattern{Speed: speed, Rows: 3, RowSpeed: fixed.One}, "0 0 10;0 0 11;0 0 12;"},
		"all holes": {weapon.Pattern{Speed: speed, Count: 2, Hole: 5}, ""},
	} {
		var got strings.Builder
		for i := range c.pattern.Shots() {
			offset, velocity := c.pattern.Shot(i, 0)
			fmt.Fprintf(&got, "%d %d %d;", offset.Y.Round(), fixed.Num(velocity.Angle().Signed()*360).Round(), velocity.Len().Round())
		}
		if got.String() != c.want {
			t.Errorf("%s: got %s, want %s", name, &got, c.want)
		}
	}
}

func TestWindingRunsFromThePullToTheFirstVolley(t *testing.T) {
	gun := weapon.Weapon{Windup: 4, Burst: 2, Gap: 3, Reload: 9}
	var trigger weapon.Trigger
	trigger.Pull(10, &gun, 0)
	var got []fixed.Num
	for now := uint32(10); now < 30; now++ {
		trigger.Fire(now, &gun)
		if progress, winding := trigger.Winding(now); winding {
			got = append(got, progress)
		}
	}
	if fmt.Sprint(got) != "[0 0.25 0.5 0.75]" {
		t.Errorf("got %v", got)
	}
}

// A gun that warns for 20 ticks, fires three volleys that turn, and rests.
func ExampleTrigger() {
	gun := weapon.Weapon{
		Pattern: weapon.Pattern{Speed: fixed.Int(4)},
		Windup:  20, Burst: 3, Gap: 5, Turn: fixed.QuarterTurn, Reload: 40,
	}
	var trigger weapon.Trigger // a field of a component, in a game
	for now := range uint32(91) {
		if trigger.Ready(now) {
			trigger.Pull(now, &gun, 0)
		}
		if aim, fired := trigger.Fire(now, &gun); fired {
			for i := range gun.Shots() {
				_, velocity := gun.Shot(i, aim)
				fmt.Println("tick", now, "velocity", velocity)
			}
		}
	}
	// Output:
	// tick 20 velocity {4 0}
	// tick 25 velocity {0 4}
	// tick 30 velocity {-4 0}
	// tick 90 velocity {4 0}
}
