package inspect

import (
	"time"

	"github.com/mullion/mullion/ecs"
)

// timing is a system's recent cost, averaged so that it can be read.
type timing struct {
	name   string
	micros float32
}

func updateTimings(timings []timing, s *ecs.Schedule) []timing {
	for n, system := range s.Systems() {
		last := float32(system.Last) / float32(time.Microsecond)
		if n == len(timings) {
			timings = append(timings, timing{name: system.Name})
		}
		if timings[n].micros == 0 { // nothing was timed before the inspector opened
			timings[n].micros = last
		}
		timings[n].micros += (last - timings[n].micros) / 16
	}
	return timings
}
