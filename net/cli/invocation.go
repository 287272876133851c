package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/mullion/mullion/engine"
)

// invocation is what a command runs with. Results go through report; progress
// and logs go to Stderr.
type invocation struct {
	Program
	// ctx ends when the command should finish, and hurry when it should wait for nothing more.
	ctx, hurry context.Context
	json       bool
}

// report prints a command's result: as one object under --json, else as the text.
func (in *invocation) report(result any, format string, args ...any) error {
	if in.json {
		return json.NewEncoder(in.Stdout).Encode(result)
	}
	_, err := fmt.Fprintln(in.Stdout, strings.TrimSuffix(fmt.Sprintf(format, args...), "\n"))
	return err
}

// game finds the game that --game names. An empty name gives the first.
func (in *invocation) game(name string) (engine.Game, error) {
	names := make([]string, len(in.Games))
	for i, game := range in.Games {
		names[i] = game.Info().Name
		if name == "" || strings.EqualFold(name, names[i]) {
			return game, nil
		}
	}
	return nil, fmt.Errorf("unknown game %q: choose from %s", name, strings.Join(names, ", "))
}

// oneLine makes text from a file or a server safe to print on a terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(strings.TrimSpace(text), "\n", "; "))
}

// example is the help of a command that needs only that.
func example(commandLine string) string { return "Example:\n\n    " + commandLine }

// table lays out rows in columns, with every cell made safe by oneLine.
func table(rows [][]any) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = oneLine(fmt.Sprint(cell))
		}
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	columns.Flush()
	return strings.TrimSuffix(text.String(), "\n")
}
