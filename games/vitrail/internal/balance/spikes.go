package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
	"github.com/mullion/mullion/internal/wording"
)

// spikeTable compares, over all bots, each stage's deadliest stretch with its boss, and
// the boss's deadliest earlier phase with its last. A figure over 1 is a spike.
func spikeTable(tallies []tally) string {
	var stages []string
	for _, t := range tallies {
		stages = appendNew(stages, t.stage)
	}
	table := "| Stage | Boss's lives a minute | Deadliest stretch, to the boss | Deadliest earlier phase, to the last |\n|---|---|---|---|\n"
	for _, stage := range stages {
		var all losses
		for _, t := range tallies {
			if t.stage == stage {
				all.add(t.losses)
			}
		}
		table += spikeRow(stage, all)
	}
	return table
}

func spikeRow(stage string, l losses) string {
	const last = tuning.Phases - 1
	var fight part
	for _, phase := range l.phases {
		fight = fight.plus(phase)
	}
	stretches := joinLastTwo(l.stretches)
	stretch, phase := deadliest(stretches), deadliest(l.phases[:last])
	return fmt.Sprintf("| %s | %.2f | %s at %s | %s in phase %d |\n", stage, fight.rate(),
		ratio(stretches[stretch], fight), stretchStart(stretch), ratio(l.phases[phase], l.phases[last]), phase+1)
}

// joinLastTwo is for the last stretch, which the boss cuts too short to have a rate of its own.
func joinLastTwo(parts []part) []part {
	n := len(parts)
	if n < 2 {
		return parts
	}
	return append(slices.Clone(parts[:n-2]), parts[n-2].plus(parts[n-1]))
}

func deadliest(parts []part) int {
	return slices.Index(parts, slices.MaxFunc(parts, func(a, b part) int { return cmp.Compare(a.rate(), b.rate()) }))
}

func ratio(p, climax part) string {
	if climax.lost == 0 {
		return "no figure"
	}
	return fmt.Sprintf("%.2f", p.rate()/climax.rate())
}

func stretchStart(stretch int) string {
	return wording.ClockTime(time.Duration(stretch*stretchTicks) * time.Second / engine.TickRate)
}
