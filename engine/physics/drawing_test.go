package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/internal/overlay"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/internal/portable"
)

// A sketch is a pen that keeps what is drawn within 20 meters of the origin.
type sketch struct {
	lines    [][2]physics.Vec
	outlines map[overlay.Color][][]physics.Vec
	dots     []physics.Vec
}

func (s *scene) sketch(selected ecs.Entity) *sketch {
	k := &sketch{outlines: map[overlay.Color][][]physics.Vec{}}
	overlay.Layers(s.world)[0].Draw(k, selected)
	return k
}

func (*sketch) Bounds() (least, most overlay.Point) {
	return overlay.Point{X: -20, Y: -20}, overlay.Point{X: 20, Y: 20}
}

func (k *sketch) Line(from, to overlay.Point, _ float32, _ overlay.Color) {
	k.lines = append(k.lines, [2]physics.Vec{physics.Vec(from), physics.Vec(to)})
}

func (k *sketch) Outline(corners []overlay.Point, _ float32, color overlay.Color) {
	var outline []physics.Vec
	for _, p := range corners {
		outline = append(outline, physics.Vec(p))
	}
	k.outlines[color] = append(k.outlines[color], outline)
}

func (k *sketch) Dot(at overlay.Point, _ float32, _ overlay.Color) {
	k.dots = append(k.dots, physics.Vec(at))
}

func (*sketch) Fill([]overlay.Point, overlay.Color)                   {}
func (*sketch) Circle(overlay.Point, float32, float32, overlay.Color) {}

func TestTheInspectorShowsShapesContactsJointsAndCharacters(t *testing.T) {
	s, v := inTheAir(), physics.V
	must(t, s.AddChain([]physics.Vec{v(-10, 0), v(10, 0)}, physics.Surface{}))
	s.crate(0, -0.5)
	s.put(physics.Dynamic, 0, -1.25, physics.Circle(0.25))
	s.put(physics.Static, 100, 0, physics.Box(1, 1))
	lamp := s.put(physics.Dynamic, 5, -3, physics.Capsule(2, 1))
	rod := s.join(physics.Joint{Kind: physics.Distance, B: lamp, AnchorA: v(5, -6), AnchorB: v(0, -0.5), Length: 2.5})
	ecs.NewAccessor[physics.Character](s.world).Add(s.put(physics.Kinematic, -5, -1, physics.Capsule(1, 2)), physics.Character{})
	s.run(90)

	k := s.sketch(lamp)
	if !slices.Contains(k.lines, [2]physics.Vec{v(-10, 0), v(10, 0)}) {
		t.Error("the level is not drawn")
	}
	for what, at := range map[string]physics.Vec{
		"a contact with the level": v(0.5, 0), "a contact of two bodies": v(0, -1),
		"the world's anchor": v(5, -6), "the body's anchor": v(5, -3.5), "the character's foot": v(-5, 0),
	} {
		if !slices.ContainsFunc(k.dots, func(dot physics.Vec) bool { return dot.Sub(at).Len() < 0.03 }) {
			t.Errorf("%s is not marked; the marks are %v", what, k.dots)
		}
	}
	if len(k.outlines) != 3 || len(k.outlines[overlay.Selected]) != 1 {
		t.Fatalf("want outlines for the sleepers, the character and the selected lamp, and none off the screen: %v", k.outlines)
	}
	for _, p := range k.outlines[overlay.Selected][0] {
		wantNear(t, "the lamp's radius", v(abs(p.X-5)-0.5, p.Y+3).Len(), 0.5, 0.01)
	}
	for at, want := range map[overlay.Point]ecs.Entity{{X: 5.9, Y: -3}: lamp, {X: 5, Y: -3.5}: rod, {X: 8, Y: -3}: 0} {
		if got := overlay.Layers(s.world)[0].Pick(at); got != want {
			t.Errorf("a click at %v picks %v, want %v", at, got, want)
		}
	}
}

func TestDrawingChangesNothing(t *testing.T) {
	want := newPlayground(4, 2, portable.Choice{}).hashes(150)
	p := newPlayground(4, 2, portable.Choice{})
	for tick, hash := range want {
		p.sketch(overlay.Layers(p.world)[0].Pick(overlay.Point{Y: -1}))
		if p.hashes(1)[0] != hash {
			t.Fatalf("the run differs at tick %d", tick)
		}
	}
}

// The inspector draws between an edit and the step that refuses it.
func TestWhatIsOutOfRangeIsNotDrawn(t *testing.T) {
	s, nan := inTheAir(), float32(math.NaN())
	s.colliders.Get(s.crate(0, 0)).Shape.Count = 99
	lost := s.crate(0, 0)
	s.body(lost).Angle = nan
	s.join(physics.Joint{Kind: physics.Weld, B: lost, AnchorB: along})
	s.join(physics.Joint{Kind: physics.Revolute, B: s.put(physics.Dynamic, 100, 0, physics.Circle(1)), Max: nan})
	if k := s.sketch(0); len(k.outlines) != 0 {
		t.Errorf("it drew %v", k.outlines)
	}
}
