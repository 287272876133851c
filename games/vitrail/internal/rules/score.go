package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/score"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// comboFade lets the combo fade, except while there is nothing to hit: between
// lives, and while a boss enters, changes phase or dies.
type comboFade struct {
	rules *score.Rules
	frame *engine.Frame
	stage *state.Stage
	team  *state.Team
	boss  *state.Boss
}

func newComboFade(w *ecs.World, c *Config) *comboFade {
	return &comboFade{
		rules: &c.Tuning.Combo,
		frame: ecs.Resource[engine.Frame](w),
		stage: ecs.Resource[state.Stage](w),
		team:  ecs.Resource[state.Team](w),
		boss:  ecs.Resource[state.Boss](w),
	}
}

func (s *comboFade) Update(*ecs.World) {
	if s.stage.Status == state.Playing && (s.boss.State == boss.Absent || s.boss.State == boss.Fighting) {
		s.team.Combo.Update(s.frame.Tick, s.rules)
	}
}

// tally adds this tick's points and kills to the outcome.
type tally struct {
	outcome *engine.Outcome
	seats   *engine.Seats
	scores  *ecs.Events[scored]
}

func newTally(w *ecs.World) *tally {
	return &tally{outcome: ecs.Resource[engine.Outcome](w), seats: engine.NewSeats(w), scores: ecs.NewEvents[scored](w)}
}

func (s *tally) Update(*ecs.World) {
	for earned := range s.scores.All() {
		s.outcome.Score += earned.points
		s.outcome.Kills += earned.kills
		if earned.seat != wholeTeam {
			s.seats.Outcome(int(earned.seat)).Score += earned.points
			s.seats.Outcome(int(earned.seat)).Kills += earned.kills
		}
	}
}
