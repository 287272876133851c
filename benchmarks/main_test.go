package main

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/mullion/mullion/benchmarks/internal/ecsbench"
	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/benchmarks/internal/netbench"
	"github.com/mullion/mullion/benchmarks/internal/simbench"
)

func BenchmarkECS(b *testing.B) { measure.Benchmark(b, ecsbench.Cases()) }

func BenchmarkSim(b *testing.B) { measure.Benchmark(b, simbench.Cases()) }

func BenchmarkNet(b *testing.B) { measure.Benchmark(b, netbench.Cases()) }

func TestOutput(t *testing.T) {
	stubs := []suite{
		{"good", func(report func(measure.Row)) error {
			report(measure.Row{Name: "row", N: 8, Value: 1.23456, Baseline: 1234.56, Unit: "ns", Against: "a loop"})
			report(measure.Row{Name: "placed", N: 8, Value: 2, Baseline: 4, Unit: "ns", Spread: &measure.Spread{
				Placements: 16, Value: [2]float64{1, 3}, Baseline: [2]float64{4, 5},
			}})
			return nil
		}},
		{"bad", func(func(measure.Row)) error { return errors.New("wrong sum") }},
	}
	for _, c := range []struct {
		options options
		want    string
	}{
		{options{Suites: []string{"good"}}, "row 8 1.23 1235 ns 0.00100 0 a loop"},
		{options{Suites: []string{"good"}, JSON: true}, `{"rows":[{"name":"row","n":8,"value":1.23456,"baseline":1234.56,"unit":"ns","allocs":0,`},
		{options{Suites: []string{"good"}}, "placed 8 2 (1-3) 4 (4-5) ns 0.500"},
		{options{Suites: []string{"good"}, JSON: true}, `"spread":{"placements":16,"value":[1,3],"baseline":[4,5]}`},
		{options{}, "suite bad: wrong sum"},
		{options{Suites: []string{"god"}}, `there is no suite "god"; choose from good, bad`},
	} {
		var out strings.Builder
		if err := c.options.run(stubs, &out, io.Discard); err != nil {
			out.WriteString(err.Error())
		}
		if got := strings.Join(strings.Fields(out.String()), " "); !strings.Contains(got, c.want) {
			t.Errorf("%+v printed %q, want %q in it", c.options, got, c.want)
		}
	}
}

func TestECSWorkloadsDoTheirWork(t *testing.T) { checkWorkloads(t, ecsbench.Cases(), 1024) }

func TestSimWorkloadsDoTheirWork(t *testing.T) { checkWorkloads(t, simbench.Cases(), 16384) }

func TestNetWorkloadsDoTheirWork(t *testing.T) { checkWorkloads(t, netbench.Cases(), 12) }

// checkWorkloads runs both sides of each case up to a size, without timing them.
func checkWorkloads(t *testing.T, cases []measure.Case, maxN int) {
	t.Helper()
	const runs = 3
	for _, c := range cases {
		if c.N > maxN {
			continue
		}
		for _, work := range c.Works() {
			for range runs {
				work.Run()
				if work.Reset != nil {
					work.Reset()
				}
			}
			if err := work.Check(runs); err != nil {
				t.Errorf("%s: %v", c.Name, err)
			}
		}
	}
}
