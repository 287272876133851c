// These tests are copied into a new platformer, and run there.
package game

import (
	"math/rand/v2"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/enginetest"
	"github.com/mullion/mullion/engine/physics"
)

var still, jump, right = engine.Input{}, engine.Input{Buttons: Jump}, engine.Input{X: 127}

type player struct {
	*enginetest.Match
	heroes *ecs.Query2[physics.Body, physics.Character]
}

// dropAt puts the hero at a place, and lets it land.
func dropAt(t *testing.T, x, y float32) player {
	match := enginetest.Start(t, Game{}, engine.Match{Players: 1})
	p := player{match, ecs.NewQuery2[physics.Body, physics.Character](match.World())}
	p.Hold(1, still)
	p.body().Position = physics.V(x, y)
	p.Hold(60, still)
	return p
}

func (p player) body() *physics.Body {
	for _, row := range p.heroes.All() {
		return row.A
	}
	return nil
}

func (p player) onGround() bool {
	for _, row := range p.heroes.All() {
		return row.B.OnGround
	}
	return false
}

func TestAJumpIsHigherTheLongerItIsHeld(t *testing.T) {
	var heights []float32
	for _, held := range []int{1, 8, 40} {
		p := dropAt(t, 48, 190)
		ground, top := p.body().Position.Y, p.body().Position.Y
		for tick := range 60 {
			p.Hold(1, map[bool]engine.Input{true: jump}[tick < held])
			top = min(top, p.body().Position.Y)
		}
		heights = append(heights, ground-top)
	}
	if heights[0] < 12 || heights[1] < heights[0]+12 || heights[2] < heights[1]+8 || heights[2] < 3*16 {
		t.Errorf("the jumps are %v pixels high", heights)
	}
}

func TestAJumpMayComeALittleEarly(t *testing.T) {
	fall := func() player {
		p := dropAt(t, 48, 190)
		p.body().Position.Y -= 60
		p.Hold(1, still)
		return p
	}
	ticks := 0
	for p := fall(); !p.onGround(); ticks++ {
		p.Hold(1, still)
	}
	for early, want := range map[int]bool{1: true, 5: true, 12: false} {
		p := fall()
		p.Hold(ticks-early, still)
		p.Hold(early+2, jump)
		if jumped := !p.onGround(); jumped != want {
			t.Errorf("pressed %d ticks before landing: jumped is %v", early, jumped)
		}
	}
}

func TestAJumpMayComeALittleLate(t *testing.T) {
	for late, want := range map[int]bool{0: true, 4: true, 9: false} {
		p := dropAt(t, 240, 100)
		for p.onGround() {
			p.Hold(1, right)
		}
		p.Hold(late, right)
		p.Hold(1, jump)
		if jumped := p.body().Velocity.Y < 0; jumped != want {
			t.Errorf("pressed %d ticks after the edge: jumped is %v", late, jumped)
		}
	}
}

func TestDownDropsThroughABranch(t *testing.T) {
	p := dropAt(t, 240, 100)
	branch := p.body().Position.Y
	p.Hold(2, engine.Input{Y: 127})
	p.Hold(60, still)
	if fell := p.body().Position.Y - branch; fell < 40 || !p.onGround() {
		t.Errorf("fell by %v", fell)
	}
}

func TestAHeroTipsTheSeeSawAndThrowsTheCrate(t *testing.T) {
	p := dropAt(t, 900, 100)
	var plank, crate *physics.Body
	find := func() {
		for _, row := range ecs.NewQuery2[Thing, physics.Body](p.World()).All() {
			switch row.A.ID {
			case 22:
				plank = row.B
			case 19:
				crate = row.B
			}
		}
	}
	find()
	tilt, low := plank.Angle, crate.Position.Y
	p.body().Position = physics.V(1030, 120)
	top := low
	for range 90 {
		p.Hold(1, still)
		find()
		top = min(top, crate.Position.Y)
	}
	if tilt < 0.1 || plank.Angle > -0.1 || low-top < 16 {
		t.Errorf("the plank turned from %v to %v, and the crate rose by %v", tilt, plank.Angle, low-top)
	}
}

// The search goes on at random from the first state that it has seen of each place and score.
func TestOnePlayerCanCatchEveryFirefly(t *testing.T) {
	type place struct{ x, y, score int }
	p, random := dropAt(t, 48, 190), rand.New(rand.NewPCG(1, 2))
	seen, states, best := map[place]bool{}, []*ecs.State{{}}, 0
	p.World().Save(states[0])
	for range 20_000 {
		p.World().Restore(states[random.IntN(len(states))])
		for range 6 {
			p.Hold(4+random.IntN(20), engine.Input{X: int8(127 * (random.IntN(3) - 1)), Buttons: Jump * engine.Buttons(random.IntN(2))})
			if p.Outcome().Cleared {
				return
			}
			at := place{int(p.body().Position.X / 16), int(p.body().Position.Y / 16), int(p.Outcome().Score)}
			if at.score > best {
				best, states = at.score, nil
			}
			if at.score == best && !seen[at] && !p.Outcome().Over {
				seen[at], states = true, append(states, &ecs.State{})
				p.World().Save(states[len(states)-1])
			}
		}
	}
	t.Errorf("caught at most %d", best)
}
