package vitrail_test

import (
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const second = engine.TickRate

// field is a match under test, with ways to look into it and arrange it.
type field struct {
	*engine.Feed
	t     testing.TB
	stage *state.Stage
	team  *state.Team
	boss  *state.Boss
}

func start(t testing.TB, m engine.Match) *field {
	t.Helper()
	m, err := engine.Prepare(vitrail.Game{}, m)
	if err != nil {
		t.Fatal(err)
	}
	feed, err := engine.NewFeed(vitrail.Game{}, m)
	if err != nil {
		t.Fatal(err)
	}
	w := feed.World()
	return &field{feed, t, ecs.Resource[state.Stage](w), ecs.Resource[state.Team](w), ecs.Resource[state.Boss](w)}
}

// own returns a match of one of the game's stages; options are names and values.
func own(stage string, players int, options ...string) engine.Match {
	m := engine.Match{Seed: 1, Players: players, Options: map[string]string{engine.OptionStage: stage}}
	for pair := range slices.Chunk(options, 2) {
		m.Options[pair[0]] = pair[1]
	}
	return m
}

func custom(players int, text string) engine.Match {
	m := own("test.toml", players)
	m.Files = map[string][]byte{engine.OptionStage: []byte(text)}
	return m
}

// sketch starts a stage that has the given keys, and a boss too late to matter.
// The Swifts' first moment of safety is over.
func sketch(t testing.TB, players int, keys string) *field {
	t.Helper()
	f := start(t, custom(players, "version = 1\ntitle = 'Test'\nboss = { name = 'weathercock', at = 600 }\n"+keys))
	for seat := range players {
		f.swift(seat).D.SafeUntil = 0
	}
	return f
}

// hold runs some ticks with every player present; those with no input are idle.
func (f *field) hold(ticks int, seats ...engine.Input) {
	var inputs engine.Inputs
	copy(inputs[:], seats)
	for seat := range f.Match().Players {
		inputs[seat].Present = true
	}
	for range ticks {
		f.Confirm(inputs)
	}
}

// until holds the inputs until done, and fails if that takes over limit ticks.
func (f *field) until(what string, limit int, done func() bool, seats ...engine.Input) {
	f.t.Helper()
	for range limit {
		f.hold(1, seats...)
		if done() {
			return
		}
	}
	f.t.Fatalf("waited %d ticks for %s", limit, what)
}

// bots returns the inputs of a bot in every seat.
func (f *field) bots() func() engine.Inputs {
	bots := make([]engine.Bot, f.Match().Players)
	for seat := range bots {
		bots[seat] = vitrail.Game{}.NewBot(f.World(), seat, f.Match().Seed)
	}
	return func() (inputs engine.Inputs) {
		for seat, bot := range bots {
			inputs[seat] = bot()
		}
		return inputs
	}
}

func (f *field) outcome() engine.Outcome { return f.Runner().Outcome() }

func (f *field) hits() (total int) {
	for _, seat := range f.outcome().Seats {
		total += int(seat.Hits)
	}
	return total
}

func (f *field) swift(seat int) (found ecs.Row4[state.Swift, motion.Position, motion.Velocity, health.Health]) {
	for _, row := range ecs.NewQuery4[state.Swift, motion.Position, motion.Velocity, health.Health](f.World()).All() {
		if int(row.A.Seat) == seat {
			found = row
		}
	}
	return found
}

// place moves a Swift, and waits until its threads have caught up.
func (f *field) place(seat, x, y int) {
	f.swift(seat).B.Vec = fixed.V(x, y)
	f.hold(second / 3)
}

// shoot puts an enemy shot on the field.
func (f *field) shoot(shape state.Shape, damage uint8, at, velocity fixed.Vec) {
	const layerShot = 2
	type shot struct {
		motion.Position
		motion.Velocity
		collision.Box
		state.Shot
	}
	ecs.NewSpawner[shot](f.World()).Spawn(shot{
		motion.Position{Vec: at}, motion.Velocity{Vec: velocity},
		collision.Box{Half: fixed.V(shape.Radius(), shape.Radius()), Layer: layerShot}, state.Shot{Shape: shape, Damage: damage},
	})
}

// fell shoots a Swift down.
func (f *field) fell(seat int) {
	f.swift(seat).D.SafeUntil = 0
	f.shoot(state.Orb, 255, f.swift(seat).B.Vec, fixed.V(0, -60))
	f.hold(1)
}

func (f *field) litThreads() (lit []state.Thread) {
	for _, thread := range ecs.Resource[state.Threads](f.World()).All {
		if thread.Lit {
			lit = append(lit, thread)
		}
	}
	return lit
}

func all[T any](f *field) (values []T) {
	for _, value := range ecs.NewQuery[T](f.World()).All() {
		values = append(values, *value)
	}
	return values
}

// record collects the events of one type from now on.
func record[T any](f *field) *[]T {
	var events []T
	engine.OnConfirmed(f.Feed, func(event T) { events = append(events, event) })
	return &events
}

func press(buttons engine.Buttons) engine.Input { return engine.Input{Buttons: buttons} }

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
