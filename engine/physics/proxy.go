package physics

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

type numbers struct{ proxy, mover int32 }

type traits uint8

const (
	isSensor traits = 1 << iota
	isRectangle
	isDynamic
	isKinematic
	isResting
	isOneWay
	isSteered

	isSleeper = isDynamic | isResting
)

func (t traits) inCrowd() bool { return t&(isSteered|isSensor|isResting) == isSteered }

func (t traits) all(of traits) bool { return t&of == of }

// An end is what a contact needs to know of each of its colliders.
type end struct {
	entity ecs.Entity
	// mover is 0 at rest.
	mover             int32
	layer, ignore     Layers
	grip, restitution float32
	traits            traits
	// moved says that its box in the grid has changed since pairs were last found.
	moved bool
}

type proxy struct {
	// box is the bounds, grown by the margin. loose is the larger box that the grid holds.
	box, loose geom.Box
	// seen is the serial of the last sync that met it. The fields below are valid if loaded is that of this one.
	seen, loaded uint32
	collider     *Collider
	body         *Body
	transform    geom.Transform
	center       Vec // of the shape, on its body
}

type mover struct {
	entity    ecs.Entity
	body      *Body
	transform geom.Transform
	heft      heft
	// fixed says that the step does not move it, and takes its velocity to be zero.
	fixed bool
	// senses says that one of its colliders is a sensor.
	senses bool
}

func (x *index) grow() int32 {
	x.ends, x.proxies, x.forms = append(x.ends, end{}), append(x.proxies, proxy{}), append(x.forms, form{})
	x.poses, x.sizes = append(x.poses, solver.Pose{}), append(x.sizes, solver.Size{})
	return int32(len(x.ends) - 1)
}

func (x *index) numbersOf(e ecs.Entity) *numbers {
	for int(e.Index()) >= len(x.numbers) {
		x.numbers = append(x.numbers, numbers{})
	}
	return &x.numbers[e.Index()]
}

// find returns the proxy of e, or 0.
func (x *index) find(e ecs.Entity) int32 {
	if i := e.Index(); uint(i) < uint(len(x.numbers)) {
		if id := x.numbers[i].proxy; x.ends[id].entity == e {
			return id
		}
	}
	return 0
}

// moverOf returns the number of an awake body, or 0.
func (x *index) moverOf(e ecs.Entity) int32 {
	if i := e.Index(); uint(i) < uint(len(x.numbers)) {
		if m := x.numbers[i].mover; int(m) < len(x.movers) && x.movers[m].entity == e {
			return m
		}
	}
	return 0
}

// add makes the proxy of e. It takes over that of a despawned entity with the same index.
func (x *index) add(e ecs.Entity) int32 {
	n := x.numbersOf(e)
	switch last := len(x.free) - 1; {
	case n.proxy != 0:
	case last >= 0:
		n.proxy, x.free = x.free[last], x.free[:last]
	default:
		n.proxy = x.grow()
	}
	x.clear(n.proxy)
	x.ends[n.proxy].entity = e
	return n.proxy
}

func (x *index) remove(id int32) {
	x.numbers[x.ends[id].entity.Index()].proxy = 0
	x.free = append(x.free, id)
	x.grid.Remove(id)
	x.walls.Remove(id)
	x.crowd.Remove(id)
	x.clear(id)
}

func (x *index) clear(id int32) {
	x.space.pairs.touch(id)
	// No box fits in this one, so the proxy is put in the grid when it is first placed.
	x.ends[id], x.proxies[id] = end{moved: true}, proxy{loose: geom.Box{Min: V(1, 1)}}
}
