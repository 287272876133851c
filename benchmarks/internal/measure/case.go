package measure

import (
	"fmt"
	"testing"
)

// A Row is one figure beside its baseline. Lower is better unless the unit says
// otherwise.
type Row struct {
	Name     string  `json:"name"`
	N        int     `json:"n"`
	Value    float64 `json:"value"`
	Baseline float64 `json:"baseline"`
	Unit     string  `json:"unit"`
	// Allocs counts heap allocations in one run over all N.
	Allocs float64 `json:"allocs"`
	// Against says in a few words what the baseline is.
	Against string `json:"against"`
}

// A Unit turns the nanoseconds of one run into a row's figure.
type Unit struct {
	Name        string
	Nanoseconds float64
	// PerItem divides by the case's N.
	PerItem bool
}

// Of returns the figure for a run over n items.
func (u Unit) Of(r Result, n int) float64 {
	if u.PerItem {
		return r.Nanoseconds / u.Nanoseconds / float64(n)
	}
	return r.Nanoseconds / u.Nanoseconds
}

// A Case is a row that comes from timing Mullion and a baseline at size N.
type Case struct {
	Name, Against  string
	N              int
	Unit           Unit
	Ours, Baseline func(n int) Work
}

// Run measures each case and reports its row.
func Run(cases []Case, report func(Row)) error {
	for _, c := range cases {
		results, err := Compare(c.Ours(c.N), c.Baseline(c.N))
		if err != nil {
			return fmt.Errorf("%s at %d: %w", c.Name, c.N, err)
		}
		report(Row{
			Name: c.Name, N: c.N, Unit: c.Unit.Name, Against: c.Against, Allocs: results[0].Allocs,
			Value: c.Unit.Of(results[0], c.N), Baseline: c.Unit.Of(results[1], c.N),
		})
	}
	return nil
}

// Benchmark runs the same cases under go test -bench.
func Benchmark(b *testing.B, cases []Case) {
	b.Helper()
	for _, c := range cases {
		b.Run(fmt.Sprintf("%s/n=%d/mullion", c.Name, c.N), func(b *testing.B) { c.benchmark(b, c.Ours(c.N)) })
		b.Run(fmt.Sprintf("%s/n=%d/baseline", c.Name, c.N), func(b *testing.B) { c.benchmark(b, c.Baseline(c.N)) })
	}
}

func (c Case) benchmark(b *testing.B, work Work) {
	b.Helper()
	// b.StopTimer stops the world to read memory statistics, which costs far more
	// than most runs. So ns/op includes any Reset, and the case's unit does not.
	t := timer{Work: work}
	t.time(1)
	b.ReportAllocs()
	b.ResetTimer()
	elapsed := t.time(b.N)
	b.StopTimer()
	b.ReportMetric(c.Unit.Of(Result{Nanoseconds: float64(elapsed) / float64(b.N)}, c.N), c.Unit.Name)
	if work.Check != nil {
		if err := work.Check(t.runs); err != nil {
			b.Fatal(err)
		}
	}
}
