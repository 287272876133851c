package main

import (
	"math"
	"slices"
	"time"
)

// A report is what happened in one run.
type report struct {
	// waits has each player's, in seconds.
	waits   []float64
	matches int
	// These are sums over the matches: see [report.mean].
	full, favorite, atRandom float64
}

func (r *report) addWait(wait time.Duration, players int) {
	for range players {
		r.waits = append(r.waits, wait.Seconds())
	}
}

func (r *report) addMatch(sides, strangers [][]*player, maxPlayers int) {
	r.matches++
	r.favorite += favoriteChance(sides)
	r.atRandom += favoriteChance(strangers)
	if len(sides)*len(sides[0]) == maxPlayers {
		r.full++
	}
}

func (r *report) mean(sum float64) float64 { return sum / float64(r.matches) }

// wait returns the seconds within which a share of the players were matched.
func (r *report) wait(share float64) float64 {
	slices.Sort(r.waits)
	return r.waits[int(share*float64(len(r.waits)-1))]
}

// favoriteChance returns the true chance that the better of two sides finishes
// ahead of the other, averaged over every two. It is a half in a perfectly even match.
func favoriteChance(sides [][]*player) float64 {
	spread := luckSpread * math.Sqrt(2*float64(len(sides[0])))
	var sum float64
	for a := range sides {
		for b := range a {
			lead := math.Abs(trueSkill(sides[a]) - trueSkill(sides[b]))
			sum += math.Erfc(-lead/spread/math.Sqrt2) / 2
		}
	}
	return sum / float64(len(sides)*(len(sides)-1)/2)
}

// correlation is Pearson's, between the players' ratings and their true skills.
func (s *simulation) correlation() float64 {
	var x, y, xx, yy, xy float64
	for _, p := range s.players {
		points := float64(p.rating.Shown())
		x, y = x+points, y+p.skill
		xx, yy, xy = xx+points*points, yy+p.skill*p.skill, xy+points*p.skill
	}
	n := float64(len(s.players))
	return (n*xy - x*y) / math.Sqrt((n*xx-x*x)*(n*yy-y*y))
}
