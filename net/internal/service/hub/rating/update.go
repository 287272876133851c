package rating

import "math"

// maxDuels is the most duels that one match counts for. The paper adds up the
// duels as if they were independent, but all of a side's rest on one
// performance: unweighted, the winner among 128 newcomers would gain 8,000
// points. Up to five sides the update is exactly the paper's.
const maxDuels = 4

// An Entry is one player's part in a finished match.
type Entry struct {
	// Rating is the player's before the match.
	Rating Rating
	// Side is any number that teammates share. In a game without teams each
	// player has their own.
	Side int
	// Place is lower for a better finish, and equal for a tie. A side's place is
	// the best among its players who stayed.
	Place int
	// Left says that the player left before the end. They lose to every other
	// side whatever their own side did, and a side that all left loses to all.
	Left bool
}

// A side is the players of a match who won or lost together.
type side struct {
	strength
	place int
	// How the side's mean moves for those who stayed and for those who left, and
	// the share of its variance that the match removes: the paper's Omega and
	// Delta.
	stayed, left, shrink float64
}

// Update returns the players' ratings after a match, in the order of entries.
// With fewer than two sides nothing was learned, and they are unchanged.
func Update(entries []Entry) []Rating {
	sides, index := groupSides(entries)
	after := make([]Rating, len(entries))
	for i, e := range entries {
		after[i] = e.Rating
	}
	if len(sides) < 2 {
		return after
	}
	weight := min(1, maxDuels/float64(len(sides)-1))
	for i := range sides {
		for q := range sides {
			if q != i {
				sides[i].meet(&sides[q], weight)
			}
		}
	}
	for i, e := range entries {
		s, r := &sides[index[e.Side]], &after[i]
		share := r.Deviation * r.Deviation / s.variance
		if e.Left {
			r.Mean += share * s.left
		} else {
			r.Mean += share * s.stayed
		}
		r.Deviation = max(minDeviation, r.Deviation*math.Sqrt(max(0, 1-share*s.shrink)))
		r.Matches++
	}
	return after
}

// groupSides returns the sides of a match, and where each Entry.Side is among
// them.
func groupSides(entries []Entry) (sides []side, index map[int]int) {
	index = make(map[int]int)
	for _, e := range entries {
		i, known := index[e.Side]
		if !known {
			i = len(sides)
			index[e.Side] = i
			sides = append(sides, side{place: math.MaxInt})
		}
		sides[i].add(e.Rating)
		if !e.Left {
			sides[i].place = min(sides[i].place, e.Place)
		}
	}
	return sides, index
}

// meet adds to s what its duel with other teaches about it.
func (s *side) meet(other *side, weight float64) {
	chance, spread := duel(s.strength, other.strength)
	var score float64
	switch {
	case s.place < other.place:
		score = 1
	case s.place == other.place:
		score = 0.5
	}
	step := weight * s.variance / spread
	s.stayed += step * (score - chance)
	s.left -= step * chance
	gamma := math.Sqrt(s.variance) / spread
	s.shrink += gamma * step / spread * chance * (1 - chance)
}
