package main

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

func TestSpikesAreRatesOverAllBots(t *testing.T) {
	const minute = 60 * engine.TickRate
	type phases = [tuning.Phases]part
	on := func(stage string, fight phases, stretches ...part) tally {
		return tally{trial: trial{stage: stage}, losses: losses{stretches, fight}}
	}
	for name, c := range map[string]struct {
		tallies []tally
		want    string
	}{
		"what is flown more often is no deadlier": {
			[]tally{on("1", phases{{4 * minute, 4}, {minute, 3}, {minute, 2}}, part{9 * minute, 9}, part{minute, 3}, part{minute, 0}, part{minute, 0})},
			"| 1 | 1.50 | 2.00 at 0:10 | 1.50 in phase 2 |\n",
		},
		"a short last stretch joins the one before": {
			[]tally{on("1", phases{{minute, 1}, {minute, 0}, {minute, 2}}, part{minute, 0}, part{3 * minute, 0}, part{minute, 2})},
			"| 1 | 1.00 | 0.50 at 0:10 | 0.50 in phase 1 |\n",
		},
		"bots add up, and stages do not": {
			[]tally{
				on("1", phases{2: {minute, 4}}, part{minute, 1}),
				on("no boss", phases{}, part{minute, 7}),
				on("1", phases{2: {minute, 0}}, part{minute, 0}),
			},
			"| 1 | 2.00 | 0.25 at 0:00 | 0.00 in phase 1 |\n| no boss | 0.00 | no figure at 0:00 | no figure in phase 1 |\n",
		},
	} {
		if _, got, _ := strings.Cut(spikeTable(c.tallies), "---|\n"); got != c.want {
			t.Errorf("%s\n got: %swant: %s", name, got, c.want)
		}
	}
}
