package ecsbench

import (
	"unsafe"

	"github.com/mullion/mullion/benchmarks/internal/measure"
)

// A placement is a byte array whose length numbers one copy of a loop. The
// compiler makes a copy of a generic function for each.
type placement any

type unshifted = [0]byte

// filler is what shift writes to. The gaps keep its writes from being merged.
var filler struct {
	a, _, b, _, c, _, d, _, e, _, f, _, g byte
	word                                  uint64
}

// shift inlines to a different length of code for each of 16 placements, and so
// moves the loop that follows it. On amd64 that is 0 to 60 bytes, which spans a
// line of the instruction cache.
func shift[P placement]() {
	n := unsafe.Sizeof(*new(P))
	if n&1 != 0 {
		filler.word = 1
	}
	if n&2 != 0 {
		filler.a = 1
	}
	if n&4 != 0 {
		filler.b, filler.c = 1, 1
	}
	if n&8 != 0 {
		filler.d, filler.e, filler.f, filler.g = 1, 1, 1, 1
	}
}

// queryCases returns the query rows, each with both its sides at every placement.
func queryCases() []measure.Case {
	cases := queriesAt[unshifted]()
	for _, shifted := range [][]measure.Case{
		queriesAt[[1]byte](), queriesAt[[2]byte](), queriesAt[[3]byte](), queriesAt[[4]byte](), queriesAt[[5]byte](),
		queriesAt[[6]byte](), queriesAt[[7]byte](), queriesAt[[8]byte](), queriesAt[[9]byte](), queriesAt[[10]byte](),
		queriesAt[[11]byte](), queriesAt[[12]byte](), queriesAt[[13]byte](), queriesAt[[14]byte](), queriesAt[[15]byte](),
	} {
		for i, c := range shifted {
			// Memory limits a loop over a million, and 16 such worlds take gigabytes.
			if c.N < 1_000_000 {
				cases[i].Copies = append(cases[i].Copies, measure.Sides{Ours: c.Ours, Baseline: c.Baseline})
			}
		}
	}
	return cases
}

func queriesAt[P placement]() []measure.Case {
	var cases []measure.Case
	add := func(name string, ours, baseline workload, against string, larger ...int) {
		for _, n := range append([]int{1024, 16384}, larger...) {
			cases = append(cases, measure.Case{Name: name, N: n, Ours: ours, Baseline: baseline, Against: against, Unit: perEntity()})
		}
	}
	add("query2comp", query(amongStill, moveRows[P]), plainMove[P](1), "two slices", 1_000_000)
	add("query2comp_columns", query(amongStill, moveColumns[P]), plainMove[P](1), "two slices", 1_000_000)
	add("query6comp", querySix(sumEach[P]), plainSum[P], "six slices")
	add("query6comp_all", querySix(sumRows[P]), plainSum[P], "six slices")
	add("query6comp_columns", querySix(sumColumns[P]), plainSum[P], "six slices")
	add("query32arch", query(over32Tables, moveRows[P]), plainMove[P](32), "32 pairs of slices")
	add("query32arch_columns", query(over32Tables, moveColumns[P]), plainMove[P](32), "32 pairs of slices")
	add("query256arch", query(among256Tables, moveRows[P]), plainMove[P](1), "two slices")
	add("query256arch_columns", query(among256Tables, moveColumns[P]), plainMove[P](1), "two slices")
	return cases
}
