package queue

import (
	"cmp"
	"slices"
)

// A pool finds a party's neighbours in skill, among those not yet taken.
type pool struct {
	parties []Party
	taken   []bool
	// mixed says that both guests and accounts are waiting.
	mixed   bool
	ladders []*ladder
	// ladderOf and rungOf say where each party stands.
	ladderOf []*ladder
	rungOf   []int
}

// A ladder is the parties of one size and kind, in order of skill and then of wait.
type ladder struct {
	size  int
	guest bool
	// rungs has the parties, with an unused rung at each end.
	rungs []int
	// up and down lead from a rung that is taken towards the next that is not.
	up, down []int
}

// newPool holds the parties that order lists, the longest waiter first.
func newPool(parties []Party, order []int) *pool {
	p := &pool{parties: parties, taken: make([]bool, len(parties)), ladderOf: make([]*ladder, len(parties)), rungOf: make([]int, len(parties))}
	turn := make([]int, len(parties))
	for n, i := range order {
		turn[i] = n
	}
	bySkill := slices.Clone(order)
	slices.SortFunc(bySkill, func(a, b int) int { return cmp.Or(cmp.Compare(parties[a].Skill, parties[b].Skill), turn[a]-turn[b]) })
	for _, i := range bySkill {
		l := p.ladderFor(parties[i])
		p.ladderOf[i], p.rungOf[i] = l, len(l.rungs)
		l.rungs = append(l.rungs, i)
	}
	for _, l := range p.ladders {
		l.rungs = append(l.rungs, -1)
		l.up = make([]int, len(l.rungs))
		for rung := range l.up {
			l.up[rung] = rung
		}
		l.down = slices.Clone(l.up)
		p.mixed = p.mixed || l.guest != p.ladders[0].guest
	}
	return p
}

func (p *pool) ladderFor(party Party) *ladder {
	for _, l := range p.ladders {
		if l.size == party.Size && l.guest == party.Guest {
			return l
		}
	}
	l := &ladder{size: party.Size, guest: party.Guest, rungs: []int{-1}}
	p.ladders = append(p.ladders, l)
	return l
}

func (p *pool) take(party int) {
	l, rung := p.ladderOf[party], p.rungOf[party]
	p.taken[party], l.up[rung], l.down[rung] = true, rung+1, rung-1
}

// follow returns the first rung from this one that is not taken, and shortens the way there.
func follow(links []int, rung int) int {
	for links[rung] != rung {
		links[rung] = links[links[rung]]
		rung = links[rung]
	}
	return rung
}

// near returns the parties within reach of first: of each size the nearest, up
// to so many seats' worth. Without mix, guests see only guests, and accounts only accounts.
func (p *pool) near(first int, reach float64, seats int, mix bool) (found []int) {
	skill := p.parties[first].Skill
	for _, l := range p.ladders {
		if !mix && l.guest != p.parties[first].Guest {
			continue
		}
		top := len(l.rungs) - 1
		weaker, _ := slices.BinarySearchFunc(l.rungs[1:top], skill, func(i int, skill float64) int { return cmp.Compare(p.parties[i].Skill, skill) })
		below, above := follow(l.down, weaker), follow(l.up, weaker+1)
		for left := seats / l.size; left > 0 && (below > 0 || above < top); {
			var next int
			if below == 0 || above < top && p.parties[l.rungs[above]].Skill-skill <= skill-p.parties[l.rungs[below]].Skill {
				next, above = l.rungs[above], follow(l.up, above+1)
			} else {
				next, below = l.rungs[below], follow(l.down, below-1)
			}
			if gap := p.parties[next].Skill - skill; max(gap, -gap) > reach {
				break
			}
			if next != first {
				found = append(found, next)
				left--
			}
		}
	}
	return found
}
