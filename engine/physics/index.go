package physics

import (
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/grid"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

// An index is a cache of where every collider is. It reads the awake ones afresh in each sync, and those at rest only
// when their set has changed.
//
// Each collider has a proxy, whose number depends on the cache's history and so must never decide an order. Proxy 0
// stands for the level.
type index struct {
	space  *Space
	awake  *ecs.Query2[Body, Collider]
	parts  *ecs.Query[Collider]
	atRest *ecs.Query2[resting, Collider]
	// crowd holds the solid colliders of characters, and grid all others. Characters seldom have to find each other.
	grid, crowd grid.Grid
	numbers     []numbers // by an entity's index
	free        []int32
	serial      uint32
	lastForm    int32
	active      []int32 // the proxies of awake colliders
	wasActive   []int32

	// walls has a copy of all but the solid colliders of awake dynamic bodies, for fast ones to search.
	walls grid.Grid

	// These are by proxy.
	ends    []end
	proxies []proxy
	forms   []form
	poses   []solver.Pose
	sizes   []solver.Size

	// movers are the awake bodies, as the solver numbers them: from 1, in the order of the world.
	movers []mover
	// steered reports whether something else moves the bodies in the table of e. They must be kinematic.
	steered func(e ecs.Entity) bool
	// standsOn reports whether such a body stands on another. The solver then leaves the two alone.
	standsOn func(e, body ecs.Entity) bool
	// strays are the awake parts of bodies that are not awake.
	strays []ecs.Entity

	// restingSum is the state's Resting that the proxies agree with, if restingKnown.
	restingSum   uint64
	restingKnown bool
	// synced has an event if a query has synced the index since the schedule began or the world was restored.
	synced *ecs.Events[syncedEvent]
	stale  bool
	found  []int32
}

type syncedEvent struct{}

func (x *index) init(s *Space) {
	w, awake := s.world, ecs.Without[resting]()
	*x = index{
		space: s, awake: ecs.NewQuery2[Body, Collider](w, awake, ecs.Optional[Collider]()),
		parts: ecs.NewQuery[Collider](w, awake, ecs.Without[Body]()), atRest: ecs.NewQuery2[resting, Collider](w),
		synced: ecs.NewEvents[syncedEvent](w),
	}
	x.grow()
	x.ends[0].traits, x.poses[0].R = isResting, geom.NoRot()
	ecs.OnAdd(w, func(ecs.Entity, *Collider) { x.stale = true })
	ecs.OnAdd(w, func(ecs.Entity, *Body) { x.stale = true })
}

// sync reads the world. Pointers to bodies and colliders then hold until their rows next move.
func (x *index) sync() {
	s := x.space
	x.serial++
	x.active, x.wasActive = x.wasActive[:0], x.active
	x.movers, x.strays = solver.Resize(x.movers, x.awake.Len()+1), x.strays[:0]
	number := int32(0)
	for chunk := range x.awake.Chunks() {
		steered := x.steered != nil && x.steered(chunk.Entities[0])
		for i, e := range chunk.Entities {
			number++
			b, m := &chunk.A[i], &x.movers[number]
			b.check(e)
			m.entity, m.body, m.transform, m.heft, m.fixed = e, b, b.transform(), heft{}, steered || b.Kind == Static
			x.numbersOf(e).mover, m.senses = number, false
			if chunk.B != nil {
				m.heft = x.place(e, &chunk.B[i], number, m).heft
			}
		}
	}
	for e, c := range x.parts.All() {
		owner, b := s.owner(e)
		if number := x.moverOf(owner); number != 0 {
			m := &x.movers[number]
			if f := x.place(e, c, number, m); !c.Sensor {
				m.heft = m.heft.plus(f.heft)
			}
			continue
		}
		x.strays = append(x.strays, e)
		if b != nil {
			x.place(e, c, 0, &mover{body: b, transform: b.transform()})
		}
	}
	if !x.restingKnown || x.restingSum != s.state.Resting || s.state.Disturbed {
		x.syncResting()
	}
	for _, id := range x.wasActive {
		if e := &x.ends[id]; x.proxies[id].seen != x.serial && e.entity != 0 && e.traits&isResting == 0 {
			x.remove(id)
		}
	}
}

// place follows an awake collider.
func (x *index) place(e ecs.Entity, c *Collider, number int32, m *mover) *form {
	id := x.find(e)
	if id == 0 {
		id = x.add(e)
	}
	p, end := &x.proxies[id], &x.ends[id]
	before := end.traits
	f := x.read(id, c, m.body, m.transform)
	p.seen, end.mover, m.senses = x.serial, number, m.senses || c.Sensor
	if m.fixed && end.traits&isKinematic != 0 {
		end.traits |= isSteered
	}
	x.active = append(x.active, id)

	if f.rectangle {
		pose := &x.poses[id]
		cos, sin := geom.Abs(pose.R.Cos), geom.Abs(pose.R.Sin)
		reach := V(f.half.Dot(V(cos, sin))+x.space.margin, f.half.Dot(V(sin, cos))+x.space.margin)
		p.box = geom.Box{Min: pose.P.Sub(reach), Max: pose.P.Add(reach)}
	} else {
		p.box = c.shape().Bounds(m.transform).Grow(x.space.margin)
	}
	if before != end.traits || !p.loose.Contains(p.box) {
		loose := x.loosen(p.box, m.body)
		if end.traits.inCrowd() {
			loose = loose.Grow(x.space.config.Meter)
		}
		x.refile(id, loose)
	}
	return f
}

// loosen returns a box that a collider will stay in for some ticks. Its size changes only the time that a step takes.
func (x *index) loosen(box geom.Box, b *Body) geom.Box {
	const share, ticksAhead = 0.15, 6
	size := box.Max.Sub(box.Min)
	margin := float32(geom.Min(geom.Min(size.X, size.Y), x.space.config.Meter) * share)
	if b.Kind == Kinematic {
		// A drum or a mill has many neighbors, which are dear to find again.
		arm := geom.Max(box.Min.Sub(b.Position).Len(), box.Max.Sub(b.Position).Len())
		margin += geom.Min(float32(float32(geom.Abs(b.Spin)*arm)*float32(ticksAhead*x.space.dt)), x.space.config.Meter)
	}
	ahead := b.Velocity.Mul(float32(ticksAhead * x.space.dt))
	most := geom.Max(size.X, size.Y)
	return box.Grow(margin).Sweep(V(geom.Clamp(ahead.X, -most, most), geom.Clamp(ahead.Y, -most, most)))
}

func (x *index) refile(id int32, loose geom.Box) {
	x.proxies[id].loose = loose
	if x.ends[id].traits&(isDynamic|isSensor|isResting) == isDynamic {
		x.walls.Remove(id)
	} else {
		x.walls.Set(id, loose)
	}
	in, out := &x.grid, &x.crowd
	if x.ends[id].traits.inCrowd() {
		in, out = out, in
	}
	out.Remove(id)
	in.Set(id, loose)
	x.space.pairs.touch(id)
}

// read fills in all that a contact needs of a proxy. The form that it returns holds until the next call.
func (x *index) read(id int32, c *Collider, b *Body, t geom.Transform) *form {
	p, end, f := &x.proxies[id], &x.ends[id], &x.forms[x.lastForm]
	// Neighboring rows are often alike, and then their own forms need not be fetched from memory.
	if !f.fits(c) {
		f, x.lastForm = &x.forms[id], id
		if !f.fits(c) {
			f.make(end.entity, c, x.space.config.Meter)
		}
	}
	p.loaded, p.collider, p.body, p.transform, p.center = x.serial, c, b, t, f.heft.center
	end.layer, end.ignore, end.grip, end.restitution = c.layer(), c.Ignore, f.grip, c.Restitution
	traits := [...]traits{Static: 0, Kinematic: isKinematic, Dynamic: isDynamic}[b.Kind]
	if c.Sensor {
		traits |= isSensor
	}
	if c.OneWay {
		traits |= isOneWay
	}
	if f.rectangle {
		traits |= isRectangle
		if !f.centered {
			t = geom.Transform{P: t.Apply(f.frame.P), R: t.R.Mul(f.frame.R)}
		}
		x.poses[id], x.sizes[id].Half = solver.Pose(t), f.half
	}
	end.traits = traits
	return f
}

// load reads a resting collider that an awake one has come near. It reports false if there is none any more.
func (x *index) load(id int32) bool {
	if id == 0 || x.proxies[id].loaded == x.serial {
		return true
	}
	n, ok := x.space.lookUp(id)
	if !ok {
		return false
	}
	n.body.check(n.owner)
	x.read(id, n.collider, n.body, n.body.transform())
	x.ends[id].traits |= isResting
	return true
}

func (x *index) syncResting() {
	s := x.space
	x.restingSum, x.restingKnown = s.state.Resting, !s.state.Disturbed
	for e, row := range x.atRest.All() {
		box := row.A.Box
		if row.A.Woken {
			box = s.boundsOf(e)
		}
		x.rest(e, box)
	}
	for id := int32(1); int(id) < len(x.ends); id++ {
		if x.ends[id].traits&isResting != 0 && x.proxies[id].seen != x.serial {
			x.remove(id)
		}
	}
}

// rest files a collider that will not move.
func (x *index) rest(e ecs.Entity, box geom.Box) {
	id := x.find(e)
	if id == 0 {
		id = x.add(e)
	}
	p, end := &x.proxies[id], &x.ends[id]
	p.seen = x.serial
	if end.traits&isResting == 0 || p.box != box {
		end.traits |= isResting
		end.mover, p.box = 0, box
		x.refile(id, box)
	}
}

// boundsOf returns the box of the collider of e as it is now, grown by the margin.
func (s *Space) boundsOf(e ecs.Entity) geom.Box {
	owner, b := s.owner(e)
	c := s.colliders.Get(e)
	if b == nil || c == nil {
		return geom.Box{}
	}
	b.check(owner)
	c.check(e)
	return c.shape().Bounds(b.transform()).Grow(s.margin)
}

// A nearby is a collider that a query should test. owner is the entity that has the body.
type nearby struct {
	entity, owner ecs.Entity
	body          *Body
	collider      *Collider
}

// lookUp reads the collider of a proxy from the world. It reports false if that or its body is gone.
func (s *Space) lookUp(id int32) (nearby, bool) {
	n := nearby{entity: s.index.ends[id].entity}
	n.owner, n.body = s.owner(n.entity)
	n.collider = s.colliders.Get(n.entity)
	return n, n.body != nil && n.collider != nil
}

// near appends the colliders whose bounds overlap box, in the order of their entities. The bounds are those at the
// first query since the tick began, the space stepped, a collider was added or Wake was called.
func (s *Space) near(box geom.Box, into []nearby) []nearby {
	x := &s.index
	if x.stale || x.synced.Len() == 0 {
		x.sync()
		x.stale = false
		if x.synced.Len() == 0 {
			x.synced.Send(syncedEvent{})
		}
	}
	first := len(into)
	x.found = x.crowd.Search(box, x.grid.Search(box, x.found[:0]))
	for _, id := range x.found {
		if !x.proxies[id].box.Overlaps(box) {
			continue
		}
		if n, ok := s.lookUp(id); ok {
			into = append(into, n)
		}
	}
	slices.SortFunc(into[first:], func(a, b nearby) int { return int(a.entity.Index()) - int(b.entity.Index()) })
	return into
}
