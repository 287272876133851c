package nettest_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/nettest"
)

// adding returns a game that adds to the kills in each tick. Each world gets a source of its own.
func adding(loose bool, newSource func() func() int32) testgame.Game {
	return testgame.Game{Loose: loose, Extend: func(w *ecs.World, s *ecs.Schedule) {
		amount := newSource()
		s.Add("add", ecs.SystemFunc(func(w *ecs.World) { ecs.Resource[engine.Outcome](w).Kills += amount() }))
	}}
}

func counter() func() int32 {
	var ticks int32
	return func() int32 {
		ticks++
		return ticks
	}
}

func dice() func() int32 { return func() int32 { return rand.Int32N(1000) } }

// firstDiffers sets the server's world apart from all of the clients'.
func firstDiffers() func() func() int32 {
	var worlds int32
	return func() func() int32 {
		amount := min(worlds, 1)
		worlds++
		return func() int32 { return amount }
	}
}

// letterCounter keeps its count of commands in a system, where a rollback does not undo it.
var letterCounter = testgame.Post{Seats: 1, Extend: func(w *ecs.World, s *ecs.Schedule) {
	letters, count := engine.NewCommands[testgame.Letter](w, "test.Letter"), counter()
	s.Add("count", ecs.SystemFunc(func(w *ecs.World) {
		for range letters.All() {
			ecs.Resource[engine.Outcome](w).Kills = count()
		}
	}))
}}

func TestRunFailsAndNamesTheClient(t *testing.T) {
	play := func(_ *testing.T, m *nettest.Match) { m.Play(2 * time.Second) }
	for name, c := range map[string]struct {
		config nettest.Config
		test   func(*testing.T, *nettest.Match)
		want   string
	}{
		"state in a system": {nettest.Config{Game: adding(true, counter)}, play, "client 1 (seat 0) has a wrong prediction at tick"},
		"dice in snapshots": {nettest.Config{Game: adding(true, dice)}, play, "engine.Outcome.Kills"},
		"another server":    {nettest.Config{Game: adding(false, firstDiffers())}, play, "a world that differed from the server's"},
		"unread debugging":  {nettest.Config{Game: adding(false, dice), Debug: true}, play, "the last at tick"},
		"dead link":         {nettest.Config{Game: testgame.Game{}, Link: "0,0,100%"}, play, "client 1 (seat 0) gets in: not within"},
		"over before it":    {nettest.Config{Game: testgame.Game{Ticks: 2}, Link: "300ms"}, play, "client 1 (seat 0) never got in"},
		"commands in a system": {nettest.Config{Game: letterCounter, Sync: "snapshots", Link: "150ms"}, func(t *testing.T, m *nettest.Match) {
			m.Player(0).UseBot()
			m.Play(5 * time.Second)
		}, "client 1 (seat 0) has a wrong prediction at tick"},
		"a choice that is not offered": {nettest.Config{Game: testgame.Post{Seats: 2, Roster: true}}, func(_ *testing.T, m *nettest.Match) {
			m.JoinAs(1, engine.Player{Choices: map[string]string{"pen": "crayon"}})
		}, "crayon"},
		"one who has left": {nettest.Config{Game: adding(false, counter), Players: 2}, func(t *testing.T, m *nettest.Match) {
			play(t, m)
			m.Player(1).Leave()
		}, "client 2 (seat 1) has a wrong prediction"},
	} {
		t.Run(name, func(t *testing.T) {
			const marker = "MULLION_TEST_FAILING"
			if os.Getenv(marker) != "" {
				nettest.Run(t, c.config, c.test)
				return
			}
			child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
			child.Env = append(os.Environ(), marker+"=1")
			if output, err := child.CombinedOutput(); err == nil || !strings.Contains(string(output), c.want) {
				t.Errorf("got %v, want a failure with %q:\n%s", err, c.want, output)
			}
		})
	}
}
