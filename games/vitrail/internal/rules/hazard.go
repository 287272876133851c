package rules

import (
	"cmp"
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// scroll is how far the terrain, and all that is fixed to it, moves in a tick.
const scroll = state.ScrollSpeed * fixed.One

// hazardArrival spawns each of the stage's hazards at its time, to scroll in
// from the right.
type hazardArrival struct {
	tuning  *tuning.Hazards
	plan    *stage.Stage
	frame   *engine.Frame
	stage   *state.Stage
	hazards hazardSpawner
}

func newHazardArrival(w *ecs.World, c *Config) *hazardArrival {
	return &hazardArrival{
		tuning:  &c.Tuning.Hazard,
		plan:    c.Stage,
		frame:   ecs.Resource[engine.Frame](w),
		stage:   ecs.Resource[state.Stage](w),
		hazards: newHazardSpawner(w, c),
	}
}

func (s *hazardArrival) Update(*ecs.World) {
	if s.stage.Status != state.Playing {
		return
	}
	for _, spawn := range s.plan.HazardTime.Due(s.plan.TimelineAt(dueTime(s.stage))) {
		s.place(&s.plan.Hazards[spawn.Wave], spawn.Member)
	}
}

func (s *hazardArrival) place(h *stage.Hazard, member int) {
	hazard := state.Hazard{Kind: h.Kind, Arms: h.Arms, Spin: h.Spin, Length: h.Length, Width: h.Width, Push: h.Push, OffAt: math.MaxUint32}
	at := fixed.Vec{X: fixed.Int(state.Width) + h.Width}
	switch {
	case h.Kind == state.Tracery:
		at = fixed.Vec{X: at.X + h.Length, Y: h.Y}
	case h.From == stage.Bottom:
		at.Y, hazard.Angle = fixed.Int(state.Height), fixed.Degrees(-90)
	default:
		hazard.Angle = fixed.QuarterTurn
	}
	hazard.Angle += h.Tilt
	if h.Kind != state.Tracery {
		at.X += max(-hazard.Angle.Vec(h.Length).X, 0)
	}
	if h.Period != 0 {
		// It comes on whenever the clock, less its beat, is a whole number of periods.
		warn, beat := s.tuning.Of(h.Kind).Warn, (h.Beat+uint32(member)*h.Stagger)*state.BeatTicks
		hazard.WarnAt = s.frame.Tick + (h.Period+beat%h.Period-(s.stage.Clock+warn)%h.Period)%h.Period
		hazard.OnAt, hazard.OffAt, hazard.Period = hazard.WarnAt+warn, hazard.WarnAt+warn+h.On, h.Period
	}
	s.hazards.spawn(hazard, at.Add(h.Step.Scale(member, 1)), fixed.Vec{X: -scroll})
}

// hazardCycle turns hazards, takes them through warning, on and off, and removes
// those that are done. A Bobbin's wire is left to steering.
type hazardCycle struct {
	frame    *engine.Frame
	hazards  *ecs.Query2[state.Hazard, motion.Position]
	currents *ecs.Events[currentFlowed]
	wheels   *ecs.Events[traceryTurned]
	changed  *engine.Emitter[state.HazardChanged]
}

func newHazardCycle(w *ecs.World) *hazardCycle {
	return &hazardCycle{
		frame:    ecs.Resource[engine.Frame](w),
		hazards:  ecs.NewQuery2[state.Hazard, motion.Position](w, ecs.Without[state.Enemy]()),
		currents: ecs.NewEvents[currentFlowed](w),
		wheels:   ecs.NewEvents[traceryTurned](w),
		changed:  engine.NewEmitter[state.HazardChanged](w),
	}
}

func (s *hazardCycle) Update(w *ecs.World) {
	now := s.frame.Tick
	for e, row := range s.hazards.All() {
		h, at := row.A, row.B.Vec
		h.Angle += h.Spin
		if now >= h.OffAt {
			h.WarnAt, h.OnAt, h.OffAt = h.WarnAt+h.Period, h.OnAt+h.Period, h.OffAt+h.Period
		}
		reach := h.Length
		if h.Kind != state.Tracery {
			reach = max(h.Angle.Vec(h.Length).X, 0)
		}
		if now >= h.OffAt || at.X+reach+h.Width < 0 {
			w.Commands().Despawn(e)
			continue
		}
		if (now == h.WarnAt || now == h.OnAt) && onField(at) {
			s.changed.Emit(uint32(h.Kind), state.HazardChanged{At: at, Kind: h.Kind, On: now == h.OnAt})
		}
		if h.Kind == state.Current && h.On(now) {
			s.currents.Send(currentFlowed{hazard: *h, at: at, push: h.Angle.Vec(h.Push)})
		} else if h.Kind == state.Tracery {
			s.wheels.Send(traceryTurned{hazard: *h, at: at})
		}
	}
}

type hazardBundle struct {
	motion.Position
	motion.Velocity
	state.Hazard
}

// hazardSpawner is the tool that puts hazards on the field. Do not use it inside
// a query's loop.
type hazardSpawner struct {
	tuning  *tuning.Hazards
	frame   *engine.Frame
	hazards *ecs.Query[state.Hazard]
	spawner *ecs.Spawner[hazardBundle]
	changed *engine.Emitter[state.HazardChanged]
}

func newHazardSpawner(w *ecs.World, c *Config) hazardSpawner {
	return hazardSpawner{
		tuning:  &c.Tuning.Hazard,
		frame:   ecs.Resource[engine.Frame](w),
		hazards: ecs.NewQuery[state.Hazard](w, ecs.Without[state.Enemy]()),
		spawner: ecs.NewSpawner[hazardBundle](w),
		changed: engine.NewEmitter[state.HazardChanged](w),
	}
}

func (t *hazardSpawner) spawn(hazard state.Hazard, at, velocity fixed.Vec) {
	if t.hazards.Len() < stage.MaxHazards {
		t.spawner.Spawn(hazardBundle{motion.Position{Vec: at}, motion.Velocity{Vec: velocity}, hazard})
	}
}

// bossHazard is a hazard that stays in place, warns, acts once and goes.
type bossHazard struct {
	kind        state.HazardKind
	at          fixed.Vec
	angle, spin fixed.Angle
	// Zero means one arm, and the time that the tuning gives the kind.
	arms    uint8
	onTicks uint32
}

func (t *hazardSpawner) spawnOnce(h bossHazard) {
	now, usual := t.frame.Tick, t.tuning.Of(h.kind)
	t.spawn(state.Hazard{
		Kind: h.kind, Arms: max(h.arms, 1), Angle: h.angle, Spin: h.spin, Length: usual.Length, Width: usual.Width, Push: usual.Push,
		WarnAt: now, OnAt: now + usual.Warn, OffAt: now + usual.Warn + cmp.Or(h.onTicks, usual.On),
	}, h.at, fixed.Vec{})
	t.changed.Emit(uint32(h.kind), state.HazardChanged{At: h.at, Kind: h.kind})
}
