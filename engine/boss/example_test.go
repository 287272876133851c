package boss_test

import (
	"fmt"

	"github.com/mullion/mullion/engine/boss"
)

// However hard the players hit, they see every phase.
func ExampleFight() {
	names := map[boss.State]string{boss.Fighting: "fighting", boss.Changing: "changing", boss.Dying: "dying", boss.Beaten: "beaten"}
	plan := boss.Plan{Phases: 2, Enter: 60, Change: 30, Die: 90}
	fight := boss.Begin(0, 1000)
	for now := range uint32(300) {
		fight.Take(9999, &plan)
		if fight.Update(now, &plan) {
			fmt.Println("tick", now, names[fight.State], "phase", fight.Phase, "health", fight.Health)
		}
	}
	// Output:
	// tick 60 fighting phase 0 health 1000
	// tick 61 changing phase 1 health 500
	// tick 91 fighting phase 1 health 500
	// tick 92 dying phase 1 health 0
	// tick 182 beaten phase 1 health 0
}
