package main

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// part is a stretch of a stage or a phase of its boss: how long it was flown, and the lives that cost.
type part struct{ ticks, lost int }

func (p part) plus(other part) part { return part{p.ticks + other.ticks, p.lost + other.lost} }

// rate returns the lives lost in a minute of flying.
func (p part) rate() float64 {
	return float64(p.lost) * 60 * engine.TickRate / float64(max(p.ticks, 1))
}

// losses is where on a stage lives were lost.
type losses struct {
	stretches []part
	phases    [tuning.Phases]part
}

// reach makes room for a stretch.
func (l *losses) reach(stretch int) {
	for len(l.stretches) <= stretch {
		l.stretches = append(l.stretches, part{})
	}
}

// partAt returns the part that a match is in.
func (l *losses) partAt(stage *state.Stage, fight *state.Boss) *part {
	if fight.Kind != state.NoBoss {
		return &l.phases[fight.Phase]
	}
	stretch := int(stage.Clock / stretchTicks)
	l.reach(stretch)
	return &l.stretches[stretch]
}

func (l *losses) add(other losses) {
	l.reach(len(other.stretches) - 1)
	for i, p := range other.stretches {
		l.stretches[i] = l.stretches[i].plus(p)
	}
	for i, p := range other.phases {
		l.phases[i] = l.phases[i].plus(p)
	}
}
