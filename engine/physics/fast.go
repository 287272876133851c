package physics

import (
	"slices"

	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/impact"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

// fast is continuous collision. After the solver, it follows each body that has moved far for its size, and cuts its
// move short at the first thing in the way. The body keeps its velocity, and the next step finds an ordinary contact.
type fast struct {
	space *Space
	// marks is by mover. swept lists the movers that are to be followed, and bullets those that are bullets.
	marks          []mark
	swept, bullets []int32
	// drift is at least how far any obstacle moves whose whole way is not in the grid.
	drift float32

	// stretched are the proxies whose boxes in the grid were grown to hold their ways.
	stretched []int32

	parts, found, edges []int32
	segment             geom.Shape
	walls               []wall
	crossings           []crossing
}

type mark uint8

const (
	isSwept mark = 1 << iota
	isBullet
	// isFiled says that the grid holds the whole way of the mover's colliders.
	isFiled
	// isClear says that nothing but a dynamic body is in the way.
	isClear
	// maySense says that the mover is a sensor, or comes near one.
	maySense
)

// travel is at least how far any point of a mover goes in a shift.
func (m *mover) travel(shift *solver.Motion) float32 {
	if m.body.Kind == Dynamic || shift.Angular == 0 {
		return fastest(shift, m.heft.reach)
	}
	return fastest(shift, m.heft.center.Len()+m.heft.reach)
}

// leaps reports whether a mover can go too far for contacts alone to catch it.
func (m *mover) leaps(travel float32) bool { return !(2*travel <= m.heft.core) }

func (m *mover) sweep(shift *solver.Motion) geom.Sweep {
	sweep := geom.Sweep{From: m.transform, Move: shift.Linear, Turn: shift.Angular}
	if m.body.Kind == Dynamic {
		sweep.Pivot = m.heft.center
	}
	return sweep
}

// sweepOf returns the way of a proxy that is loaded.
func (f *fast) sweepOf(id int32) geom.Sweep {
	x := &f.space.index
	if number := x.ends[id].mover; number != 0 {
		return x.movers[number].sweep(&f.space.solver.Shifts[number])
	}
	return geom.Sweep{From: x.proxies[id].transform}
}

func (f *fast) moving(id int32, sweep geom.Sweep) impact.Moving {
	p := &f.space.index.proxies[id]
	return impact.New(p.collider.shape(), p.center, sweep)
}

// way returns a box round all that a proxy passes through.
func (f *fast) way(id int32) geom.Box {
	part := f.moving(id, f.sweepOf(id))
	return part.Bounds().Union(f.space.index.proxies[id].box)
}

// partsOf returns the proxies of a mover, until the next call.
func (f *fast) partsOf(number int32) []int32 {
	x := &f.space.index
	e := x.movers[number].entity
	f.parts = f.parts[:0]
	if id := x.find(e); id != 0 {
		f.parts = append(f.parts, id)
	}
	for child := range f.space.world.Children(e) {
		if id := x.find(child); x.ends[id].mover == number {
			f.parts = append(f.parts, id)
		}
	}
	return f.parts
}

// within returns the proxies in a box, loaded and in no order, until the next call. It leaves out those of dynamic
// bodies unless they are wanted, or are sensors.
func (f *fast) within(box geom.Box, dynamic bool) []int32 {
	x := &f.space.index
	if dynamic {
		f.found = x.crowd.Search(box, x.grid.Search(box, f.found[:0]))
	} else {
		f.found = x.walls.Search(box, f.found[:0])
	}
	kept := f.found[:0]
	for _, id := range f.found {
		end := &x.ends[id]
		if end.traits&isResting != 0 && !x.load(id) || end.traits&(isDynamic|isSensor) == isDynamic && !dynamic {
			continue
		}
		// The boxes in the grid depend on its history, and these do not.
		bounds := x.proxies[id].box
		if f.marks[end.mover]&isFiled != 0 {
			bounds = f.way(id)
		}
		if bounds.Overlaps(box) {
			kept = append(kept, id)
		}
	}
	return kept
}

// near is within, for what a part may meet on its way.
func (f *fast) near(id int32, part *impact.Moving, dynamic bool) []int32 {
	return slices.DeleteFunc(f.within(part.Bounds().Grow(f.drift), dynamic), func(other int32) bool {
		return !f.space.contacts.allows(pair{a: other, b: id})
	})
}

// nearEdges returns the edges of the level that a part starts in front of and may meet, until the next call.
func (f *fast) nearEdges(id int32, part *impact.Moving) []int32 {
	s := f.space
	f.edges = s.level.Near(part.Bounds(), f.edges[:0])
	from, kept := part.Sweep.From.Apply(part.Center), f.edges[:0]
	for _, number := range f.edges {
		if e := &s.level.Edges()[number]; e.Normal.Dot(from.Sub(e.A)) >= 0 && s.contacts.allows(pair{0, id, number}) {
			kept = append(kept, number)
		}
	}
	return kept
}

// edge returns an edge of the level as a shape that is still, until the next call.
func (f *fast) edge(number int32) (*geom.Shape, geom.Sweep) {
	e := &f.space.level.Edges()[number]
	e.Segment(&f.segment, e.A)
	return &f.segment, geom.Sweep{From: geom.At(e.A)}
}

func (f *fast) reset() {
	f.marks = solver.Resize(f.marks, len(f.space.index.movers))
	clear(f.marks)
	f.swept, f.bullets, f.drift = f.swept[:0], f.bullets[:0], 0
}

// wakeAhead wakes the sleepers that a fast kinematic body is about to hit, so that it can carry them.
func (f *fast) wakeAhead() {
	s := f.space
	if s.config.NoSleep {
		return
	}
	f.reset()
	for number := int32(1); int(number) < len(s.index.movers); number++ {
		m := &s.index.movers[number]
		if m.body.Kind != Kinematic || m.fixed {
			continue
		}
		shift := solver.Motion{Linear: s.boundVelocity(m.body.Velocity).Mul(s.dt), Angular: float32(boundSpin(m.body.Spin) * s.dt)}
		if !m.leaps(m.travel(&shift)) {
			continue
		}
		for _, id := range f.partsOf(number) {
			part := f.moving(id, m.sweep(&shift))
			for _, other := range f.near(id, &part, true) {
				if end := &s.index.ends[other]; end.traits.all(isSleeper) && (end.traits|s.index.ends[id].traits)&isSensor == 0 {
					if _, _, ok := geom.TimeOfImpact(part.Shape, part.Sweep, s.index.proxies[other].collider.shape(), f.sweepOf(other), 0, s.slop); ok {
						s.sleep.disturb(end.entity)
					}
				}
			}
		}
	}
}

// solve changes the solver's shifts, and notes the sensors that they cross.
func (f *fast) solve() {
	f.survey()
	f.addSunken()
	movers := f.space.index.movers
	for _, number := range f.swept {
		if movers[number].body.Kind == Kinematic {
			f.file(number)
			f.markAhead(number)
		} else if len(f.bullets) > 0 || movers[number].senses {
			f.file(number)
		}
	}
	f.screen()
	for _, number := range f.swept {
		if f.marks[number]&isClear == 0 && movers[number].body.Kind == Dynamic {
			f.follow(number, firstRound)
		}
	}
	// A bullet's targets have now been stopped by whatever is to stop them.
	for _, number := range f.bullets {
		f.follow(number, bulletRound)
	}
	f.findCrossings()
	for _, id := range f.stretched {
		// No box fits in this one, so the next sync gives it one of the usual size.
		f.space.index.proxies[id].loose = geom.Box{Min: V(1, 1)}
	}
	f.stretched = f.stretched[:0]
}

func (f *fast) survey() {
	f.reset()
	s := f.space
	movers, shifts := s.index.movers, s.solver.Shifts
	var dynamicDrift float32
	for i := 1; i < len(movers); i++ {
		m := &movers[i]
		if m.fixed {
			continue
		}
		dynamic := m.body.Kind == Dynamic
		travel := roughLen(shifts[i].Linear) + float32(geom.Abs(shifts[i].Angular)*m.heft.reach)
		if !dynamic || m.leaps(travel) {
			f.bound(&shifts[i])
			travel = m.travel(&shifts[i])
		}
		switch {
		case dynamic && m.body.Bullet:
			f.bullets = append(f.bullets, int32(i))
			f.add(int32(i))
			f.marks[i] |= isBullet
		case m.leaps(travel):
			f.add(int32(i))
		case dynamic:
			dynamicDrift = geom.Max(dynamicDrift, travel)
		default:
			f.drift = geom.Max(f.drift, travel)
		}
	}
	if len(f.bullets) > 0 {
		f.drift = geom.Max(f.drift, dynamicDrift)
	}
}

// bound cuts a shift that is far past the limits of speed, or is no number. Joints that fight can make one.
func (f *fast) bound(shift *solver.Motion) {
	s := f.space
	if most := float32(2 * maxSpeedMeters * s.config.Meter * s.dt); !(roughLen(shift.Linear) <= 2*most) {
		shift.Linear = shorten(shift.Linear, most)
	}
	shift.Angular = geom.Clamp(shift.Angular, -2*maxSpin*s.dt, 2*maxSpin*s.dt)
}

// addSunken has the bodies that are pressed deep into a wall followed too, however slow they are.
func (f *fast) addSunken() {
	sv, movers := f.space.solver, f.space.index.movers
	for i := sv.Loose; i < len(sv.Bundles); i++ {
		bundle, load := &sv.Bundles[i], &sv.Loads[i]
		for lane := range bundle.Count {
			number := bundle.B[lane]
			if sv.Masses[number].InvMass == 0 {
				number = bundle.A[lane]
			}
			if -4*geom.Min(load.Gap0[lane], load.Gap1[lane]) > movers[number].heft.core {
				f.add(number)
			}
		}
	}
}

func (f *fast) add(number int32) {
	if f.marks[number]&isSwept == 0 {
		f.marks[number] |= isSwept
		f.swept = append(f.swept, number)
	}
}

// file puts the whole way of a mover in the grid, for others to find.
func (f *fast) file(number int32) {
	x := &f.space.index
	f.marks[number] |= isFiled | maySense
	for _, id := range f.partsOf(number) {
		if way := f.way(id); !x.proxies[id].loose.Contains(way) {
			x.refile(id, way)
			f.stretched = append(f.stretched, id)
		}
	}
}

// markAhead has the slow bodies in the way of a fast kinematic one followed too.
func (f *fast) markAhead(number int32) {
	x := &f.space.index
	for _, id := range f.partsOf(number) {
		if x.ends[id].traits&isSensor != 0 {
			continue
		}
		part := f.moving(id, f.sweepOf(id))
		way := part.Bounds()
		for _, other := range f.near(id, &part, true) {
			if end := &x.ends[other]; end.traits&(isDynamic|isResting|isSensor) == isDynamic && x.proxies[other].box.Overlaps(way) {
				f.add(end.mover)
			}
		}
	}
}
