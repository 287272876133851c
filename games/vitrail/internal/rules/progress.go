package rules

import (
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// progress runs the stage's clock, and decides when a life, or the match, is over.
func (m *match) progress(w *ecs.World) {
	s, t := m.stage, &m.Tuning.Match
	switch age := m.now() - s.StatusAt; s.Status {
	case state.Playing:
		m.judge(w)
	case state.Regrouping:
		if age >= t.Regroup {
			m.resume(w)
		}
	case state.Won, state.Lost:
		m.outcome.Over = age >= t.Outro
	}
	s.Clock++
	// The combo waits while there is a boss that cannot be hit.
	if s.Status == state.Playing && (m.boss.State == boss.Absent || m.boss.State == boss.Fighting) {
		m.team.Combo.Update(m.now(), &m.Tuning.Combo)
	}
	m.passCheckpoint()
	m.showHint()
}

func (m *match) judge(w *ecs.World) {
	flying := 0
	for _, row := range m.swifts.All() {
		if !row.A.Fallen {
			flying++
		}
	}
	bossBroken := m.boss.Kind != state.NoBoss && m.boss.Health == 0
	switch {
	case m.finished():
		m.outcome.Cleared = true
		m.outcome.Score += int64(m.team.Lives) * int64(m.Tuning.Match.LifePoints)
		m.setStatus(state.Won, state.StageWon)
	case flying == 0 && m.swifts.Len() > 0 && !bossBroken:
		w.DespawnAll(m.bolts)
		m.team.Lives--
		if m.team.Lives == 0 {
			m.setStatus(state.Lost, state.StageLost)
		} else {
			m.setStatus(state.Regrouping, state.LifeLost)
		}
	}
}

func (m *match) finished() bool {
	switch {
	case m.mode() != state.Timeline:
		return false
	case m.Stage.Boss != state.NoBoss:
		return m.boss.State == boss.Beaten
	default:
		return m.stage.Clock >= m.Stage.Scenery.BossAt && m.enemies.Len() == 0
	}
}

func (m *match) setStatus(status state.Status, cue state.Cue) {
	m.stage.Status, m.stage.StatusAt = status, m.now()
	m.announce(cue)
}

// resume clears the field and goes back to the last checkpoint. The Swifts keep
// what they have collected.
func (m *match) resume(w *ecs.World) {
	for _, things := range [...]ecs.Selection{m.enemies, m.shots, m.hazards, m.prisms, m.panes} {
		w.DespawnAll(things)
	}
	*m.boss, *m.threads = state.Boss{}, state.Threads{}
	*m.stage = state.Stage{Clock: m.stage.Checkpoint, Checkpoint: m.stage.Checkpoint, Wave: m.stage.Wave, Dark: m.Stage.Dark}
	for _, row := range m.swifts.All() {
		m.restore(row.A, row.D)
		row.B.Vec = m.enter(row.A.Seat, row.D)
	}
	for i := range m.memory.Away {
		if away := &m.memory.Away[i]; away.Health.Max > 0 {
			m.restore(&away.Swift, &away.Health)
		}
	}
	m.setStatus(state.Playing, state.Resumed)
}

func (m *match) restore(swift *state.Swift, life *health.Health) {
	swift.Fallen, swift.Rekindled, swift.Prisms = false, 0, max(swift.Prisms, 1)
	life.Points = life.Max
}

// passCheckpoint counts the boss's arrival as a checkpoint too.
func (m *match) passCheckpoint() {
	s, scenery := m.stage, &m.Stage.Scenery
	if s.Status == state.Playing && (slices.Contains(scenery.Checkpoints, s.Clock) || m.Stage.Boss != state.NoBoss && s.Clock == scenery.BossAt) {
		s.Checkpoint = s.Clock
		m.announce(state.CheckpointReached)
	}
}

func (m *match) showHint() {
	audience := stage.Together
	if m.swifts.Len() <= 1 {
		audience = stage.Alone
	}
	m.stage.Hint = 0
	for i := range m.Stage.Hints {
		hint := &m.Stage.Hints[i]
		if m.stage.Clock-hint.At < hint.For && (hint.When == stage.Anyone || hint.When == audience) {
			m.stage.Hint = uint16(i + 1)
		}
	}
}
