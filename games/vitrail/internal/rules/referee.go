package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// referee decides when a life is lost, and when the match is won, lost and over.
type referee struct {
	tuning  *tuning.Match
	plan    *stage.Stage
	frame   *engine.Frame
	outcome *engine.Outcome
	stage   *state.Stage
	team    *state.Team
	boss    *state.Boss
	swifts  *ecs.Query[state.Swift]
	enemies *ecs.Query[state.Enemy]
	bolts   *ecs.Query[state.Bolt]
	scores  *ecs.Events[scored]
	cues    cues
}

func newReferee(w *ecs.World, c *Config) *referee {
	return &referee{
		tuning:  &c.Tuning.Match,
		plan:    c.Stage,
		frame:   ecs.Resource[engine.Frame](w),
		outcome: ecs.Resource[engine.Outcome](w),
		stage:   ecs.Resource[state.Stage](w),
		team:    ecs.Resource[state.Team](w),
		boss:    ecs.Resource[state.Boss](w),
		swifts:  ecs.NewQuery[state.Swift](w),
		enemies: ecs.NewQuery[state.Enemy](w),
		bolts:   ecs.NewQuery[state.Bolt](w),
		scores:  ecs.NewEvents[scored](w),
		cues:    newCues(w),
	}
}

func (s *referee) Update(w *ecs.World) {
	switch s.stage.Status {
	case state.Playing:
		if s.cleared() {
			s.win()
		} else if s.allFallen() && !s.boss.Broken() { // a team that falls as the boss dies still wins
			s.loseLife(w)
		}
	case state.Won, state.Lost:
		s.outcome.Over = s.frame.Tick-s.stage.StatusAt >= s.tuning.Outro
	case state.Regrouping:
	}
}

func (s *referee) cleared() bool {
	switch {
	case s.plan.Scenery.Mode != state.Timeline:
		return false
	case s.plan.Boss != state.NoBoss:
		return s.boss.State == boss.Beaten
	default:
		return s.stage.Clock >= s.plan.Scenery.BossAt && s.enemies.Len() == 0
	}
}

// allFallen is false while every seat is empty.
func (s *referee) allFallen() bool {
	for _, swift := range s.swifts.All() {
		if !swift.Fallen {
			return false
		}
	}
	return s.swifts.Len() > 0
}

func (s *referee) win() {
	s.outcome.Cleared = true
	s.scores.Send(scored{seat: wholeTeam, points: int64(s.team.Lives) * int64(s.tuning.LifePoints)})
	s.setStatus(state.Won, state.StageWon)
}

func (s *referee) loseLife(w *ecs.World) {
	w.DespawnAll(s.bolts)
	s.team.Lives--
	if s.team.Lives == 0 {
		s.setStatus(state.Lost, state.StageLost)
	} else {
		s.setStatus(state.Regrouping, state.LifeLost)
	}
}

func (s *referee) setStatus(status state.Status, cue state.Cue) {
	s.stage.Status, s.stage.StatusAt = status, s.frame.Tick
	s.cues.announce(cue)
}
