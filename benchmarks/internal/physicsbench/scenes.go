package physicsbench

import (
	"fmt"
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/internal/portable"
)

const (
	// pyramidBase gives 5,050 boxes, and tumblerSide 2,025 besides the drum and the ground.
	pyramidBase, tumblerSide = 100, 45
	// drumSpin is 25° a second.
	drumSpin = 25 * math.Pi / 180
)

type solid struct {
	physics.Body
	physics.Collider
}

// A yard is a world in meters, with y up, whose only system is the space.
type yard struct {
	world    *ecs.World
	space    *physics.Space
	schedule ecs.Schedule
	solids   *ecs.Spawner[solid]
	bodies   *ecs.Accessor[physics.Body]
	// checks each report if a part of the scene is not as it should be.
	checks []func() error
}

func newYard(noSleep bool, choice portable.Choice) *yard {
	w := ecs.NewWorld()
	*ecs.Resource[portable.Choice](w) = choice
	y := &yard{
		world: w, space: physics.NewSpace(w, physics.Config{Gravity: physics.V(0, -10), NoSleep: noSleep}),
		solids: ecs.NewSpawner[solid](w), bodies: ecs.NewAccessor[physics.Body](w),
	}
	y.schedule.Add("physics", y.space)
	return y
}

func (y *yard) run(steps int) {
	for range steps {
		y.schedule.Run(y.world)
	}
}

func (y *yard) check(int) error {
	for _, check := range y.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func wooden(shape physics.Shape) physics.Collider {
	return physics.Collider{Shape: shape, Friction: 0.6}
}

func (y *yard) box(kind physics.Kind, at physics.Vec, width, height float32) ecs.Entity {
	return y.solids.Spawn(solid{physics.Body{Kind: kind, Position: at}, wooden(physics.Box(width, height))})
}

// pyramid stacks boxes of one meter on a ground of their own, and returns them.
func (y *yard) pyramid(at physics.Vec, base int) (boxes []ecs.Entity) {
	y.box(physics.Static, at.Add(physics.V(0, -1)), 2*float32(base), 2)
	for row := range base {
		for i := range base - row {
			boxes = append(boxes, y.box(physics.Dynamic, at.Add(physics.V(float32(2*i+row-base+1)/2, float32(row)+0.5)), 1, 1))
		}
	}
	y.checks = append(y.checks, func() error {
		if top := y.bodies.Get(boxes[len(boxes)-1]).Position.Sub(at); top.Sub(physics.V(0, float32(base)-0.5)).Len() > 0.02*float32(base) {
			return fmt.Errorf("the top of a pyramid of %d rows is at %v", base, top)
		}
		return nil
	})
	return boxes
}

// tumbler puts side by side small boxes in a square drum that turns.
func (y *yard) tumbler(at physics.Vec, side int) {
	half := 10 * float32(side) / tumblerSide
	bare := ecs.NewSpawner[struct{ physics.Body }](y.world)
	bare.Spawn(struct{ physics.Body }{physics.Body{Position: at}})
	drum := bare.Spawn(struct{ physics.Body }{physics.Body{Kind: physics.Kinematic, Position: at, Spin: drumSpin}})
	for _, toWall := range []physics.Vec{{X: half}, {X: -half}, {Y: half}, {Y: -half}} {
		shape := physics.Box(1, 2*half)
		if toWall.X == 0 {
			shape = physics.Box(2*half, 1)
		}
		wall := wooden(shape.Moved(toWall, 0))
		wall.Density = 50
		// A new entity cannot be its parent's ancestor.
		_ = y.world.SetParent(ecs.NewSpawner[struct{ physics.Collider }](y.world).Spawn(struct{ physics.Collider }{wall}), drum)
	}
	var boxes []ecs.Entity
	for i := range side * side {
		place := physics.V(float32(2*(i%side)-side), float32(2*(i/side)-side)).Mul(0.2)
		boxes = append(boxes, y.box(physics.Dynamic, at.Add(place), 0.25, 0.25))
	}
	y.checks = append(y.checks, func() error {
		for _, e := range boxes {
			if from := y.bodies.Get(e).Position.Sub(at); from.Len() > half*math.Sqrt2 || y.space.Asleep(e) {
				return fmt.Errorf("a box at %v is out of the drum, or asleep", from)
			}
		}
		return nil
	})
}

// sleepers adds pyramids of ten boxes, and runs until all sleep.
func (y *yard) sleepers(count int) {
	const perRow = 40
	var boxes []ecs.Entity
	for i := 0; len(boxes) < count; i++ {
		boxes = append(boxes, y.pyramid(physics.V(float32(20+10*(i%perRow)), float32(10*(i/perRow))), 4)...)
	}
	y.run(60)
	y.checks = append(y.checks, func() error {
		for _, e := range boxes {
			if !y.space.Asleep(e) {
				return fmt.Errorf("the box at %v is awake", y.bodies.Get(e).Position)
			}
		}
		return nil
	})
}
