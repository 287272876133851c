// Command benchmarks measures Mullion and prints each figure beside a baseline
// from the same run.
//
//	go run ./benchmarks [SUITE...] [--json]
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/mullion/mullion/benchmarks/internal/clientbench"
	"github.com/mullion/mullion/benchmarks/internal/ecsbench"
	"github.com/mullion/mullion/benchmarks/internal/lobbybench"
	"github.com/mullion/mullion/benchmarks/internal/mapbench"
	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/benchmarks/internal/navigatebench"
	"github.com/mullion/mullion/benchmarks/internal/netbench"
	"github.com/mullion/mullion/benchmarks/internal/physicsbench"
	"github.com/mullion/mullion/benchmarks/internal/simbench"
	"github.com/mullion/mullion/benchmarks/internal/voicebench"
)

// A suite reports each of its rows as soon as it has it.
type suite struct {
	name string
	run  func(report func(measure.Row)) error
}

func suites() []suite {
	return []suite{
		{"ecs", func(report func(measure.Row)) error { return measure.Run(ecsbench.Cases(), report) }},
		{"sim", func(report func(measure.Row)) error { return measure.Run(simbench.Cases(), report) }},
		{"net", netbench.Run},
		{"lobby", lobbybench.Run},
		{"voice", voicebench.Run},
		{"client", clientbench.Run},
		{"maps", func(report func(measure.Row)) error { return measure.Run(mapbench.Cases(), report) }},
		{"physics", func(report func(measure.Row)) error {
			return measure.Run(slices.Concat(physicsbench.BodyCases(), physicsbench.CharacterCases(), navigatebench.Cases()), report)
		}},
	}
}

type options struct {
	Suites []string `arg:"" optional:"" name:"suite" help:"Suites to run: ${suites}. The default is all."`
	JSON   bool     `help:"Print one JSON object instead of tables."`
}

func main() {
	var opts options
	kong.Parse(&opts, kong.Name("benchmarks"), kong.Vars{"suites": strings.Join(names(suites()), ", ")},
		kong.Description("Measure Mullion beside plain-Go baselines.\n\nExample: go run ./benchmarks ecs --json"))
	if err := opts.run(suites(), os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "benchmarks:", err)
		os.Exit(1)
	}
}

func names(suites []suite) []string {
	var list []string
	for _, s := range suites {
		list = append(list, s.name)
	}
	return list
}

func (o options) run(suites []suite, out, progress io.Writer) error {
	for _, name := range o.Suites {
		if !slices.Contains(names(suites), name) {
			return fmt.Errorf("there is no suite %q; choose from %s", name, strings.Join(names(suites), ", "))
		}
	}
	fmt.Fprintf(progress, "%s %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	var rows []measure.Row
	for _, s := range suites {
		if len(o.Suites) > 0 && !slices.Contains(o.Suites, s.name) {
			continue
		}
		first := len(rows)
		err := s.run(func(row measure.Row) {
			rows = append(rows, row)
			fmt.Fprintf(progress, "%s: %s at %d\n", s.name, row.Name, row.N)
		})
		if err != nil {
			return fmt.Errorf("suite %s: %w", s.name, err)
		}
		if !o.JSON {
			if err := printTable(out, s.name, rows[first:]); err != nil {
				return err
			}
		}
	}
	if o.JSON {
		return json.NewEncoder(out).Encode(map[string][]measure.Row{"rows": rows})
	}
	return nil
}

func printTable(out io.Writer, title string, rows []measure.Row) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n%s\tn\tmullion\tbaseline\tunit\tratio\tallocs\tthe baseline is\n", title)
	for _, r := range rows {
		ratio := "-"
		if r.Baseline != 0 {
			ratio = figure(r.Value / r.Baseline)
		}
		value, baseline := figure(r.Value), figure(r.Baseline)
		if r.Spread != nil {
			value, baseline = value+span(r.Spread.Value), baseline+span(r.Spread.Baseline)
		}
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\t%s\t%s\t%s\n",
			r.Name, r.N, value, baseline, r.Unit, ratio, figure(r.Allocs), r.Against)
	}
	return table.Flush()
}

func span(ends [2]float64) string { return fmt.Sprintf(" (%s-%s)", figure(ends[0]), figure(ends[1])) }

// figure gives about three significant digits, and never an exponent.
func figure(v float64) string {
	decimals := 0
	if v != math.Trunc(v) {
		decimals = max(0, 2-int(math.Floor(math.Log10(math.Abs(v)))))
	}
	return strconv.FormatFloat(v, 'f', decimals, 64)
}
