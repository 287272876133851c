package physics

import (
	"cmp"
	"slices"

	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/impact"
	"github.com/mullion/mullion/engine/physics/internal/manifold"
)

// A crossing is a sensor and another collider that came to overlap during a step, and may have parted again. It
// becomes an ordinary contact, which the next step ends if they have.
type crossing struct {
	pair
	time float32
	gap  geom.Gap
	// orderA and orderB are the entities' indices, or less than any for the level. finder is that of the one that was followed.
	orderA, orderB, finder int64
}

func (f *fast) findCrossings() {
	s := f.space
	x := &s.index
	for _, number := range f.swept {
		if f.marks[number]&maySense == 0 {
			continue
		}
		for _, id := range f.partsOf(number) {
			part, sensor := f.moving(id, f.sweepOf(id)), x.ends[id].traits&isSensor != 0
			for _, other := range f.near(id, &part, sensor) {
				if sensor || x.ends[other].traits&isSensor != 0 {
					f.cross(pair{a: other, b: id}, &part, x.proxies[other].collider.shape(), f.sweepOf(other))
				}
			}
			if !sensor {
				continue
			}
			for _, edge := range f.nearEdges(id, &part) {
				shape, sweep := f.edge(edge)
				f.cross(pair{0, id, edge}, &part, shape, sweep)
			}
		}
	}
}

// cross tests a pair, of which b is the part that is being followed.
func (f *fast) cross(p pair, part *impact.Moving, shape *geom.Shape, sweep geom.Sweep) {
	s := f.space
	if part.Clears(shape, &sweep) {
		return
	}
	time, gap, ok := part.Meets(shape, &sweep, s.slop)
	if !ok || gap.Distance >= 0 || time == 0 {
		return
	}
	finder := int64(s.index.ends[p.b].entity.Index())
	c := crossing{p, time, gap, -1 - int64(p.edge), finder, finder}
	if p.a != 0 {
		c.orderA = int64(s.index.ends[p.a].entity.Index())
	}
	if c.orderA > c.orderB {
		c.a, c.b, c.orderA, c.orderB, c.gap.Normal = c.b, c.a, c.orderB, c.orderA, gap.Normal.Neg()
	}
	// Those that overlapped at the start have a contact.
	if m := s.contacts.collide(c.pair); m.Gap() >= 0 {
		f.crossings = append(f.crossings, c)
	}
}

// beginCrossings makes the contacts, in the order in which they came about. The bodies have been moved by now.
func (f *fast) beginCrossings() {
	if len(f.crossings) == 0 {
		return
	}
	s := f.space
	// Two that are both fast find each other.
	slices.SortFunc(f.crossings, func(a, b crossing) int {
		return cmp.Or(cmp.Compare(a.orderB, b.orderB), cmp.Compare(a.orderA, b.orderA), cmp.Compare(a.finder, b.finder))
	})
	f.crossings = slices.CompactFunc(f.crossings, func(a, b crossing) bool { return a.pair == b.pair })
	slices.SortStableFunc(f.crossings, func(a, b crossing) int { return cmp.Compare(a.time, b.time) })
	for i := range f.crossings {
		c := &f.crossings[i]
		m := manifold.Manifold{Normal: c.gap.Normal, Points: [2]Vec{c.gap.Point, c.gap.Point}}
		s.contacts.begin(&beginning{pair: c.pair, manifold: m})
		// The pair may be on the list of those with no contact.
		s.pairs.touch(c.b)
	}
	f.crossings, s.pairs.contactSum = f.crossings[:0], s.state.Contacts
}
