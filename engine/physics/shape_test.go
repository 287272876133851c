package physics_test

import (
	"math"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/physics"
)

func corners(xy ...float32) []physics.Vec { return (&course{}).points(xy) }

func ring(count int, radius float32) (points []physics.Vec) {
	for i := range float32s(count) {
		points = append(points, physics.V(radius, 0).Rotate(2*math.Pi*i/float32(count)))
	}
	return points
}

func TestShapesHaveTheirAreaAndReach(t *testing.T) {
	for name, want := range map[string]struct {
		shape            physics.Shape
		area, right, top float64
	}{
		"box":                        {physics.Box(4, 2), 8, 2, 1},
		"circle":                     {physics.Circle(2), 4 * math.Pi, 2, 2},
		"standing capsule":           {physics.Capsule(2, 6), 8 + math.Pi, 1, 3},
		"lying capsule":              {physics.Capsule(6, 2), 8 + math.Pi, 3, 1},
		"square capsule":             {physics.Capsule(2, 2), math.Pi, 1, 1},
		"rounded box":                {physics.Box(4, 2).Rounded(1), 20 + math.Pi, 3, 2},
		"moved box":                  {physics.Box(4, 2).Moved(physics.V(0.5, 1), math.Pi/2), 8, 1.5, 1},
		"anticlockwise triangle":     {physics.Polygon(corners(-1, 1, 3, 1, -1, -3)...), 8, 2, 2},
		"polygon with needless ends": {physics.Polygon(corners(-2, -1, 0, -1, 2, -1, 2, -1, 2, 1, 0, 1, -2, 1, -2, 0, -2, -1)...), 8, 2, 1},
	} {
		s := newScene(physics.Config{})
		wantNear(t, "the mass of the "+name, s.Mass(s.put(physics.Dynamic, 0, 0, want.shape)), want.area, 1e-4)
		right, _ := s.Ray(physics.V(10, 0), physics.Vec{}, 0)
		top, _ := s.Ray(physics.V(0, -10), physics.Vec{}, 0)
		wantNear(t, "the right of the "+name, right.Point.X, want.right, 1e-4)
		wantNear(t, "the top of the "+name, -top.Point.Y, want.top, 1e-4)
	}
}

func TestBadShapesAndQuestionsAreRefusedWithTheRemedy(t *testing.T) {
	nan, s, o := float32(math.NaN()), newScene(physics.Config{}), physics.Vec{}
	for _, mistake := range []struct {
		want string
		do   func()
	}{
		{"Box: the width is 0; give one from 0.001 to 1000000", func() { physics.Box(0, 1) }},
		{"Box: the height is NaN", func() { physics.Box(1, nan) }},
		{"Circle: the radius is -1", func() { physics.Circle(-1) }},
		{"Capsule: the height is 2e+06", func() { physics.Capsule(1, 2e6) }},
		{"Rounded: the radius is -1", func() { physics.Box(4, 4).Rounded(-1) }},
		{"Rounded: the shape is empty", func() { physics.Shape{}.Rounded(1) }},
		{"Moved: the offset is {0 0} and the angle NaN", func() { physics.Box(1, 1).Moved(o, nan) }},
		{"Moved: the shape is empty", func() { physics.Shape{}.Moved(o, 1) }},
		{"Moved: the shape's Count", func() { physics.Shape{Count: 9}.Moved(o, 1) }},
		{"no area; give three or more", func() { physics.Polygon() }},
		{"no area; give three or more", func() { physics.Polygon(o, o, o) }},
		{"no area; give three or more", func() { physics.Polygon(corners(0, 0, 1, 1, 2, 2)...) }},
		{"not convex; give the corners in order", func() { physics.Polygon(corners(0, 0, 4, 0, 1, 1, 0, 4)...) }},
		{"not convex; give the corners in order", func() { physics.Polygon(corners(0, 0, 4, 4, 4, 0, 0, 4)...) }},
		{"9 corners; use at most 8", func() { physics.Polygon(ring(9, 5)...) }},
		{"point 1 is {NaN 0}", func() { physics.Polygon(corners(0, 0, nan, 0, 0, 1)...) }},
		{"Space.Ray: a point is {NaN 0}", func() { s.Ray(o, physics.V(nan, 0), 0) }},
		{"Space.Cast: the shape is empty", func() { s.Cast(physics.Shape{}, o, physics.V(1, 0), 0) }},
		{"Space.Overlap: a point is {0 2e+06}", func() { s.Overlap(physics.Circle(1), physics.V(0, 2e6), 0, nil) }},
	} {
		wantRefusal(t, mistake.want, mistake.do)
	}
}

func TestBadPartsOfALevelAreRefusedWithTheRemedy(t *testing.T) {
	s, square, plain := newScene(physics.Config{}), corners(0, 0, 4, 0, 4, 4, 0, 4), physics.Surface{}
	for _, refusal := range []struct {
		want string
		err  error
	}{
		{"no area; give three or more", s.AddSolid(nil, plain)},
		{"no area; give three or more", s.AddSolid(corners(0, 0, 1, 1, 2, 2), plain)},
		{"crosses itself near (2, 2)", s.AddSolid(corners(0, 0, 4, 4, 4, 0, 0, 4), plain)},
		{"10001 points; split it", s.AddSolid(ring(10_001, 1000), plain)},
		{"point 1 is (NaN, 0)", s.AddChain(corners(0, 0, float32(math.NaN()), 0), plain)},
		{"no length; give two or more", s.AddChain(corners(1, 1, 1, 1), plain)},
		{"one-way but upright", s.AddChain(corners(0, 0, 0, 4), physics.Surface{OneWay: true})},
		{"friction is -1", s.AddSolid(square, physics.Surface{Friction: -1})},
		{"restitution is 2", s.AddChain(square, physics.Surface{Restitution: 2})},
	} {
		if refusal.err == nil || !strings.Contains(refusal.err.Error(), refusal.want) {
			t.Errorf("the error is %v, want %q in it", refusal.err, refusal.want)
		}
	}
	if hits := s.Overlap(physics.Circle(5000), physics.Vec{}, 0, nil); len(hits) > 0 {
		t.Errorf("what was refused left %+v", hits)
	}
	s.run(1)
	wantRefusal(t, "make a door a Static body", func() { t.Error(s.AddSolid(square, plain)) })
}

func TestAHollowSolidIsOpenInItsHollow(t *testing.T) {
	c := newCourse(t, pull, physics.Vec{})
	c.polygon(0, 0, 0, 100, 100, 100, 100, 0, 80, 0, 80, 80, 20, 80, 20, 0)
	h := c.hero(physics.Box(12, 20), 50, -30, physics.Character{})
	h.run(60)
	h.walk(300, 20, h.grounded)
	h.wantAt(74, 70, 0.01)
}
