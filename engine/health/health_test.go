package health_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/health"
)

func TestSafetyAndHealing(t *testing.T) {
	h := health.Full(100)
	got := []int32{h.Take(10, 30, 5), h.Take(14, 30, 5), h.Take(15, -9, 5), h.Take(15, 30, 5)}
	if !slices.Equal(got, []int32{30, 0, 0, 30}) || h.HitAt != 15 {
		t.Errorf("took %v, leaving %+v", got, h)
	}
	h.Heal(math.MaxInt32)
	if h.Points != 100 {
		t.Errorf("healed to %d", h.Points)
	}
}

func ExampleDamage() {
	w := ecs.NewWorld()
	damage := health.NewDamage(w)
	crate := ecs.NewSpawner[struct{ health.Health }](w).Spawn(struct{ health.Health }{health.Full(25)})
	for seat := range 3 {
		fmt.Println("seat", seat, "deals", damage.Deal(crate, seat, 20, 0))
	}
	for death := range ecs.NewEvents[health.Death](w).All() {
		fmt.Println("killed by seat", death.By)
		w.Despawn(death.Entity)
	}
	fmt.Println("once it is gone:", damage.Deal(crate, 0, 20, 0))
	// Output:
	// seat 0 deals 20
	// seat 1 deals 5
	// seat 2 deals 0
	// killed by seat 1
	// once it is gone: 0
}
