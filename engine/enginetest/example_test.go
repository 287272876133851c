package enginetest_test

import (
	"fmt"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/enginetest"
)

// forgetful keeps its count in a system, where no rollback or snapshot reaches it.
type forgetful struct{}

func (forgetful) Info() engine.Info { return engine.Info{Name: "forgetful", MaxPlayers: 1} }

func (forgetful) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	outcome, count := ecs.Resource[engine.Outcome](w), int64(0)
	s.Add("count", ecs.SystemFunc(func(*ecs.World) {
		count++
		outcome.Score = count
	}))
	return nil
}

func ExampleMatch_CheckDeterminism() {
	t := new(testing.T) // in a test, its own
	match := enginetest.Start(t, forgetful{}, engine.Match{Players: 1})
	fmt.Println(match.CheckDeterminism(100, func(uint32) engine.Inputs { return engine.Inputs{{Present: true}} }))
	// Output: tick 2, from a restored world: system "count" is not deterministic: engine.Outcome.Score: 2 against 3
}
