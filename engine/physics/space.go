// Package physics gives a game solid things: a level, rigid bodies, characters, and questions about them. All that a
// tick changes is in the world, so saves, rollback and late joins need nothing from the game, and the results are
// the same to the bit on every processor.
//
// Lengths are in the game's own units, and speeds in units a second. See docs/make/add-physics.md.
package physics

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/overlay"
	"github.com/mullion/mullion/engine/internal/runinfo"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/level"
	"github.com/mullion/mullion/engine/physics/internal/manifold"
	"github.com/mullion/mullion/engine/physics/internal/solver"
	"github.com/mullion/mullion/internal/portable"
)

const (
	maxSubsteps        = 64
	minMeter, maxMeter = 0.01, 2000
)

// Config describes a [Space].
type Config struct {
	// Gravity is in units a second, each second, and may point any way. Leave it zero for a view from above.
	Gravity Vec
	// Meter is how many units make a meter, from 0.01 to 2,000: about the size of a crate, or of a tile. It scales
	// every tolerance, and the greatest speed. Zero means 1, which is too small for a game in pixels.
	Meter float32
	// Substeps is how many parts a tick is solved in, up to 64. More make tall stacks stiffer, and take longer.
	// Zero means 4 in the Earth's gravity, and more in a stronger one, up to 16.
	// The default holds a single column of 12 crates. At a gravity of 900 and a Meter of 16 it is 10, and 18 crates need
	// 16.
	Substeps int
	// NoSleep keeps bodies awake when they are still.
	NoSleep bool
}

// A Space is the system that moves a world's bodies, by a sixtieth of a second in each tick. Add it to the schedule
// after the rules that steer, and before those that read [Touched] and [Separated].
//
// Each contact is an entity, and counts towards a networked world's limit. The level and the [Config] are not in the
// world, so they must depend on the match alone.
//
// # Fast bodies
//
// A fast body stops where it first hits, and keeps its velocity. The bounce and the [Touched] come in the next tick.
// Sliding along a floor is not a hit. Sensors notice every fast body and never slow it: one that crosses a sensor
// within a tick sends Touched then, and [Separated] in the next. A fast sensor reports all that it passes in the
// order of meeting, which suits a shot that pierces.
//
//   - Two fast dynamic bodies can pass through each other if neither is a Bullet.
//   - A body that is crushed between a kinematic body and a wall stays on its side of the wall, and the kinematic one
//     passes over it.
//   - Setting a Position is a jump, which nothing stops. To reach a point in one tick, set the Velocity to the way
//     there times 60.
//   - Something round can bump where two static bodies meet. The level's solids have no seams.
type Space struct {
	world  *ecs.World
	config Config
	// dt is the length of a tick, slop a distance too small to matter, and margin the gap within which shapes touch.
	dt, slop, margin float32
	state            *state

	bodies    *ecs.Accessor[Body]
	colliders *ecs.Accessor[Collider]

	level    level.Level
	finder   manifold.Finder
	solver   *solver.Solver
	index    index
	pairs    pairs
	contacts contacts
	sleep    sleep
	joints   joints
	fast     fast
	walkers  walkers
	asked    questions
}

// state is what a space keeps in its world besides components. Everything else in a Space is either level geometry or
// a cache, on whose history no result may depend.
type state struct {
	Steps uint32
	// Resting and Contacts are sums of hashes: of the bodies at rest, and of the contacts. They tell a cache whether
	// a restore has outdated it.
	Resting, Contacts uint64
	// Disturbed says that a resting body is to be woken, and Lost that one was despawned.
	Disturbed, Lost bool
}

// NewSpace returns the space of w, and names its components there. Call it in Setup, and add the space to the
// schedule. It panics if config is out of range, or if w has a space already.
func NewSpace(w *ecs.World, config Config) *Space {
	config.Meter = cmp.Or(config.Meter, 1)
	config.check()
	config.Substeps = cmp.Or(config.Substeps, config.fittingSubsteps())
	made := ecs.Resource[spaceMade](w)
	if *made {
		panic("physics: NewSpace: this world has a space already; keep that one, and use Layers to hold things apart")
	}
	*made = true

	ecs.Register[Body](w, "physics.Body")
	ecs.Register[Collider](w, "physics.Collider")
	ecs.RegisterResource[state](w, "physics.State")
	s := &Space{
		world: w, config: config, state: ecs.Resource[state](w),
		dt: 1.0 / engine.TickRate, slop: solver.SlopMeters * config.Meter, margin: solver.MarginMeters * config.Meter,
		bodies: ecs.NewAccessor[Body](w), colliders: ecs.NewAccessor[Collider](w),
	}
	s.finder = manifold.Finder{Slop: s.slop, Margin: s.margin}
	s.solver = solver.New(s.dt, config.Substeps, config.Meter)
	s.solver.Vectors = s.solver.Vectors && !ecs.Resource[portable.Choice](w).NoAssembly
	s.level.SetScale(level.Scale{Weld: s.slop / 2, Cell: 4 * config.Meter, Up: config.up()})
	s.index.init(s)
	s.pairs.init(s)
	s.contacts.init(s)
	s.sleep.init(s)
	s.joints.init(s)
	s.fast.space = s
	s.walkers.init(s)
	overlay.Add(w, newDrawing(s))
	// Without these, and with a zero state, a part of the world is a valid one in which all is awake.
	shared := ecs.Resource[runinfo.Shared](w)
	shared.Private = append(shared.Private, reflect.TypeFor[resting](), reflect.TypeFor[dormant](), reflect.TypeFor[contact](), reflect.TypeFor[tie]())
	shared.ForOwners = map[reflect.Type][]string{reflect.TypeFor[Character](): {"memory"}, reflect.TypeFor[Body](): {"idle"}}
	shared.Moved = append(shared.Moved, func(t reflect.Type) { s.index.stale = s.index.stale || t == reflect.TypeFor[Body]() })
	return s
}

type spaceMade bool

func (c Config) check() {
	switch {
	case !geom.InRange(c.Gravity):
		panic(fmt.Sprintf("physics: Config.Gravity is %v; keep each part within ±%d", c.Gravity, geom.Limit))
	case !(c.Meter >= minMeter && c.Meter <= maxMeter):
		panic(fmt.Sprintf("physics: Config.Meter is %v; give the units in a meter, from %v to %v", c.Meter, minMeter, maxMeter))
	case c.Substeps < 0 || c.Substeps > maxSubsteps:
		panic(fmt.Sprintf("physics: Config.Substeps is %d; give from 1 to %d, or 0 to suit the gravity", c.Substeps, maxSubsteps))
	}
}

// fittingSubsteps keeps the fall in one sub-step as short as it is with four on Earth, so that stacks stand as high.
func (c Config) fittingSubsteps() int {
	const earthMeters, least, most = 10, 4, 16
	earths := c.Gravity.Len() / float32(earthMeters*c.Meter)
	return int(geom.Clamp(float32(least*geom.Sqrt(earths))+0.75, least, most))
}

// Update runs one tick: it moves the bodies and then the characters, and sends the events. It adds and removes
// components of its own, so fetch a pointer to a component again afterwards.
func (s *Space) Update(*ecs.World) {
	s.walkers.prepare()
	s.step()
	s.walkers.move()
}

// Mass returns the mass of a dynamic body with all its parts, and 0 for any other entity.
func (s *Space) Mass(e ecs.Entity) float32 { return s.heftOf(e).mass }

// Push gives a dynamic body an impulse at a point of the world, and wakes it. Its velocity changes by the impulse over
// its mass, and it spins if the push is off center. Push does nothing to any other entity. It is safe inside a loop.
func (s *Space) Push(e ecs.Entity, impulse, at Vec) {
	if !(geom.Abs(impulse.X)+geom.Abs(impulse.Y) <= maxForce) || !geom.InRange(at) {
		panic(fmt.Sprintf("physics: Space.Push: the impulse is %v and the point %v; give numbers within ±%v and ±%d", impulse, at, maxForce, geom.Limit))
	}
	h := s.heftOf(e)
	if h.mass == 0 || impulse == (Vec{}) {
		return
	}
	b := s.bodies.Get(e)
	b.Velocity = s.boundVelocity(b.Velocity.Add(V(impulse.X/h.mass, impulse.Y/h.mass)))
	if !b.Upright && h.inertia > 0 {
		b.Spin = boundSpin(b.Spin + at.Sub(b.transform().Apply(h.center)).Cross(impulse)/h.inertia)
	}
	b.idle = 0
	s.sleep.disturb(e)
}

func (s *Space) heftOf(e ecs.Entity) (h heft) {
	if b := s.bodies.Get(e); b == nil || b.Kind != Dynamic {
		return h
	}
	if c := s.colliders.Get(e); c != nil {
		c.check(e)
		h = c.heft(s.config.Meter)
	}
	for child := range s.world.Children(e) {
		if c := s.colliders.Get(child); c != nil && !c.Sensor && !s.bodies.Has(child) {
			c.check(child)
			h = h.plus(c.heft(s.config.Meter))
		}
	}
	return h
}

// owner returns the entity whose body carries the collider of e, and that body or nil.
func (s *Space) owner(e ecs.Entity) (ecs.Entity, *Body) {
	if b := s.bodies.Get(e); b != nil {
		return e, b
	}
	parent := s.world.Parent(e)
	return parent, s.bodies.Get(parent)
}
