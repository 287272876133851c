package nettest_test

import (
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/net/nettest"
)

// wrecking is a game in which each player rolls a heavy ball at a pyramid of crates.
type wrecking struct{}

type thing struct {
	physics.Body
	physics.Collider
}

func (wrecking) Info() engine.Info {
	return engine.Info{Name: "wrecking", Title: "Wrecking", MinPlayers: 1, MaxPlayers: 2, Deterministic: true}
}

func (wrecking) Setup(w *ecs.World, schedule *ecs.Schedule, _ engine.Match) error {
	space, seats := physics.NewSpace(w, physics.Config{Gravity: physics.V(0, 900), Meter: 16}), engine.NewSeats(w)
	floor := []physics.Vec{{X: -300, Y: -400}, {X: -200}, {X: 200}, {X: 300, Y: -400}}
	if err := space.AddChain(floor, physics.Surface{Friction: 0.6}); err != nil {
		return err
	}
	things := ecs.NewSpawner[thing](w)
	spawn := func(x, y float32, shape physics.Shape, density float32) ecs.Entity {
		return things.Spawn(thing{physics.Body{Kind: physics.Dynamic, Position: physics.V(x, y)}, physics.Collider{Shape: shape, Friction: 0.6, Density: density}})
	}
	balls := [2]ecs.Entity{spawn(-180, -16, physics.Circle(16), 4), spawn(180, -16, physics.Circle(16), 4)}
	for row := range 6 {
		for i := range 6 - row {
			spawn(float32(8*(2*i+row-5)), float32(-8-16*row), physics.Box(16, 16), 1)
		}
	}
	bodies := ecs.NewAccessor[physics.Body](w)
	schedule.Add("roll", ecs.SystemFunc(func(*ecs.World) {
		for seat := range seats.All() {
			space.Push(balls[seat], physics.V(float32(seats.Input(seat).X), 0).Mul(3), bodies.Get(balls[seat]).Position)
		}
	}))
	schedule.Add("physics", space)
	return nil
}

func TestACollapseStaysInStepOverABadLink(t *testing.T) {
	for _, sync := range []string{"inputs", "snapshots"} {
		nettest.Run(t, nettest.Config{Game: wrecking{}, Players: 2, Link: "150ms,15ms,5%", Sync: sync}, func(t *testing.T, m *nettest.Match) {
			for turn := range 8 {
				m.Player(turn % 2).Hold(engine.Input{X: int8(127 - turn%3*127)})
				m.Play(700 * time.Millisecond)
				if turn == 1 {
					m.Player(1).Reconnect()
				}
			}
			tilted := 0
			for _, row := range ecs.NewQuery2[physics.Body, physics.Collider](m.Player(0).Feed().World()).All() {
				if row.B.Shape.Radius == 0 && row.A.Angle*row.A.Angle > 0.1 {
					tilted++
				}
			}
			if tilted < 3 {
				t.Errorf("with %s, only %d crates have toppled", sync, tilted)
			}
			t.Logf("%+v", m.Player(0).Stats())
		})
	}
}
