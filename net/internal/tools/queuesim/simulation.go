package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/queue"
	"github.com/mullion/mullion/net/internal/service/hub/rating"
)

// A player's true skill is normal, and so is their luck in each match. A side's
// play is the sum of its players'. The ratings are told only the places, and
// assume a different model, so the simulation does not flatter them.
const (
	skillSpread = 1.0
	luckSpread  = 1.0
	// matchLength is how long a party is away once it is matched.
	matchLength = 5 * time.Minute
)

type game struct {
	name                   string
	minPlayers, maxPlayers int
	teams                  []int
	// partySizes are equally likely.
	partySizes []int
}

func games() []game {
	return []game{
		{"1v1", 2, 2, nil, []int{1}},
		{"5v5", 6, 10, []int{5, 5}, []int{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 5}},
		{"free for all", 4, 8, nil, []int{1}},
	}
}

type player struct {
	skill  float64
	rating rating.Rating
}

// A party always queues together. Its players' skills are unrelated.
type party struct {
	players []*player
	// freeAt is when its match ends.
	freeAt  time.Time
	waiting bool
}

type simulation struct {
	game    game
	format  queue.Format
	random  *rand.Rand
	now     time.Time
	players []*player
	parties []*party
	// played counts each player's every match.
	played int
}

func newSimulation(g game, players int, seed uint64) *simulation {
	format, err := queue.NewFormat(g.minPlayers, g.maxPlayers, g.teams)
	if err != nil {
		panic(err)
	}
	s := &simulation{game: g, format: format, random: rand.New(rand.NewPCG(seed, 0))}
	for len(s.players) < players {
		p := &party{}
		for range min(g.partySizes[s.random.IntN(len(g.partySizes))], players-len(s.players)) {
			p.players = append(p.players, &player{skill: skillSpread * s.random.NormFloat64(), rating: rating.New()})
		}
		s.players, s.parties = append(s.players, p.players...), append(s.parties, p)
	}
	return s
}

// warmUp runs busy hours until the players have had so many matches each, on average.
func (s *simulation) warmUp(matches int) {
	for s.played < matches*len(s.players) {
		s.run(1, min(4*len(s.players), matches*len(s.players)-s.played+s.game.maxPlayers))
	}
}

// run has about so many players an hour come at random. Arrivals go on past the
// end, with their waits unreported, until all who came in time have been matched.
func (s *simulation) run(hours, arrivals int) (r report) {
	end := s.now.Add(time.Duration(hours) * time.Hour)
	gap := float64(time.Hour) / float64(arrivals) * float64(len(s.players)) / float64(len(s.parties))
	var waiting []*party
	var entries []queue.Party
	next := s.now
	for s.now.Before(end) || len(entries) > 0 && entries[0].Since.Before(end) {
		s.now = s.now.Add(queue.PassInterval)
		for ; next.Before(s.now); next = next.Add(time.Duration(gap * s.random.ExpFloat64())) {
			if p := s.freeParty(); p != nil {
				p.waiting = true
				waiting, entries = append(waiting, p), append(entries, p.entry(next))
			}
		}
		for _, m := range s.format.Match(s.now, entries) {
			sides := make([][]*player, len(m.Sides))
			for n, side := range m.Sides {
				for _, i := range side {
					sides[n] = append(sides[n], waiting[i].players...)
					if entries[i].Since.Before(end) {
						r.addWait(s.now.Sub(entries[i].Since), entries[i].Size)
					}
					waiting[i].waiting, waiting[i].freeAt, entries[i].Size = false, s.now.Add(matchLength), 0
				}
			}
			r.addMatch(sides, s.strangers(sides), s.game.maxPlayers)
			s.play(sides)
		}
		waiting = slices.DeleteFunc(waiting, func(p *party) bool { return !p.waiting })
		entries = slices.DeleteFunc(entries, func(e queue.Party) bool { return e.Size == 0 })
	}
	for _, p := range waiting {
		p.waiting = false
	}
	return r
}

// freeParty returns a party that is neither waiting nor playing, or nil if few are.
func (s *simulation) freeParty() *party {
	for range 20 {
		if p := s.parties[s.random.IntN(len(s.parties))]; !p.waiting && !p.freeAt.After(s.now) {
			return p
		}
	}
	return nil
}

func (p *party) entry(since time.Time) queue.Party {
	points := 0
	for _, member := range p.players {
		points += member.rating.Shown()
	}
	return queue.Party{Size: len(p.players), Skill: float64(points) / float64(len(p.players)), Since: since}
}

// strangers returns a match of the same shape among players drawn at random.
func (s *simulation) strangers(like [][]*player) [][]*player {
	sides := make([][]*player, len(like))
	for n := range sides {
		for range like[n] {
			sides[n] = append(sides[n], s.players[s.random.IntN(len(s.players))])
		}
	}
	return sides
}

// play decides a match by skill and luck, and rates it.
func (s *simulation) play(sides [][]*player) {
	plays := make([]float64, len(sides))
	for n, side := range sides {
		plays[n] = trueSkill(side) + luckSpread*math.Sqrt(float64(len(side)))*s.random.NormFloat64()
	}
	var entries []rating.Entry
	for n, side := range sides {
		place := 1
		for _, other := range plays {
			if other > plays[n] {
				place++
			}
		}
		for _, p := range side {
			entries = append(entries, rating.Entry{Rating: p.rating, Side: n, Place: place})
		}
	}
	after := rating.Update(entries)
	for i, p := range slices.Concat(sides...) {
		p.rating = after[i]
	}
	s.played += len(entries)
}

func trueSkill(side []*player) (sum float64) {
	for _, p := range side {
		sum += p.skill
	}
	return sum
}
