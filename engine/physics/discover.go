package physics

import (
	"cmp"
	"slices"

	"github.com/mullion/mullion/engine/physics/internal/cache"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/manifold"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

type beginning struct {
	pair
	place    int32 // in the list of pairs
	manifold manifold.Manifold
}

type beginningKey struct {
	key   uint64
	index int32
}

// collide returns the manifold of any pair.
func (k *contacts) collide(p pair) (m manifold.Manifold) {
	s := k.space
	// The sums are done near b, where they lose least to rounding.
	b := &s.index.proxies[p.b]
	origin := b.transform.P
	k.shapes[1].Place(b.collider.shape(), geom.Transform{R: b.transform.R})
	if p.a == 0 {
		m = s.finder.Edge(&s.level.Edges()[p.edge], origin, &k.shapes[1], b.transform.R.Apply(b.center))
	} else {
		a := &s.index.proxies[p.a]
		k.shapes[0].Place(a.collider.shape(), geom.Transform{P: a.transform.P.Sub(origin), R: a.transform.R})
		m = s.finder.Shapes(&k.shapes[0], &k.shapes[1])
		if !k.fromAbove(p, m.Normal) {
			return manifold.None()
		}
	}
	m.Points = [2]Vec{m.Points[0].Add(origin), m.Points[1].Add(origin)}
	return m
}

// fromAbove reports false if a solid pair meets anywhere but on top of a one-way collider.
func (k *contacts) fromAbove(p pair, normal Vec) bool {
	a, b := k.space.index.ends[p.a].traits, k.space.index.ends[p.b].traits
	if (a|b)&(isOneWay|isSensor) != isOneWay {
		return true
	}
	rise := normal.Dot(k.up)
	return a.all(isOneWay) && rise > manifold.OneWayCosine || b.all(isOneWay) && -rise > manifold.OneWayCosine
}

// rectangles reports whether the fast test serves for two colliders.
func rectangles(a, b traits) bool { return a&b&isRectangle|(a|b)&(isOneWay|isSensor) == isRectangle }

// discover tests the pairs that are near, and makes contacts of those that touch.
func (k *contacts) discover() {
	s := k.space
	x, list := &s.index, s.pairs.list
	k.begun = k.begun[:0]
	k.candidates = solver.Resize(k.candidates, len(list))
	n := 0
	cache.Warm(x.proxies, len(list))
	for i, p := range list {
		a, b := &x.proxies[p.a].box, &x.proxies[p.b].box
		if p.a == 0 {
			edge := &s.level.Edges()[p.edge]
			bounds := geom.Span(edge.A, edge.B)
			a = &bounds
		}
		k.candidates[n] = int32(i)
		n += geom.Overlap(a, b)
	}
	boxes := k.candidates[:0]
	cache.Warm(x.ends, n)
	cache.Warm(x.poses, n)
	cache.Warm(x.sizes, n)
	for _, place := range k.candidates[:n] {
		p := list[place]
		a, b := &x.ends[p.a], &x.ends[p.b]
		if (a.traits|b.traits)&isResting != 0 && (!x.load(p.a) || !x.load(p.b)) || !k.allows(p) {
			continue
		}
		sensor := (a.traits|b.traits)&isSensor != 0
		if rectangles(a.traits, b.traits) {
			boxes = append(boxes, place)
		} else if m := k.collide(p); m.Gap() < 0 || !sensor && m.Gap() < s.margin {
			k.begun = append(k.begun, beginning{p, place, m})
		}
	}
	for places := range slices.Chunk(boxes, solver.Width) {
		k.boxes = solver.Pairs{Count: int32(len(places))}
		for lane, place := range places {
			k.boxes.A[lane], k.boxes.B[lane] = list[place].a, list[place].b
		}
		s.solver.CollideBoxes(&k.boxes, x.poses, x.sizes, &k.manifolds)
		for lane, place := range places {
			if min(k.manifolds.Gap0[lane], k.manifolds.Gap1[lane]) < s.margin {
				k.begun = append(k.begun, beginning{list[place], place, k.manifolds.Get(lane)})
			}
		}
	}
	if len(k.begun) > 0 {
		k.beginAll()
	}
}

// beginAll makes the new contacts in an order that the world alone decides, and takes them off the list of pairs.
func (k *contacts) beginAll() {
	s := k.space
	k.order = k.order[:0]
	for i := range k.begun {
		p := k.begun[i].pair
		first := uint64(p.edge)
		if p.a != 0 {
			first = 1<<31 | uint64(s.index.ends[p.a].entity.Index())
		}
		k.order = append(k.order, beginningKey{uint64(s.index.ends[p.b].entity.Index())<<32 | first, int32(i)})
	}
	slices.SortFunc(k.order, func(a, b beginningKey) int { return cmp.Compare(a.key, b.key) })
	list := s.pairs.list
	for _, o := range k.order {
		if b := &k.begun[o.index]; k.begin(b) {
			list[b.place].b = 0
		}
	}
	for i := range k.begun {
		for place := int(k.begun[i].place); place < len(list) && list[place].b == 0; {
			list[place], list = list[len(list)-1], list[:len(list)-1]
		}
	}
	s.pairs.list = list
	s.pairs.contactSum = s.state.Contacts
	k.fetch()
}

func (k *contacts) begin(n *beginning) bool {
	s := k.space
	a, b, m := &s.index.ends[n.a], &s.index.ends[n.b], &n.manifold
	c := contact{A: a.entity, B: b.entity, Edge: n.edge, SensorA: a.traits.all(isSensor), SensorB: b.traits.all(isSensor)}
	event := Touched{A: c.A, B: c.B, Sensor: c.sensor(), Point: m.Middle(s.slop), Normal: m.Normal}
	event.Speed = geom.Max(m.Normal.Dot(s.velocityAt(a.mover, event.Point).Sub(s.velocityAt(b.mover, event.Point))), 0)
	// What is one-way holds only what was above it a tick ago.
	oneWay := (a.traits|b.traits)&isOneWay != 0 || n.a == 0 && s.level.Edges()[n.edge].OneWay
	if oneWay && !c.sensor() && m.Gap()+float32(event.Speed*s.dt) < -2*s.margin {
		return false
	}
	if c.swapped() {
		event.A, event.B, event.Normal = c.B, c.A, m.Normal.Neg()
	}
	k.touched.Send(event)
	k.spawner.Spawn(contactBundle{c})
	s.state.Contacts += c.hash()

	l := link{pair: n.pair}
	switch {
	case c.sensor() || k.standing(n.pair):
		l.role = passive
	case a.traits.all(isSleeper):
		s.sleep.disturb(a.entity)
	case b.traits.all(isSleeper):
		s.sleep.disturb(b.entity)
	}
	k.links = append(k.links, l)
	return true
}
