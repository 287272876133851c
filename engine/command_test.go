package engine_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/enginetest"
	"github.com/mullion/mullion/engine/internal/garden"
	"github.com/mullion/mullion/internal/limit"
	"github.com/mullion/mullion/internal/private"
)

// madeUp is a game from its description and its Setup.
type madeUp struct {
	info  engine.Info
	setup func(*ecs.World, *ecs.Schedule)
}

func (g madeUp) Info() engine.Info { return g.info }

func (g madeUp) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	if g.setup != nil {
		g.setup(w, s)
	}
	return nil
}

func wantPanic(t *testing.T, remedy string, do func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, remedy) {
			t.Errorf("panic %q, want one with %q", got, remedy)
		}
	}()
	do()
}

func send[T any](t *testing.T, w *ecs.World, seat int, command T) {
	t.Helper()
	if err := engine.Send(w, seat, command); err != nil {
		t.Fatal(err)
	}
}

func TestCommandsRunInTheOrderSentWhicheverSystemReadsThem(t *testing.T) {
	m := enginetest.Start(t, garden.Game{Seats: 2}, engine.Match{Players: 2})
	// The system that picks runs before the one that plants.
	send(t, m.World(), 0, garden.Plant{Seed: 3})
	send(t, m.World(), 0, garden.Plant{Seed: 7})
	send(t, m.World(), 0, garden.Pick{})
	m.Hold(10)
	left := ecs.Resource[garden.Bed](m.World()).Sprouts.Items()
	if score := private.Standing(m.Runner, 0).Score; score != 7 || len(left) != 1 || left[0].Seed != 3 || len(m.Refused()) > 0 {
		t.Errorf("score %d, sprouts %v, refusals %v", score, left, m.Refused())
	}
}

func TestOnlyTheSenderHearsARefusalAndOnlyOnce(t *testing.T) {
	local, err := engine.NewLocal(garden.Game{Seats: 4}, engine.Match{Players: 4, Seed: 3}, 1)
	if err != nil {
		t.Fatal(err)
	}
	var heard []engine.Refusal
	engine.OnRefusal(local.Feed(), func(r engine.Refusal) { heard = append(heard, r) })
	send(t, local.Feed().World(), 0, garden.Pick{})
	toBots := -1
	for range 600 {
		local.Step()
		toBots += len(local.Feed().Runner().Refusals())
	}
	if want := (engine.Refusal{Seat: 0, Command: "garden.Pick", Reason: "Nothing grows here."}); !slices.Equal(heard, []engine.Refusal{want}) || toBots < 1 {
		t.Errorf("heard %v, with %d refusals to bots", heard, toBots)
	}
}

func TestSendRefusesWhatCannotBeSent(t *testing.T) {
	type throw struct{ Speed float64 }
	game := madeUp{engine.Info{MaxPlayers: 2}, func(w *ecs.World, _ *ecs.Schedule) { engine.NewCommands[throw](w, "throw") }}
	feed, err := engine.NewPredictedFeed(game, engine.Match{Players: 2}, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, seat := range []int{-1, 0, 2} {
		wantError(t, engine.Send(feed.World(), seat, throw{}), "is not played here")
	}
	wantError(t, engine.Send(feed.World(), 1, throw{math.NaN()}), `"throw" cannot be sent`)
	for i := range limit.WaitingCommands {
		send(t, []*ecs.World{feed.World(), feed.Confirmed()}[i%2], 1, throw{})
	}
	wantError(t, engine.Send(feed.World(), 1, throw{}), "too many commands")
	if taken := feed.TakeCommands(nil); len(taken) != 1 || taken[0].Seat != 1 {
		t.Errorf("took %v for one tick, want one of seat 1", taken)
	}
	send(t, feed.World(), 1, throw{})
}

func TestACommandThatNoHonestPlayerSendsChangesNothing(t *testing.T) {
	m := enginetest.Start(t, garden.Game{Seats: 3}, engine.Match{Players: 2})
	send(t, m.World(), 0, garden.Plant{Seed: 1})
	good := m.TakeCommands(nil)[0]
	seating, err := private.Seating(m.Runner, 0, engine.Player{})
	if err != nil || private.CheckCommand(m.Runner, good) != nil {
		t.Fatal(err, private.CheckCommand(m.Runner, good))
	}
	unknown, short, long := engine.Command{Kind: 5}, engine.Command{Kind: good.Kind}, engine.Command{Kind: good.Kind, Data: make([]byte, 600)}
	for _, c := range []engine.Command{unknown, short, long, seating} {
		if private.CheckCommand(m.Runner, c) == nil {
			t.Errorf("%v passed the check", c)
		}
	}
	absent, nowhere := good, good
	absent.Seat, nowhere.Seat = 2, 500
	present := []engine.Input{{Present: true}, {Present: true}}
	for _, c := range []engine.Command{unknown, short, long, absent} {
		m.StepMoves(engine.Moves{Inputs: present, Commands: []engine.Command{c, nowhere}})
		if len(m.Refusals()) != 1 {
			t.Errorf("refusals of %v: %v", c, m.Refusals())
		}
	}
	m.StepMoves(engine.Moves{Inputs: present, Commands: []engine.Command{good, good}})
	if n := ecs.Resource[garden.Bed](m.World()).Sprouts.Len(); n != 1 {
		t.Errorf("%d sprouts, want only that of the first good command", n)
	}
}

func TestMistakesWithCommandsNameTheRemedy(t *testing.T) {
	type a struct{}
	type b struct{}
	for remedy, setup := range map[string]func(w *ecs.World, s *ecs.Schedule){
		"declare it in Setup with NewCommands": func(w *ecs.World, _ *ecs.Schedule) { _ = engine.Send(w, 0, a{}) },
		"Name":                                 func(w *ecs.World, _ *ecs.Schedule) { engine.NewCommands[struct{ Name string }](w, "a") },
		"fit the limit of 512":                 func(w *ecs.World, _ *ecs.Schedule) { engine.NewCommands[[513]bool](w, "a") },
		"name is empty or taken":               func(w *ecs.World, _ *ecs.Schedule) { engine.NewCommands[a](w, "a"); engine.NewCommands[b](w, "a") },
		`already the command "a"`:              func(w *ecs.World, _ *ecs.Schedule) { engine.NewCommands[a](w, "a"); engine.NewCommands[a](w, "b") },
		"declare it in Setup": func(_ *ecs.World, s *ecs.Schedule) {
			s.Add("late", ecs.SystemFunc(func(w *ecs.World) { engine.NewCommands[a](w, "a") }))
		},
		"it is for views and bots": func(w *ecs.World, s *ecs.Schedule) {
			engine.NewCommands[a](w, "a")
			s.Add("send", ecs.SystemFunc(func(w *ecs.World) { _ = engine.Send(w, 0, a{}) }))
		},
		"refuse only what All yields": func(w *ecs.World, _ *ecs.Schedule) { engine.NewCommands[a](w, "a").Refuse(0, "No.") },
	} {
		wantPanic(t, remedy, func() { enginetest.Start(t, madeUp{engine.Info{MaxPlayers: 1}, setup}, engine.Match{}).Hold(1) })
	}
}

func TestATickWithCommandsAllocatesNothing(t *testing.T) {
	m := enginetest.Start(t, garden.Game{Seats: 128}, engine.Match{Players: 128})
	send(t, m.World(), 100, garden.Plant{Seed: 1})
	moves := engine.Moves{Inputs: slices.Repeat([]engine.Input{{Present: true}}, 128), Commands: m.TakeCommands(nil)}
	if n := testing.AllocsPerRun(50, func() { m.StepMoves(moves) }); n != 0 || private.Standing(m.Runner, 100).Stats["planted"] != 51 {
		t.Errorf("%v allocations, and %v", n, private.Standing(m.Runner, 100).Stats)
	}
}

func FuzzCommands(f *testing.F) {
	m := enginetest.Start(f, garden.Game{Seats: 2}, engine.Match{Players: 2})
	seating, err := private.Seating(m.Runner, 1, engine.Player{Name: "Ada", Saved: []byte(`{"version":1,"data":{"Wins":1}}`)})
	if err != nil || engine.Send(m.World(), 0, garden.Plant{Seed: 9}) != nil {
		f.Fatal(err)
	}
	for _, c := range m.TakeCommands([]engine.Command{seating}) {
		f.Add(c.Seat, c.Kind, c.Data)
	}
	f.Fuzz(func(t *testing.T, seat int, kind uint32, data []byte) {
		c := engine.Command{Seat: seat, Kind: kind, Data: data}
		bed := ecs.Resource[garden.Bed](m.World())
		bed.Sprouts.Clear()
		m.StepMoves(engine.Moves{Inputs: []engine.Input{{Present: true}, {Present: true}}, Commands: []engine.Command{c}})
		if private.CheckCommand(m.Runner, c) != nil && bed.Sprouts.Len() > 0 || len(m.Standings()) != 2 {
			t.Errorf("%v was run although it fails the check", c)
		}
	})
}
