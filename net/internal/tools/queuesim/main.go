// Command queuesim puts simulated players of known skill through the server's
// own matcher and ratings. It reports how long they wait, how even their matches
// are, and how well the ratings find their skill.
//
//	go run ./net/internal/tools/queuesim [--players N] [--seed N]
package main

import (
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/alecthomas/kong"
)

type options struct {
	Players int    `default:"10000" help:"Simulated players, at least 100."`
	Seed    uint64 `default:"1" help:"Seed of the players and of their luck."`
}

func (o options) Validate() error {
	if o.Players < 100 || o.Players > 1e6 {
		return fmt.Errorf("--players is from 100 to a million, not %d", o.Players)
	}
	return nil
}

func main() {
	var o options
	kong.Parse(&o, kong.Name("queuesim"), kong.Description("Simulate players in the rated queue."))
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "game\thour\tmatches\twait: median\t95th\tlongest\tfull\tfavorite wins\tat random")
	var learning []string
	for _, game := range games() {
		s := newSimulation(game, o.Players, o.Seed)
		row := game.name
		for _, matches := range []int{10, 30} {
			s.warmUp(matches)
			row += fmt.Sprintf("\t%.2f", s.correlation())
		}
		learning = append(learning, row)
		for _, hour := range []struct {
			name            string
			hours, arrivals int
		}{{"busy", 1, 4 * o.Players}, {"quiet", 10, o.Players / 10}} {
			r := s.run(hour.hours, hour.arrivals)
			fmt.Fprintf(table, "%s\t%s\t%d\t%.1f s\t%.1f s\t%.0f s\t%.0f%%\t%.1f%%\t%.1f%%\n", game.name, hour.name,
				r.matches, r.wait(0.5), r.wait(0.95), r.wait(1), 100*r.mean(r.full), 100*r.mean(r.favorite), 100*r.mean(r.atRandom))
		}
	}
	fmt.Fprintln(table, "\ngame\trating against skill, after 10 matches each\tafter 30")
	for _, row := range learning {
		fmt.Fprintln(table, row)
	}
	table.Flush()
}
