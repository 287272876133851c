package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
)

const (
	tile = 16
	pull = 900
)

// A course is a scene in pixels with a level, for characters. All its positions are given from base.
type course struct {
	*scene
	t          *testing.T
	base       physics.Vec
	weightless bool
	characters *ecs.Accessor[physics.Character]
	// outlines are the level's solids, less base.
	outlines [][]physics.Vec
}

func newCourse(t *testing.T, gravity float32, base physics.Vec) *course {
	s := newScene(physics.Config{Gravity: physics.V(0, gravity), Meter: tile})
	return &course{scene: s, t: t, base: base, weightless: gravity == 0, characters: ecs.NewAccessor[physics.Character](s.world)}
}

// A build is a hero's shape, by the size of its box.
type build func(width, height float32) physics.Shape

// everyHero runs a test for a box and a capsule, near the origin and far from it.
func everyHero(t *testing.T, gravity float32, test func(c *course, shape build)) {
	for _, name := range []string{"box", "capsule"} {
		for _, base := range []physics.Vec{{}, {X: 30000, Y: -30000}} {
			t.Run(fmt.Sprint(name, base), func(t *testing.T) {
				test(newCourse(t, gravity, base), map[string]build{"box": physics.Box, "capsule": physics.Capsule}[name])
			})
		}
	}
}

func (c *course) points(xy []float32) (points []physics.Vec) {
	for i := 0; i < len(xy); i += 2 {
		points = append(points, c.base.Add(physics.V(xy[i], xy[i+1])))
	}
	return points
}

func (c *course) polygon(xy ...float32) {
	c.t.Helper()
	points := c.points(xy)
	if err := c.AddSolid(points, physics.Surface{Friction: 0.6}); err != nil {
		c.t.Fatal(err)
	}
	for i := range points {
		points[i] = points[i].Sub(c.base)
	}
	c.outlines = append(c.outlines, points)
}

func (c *course) block(left, top, right, bottom float32) {
	c.t.Helper()
	c.polygon(left, top, right, top, right, bottom, left, bottom)
}

func (c *course) oneWay(xy ...float32) {
	c.t.Helper()
	if err := c.AddChain(c.points(xy), physics.Surface{OneWay: true}); err != nil {
		c.t.Fatal(err)
	}
}

// floor adds ground whose top is at y = 0.
func (c *course) floor() { c.block(-2000, 0, 2000, 64) }

// draw adds a solid for each tile: # is whole, and / and \ are slopes.
func (c *course) draw(rows ...string) {
	for row, line := range rows {
		for column, kind := range line {
			x, y := float32(column*tile), float32(row*tile)
			switch kind {
			case '#':
				c.block(x, y, x+tile, y+tile)
			case '/':
				c.polygon(x, y+tile, x+tile, y, x+tile, y+tile)
			case '\\':
				c.polygon(x, y, x+tile, y+tile, x, y+tile)
			}
		}
	}
}

func (c *course) thing(kind physics.Kind, x, y float32, shape physics.Shape) ecs.Entity {
	return c.put(kind, c.base.X+x, c.base.Y+y, shape)
}

type hero struct {
	*course
	entity ecs.Entity
}

// hero spawns a character with its middle at (x, y).
func (c *course) hero(shape physics.Shape, x, y float32, settings physics.Character) hero {
	e := c.thing(physics.Static, x, y, shape)
	c.characters.Add(e, settings)
	return hero{c, e}
}

func (h hero) state() *physics.Character { return h.characters.Get(h.entity) }
func (h hero) velocity() *physics.Vec    { return &h.body(h.entity).Velocity }
func (h hero) at() physics.Vec           { return h.body(h.entity).Position.Sub(h.base) }

// walk holds a speed to the right, and calls each after every tick.
func (h hero) walk(speed float32, ticks int, each ...func()) {
	for range ticks {
		h.velocity().X = speed
		h.run(1)
		for _, f := range each {
			f()
		}
	}
}

// steer holds a velocity, as in a view from above.
func (h hero) steer(x, y float32, ticks int) {
	for range ticks {
		*h.velocity() = physics.V(x, y)
		h.run(1)
	}
}

func (h hero) grounded() {
	h.t.Helper()
	if !h.state().OnGround {
		h.t.Fatalf("it is off the ground at %v", h.at())
	}
}

func (h hero) wantAt(x, y, tolerance float64) {
	h.t.Helper()
	if at := h.at(); !(math.Hypot(float64(at.X)-x, float64(at.Y)-y) <= tolerance) {
		h.t.Errorf("it is at %v, want {%v %v} within %v", at, x, y, tolerance)
	}
}
