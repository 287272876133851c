package measure

import (
	"fmt"
	"slices"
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
	// Spread is set if Value and Baseline are medians over placements of the code.
	Spread *Spread `json:"spread,omitempty"`
}

// A Spread holds the lowest and the highest figure of each side.
type Spread struct {
	Placements int        `json:"placements"`
	Value      [2]float64 `json:"value"`
	Baseline   [2]float64 `json:"baseline"`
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
	// Copies holds the same two sides, compiled again at other addresses. A short
	// loop's speed depends on where it lies, so one copy proves little.
	Copies []Sides
}

// Sides is one placement of a case's code.
type Sides struct{ Ours, Baseline func(n int) Work }

// Works returns Mullion's work and then the baseline's, for each placement.
func (c Case) Works() []Work {
	works := []Work{c.Ours(c.N), c.Baseline(c.N)}
	for _, sides := range c.Copies {
		works = append(works, sides.Ours(c.N), sides.Baseline(c.N))
	}
	return works
}

// Run measures each case and reports its row.
func Run(cases []Case, report func(Row)) error {
	for _, c := range cases {
		results, err := Compare(c.Works()...)
		if err != nil {
			return fmt.Errorf("%s at %d: %w", c.Name, c.N, err)
		}
		report(c.row(results))
	}
	return nil
}

// row sums up the results of [Case.Works].
func (c Case) row(results []Result) Row {
	row := Row{Name: c.Name, N: c.N, Unit: c.Unit.Name, Against: c.Against}
	var ours, baseline []float64
	for sides := range slices.Chunk(results, 2) {
		ours = append(ours, c.Unit.Of(sides[0], c.N))
		baseline = append(baseline, c.Unit.Of(sides[1], c.N))
		row.Allocs = max(row.Allocs, sides[0].Allocs)
	}
	slices.Sort(ours)
	slices.Sort(baseline)
	row.Value, row.Baseline = median(ours), median(baseline)
	if n := len(ours); n > 1 {
		row.Spread = &Spread{n, [2]float64{ours[0], ours[n-1]}, [2]float64{baseline[0], baseline[n-1]}}
	}
	return row
}

func median(sorted []float64) float64 {
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Benchmark runs the same cases under go test -bench, at their first placement.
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
