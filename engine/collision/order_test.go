package collision

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
)

func TestBothWaysOfSortingAgree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	entity := func(n int) ecs.Entity { return ecs.Entity(rng.Uint64N(3)<<(32+8*rng.IntN(4)) | rng.Uint64N(uint64(n))) }
	var spare []Contact
	for _, n := range []int{1, minRadixContacts - 1, minRadixContacts, 5000, 300} {
		contacts := make([]Contact, n)
		for i := range contacts {
			contacts[i] = Contact{entity(n/8 + 1), entity(n), fixed.Num(rng.Int32N(2) * rng.Int32N(int32(fixed.One)+1))}
		}
		want := slices.SortedFunc(slices.Values(contacts), compareContacts)
		contacts, spare = sortContacts(contacts, spare)
		if !slices.Equal(contacts, want) {
			t.Errorf("%d contacts are out of order", n)
		}
	}
}
