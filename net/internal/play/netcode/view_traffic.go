package netcode

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/mullion/mullion/internal/viewlink"
)

// PartTraffic is what the changes of one component, resource or event take of a view's traffic.
type PartTraffic struct {
	Name           string
	BytesPerSecond float64
}

// PartsOf returns the parts that took the most bytes in the last second, most first. Games see Stats, and not these.
func PartsOf(s Stats) []PartTraffic { return s.parts[:] }

// trafficMeter finds those parts once a second.
type trafficMeter struct {
	since time.Time
	bits  map[string]int
}

func (m *trafficMeter) measure(client viewlink.Client, now time.Time, stats *MatchStats) {
	seconds := now.Sub(m.since).Seconds()
	if seconds < 1 {
		return
	}
	if m.bits == nil {
		m.bits = map[string]int{}
	}
	clear(m.bits)
	client.Traffic(m.bits)
	clear(stats.parts[:])
	names := slices.SortedFunc(maps.Keys(m.bits), func(a, b string) int { return cmp.Or(m.bits[b]-m.bits[a], cmp.Compare(a, b)) })
	// The first measurement would be of the whole view.
	for i := 0; i < min(len(names), len(stats.parts)) && !m.since.IsZero(); i++ {
		stats.parts[i] = PartTraffic{names[i], float64(m.bits[names[i]]) / 8 / seconds}
	}
	m.since = now
}
