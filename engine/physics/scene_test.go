package physics_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/internal/portable"
)

const gravity = 10

type solid struct {
	physics.Body
	physics.Collider
}

// A scene is a world in meters, with y down, whose only system is the space.
type scene struct {
	*physics.Space
	world     *ecs.World
	schedule  ecs.Schedule
	solids    *ecs.Spawner[solid]
	bodies    *ecs.Accessor[physics.Body]
	colliders *ecs.Accessor[physics.Collider]
	// touched and separated have every event so far.
	touched   []physics.Touched
	separated []physics.Separated
}

func newScene(config physics.Config) *scene { return newSceneWith(config, portable.Choice{}) }

func newSceneWith(config physics.Config, choice portable.Choice) *scene {
	w := ecs.NewWorld()
	*ecs.Resource[portable.Choice](w) = choice
	s := &scene{
		Space: physics.NewSpace(w, config), world: w, solids: ecs.NewSpawner[solid](w),
		bodies: ecs.NewAccessor[physics.Body](w), colliders: ecs.NewAccessor[physics.Collider](w),
	}
	s.schedule.Add("physics", s.Space)
	return s
}

// onEarth returns a scene with gravity, and a static floor whose top is at y = 0.
func onEarth() (s *scene, floor ecs.Entity) {
	s = newScene(physics.Config{Gravity: physics.V(0, gravity)})
	return s, s.put(physics.Static, 0, 1, physics.Box(200, 2))
}

// put spawns a body with the friction of wood.
func (s *scene) put(kind physics.Kind, x, y float32, shape physics.Shape) ecs.Entity {
	return s.solids.Spawn(solid{physics.Body{Kind: kind, Position: physics.V(x, y)}, physics.Collider{Shape: shape, Friction: 0.6}})
}

func (s *scene) crate(x, y float32) ecs.Entity {
	return s.put(physics.Dynamic, x, y, physics.Box(1, 1))
}

func (s *scene) part(of ecs.Entity, c physics.Collider) ecs.Entity {
	e := s.world.Spawn()
	s.colliders.Add(e, c)
	if err := s.world.SetParent(e, of); err != nil {
		panic(err)
	}
	return e
}

func (s *scene) pyramid(base int) (crates []ecs.Entity) {
	for row := range base {
		for i := range base - row {
			crates = append(crates, s.crate(float32(2*i+row-base+1)/2, -0.5-float32(row)))
		}
	}
	return crates
}

func (s *scene) body(e ecs.Entity) *physics.Body { return s.bodies.Get(e) }

func (s *scene) run(ticks int) {
	for range ticks {
		s.schedule.Run(s.world)
		for event := range ecs.NewEvents[physics.Touched](s.world).All() {
			s.touched = append(s.touched, event)
		}
		for event := range ecs.NewEvents[physics.Separated](s.world).All() {
			s.separated = append(s.separated, event)
		}
	}
}

func wantNear(t *testing.T, what string, got float32, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Errorf("%s is %v, want %.5g within %v", what, got, want, tolerance)
	}
}

func wantRefusal(t *testing.T, want string, do func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "physics: ") || !strings.Contains(got, want) {
			t.Errorf("the panic is %q, want %q in it", got, want)
		}
	}()
	do()
}
