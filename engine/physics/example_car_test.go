package physics_test

import (
	"fmt"
	"log"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/physics"
)

// Drive is one car, seen from above.
type Drive struct{}

func (Drive) Info() engine.Info { return engine.Info{Name: "drive", MaxPlayers: 1} }

func (Drive) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	space, seats, bodies := physics.NewSpace(w, physics.Config{Meter: 30}), engine.NewSeats(w), ecs.NewAccessor[physics.Body](w)
	car := ecs.NewSpawner[Thing](w).Spawn(Thing{
		physics.Body{Kind: physics.Dynamic, Damping: 1}, physics.Collider{Shape: physics.Box(60, 30)},
	})
	s.Add("drive", ecs.SystemFunc(func(*ecs.World) {
		body, in := bodies.Get(car), seats.Input(0)
		ahead, side := physics.V(1, 0).Rotate(body.Angle), physics.V(0, 1).Rotate(body.Angle)
		body.Force = ahead.Mul(-6 * float32(in.Y) * space.Mass(car))
		body.Velocity = body.Velocity.Sub(side.Mul(0.15 * body.Velocity.Dot(side)))
		body.Spin = float32(in.X) / 45
		space.Wake(car)
	}))
	s.Add("physics", space)
	return nil
}

// A car turns right at full throttle. A smoother gives its view the angle between two ticks.
func ExampleBody_car() {
	local, err := engine.NewLocal(Drive{}, engine.Match{Players: 1}, 1)
	if err != nil {
		log.Fatal(err)
	}
	feed := local.Feed()
	smooth := engine.NewSmoother(feed, (*physics.Body).XY).WithAngle(func(b *physics.Body) float32 { return b.Angle })
	for range 30 {
		local.Step(engine.Input{X: 90, Y: -127})
	}
	feed.EndFrame(time.Second/120, 0.5)
	for e, body := range ecs.NewQuery[physics.Body](feed.World()).All() {
		angle := smooth.Angle(e, body)
		fmt.Printf("at %.0f, facing %.3f and drawn at %.3f\n", body.Position, body.Angle, angle)
	}
	// Output: at {68 38}, facing 1.000 and drawn at 0.983
}
