package score_test

import (
	"fmt"

	"github.com/mullion/mullion/engine/score"
)

func ExampleCombo() {
	rules := score.Rules{Step: 60, Max: 200, Hold: 10, Fade: 40}
	var combo score.Combo
	for range 3 {
		fmt.Println("a kill is worth", combo.Kill(0, 50, &rules))
	}
	for now := uint32(9); now <= 12; now++ {
		combo.Update(now, &rules)
		fmt.Println("tick", now, "percent", combo.Percent())
	}
	// Output:
	// a kill is worth 50
	// a kill is worth 80
	// a kill is worth 100
	// tick 9 percent 200
	// tick 10 percent 160
	// tick 11 percent 120
	// tick 12 percent 100
}
