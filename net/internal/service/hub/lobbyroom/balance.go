package lobbyroom

import (
	"maps"
	"math"
	"slices"

	"github.com/mullion/mullion/engine"
)

// worthASwap is how much of an average player's rating a swap must take off the
// gap between two teams. For less, people would rather stay where they are.
const worthASwap = 0.1

func (a Balance) do(r *Room, host *member) error {
	if err := r.CheckConfigure(host.ID); err != nil {
		return err
	}
	if len(r.config.Teams) == 0 {
		return noTeams()
	}
	b := balancer{teams: r.config.Teams, sizes: r.teamSizes(), totals: make([]float64, len(r.config.Teams))}
	// The latest to arrive is the first to be moved.
	for _, m := range slices.Backward(r.members) {
		if m.seated() {
			b.players = append(b.players, balanced{m, m.team, a.Ratings[m.ID]})
			b.totals[m.team] += a.Ratings[m.ID]
		}
	}
	b.evenSizes(r.hasRoom(b.sizes))
	b.evenStrengths()
	moved := map[int][]string{}
	for _, p := range b.players {
		if p.member.team != p.team {
			p.member.team = p.team
			moved[p.team] = append(moved[p.team], p.member.Name)
		}
	}
	if len(moved) == 0 {
		r.say("The teams are as even as they can be.")
		return nil
	}
	r.edition++
	for _, team := range slices.Sorted(maps.Keys(moved)) {
		r.say("%s", withNames("The host balanced the teams: %s to %v.", "The host balanced the teams: %s and %d more to %v.", moved[team], r.teamTitle(team)))
	}
	return nil
}

// balanced is a member, and the team that they are to have.
type balanced struct {
	member *member
	team   int
	rating float64
}

// balancer works out new teams. Without ratings, all are 0.
type balancer struct {
	teams   []engine.Team
	players []balanced
	sizes   []int
	totals  []float64
}

func (b *balancer) move(p *balanced, to int) {
	b.sizes[p.team]--
	b.totals[p.team] -= p.rating
	b.sizes[to]++
	b.totals[to] += p.rating
	p.team = to
}

// gap is how far apart two teams would be in rating, for each place that they
// have, if shift went from one to the other.
func (b *balancer) gap(from, to int, shift float64) float64 {
	return math.Abs((b.totals[from]-shift)/float64(b.teams[from].Size) - (b.totals[to]+shift)/float64(b.teams[to].Size))
}

// evenSizes moves players from the largest team to the smallest with room, so
// that no team both gives and takes, and no fewer moves would do.
func (b *balancer) evenSizes(hasRoom func(team int) bool) {
	for {
		from, to := slices.Index(b.sizes, slices.Max(b.sizes)), smallest(b.sizes, hasRoom)
		if to < 0 || b.sizes[from]-b.sizes[to] < 2 {
			return
		}
		// Each move does its share of closing the gap, so that the first do not take all the strongest.
		moves := float64((b.sizes[from] - b.sizes[to]) / 2)
		var best *balanced
		for i, p := range b.players {
			if p.team == from && (best == nil || b.gap(from, to, moves*p.rating) < b.gap(from, to, moves*best.rating)) {
				best = &b.players[i]
			}
		}
		b.move(best, to)
	}
}

// evenStrengths makes the best swap of two players for as long as one is worth it.
func (b *balancer) evenStrengths() {
	var average float64
	for _, p := range b.players {
		average += math.Abs(p.rating) / float64(len(b.players))
	}
	for range b.players {
		var one, other *balanced
		best := worthASwap * average
		for i, p := range b.players {
			for j, q := range b.players[:i] {
				places := float64(min(b.teams[p.team].Size, b.teams[q.team].Size))
				if gain := places * (b.gap(p.team, q.team, 0) - b.gap(p.team, q.team, p.rating-q.rating)); gain > best {
					one, other, best = &b.players[i], &b.players[j], gain
				}
			}
		}
		if one == nil {
			return
		}
		team := one.team
		b.move(one, other.team)
		b.move(other, team)
	}
}
