// Package ecsbench holds the ecs suite. Its workloads are those of the public
// go-ecs-benchmarks project, with a few more for what only Mullion has.
package ecsbench

import (
	"fmt"

	"github.com/mullion/mullion/benchmarks/internal/measure"
)

// Every component is two float64.
type (
	pair     struct{ X, Y float64 }
	position pair
	velocity pair

	c1  pair
	c2  pair
	c3  pair
	c4  pair
	c5  pair
	c6  pair
	c7  pair
	c8  pair
	c9  pair
	c10 pair
)

type (
	still  struct{ position }
	moving struct {
		position
		velocity
	}
	ten struct {
		c1
		c2
		c3
		c4
		c5
		c6
		c7
		c8
		c9
		c10
	}
	eleven struct {
		position
		c1
		c2
		c3
		c4
		c5
		c6
		c7
		c8
		c9
		c10
	}
)

type workload = func(n int) measure.Work

// Cases returns the suite. A name that ends in _columns or _batch is the bulk
// form of the row before it.
func Cases() []measure.Case {
	cases := queryCases()
	sizes := []int{1024, 16384}
	add := func(name string, ours, baseline workload, against string, sizes ...int) {
		for _, n := range sizes {
			cases = append(cases, measure.Case{
				Name: name, N: n, Ours: ours, Baseline: baseline, Against: against, Unit: perEntity(),
			})
		}
	}
	withMillion := []int{1024, 16384, 1_000_000}

	add("random", random, plainRandom, "a slice, by unchecked index", withMillion...)

	add("create2comp", create[moving](false), plainCreate(2), "append to slices", sizes...)
	add("create2comp_batch", create[moving](true), plainCreate(2), "append to slices", sizes...)
	add("create2comp_alloc", grow, plainGrow, "append to empty slices", withMillion...)
	add("create10comp", create[ten](false), plainCreate(10), "append to slices", sizes...)
	add("create10comp_batch", create[ten](true), plainCreate(10), "append to slices", sizes...)
	add("add_remove", addRemove[still](false), plainAddRemove(1), "move rows between slices", sizes...)
	add("add_remove_batch", addRemove[still](true), plainAddRemove(1), "move rows between slices", sizes...)
	add("add_remove_large", addRemove[eleven](false), plainAddRemove(11), "move rows between slices", sizes...)
	add("add_remove_large_batch", addRemove[eleven](true), plainAddRemove(11), "move rows between slices", sizes...)
	add("delete2comp", despawn[moving](false), plainDelete(2), "swap-remove from slices", sizes...)
	add("delete2comp_batch", despawn[moving](true), plainDelete(2), "swap-remove from slices", sizes...)
	add("delete10comp", despawn[ten](false), plainDelete(10), "swap-remove from slices", sizes...)
	add("delete10comp_batch", despawn[ten](true), plainDelete(10), "swap-remove from slices", sizes...)
	add("save_restore", saveRestore(false), plainCopyTwice, "copy the same bytes twice", withMillion...)
	add("save_restore_other", saveRestore(true), plainCopyTwice, "copy the same bytes twice", sizes...)
	add("save_restore_lists", saveRestoreLists, plainCopyLists, "copy the same bytes twice", 1000)

	return append(cases,
		measure.Case{
			Name: "query_start", N: 1, Ours: query(amongStill, moveRows[unshifted]), Baseline: plainMove[unshifted](1),
			Against: "two slices", Unit: measure.Unit{Name: "ns", Nanoseconds: 1},
		},
		measure.Case{
			Name: "new_world", N: 1, Ours: newWorld, Baseline: plainNewWorld, Against: "a struct of two maps",
			Unit: measure.Unit{Name: "us", Nanoseconds: 1000},
		})
}

func perEntity() measure.Unit { return measure.Unit{Name: "ns/entity", Nanoseconds: 1, PerItem: true} }

func expect[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("%s is %v, want %v", what, got, want)
	}
	return nil
}
