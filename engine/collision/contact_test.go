package collision_test

import (
	"fmt"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
)

func TestTouchAgreesWithFineSampling(t *testing.T) {
	const samples = 256
	r := fixed.NewRand(1)
	vec := func(lo, hi int) fixed.Vec { return fixed.V(lo+r.IntN(hi-lo), lo+r.IntN(hi-lo)) }
	touches := 0
	for range 5000 {
		a := collision.Body{At: vec(0, 60), Half: vec(1, 12), Moved: vec(-50, 50)}
		b := collision.Body{At: vec(0, 60), Half: vec(1, 12), Moved: vec(-50, 50)}
		// first returns the first sample at which they overlap when grown by slack.
		first := func(slack fixed.Num) int {
			for i := range samples + 1 {
				apart, reach := a.At.Sub(b.At).Sub(a.Moved.Sub(b.Moved).Scale(samples-i, samples)), a.Half.Add(b.Half)
				if apart.X.Abs() < reach.X+slack && apart.Y.Abs() < reach.Y+slack {
					return i
				}
			}
			return samples + 1
		}
		time, touch := collision.Touch(&a, &b)
		sample := (time * samples).Floor()
		if !touch && first(0) <= samples || touch && (sample > first(0) || sample+1 < first(fixed.One)) {
			t.Fatalf("%+v and %+v: touch %v at sample %d, sampled %d", a, b, touch, sample, first(0))
		}
		if touch {
			touches++
		}
	}
	if touches < 500 {
		t.Errorf("only %d cases touched", touches)
	}
}

func TestSharingAnEdgeIsNoTouch(t *testing.T) {
	a := collision.Body{Half: fixed.V(5, 5)}
	b := collision.Body{At: fixed.V(10, 0), Half: fixed.V(5, 5), Moved: fixed.V(0, 3)}
	if _, touch := collision.Touch(&a, &b); touch {
		t.Error("they touch")
	}
}

// A shot that crosses two thin walls within one tick meets both, the nearer first.
func ExampleDetector() {
	const walls collision.Layers = 1
	w := ecs.NewWorld()
	var s ecs.Schedule
	s.Add("move", motion.NewMover(w))
	s.Add("collide", collision.NewDetector(w))

	type wall struct {
		motion.Position
		collision.Box
	}
	for _, x := range []int{752, 252} {
		ecs.NewSpawner[wall](w).Spawn(wall{motion.Position{Vec: fixed.V(x, 0)}, collision.Box{Half: fixed.V(1, 50), Layer: walls}})
	}
	type shot struct {
		motion.Position
		motion.Velocity
		collision.Box
		collision.Sensor
	}
	ecs.NewSpawner[shot](w).Spawn(shot{
		Velocity: motion.Velocity{Vec: fixed.V(1000, 0)},
		Box:      collision.Box{Half: fixed.V(1, 1)},
		Sensor:   collision.Sensor{Mask: walls},
	})

	s.Run(w)
	for contact := range ecs.NewEvents[collision.Contact](w).All() {
		fmt.Println("wall at", ecs.NewAccessor[motion.Position](w).Get(contact.Other).X, "met at", contact.Time)
	}
	// Output:
	// wall at 252 met at 0.25
	// wall at 752 met at 0.75
}
