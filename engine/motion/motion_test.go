package motion_test

import (
	"fmt"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
)

type mover struct {
	motion.Position
	motion.Velocity
}

func spawn(w *ecs.World, at, velocity fixed.Vec) ecs.Entity {
	return ecs.NewSpawner[mover](w).Spawn(mover{motion.Position{Vec: at}, motion.Velocity{Vec: velocity}})
}

// steered returns a schedule of one steering system and the mover.
func steered(w *ecs.World, steering ecs.System) *ecs.Schedule {
	var s ecs.Schedule
	s.Add("steer", steering)
	s.Add("move", motion.NewMover(w))
	return &s
}

func TestRoutePassesItsPointsAtAnEvenSpeed(t *testing.T) {
	points := []fixed.Vec{fixed.V(0, 0), fixed.V(100, 0), fixed.V(600, 400), fixed.V(600, 400), fixed.V(900, 400)}
	offset, speed := fixed.V(0, 50), fixed.Int(4)
	w := ecs.NewWorld()
	s := steered(w, motion.NewRouter(w, motion.NewPath(points...)))
	e := spawn(w, offset, fixed.Vec{})
	ecs.NewAccessor[motion.Route](w).Add(e, motion.Route{Speed: speed, Offset: offset})
	at, velocity, next := ecs.NewAccessor[motion.Position](w).Get(e), ecs.NewAccessor[motion.Velocity](w).Get(e), 1
	for tick := range 400 {
		s.Run(w)
		if (velocity.Len() - speed).Abs() > speed/8 {
			t.Fatalf("tick %d: speed %v", tick, velocity.Len())
		}
		for next < len(points) && at.Within(points[next].Add(offset), speed) {
			next++
		}
	}
	if next < len(points) || at.X < fixed.Int(1300) {
		t.Errorf("passed %d points, and ran on to %v", next, at.Vec)
	}
}

func TestPathOfOnePointStaysThere(t *testing.T) {
	if got := motion.NewPath(fixed.V(3, 4), fixed.V(3, 4)).At(99, fixed.One); got != fixed.V(3, 4) {
		t.Errorf("got %v", got)
	}
}

func TestHomingTurnsNoFasterThanItMayAndOutlivesItsTarget(t *testing.T) {
	w := ecs.NewWorld()
	s := steered(w, motion.NewHomer(w))
	goal, turn := fixed.V(-300, 200), fixed.Degrees(4)
	target, missile := spawn(w, goal, fixed.Vec{}), spawn(w, fixed.Vec{}, fixed.V(5, 0))
	ecs.NewAccessor[motion.Homing](w).Add(missile, motion.Homing{Target: target, Speed: fixed.Int(5), Turn: turn})
	positions, velocities := ecs.NewAccessor[motion.Position](w), ecs.NewAccessor[motion.Velocity](w)
	for tick := 0; !positions.Get(missile).Within(goal, fixed.Int(20)); tick++ {
		before := velocities.Get(missile).Angle()
		s.Run(w)
		if turned := (velocities.Get(missile).Angle() - before).Signed(); tick > 200 || max(turned, -turned) > int(turn)+3 {
			t.Fatalf("tick %d: turned %d", tick, turned)
		}
	}
	w.Despawn(target)
	before := *velocities.Get(missile)
	for range 20 {
		s.Run(w)
	}
	if *velocities.Get(missile) != before {
		t.Error("it still steers")
	}
}

func TestCullerKeepsTheEdgesAndWhatItsFilterLeavesOut(t *testing.T) {
	w := ecs.NewWorld()
	s := steered(w, motion.NewCuller(w, fixed.V(-10, -10), fixed.V(10, 10), ecs.Without[motion.Acceleration]()))
	kept := map[ecs.Entity]bool{}
	for at, inside := range map[fixed.Vec]bool{fixed.V(10, -10): true, fixed.V(11, 0): false, fixed.V(0, -11): false, fixed.V(-30000, 0): false} {
		kept[spawn(w, at, fixed.Vec{})] = inside
	}
	exempt := spawn(w, fixed.V(99, 99), fixed.Vec{})
	ecs.NewAccessor[motion.Acceleration](w).Add(exempt, motion.Acceleration{})
	kept[exempt] = true
	s.Run(w)
	for e, want := range kept {
		if w.Alive(e) != want {
			t.Errorf("%v alive: want %v", e, want)
		}
	}
}

func Example() {
	w := ecs.NewWorld()
	var s ecs.Schedule
	s.Add("gravity", motion.NewAccelerator(w))
	s.Add("move", motion.NewMover(w))

	type ball struct {
		motion.Position
		motion.Velocity
		motion.Acceleration
	}
	thrown := ecs.NewSpawner[ball](w).Spawn(ball{
		Velocity:     motion.Velocity{Vec: fixed.V(2, -3)},
		Acceleration: motion.Acceleration{Vec: fixed.V(0, 1)},
	})
	for range 5 {
		s.Run(w)
		fmt.Print(ecs.NewAccessor[motion.Position](w).Get(thrown).Vec)
	}
	// Output: {2 -2}{4 -3}{6 -3}{8 -2}{10 0}
}
