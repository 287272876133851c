package physics

import (
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/impact"
	"github.com/mullion/mullion/engine/physics/internal/manifold"
)

// A round is one sweep of a body along its way. A stop changes the way, which may then have to be swept again. Later
// rounds heed less, so a wall wins over a dynamic body, and what is still has the last word.
type round uint8

const (
	bulletRound round = iota
	firstRound
	// Up to lastSlide, a body that sinks into what it touches slides on along it.
	lastSlide
	lastCarry
	stillRound
)

// A stop is the earliest impact that has been found.
type stop struct {
	impact.Hit
	// carrier is the way of what was hit, and mover its number or 0.
	carrier geom.Sweep
	mover   int32
	// order decides between two at the same time.
	order uint64
	found bool
}

// A search is one round for one body.
type search struct {
	round round
	first stop
	// crowded says that something that moves is near, so that a shorter way may meet what the whole did not.
	crowded bool
}

func (h *search) offer(next stop) {
	if next.Time < h.first.Time || next.Time == h.first.Time && h.first.found && next.order < h.first.order {
		h.first, h.first.found = next, true
	}
}

// follow cuts short the move of a dynamic body. What moves and stops it carries it for the rest of the step.
func (f *fast) follow(number int32, from round) {
	s := f.space
	m, shift := &s.index.movers[number], &s.solver.Shifts[number]
	for r := from; r <= stillRound; r++ {
		sweep := m.sweep(shift)
		h := f.search(number, sweep, r)
		first := &h.first
		if !first.found {
			return
		}
		if r == bulletRound && first.mover > number && f.marks[first.mover]&isBullet != 0 && !first.Touching {
			// Neither of two bullets carries the other. The second has yet to be followed.
			other := &s.solver.Shifts[first.mover]
			other.Linear, other.Angular = other.Linear.Mul(first.Time), float32(other.Angular*first.Time)
			first.carrier.Move, first.carrier.Turn = Vec{}, 0
		}
		shift.Linear, shift.Angular = impact.Ride(&sweep, &first.carrier, first.Time)
		slides := first.Touching && r <= lastSlide
		if slides {
			shift.Linear = impact.Slide(sweep.Move, shift.Linear, first.Normal.Rotate(first.carrier.Turn*(1-first.Time)))
		} else if r == from {
			f.unfall(number, 1-first.Time)
		}
		if f.marks[number]&isFiled != 0 {
			f.file(number)
		}
		if !h.crowded && !slides {
			return
		}
	}
}

func (f *fast) search(number int32, sweep geom.Sweep, r round) search {
	h := search{round: r, first: stop{Hit: impact.Hit{Time: 1}}}
	for _, id := range f.partsOf(number) {
		if f.space.index.ends[id].traits&isSensor == 0 {
			part := f.moving(id, sweep)
			f.stopAtLevel(&h, id, &part)
			f.stopAtBodies(&h, id, &part)
		}
	}
	return h
}

// unfall takes back the speed that gravity gave in the share of the step that was cut, or each bounce would be higher.
func (f *fast) unfall(number int32, share float32) {
	s := f.space
	if b, velocity := s.index.movers[number].body, &s.solver.Velocities[number].Linear; !b.Weightless {
		up := s.contacts.up
		gained := geom.Clamp(s.boundVelocity(b.Velocity).Sub(*velocity).Dot(up), 0, float32(s.config.Gravity.Len()*s.dt))
		*velocity = geom.MulAdd(*velocity, float32(gained*share), up)
	}
}

func (f *fast) stopAtLevel(h *search, id int32, part *impact.Moving) {
	s := f.space
	for _, number := range f.nearEdges(id, part) {
		e := &s.level.Edges()[number]
		shape, sweep := f.edge(number)
		if part.Clears(shape, &sweep) {
			continue
		}
		if hit, ok := part.Stop(shape, &sweep, s.slop, e.OneWay); ok && (!e.OneWay || hit.Normal.Dot(e.Normal) > manifold.OneWayCosine) {
			h.offer(stop{Hit: hit, carrier: sweep})
		}
	}
}

func (f *fast) stopAtBodies(h *search, id int32, part *impact.Moving) {
	s := f.space
	x := &s.index
	for _, other := range f.near(id, part, h.round == bulletRound) {
		end, p := &x.ends[other], pair{a: other, b: id}
		if end.traits&isSensor != 0 {
			f.marks[x.ends[id].mover] |= maySense
			continue
		}
		shape, sweep := x.proxies[other].collider.shape(), f.sweepOf(other)
		moves := sweep.Move != Vec{} || sweep.Turn != 0
		h.crowded = h.crowded || moves
		if moves && h.round > lastCarry || part.Clears(shape, &sweep) || s.contacts.standing(p) {
			continue
		}
		oneWay := (end.traits|x.ends[id].traits)&isOneWay != 0
		if hit, ok := part.Stop(shape, &sweep, s.slop, oneWay); ok && s.contacts.fromAbove(p, hit.Normal) {
			h.offer(stop{Hit: hit, carrier: sweep, mover: end.mover, order: uint64(end.entity)})
		}
	}
}
