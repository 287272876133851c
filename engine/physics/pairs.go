package physics

import (
	"github.com/mullion/mullion/engine/physics/internal/cache"
	"github.com/mullion/mullion/engine/physics/internal/geom"
)

// A pair is two proxies, of which a has the entity with the lower index. If a is 0, edge is one of the level's.
type pair struct{ a, b, edge int32 }

// pairs is a cache of the colliders that may come to touch. It holds every pair that has no contact, whose loose
// boxes overlap, and of which one at least is awake. Only a proxy that has left its loose box is searched for again.
type pairs struct {
	space *Space
	list  []pair
	moved []int32
	// contactSum is the state's Contacts that the list agrees with.
	contactSum uint64
	edges      int

	// first[id] starts a moved proxy's chain of partners: the proxies, and the edges, that it has contacts with.
	first    []int32
	partners []partner
	// known[id] is the number of the last search that had that proxy, or that edge, as a partner.
	known, knownEdges []uint64
	searches          uint64
	found             []int32
}

type partner struct{ proxy, edge, next int32 }

func (p *pairs) init(s *Space) { p.space = s }

// touch notes that a proxy's pairs must be found again.
func (p *pairs) touch(id int32) {
	if end := &p.space.index.ends[id]; !end.moved {
		end.moved = true
		p.moved = append(p.moved, id)
	}
}

// update brings the list up to date, given the contacts that exist.
func (p *pairs) update(links []link) {
	s := p.space
	x := &s.index
	if p.contactSum != s.state.Contacts || p.edges != len(s.level.Edges()) {
		p.contactSum, p.edges, p.list = s.state.Contacts, len(s.level.Edges()), p.list[:0]
		for _, id := range x.active {
			p.touch(id)
		}
	}
	if len(p.moved) == 0 {
		return
	}
	ends, kept := x.ends, 0
	for _, pair := range p.list {
		p.list[kept] = pair
		kept += geom.One(!ends[pair.a].moved) & geom.One(!ends[pair.b].moved)
	}
	p.list = p.list[:kept]
	p.findPartners(links)
	for i, id := range p.moved {
		if i%warmedSearches == 0 {
			p.warm(i)
		}
		if ends[id].entity != 0 {
			p.search(id)
		}
	}
	for _, id := range p.moved {
		ends[id].moved, p.first[id] = false, 0
	}
	p.moved = p.moved[:0]
}

// warmedSearches is how many searches one call of warm provides for.
const warmedSearches = 256

// warm fetches what the searches soon after the given one will read, if they are many enough to read most of it.
func (p *pairs) warm(search int) {
	x := &p.space.index
	if len(p.moved) < len(x.ends)/16 {
		return
	}
	ahead := int(2 * blockEntities * int64(len(p.moved)) / int64(len(x.ends)))
	next := cache.Stretch{From: search + ahead, To: search + ahead + warmedSearches, All: len(p.moved)}
	if search == 0 {
		next.From = 0
	}
	x.grid.Warm(next)
	cache.WarmPart(x.ends, next)
	cache.WarmPart(x.proxies, next)
	cache.WarmPart(p.known, next)
	cache.WarmPart(p.first, next)
	cache.WarmPart(p.partners, next)
}

func (p *pairs) findPartners(links []link) {
	ends := p.space.index.ends
	p.first, p.known, p.knownEdges = extend(p.first, len(ends)), extend(p.known, len(ends)), extend(p.knownEdges, p.edges)
	p.partners = append(p.partners[:0], partner{})
	for i := range links {
		l := &links[i]
		if l.role == broken {
			continue
		}
		if ends[l.a].moved {
			p.partners = append(p.partners, partner{l.b, 0, p.first[l.a]})
			p.first[l.a] = int32(len(p.partners) - 1)
		}
		if ends[l.b].moved {
			p.partners = append(p.partners, partner{l.a, l.edge, p.first[l.b]})
			p.first[l.b] = int32(len(p.partners) - 1)
		}
	}
}

// extend returns s with zeros added, if it has fewer than n elements.
func extend[T any](s []T, n int) []T {
	var zero T
	for len(s) < n {
		s = append(s, zero)
	}
	return s
}

func (p *pairs) search(id int32) {
	s := p.space
	ends, loose := s.index.ends, s.index.proxies[id].loose
	p.searches++
	p.known[id] = p.searches
	for i := p.first[id]; i != 0; i = p.partners[i].next {
		if partner := &p.partners[i]; partner.proxy != 0 {
			p.known[partner.proxy] = p.searches
		} else {
			p.knownEdges[partner.edge] = p.searches
		}
	}
	this := &ends[id]
	p.found = s.index.grid.Search(loose, p.found[:0])
	if !this.traits.inCrowd() {
		p.found = s.index.crowd.Search(loose, p.found)
	}
	for _, other := range p.found {
		// Two that have both moved find each other, and one of them adds the pair.
		that := &ends[other]
		keep := geom.One(p.known[other] != p.searches) & geom.One(this.traits&that.traits&isResting == 0) & (geom.One(!that.moved) | geom.One(other > id))
		// The traits of one at rest may be out of date, so only two awake ones are ruled out here.
		keep &= geom.One((this.traits|that.traits)&(isResting|isDynamic|isSensor) != 0)
		a, b := id, other
		if that.entity.Index() < this.entity.Index() {
			a, b = other, id
		}
		p.list = append(p.list, pair{a, b, 0})[:len(p.list)+keep]
	}
	if this.traits&isResting == 0 && this.traits&(isDynamic|isSensor) != 0 && p.edges > 0 {
		p.found = s.level.Near(loose, p.found[:0])
		for _, edge := range p.found {
			if p.knownEdges[edge] != p.searches {
				p.list = append(p.list, pair{0, id, edge})
			}
		}
	}
}
