package queue

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// maxDealt is how many parties one deal tries in every arrangement.
	maxDealt = 10
	// maxRounds bounds how often every two sides are dealt again.
	maxRounds = 32
)

// balance moves parties between sides, which keep their size, to bring their
// summed skills close. Two sides of up to maxDealt parties in all come out as
// close as can be. For more it is a local search, in time that grows with the
// square of the sides.
func balance(parties []Party, sides [][]int) {
	// A side of many parties takes several rounds to bring each to a deal.
	longest := len(slices.MaxFunc(sides, func(a, b []int) int { return len(a) - len(b) }))
	patience := 1 + 2*((longest-1)/(maxDealt/2))
	for round, idle := 0, 0; round < maxRounds && idle < patience; round++ {
		idle++
		for a := range sides {
			for b := range a {
				var better bool
				sides[a], sides[b], better = deal(parties, sides[a], sides[b])
				if better {
					idle = 0
				}
			}
		}
	}
}

// deal finds the best way to share out the first few parties of two sides. It
// puts those at the back, so that the next deal takes others.
func deal(parties []Party, a, b []int) (newA, newB []int, better bool) {
	fromA := min(len(a), max(maxDealt/2, maxDealt-len(b)))
	fromB := min(len(b), maxDealt-fromA)
	dealt := slices.Concat(a[:fromA], b[:fromB])

	// Each step moves one party across, and the steps visit every arrangement: a Gray code.
	lead, surplus := sum(parties, a)-sum(parties, b), 0
	onA := uint(1)<<fromA - 1
	best, bestLead := onA, math.Abs(lead)
	for step := uint(1); step < 1<<len(dealt); step++ {
		at := bits.TrailingZeros(step)
		p := &parties[dealt[at]]
		gained := p.Size
		if onA&(1<<at) != 0 {
			gained = -gained
		}
		onA ^= 1 << at
		surplus += gained
		lead += 2 * float64(gained) * p.Skill
		// The margin keeps rounding from passing for progress.
		if surplus == 0 && math.Abs(lead) < bestLead-1e-6 {
			best, bestLead, better = onA, math.Abs(lead), true
		}
	}

	newA, newB = slices.Clone(a[fromA:]), slices.Clone(b[fromB:])
	for at, i := range dealt {
		if best&(1<<at) != 0 {
			newA = append(newA, i)
		} else {
			newB = append(newB, i)
		}
	}
	return newA, newB, better
}

func sum(parties []Party, side []int) (skill float64) {
	for _, i := range side {
		skill += float64(parties[i].Size) * parties[i].Skill
	}
	return skill
}
