package physics

import (
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

const (
	// sleepPeriod is the number of steps between two searches for islands that can sleep.
	sleepPeriod = 8
	// auditedBodies is how many resting bodies each step checks for a change that no call of Wake announced.
	auditedBodies = 128
)

// resting is the component that the step adds to static and sleeping bodies, and to their parts. It moves them to
// other tables, which a step does not read.
type resting struct {
	// Box is the bounds of the entity's collider.
	Box geom.Box
	// Island is shared by all that must wake together. It is never 0.
	Island uint32
	// Pose is the body's fingerprint.
	Pose  uint32
	Woken bool
}

func (r *resting) hash(e ecs.Entity) uint64 { return mixBox(uint64(e), r.Box) }

// dormant is added to a contact while both its ends rest, and holds their islands.
type dormant struct{ Islands [2]uint32 }

// sleep puts bodies to rest and wakes them.
type sleep struct {
	space    *Space
	resting  *ecs.Accessor[resting]
	dormant  *ecs.Accessor[dormant]
	allAt    *ecs.Query[resting]
	bodies   *ecs.Query2[resting, Body]
	contacts *ecs.Query2[dormant, contact]

	// roots is a forest over the movers, whose trees are the islands. restless marks the roots of those that stay awake.
	roots    []int32
	restless []bool
	settling []settler
	// woken is by island, and islands lists where it is set.
	woken    []bool
	islands  []uint32
	entities []ecs.Entity
	waking   bool
}

type settler struct {
	entity ecs.Entity
	island uint32
}

// Wake tells the space that a rule has changed the Body or a Collider of e. A static or sleeping body is looked at
// again in the next step, with all that rests on it, and queries see the change at once. It is safe inside a loop.
func (s *Space) Wake(e ecs.Entity) {
	owner, b := s.owner(e)
	s.sleep.disturb(e)
	s.index.stale = true
	if b == nil {
		return
	}
	b.idle = 0
	s.sleep.disturb(owner)
	for child := range s.world.Children(owner) {
		if !s.bodies.Has(child) {
			s.sleep.disturb(child)
		}
	}
}

// Asleep reports whether e is a dynamic body that has come to rest, and so costs a step nothing.
func (s *Space) Asleep(e ecs.Entity) bool {
	b, r := s.bodies.Get(e), s.sleep.resting.Get(e)
	return b != nil && b.Kind == Dynamic && r != nil && !r.Woken
}

func (z *sleep) init(s *Space) {
	w := s.world
	ecs.Register[resting](w, "physics.Resting")
	ecs.Register[dormant](w, "physics.Dormant")
	*z = sleep{
		space: s, resting: ecs.NewAccessor[resting](w), dormant: ecs.NewAccessor[dormant](w),
		allAt: ecs.NewQuery[resting](w), bodies: ecs.NewQuery2[resting, Body](w), contacts: ecs.NewQuery2[dormant, contact](w),
	}
	ecs.OnAdd(w, func(e ecs.Entity, _ *Body) { z.disturb(e) })
	ecs.OnRemove(w, func(e ecs.Entity, _ *Body) { z.disturb(e) })
	ecs.OnAdd(w, func(e ecs.Entity, _ *Collider) { z.disturb(e) })
	ecs.OnRemove(w, func(e ecs.Entity, _ *Collider) { z.disturb(e) })
	ecs.OnRemove(w, z.leave)
}

// disturb has the island of e woken, if it rests.
func (z *sleep) disturb(e ecs.Entity) {
	if r := z.resting.Get(e); r != nil {
		r.Woken, z.space.state.Disturbed = true, true
	}
}

// leave follows an entity that wakes, or is despawned at rest.
func (z *sleep) leave(e ecs.Entity, r *resting) {
	s := z.space
	x, hash := &s.index, r.hash(e)
	if x.restingKnown && x.restingSum == s.state.Resting {
		x.restingSum -= hash
		if id := x.find(e); id != 0 && x.ends[id].traits&isResting != 0 {
			// The next sync places it, or finds that it is gone.
			x.ends[id].traits &^= isResting
			x.proxies[id].loose = geom.Box{Min: V(1, 1)}
			x.active = append(x.active, id)
		}
	}
	s.state.Resting -= hash
	if !z.waking {
		s.state.Disturbed, s.state.Lost = true, true
		if owner, _ := s.owner(e); owner != e {
			z.disturb(owner)
		}
	}
}

// audit looks at a few resting bodies in turn, so that an edit with no call of Wake is late and not lost.
func (z *sleep) audit() {
	total := z.bodies.Len()
	if total == 0 {
		return
	}
	skip := int(z.space.state.Steps%uint32((total+auditedBodies-1)/auditedBodies)) * auditedBodies
	left := auditedBodies
	for chunk := range z.bodies.Chunks() {
		for i := skip; i < len(chunk.A) && left > 0; i, left = i+1, left-1 {
			if chunk.A[i].Pose != chunk.B[i].fingerprint() {
				z.disturb(chunk.Entities[i])
			}
		}
		skip = max(skip-len(chunk.A), 0)
	}
}

// wake moves the islands that were disturbed back among the awake, with their contacts.
func (z *sleep) wake() {
	s := z.space
	if !s.state.Disturbed {
		return
	}
	z.islands, z.entities = z.islands[:0], z.entities[:0]
	for _, r := range z.allAt.All() {
		if r.Woken && !z.isWoken(r.Island) {
			z.woken = extend(z.woken, int(r.Island)+1)
			z.woken[r.Island] = true
			z.islands = append(z.islands, r.Island)
		}
	}
	for e, r := range z.allAt.All() {
		if z.isWoken(r.Island) {
			z.entities = append(z.entities, e)
		}
	}
	z.waking = true
	for _, e := range z.entities {
		z.resting.Remove(e)
		if b := s.bodies.Get(e); b != nil {
			b.idle = 0
		}
	}
	z.waking = false

	z.entities = z.entities[:0]
	gone := func(e ecs.Entity) bool { return e != 0 && !s.world.Alive(e) }
	for e, row := range z.contacts.All() {
		if z.isWoken(row.A.Islands[0]) || z.isWoken(row.A.Islands[1]) || s.state.Lost && (gone(row.B.A) || gone(row.B.B)) {
			z.entities = append(z.entities, e)
		}
	}
	for _, e := range z.entities {
		z.dormant.Remove(e)
	}
	for _, island := range z.islands {
		z.woken[island] = false
	}
	s.state.Disturbed, s.state.Lost = false, false
}

func (z *sleep) isWoken(island uint32) bool {
	return uint(island) < uint(len(z.woken)) && z.woken[island]
}

// choose lists what is to rest after this step: static bodies, and islands whose bodies have all been still.
func (z *sleep) choose(idle, static bool) {
	s := z.space
	x := &s.index
	z.settling = z.settling[:0]
	idle = idle && s.state.Steps%sleepPeriod == 0
	if !idle && !static {
		return
	}
	z.roots, z.restless = solver.Resize(z.roots, len(x.movers)), solver.Resize(z.restless, len(x.movers))
	for i := 1; i < len(x.movers); i++ {
		b := x.movers[i].body
		z.roots[i], z.restless[i] = int32(i), b.Kind == Kinematic || b.Kind == Dynamic && (!idle || b.idle < idleTicks)
	}
	if idle {
		for i := range s.contacts.links {
			if l := &s.contacts.links[i]; l.role == solved {
				z.join(x.ends[l.a].mover, x.ends[l.b].mover)
			}
		}
		s.joints.link()
	}
	add := func(e ecs.Entity, mover int32) {
		if root := z.root(mover); !z.restless[root] {
			z.settling = append(z.settling, settler{e, x.movers[root].entity.Index() + 1})
		}
	}
	for i := int32(1); int(i) < len(x.movers); i++ {
		add(x.movers[i].entity, i)
	}
	for e := range x.parts.All() {
		add(e, x.ends[x.find(e)].mover)
	}
}

// join notes that two movers hold each other, so that neither sleeps while the other moves. Either may be 0.
func (z *sleep) join(a, b int32) {
	if a == 0 || b == 0 {
		return
	}
	movers := z.space.index.movers
	if movers[a].body.Kind != Dynamic {
		a, b = b, a
	}
	if other := movers[b].body; other.Kind != Dynamic {
		if !movers[b].fixed && (other.Velocity != Vec{} || other.Spin != 0) {
			z.restless[z.root(a)] = true
		}
		return
	}
	a, b = z.root(a), z.root(b)
	z.roots[max(a, b)], z.restless[min(a, b)] = min(a, b), z.restless[a] || z.restless[b]
}

func (z *sleep) root(mover int32) int32 {
	for z.roots[mover] != mover {
		z.roots[mover] = z.roots[z.roots[mover]]
		mover = z.roots[mover]
	}
	return mover
}

// settle puts the chosen to rest, and with them each contact whose ends now both rest.
func (z *sleep) settle() {
	if len(z.settling) == 0 {
		return
	}
	s := z.space
	x, k := &s.index, &s.contacts
	// Going backward, taking a row out of a table seldom has to move another.
	for _, settler := range slices.Backward(z.settling) {
		e := settler.entity
		r := resting{Box: s.boundsOf(e), Island: settler.island}
		if b := s.bodies.Get(e); b != nil {
			b.Velocity, b.Spin = Vec{}, 0
			r.Pose = b.fingerprint()
		}
		z.resting.Add(e, r)
		s.state.Resting += r.hash(e)
		if s.colliders.Has(e) {
			x.rest(e, r.Box)
		}
	}
	x.restingSum = s.state.Resting

	k.fetch()
	for i := len(k.rows) - 1; i >= 0; i-- {
		c := &k.rows[i]
		a, b := z.resting.Get(c.A), z.resting.Get(c.B)
		switch {
		case b != nil && c.A == 0:
			z.dormant.Add(k.entities[i], dormant{[2]uint32{0, b.Island}})
		case a != nil && b != nil:
			z.dormant.Add(k.entities[i], dormant{[2]uint32{a.Island, b.Island}})
		case a != nil:
			z.notePlatform(c, c.B)
		case b != nil:
			z.notePlatform(c, c.A)
		}
	}
}

// notePlatform records how the kinematic body that a sleeper touches stands, so that any move of it is noticed.
func (z *sleep) notePlatform(c *contact, e ecs.Entity) {
	x := &z.space.index
	if _, b := z.space.owner(e); b != nil && b.Kind == Kinematic {
		// Rows have moved, so the proxy's own pointer is stale.
		c.Pose = (&proxy{body: b, box: x.proxies[x.find(e)].box}).fingerprint()
	}
}
