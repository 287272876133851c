package queue

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// A Party is one or more players who wait together, to play on one side.
type Party struct {
	Size int
	// Skill is the mean of its players' ratings, in the points that they see.
	Skill float64
	// Guest says that one of them has no account.
	Guest bool
	Since time.Time
}

// A Match is sides of equal size.
type Match struct {
	// Sides holds each side's parties, as indexes into those that wait.
	Sides [][]int
	// Teams has a team for each side, and any of them holds any side. It is nil in
	// a game without teams.
	Teams []int
}

// Match returns the matches that can be made now, the longest waiter's first. No
// party is in two. One of no size, or larger than [Format.LargestParty], is in none.
//
// Each party looks at no more than a match's worth of its neighbours of each
// size, so the time grows as n log n with the parties.
func (f Format) Match(now time.Time, parties []Party) (matches []Match) {
	largest := f.LargestParty()
	var order []int
	for i, p := range parties {
		if p.Size >= 1 && p.Size <= largest {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(parties[a].Since.Compare(parties[b].Since), a-b) })
	waiting := newPool(parties, order)
	for _, first := range order {
		if waiting.taken[first] {
			continue
		}
		waited := now.Sub(parties[first].Since)
		sides := f.gather(waiting, first, waited, false)
		if sides == nil && waited >= mixAfter && waiting.mixed {
			sides = f.gather(waiting, first, waited, true)
		}
		if sides == nil {
			continue
		}
		size := 0
		for _, i := range sides[0] {
			size += parties[i].Size
		}
		for _, i := range slices.Concat(sides...) {
			waiting.take(i)
		}
		if size > 1 {
			balance(parties, sides)
		}
		teams := f.teamsHolding(size)
		matches = append(matches, Match{Sides: sides, Teams: teams[:min(len(teams), len(sides))]})
	}
	return matches
}

// gather returns the sides of the fullest match that the party first accepts, or nil.
func (f Format) gather(waiting *pool, first int, waited time.Duration, mix bool) [][]int {
	parties := waiting.parties
	near := waiting.near(first, reach(waited), f.mostPlayers(), mix)
	players, wanted := parties[first].Size, f.playersWanted(waited)
	for _, i := range near {
		players += parties[i].Size
	}
	if players < wanted {
		return nil
	}
	distance := func(i int) float64 { return math.Abs(parties[i].Skill - parties[first].Skill) }
	slices.SortStableFunc(near, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	// The nearest may be the very players who are needed to fill up a large party's
	// side. Placing the large parties first saves them for that.
	largestFirst := slices.Clone(near)
	slices.SortStableFunc(largestFirst, func(a, b int) int { return parties[b].Size - parties[a].Size })
	for _, s := range f.shapes {
		if s.players() > players || s.players() < wanted || s.size < parties[first].Size {
			continue
		}
		for _, candidates := range [][]int{near, largestFirst} {
			if sides := pack(parties, first, candidates, s); sides != nil {
				return sides
			}
		}
	}
	return nil
}

// pack fills the sides of a shape with first and the earliest candidates that
// fit exactly, or returns nil.
func pack(parties []Party, first int, candidates []int, s shape) (sides [][]int) {
	candidates = slices.Clone(candidates)
	side, seats := []int{first}, s.size-parties[first].Size
	for range s.sides {
		chosen, fits := fill(parties, candidates, seats)
		if !fits {
			return nil
		}
		for _, at := range chosen {
			side = append(side, candidates[at])
			candidates = slices.Delete(candidates, at, at+1)
		}
		sides = append(sides, side)
		side, seats = nil, s.size
	}
	return sides
}

// fill solves a subset sum: it returns the positions, last first, of candidates
// who take exactly so many seats, going as little way down the list as it can.
func fill(parties []Party, candidates []int, seats int) (chosen []int, fits bool) {
	// reachedBy[n] is the position of the candidate with whom n seats could first be taken.
	reachedBy := slices.Repeat([]int{-1}, seats+1)
	reachedBy[0] = 0
	for at := 0; at < len(candidates) && reachedBy[seats] < 0; at++ {
		size := parties[candidates[at]].Size
		for n := seats; n >= size; n-- {
			if reachedBy[n] < 0 && reachedBy[n-size] >= 0 {
				reachedBy[n] = at
			}
		}
	}
	if reachedBy[seats] < 0 {
		return nil, false
	}
	for n := seats; n > 0; n -= parties[candidates[reachedBy[n]]].Size {
		chosen = append(chosen, reachedBy[n])
	}
	return chosen, true
}
