package physics

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/joint"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

// A tie is the component that the step adds beside a Joint: what it remembers of it.
type tie struct {
	A, B     ecs.Entity
	Impulses joint.Impulses
	Given    [3]float32
	// Settings and Ends are fingerprints: of the Joint, and of those of its bodies that it cannot move.
	Settings, Ends uint32
	Kind           JointKind
}

func (t *tie) fits(j *Joint) bool { return t.A == j.A && t.B == j.B && t.Kind == j.Kind }

// joints takes the world's joints through a step.
type joints struct {
	space  *Space
	all    *ecs.Accessor[Joint]
	ties   *ecs.Accessor[tie]
	tied   *ecs.Query2[Joint, tie]
	untied *ecs.Query[Joint]
	undone *ecs.Query[tie]
	// ground stands in for the world.
	ground Body

	stage    joint.Stage
	solving  []*tie // like the stage's joints
	entities []ecs.Entity
	// changed says that a rule has changed a joint since the last step.
	changed bool
	// first, by an entity's index, starts the chain of the bodies that it must not collide with. Link 0 ends a chain.
	first []int32
	apart []jointLink
}

type jointLink struct {
	from, to ecs.Entity
	next     int32
}

func (js *joints) init(s *Space) {
	w := s.world
	ecs.Register[Joint](w, "physics.Joint")
	ecs.Register[tie](w, "physics.Tie")
	*js = joints{
		space: s, all: ecs.NewAccessor[Joint](w), ties: ecs.NewAccessor[tie](w), tied: ecs.NewQuery2[Joint, tie](w),
		untied: ecs.NewQuery[Joint](w, ecs.Without[tie]()), undone: ecs.NewQuery[tie](w, ecs.Without[Joint]()),
		stage: joint.NewStage(s.solver), apart: make([]jointLink, 1),
	}
	ecs.OnRemove(w, func(_ ecs.Entity, t *tie) { js.wake(t) })
}

// body returns the body at one end of a joint, or nil if it is gone.
func (js *joints) body(e ecs.Entity) *Body {
	if e == 0 {
		return &js.ground
	}
	return js.space.bodies.Get(e)
}

func (js *joints) wake(t *tie) {
	for _, e := range [...]ecs.Entity{t.A, t.B} {
		if b := js.body(e); b != nil && b.Kind == Dynamic {
			b.idle = 0
			js.space.sleep.disturb(e)
		}
	}
}

// review wakes the bodies of each joint that has changed, and notes which bodies are not to collide.
func (js *joints) review() {
	for _, l := range js.apart[1:] {
		js.first[l.from.Index()] = 0
	}
	js.apart, js.changed = js.apart[:1], false
	js.retie()
	for e, row := range js.tied.All() {
		j, t := row.A, row.B
		a, b := js.body(j.A), js.body(j.B)
		if settings := j.fingerprint(); settings != t.Settings || !t.fits(j) {
			j.check(e)
			js.wake(t)
			if !t.fits(j) {
				js.checkEnds(e, j)
				*t = tie{A: j.A, B: j.B, Kind: j.Kind}
				js.wake(t)
			}
			t.Settings, js.changed = settings, true
		}
		if ends := uint32(mix(stance(a), stance(b))); ends != t.Ends {
			t.Ends = ends
			js.wake(t)
		}
		if !j.Collide && j.A != 0 && j.B != 0 && a != nil && b != nil {
			js.keepApart(j.A, j.B)
			js.keepApart(j.B, j.A)
		}
	}
}

// retie gives each new joint a tie, and takes it from each entity whose joint was removed.
func (js *joints) retie() {
	js.entities = js.entities[:0]
	for e := range js.untied.All() {
		js.entities = append(js.entities, e)
	}
	for e := range js.undone.All() {
		js.entities = append(js.entities, e)
	}
	for _, e := range js.entities {
		if js.ties.Has(e) {
			js.ties.Remove(e)
		} else {
			js.ties.Add(e, tie{})
		}
	}
}

func (js *joints) checkEnds(e ecs.Entity, j *Joint) {
	for _, end := range [...]ecs.Entity{j.A, j.B} {
		if js.body(end) == nil && js.space.world.Alive(end) {
			panic(fmt.Sprintf("physics: the Joint of entity %v names entity %v, which has no Body; name one that has, or zero for the world", e, end))
		}
	}
}

// stance changes when a body goes, changes its kind, or moves by anything but forces.
func stance(b *Body) uint64 {
	switch {
	case b == nil:
		return 0
	case b.Kind == Dynamic:
		return 1
	}
	return 2 + uint64(b.fingerprint())
}

func (js *joints) keepApart(from, to ecs.Entity) {
	js.first = extend(js.first, int(from.Index())+1)
	js.apart = append(js.apart, jointLink{from, to, js.first[from.Index()]})
	js.first[from.Index()] = int32(len(js.apart) - 1)
}

// separates reports whether a joint keeps two solid colliders from touching.
func (js *joints) separates(a, b *end) bool {
	return len(js.apart) > 1 && (a.traits|b.traits)&isSensor == 0 && js.joins(a, b)
}

func (js *joints) joins(a, b *end) bool {
	from, _ := js.space.owner(a.entity)
	if uint(from.Index()) >= uint(len(js.first)) || js.first[from.Index()] == 0 {
		return false
	}
	to, _ := js.space.owner(b.entity)
	for i := js.first[from.Index()]; i != 0; i = js.apart[i].next {
		if l := &js.apart[i]; l.from == from && l.to == to {
			return true
		}
	}
	return false
}

// endContacts ends the contacts between bodies that have just been joined.
func (js *joints) endContacts() {
	if !js.changed {
		return
	}
	k, ends := &js.space.contacts, js.space.index.ends
	for i := range k.links {
		if l := &k.links[i]; l.role < ended && js.separates(&ends[l.a], &ends[l.b]) {
			l.role = ended
			k.ending = append(k.ending, int32(i))
		}
	}
}

// prepare returns the stage of the joints that hold an awake dynamic body, or nil if there are none.
func (js *joints) prepare() solver.Stage {
	s := js.space
	js.stage.Joints, js.solving = js.stage.Joints[:0], js.solving[:0]
	var c joint.Joint
	for _, row := range js.tied.All() {
		j, t := row.A, row.B
		moverA, moverB := s.index.moverOf(j.A), s.index.moverOf(j.B)
		massA, massB := &s.solver.Masses[moverA], &s.solver.Masses[moverB]
		if massA.InvMass == 0 && massB.InvMass == 0 {
			continue
		}
		a, b := js.body(j.A), js.body(j.B)
		if a == nil || b == nil {
			continue
		}
		j.describe(&c, a, b, pivot(a, moverA, massA), pivot(b, moverB, massB), s.solver.Seconds)
		c.A, c.B, c.Impulses = moverA, moverB, t.Impulses
		js.stage.Add(&c)
		js.solving = append(js.solving, t)
	}
	if len(js.solving) == 0 {
		return nil
	}
	return &js.stage
}

func pivot(b *Body, mover int32, mass *solver.Mass) Vec {
	if mover == 0 {
		return b.Position
	}
	return mass.Center
}

// store keeps the impulses for the next step.
func (js *joints) store() {
	for i, t := range js.solving {
		c := &js.stage.Joints[i]
		t.Impulses, t.Given = c.Impulses, c.Given
		if !(magnitude(c.Rows)+magnitude(c.Given)+geom.Abs(c.Motor)+c.Lower+c.Upper < maxImpulse) {
			t.Impulses, t.Given = joint.Impulses{}, [3]float32{}
		}
		// A slow motor would otherwise be taken for a still one.
		if c.Driving() {
			js.wake(t)
		}
	}
}

func magnitude(rows [3]float32) float32 {
	return geom.Abs(rows[0]) + geom.Abs(rows[1]) + geom.Abs(rows[2])
}

// link puts joined bodies in one island.
func (js *joints) link() {
	for i := range js.stage.Joints {
		js.space.sleep.join(js.stage.Joints[i].A, js.stage.Joints[i].B)
	}
}
