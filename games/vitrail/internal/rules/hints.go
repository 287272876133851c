package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// hints chooses the prompt on show: the last in the stage's list that is due and
// suits the size of the team.
type hints struct {
	hints  []stage.Hint
	stage  *state.Stage
	swifts *ecs.Query[state.Swift]
}

func newHints(w *ecs.World, c *Config) *hints {
	return &hints{hints: c.Stage.Hints, stage: ecs.Resource[state.Stage](w), swifts: ecs.NewQuery[state.Swift](w)}
}

func (s *hints) Update(*ecs.World) {
	audience := stage.Together
	if s.swifts.Len() <= 1 {
		audience = stage.Alone
	}
	s.stage.Hint = 0
	for i := range s.hints {
		hint := &s.hints[i]
		if s.stage.Clock-hint.At < hint.For && (hint.When == stage.Anyone || hint.When == audience) {
			s.stage.Hint = uint16(i + 1)
		}
	}
}
