package physics

import (
	"cmp"
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	walking "github.com/mullion/mullion/engine/physics/internal/mover"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

// walkers moves the characters, after the step has moved the bodies.
type walkers struct {
	space      *Space
	all        *ecs.Query3[Character, Body, Collider]
	characters *ecs.Accessor[Character]
	mover      walking.Mover

	// self is the character that is being moved.
	self     ecs.Entity
	collider *Collider
	turned   geom.Shape
	// slope is the last MaxSlope for which the mover's was worked out.
	slope float32
	// These are at least how far something moves in this tick: any solid character, each mover, and any of either.
	stride, sweep float32
	moved         []float32
	found         []int32
}

func (k *walkers) init(s *Space) {
	w := s.world
	ecs.Register[Character](w, "physics.Character")
	k.space, k.characters, k.slope = s, ecs.NewAccessor[Character](w), -1
	k.all = ecs.NewQuery3[Character, Body, Collider](w, ecs.Optional[Body](), ecs.Optional[Collider]())
	k.mover = walking.Mover{
		Level: &s.level, Bodies: k.addBodies,
		Up: s.config.up(), Gravity: s.config.Gravity.Len(), Tick: s.dt, Meter: s.config.Meter, Slop: s.slop,
	}
	s.index.steered = k.characters.Has
	s.index.standsOn = func(e, body ecs.Entity) bool {
		c := k.characters.Get(e)
		return c.Ground == body && !c.memory.Wedged
	}
}

// prepare is called before the step.
func (k *walkers) prepare() {
	s := k.space
	s.world.Flush()
	k.stride = 0
	for e, row := range k.all.All() {
		c, b := row.A, row.B
		if b == nil {
			row.C = nil
		}
		c.check(e, row.C, s.config.Meter)
		if b.Kind != Kinematic {
			b.Kind = Kinematic
			s.sleep.disturb(e)
		}
		if c.Solid {
			k.stride = geom.Max(k.stride, float32(s.boundVelocity(b.Velocity.Add(c.Carried)).Len()*2*s.dt)+c.Step+c.Nudge+s.margin)
		}
		if c.Ground|c.memory.Shove.Body != 0 && b.Position == c.memory.At {
			row.C.check(e)
			k.weigh(c, b, row.C)
			k.shove(c, b, row.C)
		}
	}
}

// move is called after the step.
func (k *walkers) move() {
	if k.all.Len() == 0 {
		return
	}
	s := k.space
	k.survey()
	for e, row := range k.all.All() {
		k.self, k.collider = e, row.C
		k.load(row.A, row.B)
		k.mover.Move()
		k.store(row.A, row.B)
	}
	s.index.stale = true
}

// survey finds how far the step has moved each body. The index still has the boxes from before it, and to read the
// whole world again would take longer.
func (k *walkers) survey() {
	s := k.space
	movers := s.index.movers
	k.moved, k.sweep = solver.Resize(k.moved, len(movers)), k.stride
	k.moved[0] = 0
	for i := 1; i < len(movers); i++ {
		k.moved[i] = k.stride
		if m := &movers[i]; !m.fixed {
			k.moved[i] = fastest(&s.solver.Shifts[i], m.heft.center.Len()+m.heft.reach)
			k.sweep = geom.Max(k.sweep, k.moved[i])
		}
	}
}

func (k *walkers) load(c *Character, b *Body) {
	s, m := k.space, &k.mover
	if c.MaxSlope != k.slope {
		// A slope of exactly MaxSlope is ground.
		k.slope, m.Slope = c.MaxSlope, geom.NewRot(cmp.Or(c.MaxSlope, defaultSlope)+0.002)
	}
	m.Shape = k.collider.shape()
	if b.Angle != 0 {
		k.turned.Place(m.Shape, geom.Transform{R: geom.NewRot(b.Angle)})
		m.Shape = &k.turned
	}
	m.Position, m.Velocity, m.Carried = b.Position, s.boundVelocity(b.Velocity), c.Carried
	m.Step, m.Nudge, m.Ignore, m.Drop = c.Step, c.Nudge, uint32(k.collider.Ignore), c.Drop
	m.Falls, m.Placed = k.falls(b), !c.memory.Moved || b.Position != c.memory.At
	m.Pushed = uint64(c.Wall)
	m.Footing, m.Leaning, m.Platform, m.Carry = c.GroundNormal, c.WallNormal, 0, Vec{}
	if m.Placed && (!c.memory.Moved || b.Position.Sub(c.memory.At).Len() > s.config.Meter) || !m.Falls {
		m.Footing, m.Carried = Vec{}, Vec{}
	} else if ground := s.bodies.Get(c.Ground); ground != nil && !c.memory.Wedged {
		// A platform that is put far away leaves its rider behind.
		if carry := ground.transform().Apply(c.memory.Foothold).Sub(c.memory.Foot); carry.Len() <= maxSpeedMeters*s.config.Meter*s.dt {
			m.Platform, m.Carry = uint64(c.Ground), carry
		}
	}
}

func (k *walkers) store(c *Character, b *Body) {
	m := &k.mover
	fall := -b.Velocity.Dot(m.Up)
	b.Position, b.Velocity = m.Position, m.Velocity
	if !geom.InRange(b.Position) {
		b.Position = V(geom.Clamp(b.Position.X, -geom.Limit, geom.Limit), geom.Clamp(b.Position.Y, -geom.Limit, geom.Limit))
	}
	before, lift := c.Ground, c.Carried.Dot(m.Up)
	c.OnGround, c.OnWall, c.OnCeiling, c.Crushed = m.Ground.Found(), m.Wall.Found(), m.Ceiling.Found(), m.Crushed
	c.Ground, c.Wall, c.Ceiling = k.owner(m.Ground), k.owner(m.Wall), k.owner(m.Ceiling)
	c.GroundNormal, c.WallNormal = m.Ground.Normal, m.Wall.Normal
	sinking := c.memory.Sinking
	c.memory = memory{At: b.Position, Moved: true, Wedged: m.Wedged}
	if m.Shove.Owner != 0 {
		k.noteShove(c, b, m.Shove)
	}
	switch {
	case c.Ground != 0 && !m.Wedged:
		if c.Ground != before {
			sinking = geom.Max(fall, 0)
		}
		k.mount(c, sinking)
	case c.OnGround || !m.Falls:
		c.Carried = Vec{}
	case before != 0 && m.Platform != 0:
		c.Carried = geom.MulAdd(c.Carried, -lift, m.Up)
		// A rising platform adds to a jump, and a sinking one takes nothing from it.
		if fall < -m.Slop {
			lift = geom.Max(lift, 0)
		}
		b.Velocity = geom.MulAdd(b.Velocity, lift, m.Up)
	default:
		c.Carried = geom.MulAdd(m.Carried, -m.Carried.Dot(m.Up), m.Up)
	}
}

func (k *walkers) falls(b *Body) bool { return k.mover.Gravity > 0 && !b.Weightless }

func (k *walkers) owner(c walking.Contact) ecs.Entity {
	if !c.Found() {
		return 0
	}
	return ecs.Entity(k.mover.Obstacle(c).Owner)
}

// addBodies tells the mover of the colliders that may stop the character within a box.
func (k *walkers) addBodies(box geom.Box) {
	s := k.space
	x := &s.index
	k.found = x.grid.Search(box.Grow(k.sweep+s.margin), k.found[:0])
	if k.stride > 0 {
		k.found = x.crowd.Search(box.Grow(k.stride+s.margin), k.found)
	}
	if len(k.found) == 0 {
		return
	}
	k.found = slices.DeleteFunc(k.found, func(id int32) bool {
		return !x.proxies[id].box.Grow(k.moved[x.ends[id].mover]).Overlaps(box)
	})
	slices.SortFunc(k.found, func(a, b int32) int { return cmp.Compare(x.ends[a].entity.Index(), x.ends[b].entity.Index()) })
	for _, id := range k.found {
		n, ok := s.lookUp(id)
		c := n.collider
		if !ok || n.owner == k.self || c.Sensor || c.layer()&k.collider.Ignore|k.collider.layer()&c.Ignore != 0 {
			continue
		}
		body := walking.Body{ID: uint64(n.entity), Owner: uint64(n.owner), Kind: walking.Firm, OneWay: c.OneWay, Static: n.body.Kind == Static}
		switch other := k.characters.Get(n.owner); {
		case other != nil:
			if !other.Solid || other.Ground == k.self {
				continue
			}
		case n.body.Kind == Dynamic:
			body.Kind = walking.Loose
		case n.body.Kind == Kinematic:
			body.Motion = k.velocityAt(n.owner, n.body, k.mover.Position).Mul(s.dt)
		}
		k.mover.Add(body, c.shape(), n.body.transform())
	}
}
