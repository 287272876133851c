package measure

import (
	"reflect"
	"testing"
)

func TestARowHoldsTheMediansAndSpreadOfItsPlacements(t *testing.T) {
	c := Case{N: 10, Unit: Unit{Nanoseconds: 1, PerItem: true}}
	got := c.row([]Result{
		{Nanoseconds: 90}, {Nanoseconds: 60, Allocs: 5},
		{Nanoseconds: 10, Allocs: 2}, {Nanoseconds: 80},
		{Nanoseconds: 40}, {Nanoseconds: 50},
		{Nanoseconds: 20}, {Nanoseconds: 70},
	})
	want := Row{N: 10, Value: 3, Baseline: 6.5, Allocs: 2, Spread: &Spread{4, [2]float64{1, 9}, [2]float64{5, 8}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("four placements gave %+v, %+v; want %+v, %+v", got, got.Spread, want, want.Spread)
	}
	got = c.row([]Result{{Nanoseconds: 90}, {Nanoseconds: 60}})
	if want := (Row{N: 10, Value: 9, Baseline: 6}); got != want {
		t.Errorf("one placement gave %+v, want %+v", got, want)
	}
}
