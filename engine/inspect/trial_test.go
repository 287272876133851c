package inspect_test

import (
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/inspect"
	"github.com/mullion/mullion/engine/physics"
)

// ballGame has one ball, which soon falls asleep.
type ballGame struct{}

func (ballGame) Info() engine.Info { return engine.Info{Name: "ball", MaxPlayers: 1} }

func (ballGame) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	type ball struct {
		physics.Body
		physics.Collider
	}
	s.Add("physics", physics.NewSpace(w, physics.Config{}))
	ecs.NewSpawner[ball](w).Spawn(ball{physics.Body{Kind: physics.Dynamic}, physics.Collider{Shape: physics.Circle(1)}})
	return nil
}

func TestAValueAtWhichTheRulesPanicIsRefused(t *testing.T) {
	const fields = 80 // more than the ball has
	refused, taken := 0, 0
	for field := range fields {
		local, err := engine.NewLocal(ballGame{}, engine.Match{}, 1)
		if err != nil {
			t.Fatal(err)
		}
		b := bench{inspect.New(local), local}
		b.frames(60)
		b.press(input.KeyF1, input.KeyPageDown)
		for range field {
			b.press(input.KeyEnd)
		}
		b.press(input.KeyF2)
		b.Handle(input.TextEvent{Rune: '9'})
		b.press(input.KeyEnter)
		if b.Typing() {
			refused++
		} else if b.Tampered() {
			taken++
		}
		b.press(input.KeyEscape)
		b.frames(60)
		for _, row := range ecs.NewQuery2[physics.Body, physics.Collider](local.Feed().World()).All() {
			if row.A.Kind != physics.Dynamic || row.B.Restitution != 0 {
				t.Errorf("field %d left the kind at %d and the restitution at %v", field, row.A.Kind, row.B.Restitution)
			}
		}
	}
	if refused < 2 || taken < 10 {
		t.Errorf("%d values were refused, and %d taken", refused, taken)
	}
}
