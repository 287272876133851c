package main

import (
	"math"
	"testing"
)

// Two random players differ by as much as their luck does, which makes the
// favorite's chance uniform between a half and one.
func TestTheBaselineIsThreeInFour(t *testing.T) {
	s := newSimulation(games()[0], 2000, 1)
	r := s.run(1, 8000)
	if got := r.mean(r.atRandom); math.Abs(got-0.75) > 0.015 {
		t.Errorf("at random the favorite wins %.3f", got)
	}
}

func TestTheQueueBeatsRandomMatchingAndFindsSkill(t *testing.T) {
	for i, want := range []struct{ favorite, correlation float64 }{{0.65, 0.9}, {0.72, 0.5}, {0.65, 0.94}} {
		g := games()[i]
		s := newSimulation(g, 1000, 1)
		s.warmUp(30)
		correlation, r := s.correlation(), s.run(1, 4000)
		if correlation < want.correlation || r.mean(r.favorite) > want.favorite || r.wait(0.95) > 35 || r.wait(1) > 90 || len(r.waits) < 3500 {
			t.Errorf("%s: correlation %.2f; the favorite wins %.3f; of %d waits, the 95th is %.0f s and the longest %.0f s",
				g.name, correlation, r.mean(r.favorite), len(r.waits), r.wait(0.95), r.wait(1))
		}
	}
}
