package physics_test

import (
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/snapshot"
)

// A collapse is pyramids that heavy balls are knocking down. It is large enough to have its contacts regrouped.
type collapse struct {
	*scene
	codec  *snapshot.Codec
	crates []ecs.Entity
}

func newCollapse(t *testing.T) collapse {
	t.Helper()
	const pyramids, base = 32, 20
	c := collapse{scene: newScene(physics.Config{Gravity: physics.V(0, gravity), NoSleep: true})}
	for i := range pyramids {
		x := 60 * float32(i)
		c.put(physics.Static, x, 1, physics.Box(60, 2))
		for _, e := range c.pyramid(base) {
			c.body(e).Position.X += x
			c.crates = append(c.crates, e)
		}
		ball := c.put(physics.Dynamic, x-9, -9, physics.Circle(1.5))
		c.body(ball).Velocity.X, c.colliders.Get(ball).Density = 15+float32(i), 20
	}
	var err error
	c.codec, err = snapshot.NewCodec(c.world)
	must(t, err)
	return c
}

func TestALateJoinAndARestoreInTheMiddleOfACollapse(t *testing.T) {
	const joinTick, ticks = 21, 12
	server, late, restored := newCollapse(t), newCollapse(t), newCollapse(t)
	server.run(joinTick)
	var sent, received snapshot.Snapshot
	must(t, server.codec.Capture(&sent))
	must(t, late.codec.Decode(&received, server.codec.Encode(nil, &sent, nil), nil))
	must(t, late.codec.Apply(&received))
	var saved ecs.State
	server.world.Save(&saved)
	restored.world.Restore(&saved)
	restored.run(5)
	restored.world.Restore(&saved)

	for tick := range ticks {
		server.touched, server.separated = nil, nil
		for _, c := range []collapse{server, late, restored} {
			c.run(1)
		}
		if want := server.codec.Hash(); late.codec.Hash() != want || restored.codec.Hash() != want {
			t.Fatalf("%d ticks on, the hashes are %x after a join and %x after a restore, want %x", tick+1, late.codec.Hash(), restored.codec.Hash(), want)
		}
		// Besides the crates, the world holds a few other bodies and an entity for each contact.
		if contacts := server.world.Len() - len(server.crates); contacts < 8500 || len(server.touched) < 20 || len(server.separated) < 20 {
			t.Fatalf("this is no large collapse: of about %d contacts, %d began and %d ended", contacts, len(server.touched), len(server.separated))
		}
	}
	for _, e := range server.crates {
		if at := server.body(e).Position; at.Y > -0.25 {
			t.Fatalf("a crate at %v has sunk into the ground", at)
		}
	}
}
