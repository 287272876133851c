package physics_test

import (
	"errors"
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/internal/portable"
)

// meddling is the state of the playground's rules.
type meddling struct {
	Dice fixed.Rand
	// Heard sums up every event and every answer, in order, so that the world's hash covers them.
	Heard uint64
}

// A playground is a collapsing pyramid among bodies of every kind, whose rules do at random all that a game can do.
type playground struct {
	*scene
	*meddling
	codec   *snapshot.Codec
	walkers *ecs.Query2[physics.Body, physics.Character]
	joints  *ecs.Query[physics.Joint]
	hits    []physics.Hit
	// rarity is the mean number of ticks between two changes.
	rarity int
}

func newPlayground(seed uint64, rarity int, choice portable.Choice) *playground {
	p := &playground{scene: newSceneWith(physics.Config{Gravity: physics.V(0, gravity)}, choice), rarity: rarity}
	ecs.RegisterResource[meddling](p.world, "meddling")
	p.meddling = ecs.Resource[meddling](p.world)
	p.Dice = fixed.NewRand(seed)
	p.schedule.Add("before", ecs.SystemFunc(p.meddle), ecs.Before("physics"))
	p.schedule.Add("after", ecs.SystemFunc(p.meddle))
	p.schedule.Add("listen", ecs.SystemFunc(p.listen))
	p.schedule.Add("walk", ecs.SystemFunc(p.walk), ecs.Before("physics"))
	p.walkers = ecs.NewQuery2[physics.Body, physics.Character](p.world)
	p.joints = ecs.NewQuery[physics.Joint](p.world)
	p.build()
	var err error
	p.codec, err = snapshot.NewCodec(p.world)
	if err != nil {
		panic(err)
	}
	return p
}

func (p *playground) build() {
	p.put(physics.Static, 0, 1, physics.Box(24, 2))
	v, stone := physics.V, physics.Surface{Friction: 0.5}
	if err := errors.Join(
		p.AddSolid([]physics.Vec{v(12, 0), v(15, 1), v(17, 0), v(20, -4), v(20, 3), v(12, 3)}, stone),
		p.AddChain([]physics.Vec{v(-20, -5), v(-17, -0.5), v(-14, 0.5), v(-12, 0)}, physics.Surface{Restitution: 0.3, Layer: 2}),
		p.AddChain([]physics.Vec{v(-11, -4), v(-6, -4)}, physics.Surface{Friction: 1, OneWay: true}),
	); err != nil {
		panic(err)
	}
	p.pyramid(6)
	ball := p.put(physics.Dynamic, -9, -2, physics.Circle(0.8))
	p.body(ball).Velocity.X, p.colliders.Get(ball).Density = 14, 5
	p.put(physics.Kinematic, 8, -2, physics.Box(4, 0.5))
	p.crate(8, -3)
	p.colliders.Get(p.put(physics.Static, 5, -1, physics.Circle(2))).Sensor = true
	for range 25 {
		p.spawn()
	}
	for range 6 {
		p.tie()
	}
	for _, x := range []float32{-7, 0, 7} {
		ecs.NewAccessor[physics.Character](p.world).Add(p.put(physics.Kinematic, x, -12, physics.Capsule(0.8, 1.6)), physics.Character{Step: 0.3})
	}
}

// number is from -most to most.
func (p *playground) number(most float32) float32 {
	return float32(float32(p.Dice.IntN(2001)-1000) / 1000 * most)
}

func (p *playground) shape() physics.Shape {
	size := 0.8 + p.number(0.4)
	switch p.Dice.IntN(6) {
	case 0:
		return physics.Circle(size / 2)
	case 1:
		return physics.Capsule(size, 0.4)
	case 2:
		return physics.Polygon(physics.V(0, 0), physics.V(size, 0), physics.V(0.2, size))
	case 3:
		return physics.Box(size, 0.3).Rounded(0.1)
	}
	return physics.Box(size, 0.6)
}

func (p *playground) spawn() {
	e := p.put(physics.Dynamic, p.number(18), -8+p.number(2), p.shape())
	p.body(e).Angle, p.body(e).SpinDamping, p.colliders.Get(e).Restitution = p.number(3), 2, max(0, p.number(0.6))
}

// anyWith returns one of the entities that have a T, or zero.
func anyWith[T any](p *playground) ecs.Entity {
	all := []ecs.Entity{0}
	for e := range ecs.NewQuery[T](p.world).All() {
		all = append(all, e)
	}
	slices.Sort(all)
	return all[p.Dice.IntN(len(all))]
}

// tie joins two bodies where they are, with a joint of any kind.
func (p *playground) tie() {
	j := physics.Joint{A: anyWith[physics.Body](p), B: anyWith[physics.Body](p), Kind: physics.JointKind(1 + p.Dice.IntN(5)), Collide: p.Dice.IntN(2) == 0}
	if j.B == 0 || j.A == j.B {
		return
	}
	j.AnchorA, j.Angle, j.Axis = p.body(j.B).Position, p.body(j.B).Angle, physics.V(1, p.number(2))
	if a := p.body(j.A); a != nil {
		j.AnchorA, j.Angle = j.AnchorA.Sub(a.Position).Rotate(-a.Angle), j.Angle-a.Angle
	}
	if j.Kind == physics.Distance {
		j.Length, j.AnchorA.Y = 1, j.AnchorA.Y-1
	}
	if j.Kind == physics.Wheel || j.Kind != physics.Weld && p.Dice.IntN(3) != 0 {
		j.Max, j.Hertz, j.Damping = 1.5, max(0, p.number(4)), 0.5
		j.MotorSpeed, j.MotorForce = p.number(2), max(0, p.number(20))
	}
	p.join(j)
}

func (p *playground) retie() {
	e := anyWith[physics.Joint](p)
	switch j := p.joint(e); {
	case j == nil:
	case p.Dice.IntN(2) == 0:
		p.world.Despawn(e)
	default:
		j.Collide, j.MotorSpeed = !j.Collide, -j.MotorSpeed
	}
}

func (p *playground) meddle(w *ecs.World) {
	defer p.ask()
	if p.Dice.IntN(2*p.rarity) != 0 {
		return
	}
	var all []ecs.Entity
	for e := range ecs.NewQuery[physics.Collider](w, ecs.Without[physics.Character]()).All() {
		all = append(all, e)
	}
	slices.Sort(all)
	e := all[1+p.Dice.IntN(len(all)-1)]
	b, c := p.body(e), p.colliders.Get(e)
	switch change := p.Dice.IntN(20); {
	case change <= 1:
		p.spawn()
	case change == 2:
		w.Despawn(e)
	case change == 3:
		c.Shape = p.shape()
	case change == 4:
		c.Sensor = !c.Sensor
	case change == 5:
		c.Layer, c.Ignore = physics.Layers(p.Dice.IntN(4)), physics.Layers(p.Dice.IntN(2))<<1
	case change == 6:
		c.OneWay = !c.OneWay
	case b == nil:
		p.colliders.Remove(e)
	case change == 7:
		p.Push(e, physics.V(p.number(5), p.number(5)), b.Position)
	case change == 8:
		b.Position = physics.V(p.number(15), -3+p.number(3))
	case change == 9:
		b.Kind, b.Velocity, b.Spin = physics.Kind(p.Dice.IntN(3)), physics.Vec{}, 0
	case change == 10:
		b.Velocity = physics.V(p.number(1), 0)
	case change == 11:
		b.Force.Y = -50
	case change == 12:
		p.part(e, physics.Collider{Shape: p.shape().Moved(physics.V(0.6, 0), p.number(2)), Friction: 0.3})
	case change <= 15:
		b.Velocity, b.Spin, b.Bullet = physics.V(p.number(90), p.number(30)), p.number(50), change == 15
	case change <= 17:
		p.tie()
	case change == 18:
		p.retie()
	default:
		p.colliders.Remove(e)
		p.colliders.Add(e, physics.Collider{Shape: p.shape(), Friction: 1})
	}
	// Forgetting to wake a body is a mistake, but every player's world must still agree.
	if p.Dice.IntN(4) != 0 {
		p.Wake(e)
	}
}

func (p *playground) walk(*ecs.World) {
	for _, row := range p.walkers.All() {
		if p.Dice.IntN(40) == 0 {
			row.A.Velocity = physics.V(p.number(4), min(0, p.number(8)))
		}
	}
}

// ask sometimes puts each kind of question to the space.
func (p *playground) ask() {
	if p.Dice.IntN(3) != 0 {
		return
	}
	from, to := physics.V(p.number(15), -6), physics.V(p.number(15), 1)
	ray, _ := p.Ray(from, to, 0)
	cast, _ := p.Cast(p.shape(), from, to, 1)
	p.hits = p.Overlap(physics.Circle(3), to, 0, append(p.hits[:0], ray, cast))
	for e := range p.joints.All() {
		p.hearVec(p.reading(e).Force)
	}
	for _, hit := range p.hits {
		p.hear(uint64(hit.Entity))
		p.hearVec(hit.Point.Add(hit.Normal))
	}
}

func (p *playground) hear(numbers ...uint64) {
	for _, n := range numbers {
		p.Heard = p.Heard*1_000_003 + n
	}
}

func (p *playground) hearVec(v physics.Vec) { p.hear(uint64(v.Fixed().X), uint64(v.Fixed().Y)) }

func (p *playground) listen(w *ecs.World) {
	for t := range ecs.NewEvents[physics.Touched](w).All() {
		p.hear(uint64(t.A), uint64(t.B))
		p.hearVec(t.Point.Add(t.Normal.Mul(t.Speed)))
	}
	for s := range ecs.NewEvents[physics.Separated](w).All() {
		p.hear(uint64(s.A), uint64(s.B))
	}
}

// hashes runs some ticks, and returns the hash after each.
func (p *playground) hashes(ticks int) []uint64 {
	list := make([]uint64, ticks)
	for i := range list {
		p.run(1)
		list[i] = p.codec.Hash()
	}
	return list
}
