package cli_test

import (
	"context"
	"log"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/cli"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
	"github.com/mullion/mullion/net/server"
)

// A server program logs the winners of each match, once its result is stored.
func ExampleProgram_hooks() {
	announce := func(_ context.Context, game string, r lobby.Result) {
		for _, s := range r.Shares {
			if s.Verdict == engine.Victory {
				log.Printf("%s has won at %s, and is rated %d", s.Name, game, s.Rating.After)
			}
		}
	}
	cli.Program{Games: []engine.Game{testgame.Game{}}, Hooks: server.Hooks{Recorded: announce}}.Main()
}

type noPins struct{}

func (noPins) Pin(string) (string, error)  { return "", nil }
func (noPins) SetPin(string, string) error { return nil }

func TestServeCallsTheProgramsHooks(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	j, seated := &job{T: t, done: make(chan struct{})}, make(chan lobby.Seating, 1)
	program := cli.Program{Games: []engine.Game{testgame.Game{}}, Stdout: &j.stdout, Stderr: &j.stderr, Hooks: server.Hooks{
		Seated: func(_ context.Context, _ string, s lobby.Seating) { seated <- s },
	}}
	args := []string{"serve", "--listen", "127.0.0.1:0", "--data", t.TempDir(), "--shutdown-timeout", "1ms"}
	go func() { program.Run(ctx, args); close(j.done) }()
	defer func() { cancel(); <-j.done }()

	c, err := client.New(client.Config{Game: testgame.Game{}, Address: strings.TrimPrefix(j.firstLine(), "listening on "), Pins: noPins{}})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	c.Guest(ctx, "Ada")
	c.QuickJoin(ctx)
	c.Start(ctx)
	select {
	case s := <-seated:
		if s.Player.Name != "Ada" {
			t.Errorf("heard of %+v", s)
		}
	case <-ctx.Done():
		t.Fatalf("heard of no seating: %s", &j.stderr)
	}
}
