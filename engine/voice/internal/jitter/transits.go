package jitter

import "slices"

const (
	remembered = 100 // packets: two seconds of speech
	// maxSpreadSamples bounds the delay that jitter can add: 300 ms.
	maxSpreadSamples = 15 * FrameSamples
	// marginSamples covers the steps in which the listener's clock moves.
	marginSamples = 2 * toleranceSamples
)

// transits remembers how late recent packets were: the listener's clock when each came, less the
// speaker's when it was made. The clocks have no common zero, so only differences mean anything.
type transits struct {
	recent [remembered]int64
	count  int
}

func (t *transits) add(transit int64) {
	t.recent[t.count%remembered] = transit
	t.count++
}

// forgetIfFarFrom notices that one of the clocks has jumped, as when a microphone is reopened.
func (t *transits) forgetIfFarFrom(transit int64) {
	if t.count == 0 {
		return
	}
	if gap := transit - t.target(); max(gap, -gap) > maxSpreadSamples {
		t.count = 0
	}
}

// target returns the transit at which to play: late enough that nearly every packet is there, and
// that most are there a frame early, in time to stand in for a lost one before them.
func (t *transits) target() int64 {
	all := t.recent
	sorted := all[:min(t.count, remembered)]
	slices.Sort(sorted)
	percentile := func(p int) int64 { return sorted[(len(sorted)-1)*p/100] }
	return min(max(percentile(98), percentile(70)+FrameSamples), percentile(50)+maxSpreadSamples) + marginSamples
}
