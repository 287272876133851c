package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// lagTicks is the age at which an input is taken to have reached every player.
const lagTicks = 16

// pixel is a place on the field, rounded to keep trails small.
type pixel struct{ X, Y int16 }

func toPixel(at fixed.Vec) pixel { return pixel{int16(at.X.Round()), int16(at.Y.Round())} }

// end is one end of a thread: where it is, and where it was lagTicks ago.
type end struct {
	// swift is nil for an empty seat, and the owner's for a prism.
	swift   *state.Swift
	life    *health.Health
	at, was fixed.Vec
}

// tieThreads forms, moves and snaps the threads. Their reach and their bend go
// by where the ends were, so the half that shields a Swift depends on no recent
// input but its own.
func (m *match) tieThreads(*ecs.World) {
	var ends [state.Seats]end
	for _, row := range m.swifts.All() {
		was := &m.memory.Trails[row.A.Seat][m.now()%lagTicks]
		ends[row.A.Seat] = end{row.A, row.D, row.B.Vec, fixed.V(int(was.X), int(was.Y))}
		*was = toPixel(row.B.Vec)
	}
	slot := 0
	for a := range ends {
		for b := a; b < len(ends); b++ {
			from, to := ends[a], ends[b]
			if a == b {
				to = m.prismEnd(from)
			}
			m.tie(&m.threads.All[slot], from, to)
			slot++
		}
	}
}

func (m *match) prismEnd(from end) end {
	if prism, at := m.nearestPrism(from.was); prism != 0 {
		return end{swift: from.swift, at: at, was: at}
	}
	return end{}
}

func (m *match) tie(thread *state.Thread, from, to end) {
	t := &m.Tuning.Thread
	if from.swift == nil || to.swift == nil || from.swift.Fallen && to.swift.Fallen {
		m.snap(thread)
		return
	}
	length := to.was.Sub(from.was).Len()
	reach := t.Reach + t.ReachStep*fixed.Num(max(from.swift.Reach, to.swift.Reach))
	if length > reach+t.Slack || thread.SnapAt != 0 && m.now() >= thread.SnapAt {
		m.snap(thread)
		return
	}
	if !thread.Lit {
		if length > reach || m.now() < thread.MendAt {
			return
		}
		*thread = state.Thread{Lit: true, A: from.swift.Seat, B: to.swift.Seat, Strength: fixed.One}
		m.cue(state.ThreadJoined, thread.A, from.at.Lerp(to.at, fixed.Half))
	}
	thread.From, thread.Bend, thread.To = from.at, from.was.Lerp(to.was, fixed.Half), to.at
	thread.Strain = max(length-reach+t.Slack, 0).Div(2 * t.Slack)
	if thread.SnapAt == 0 {
		thread.Strength = min(thread.Strength+t.Recover, fixed.One)
	}
	thread.Relighting = from.swift.Fallen || to.swift.Fallen
	if from.swift.Fallen {
		m.relight(from, thread.B)
	} else if to.swift.Fallen {
		m.relight(to, thread.A)
	}
}

// snap puts a thread out. The dimmer it was, the longer it takes to mend.
func (m *match) snap(thread *state.Thread) {
	if thread.Lit {
		m.cue(state.ThreadSnapped, thread.A, thread.Bend)
		mend := fixed.Int(m.Tuning.Thread.Mend).Mul(fixed.One - thread.Strength)
		*thread = state.Thread{MendAt: m.now() + uint32(mend.Round())}
	}
}

func (m *match) relight(ember end, by uint8) {
	ember.swift.Rekindled += m.Tuning.Thread.Relight
	if ember.swift.Rekindled < fixed.One {
		return
	}
	ember.swift.Fallen, ember.swift.Rekindled = false, 0
	ember.life.Heal(m.Tuning.Thread.RelightHealth)
	ember.life.SafeUntil = m.now() + m.Tuning.Swift.EntrySafety
	m.cue(state.Relit, ember.swift.Seat, ember.at)
	m.award(by, rekindler)
}

// castLight veils the enemies that nothing shines on, if the stage is dark.
func (m *match) castLight(*ecs.World) {
	for _, row := range m.enemies.All() {
		row.A.Veiled = m.stage.Dark && !m.lit(row.B.Vec)
	}
}

func (m *match) lit(at fixed.Vec) bool {
	t := &m.Tuning.Dark
	for _, h := range m.hearts {
		if at.Within(h.at, t.SwiftLight) {
			return true
		}
	}
	for i := range m.threads.All {
		thread := &m.threads.All[i]
		if thread.Lit && (at.Within(thread.From, t.ThreadLight) || at.Within(thread.Bend, t.ThreadLight) || at.Within(thread.To, t.ThreadLight)) {
			return true
		}
	}
	for _, prism := range m.prisms.All() {
		if at.Within(prism.B.Vec, t.ThreadLight) {
			return true
		}
	}
	return m.now() < m.team.CrackedUntil
}
