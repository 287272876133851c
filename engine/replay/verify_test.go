package replay_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/walkers"
	"github.com/mullion/mullion/engine/replay"
)

// recordAfter returns a replay of 70 ticks that begins once before has had its way with the match.
func recordAfter(game engine.Game, before func(*engine.Local)) *replay.Replay {
	session := must(engine.NewLocal(game, engine.Match{Players: 2, Seed: 5}, 0))
	before(session)
	var out bytes.Buffer
	recorder := must(replay.NewRecorder(&out, session.Feed().Runner()))
	session.AfterStep = recorder.Record
	for range 70 {
		session.Step()
	}
	return must(read(must(&out, recorder.Close()).Bytes()))
}

func giveScore(l *engine.Local) { ecs.Resource[engine.Outcome](l.Feed().World()).Score = 999_999 }

func TestVerifyHoldsTheStartToSetup(t *testing.T) {
	game := walkers.Game{Rules: 1}
	if got := must(replay.Verify(game, recordAfter(game, func(*engine.Local) {}))); got.Unproved != "" || got.Repairs != 0 {
		t.Errorf("an honest replay gave %+v", got)
	}
	forged := recordAfter(game, giveScore)
	_, err := replay.Verify(game, forged)
	wantError(t, err, "engine.Outcome.Score: 999999 against 0")
	if _, err := replay.NewPlayer(game, forged); err != nil {
		t.Errorf("it does not play: %v", err)
	}
	_, err = replay.Verify(game, recordAfter(game, func(l *engine.Local) { l.Feed().World().Spawn() }))
	wantError(t, err, "never spawned")

	if got := must(replay.Verify(walkers.Game{Rules: 2}, forged)); !strings.Contains(got.Unproved, "rules version 1") {
		t.Errorf("a forgery that claims older rules gave %+v", got)
	}
	floats := walkers.Game{Floats: true}
	if got := must(replay.Verify(floats, recordAfter(floats, giveScore))); got.Repairs != 1 {
		t.Errorf("a forgery of a game of floats gave %+v", got)
	}
}

func TestALaterStartIsUnproved(t *testing.T) {
	late := recordAfter(walkers.Game{}, func(l *engine.Local) { l.Step() })
	if got := must(replay.Verify(walkers.Game{}, late)); !strings.Contains(got.Unproved, "starts at tick 1") {
		t.Errorf("got %+v", got)
	}
}

func TestAFieldLeftOutOfTheSchemaIsNotZeroed(t *testing.T) {
	type boss struct{ Phase, Health int32 }
	type bossWithoutHealth struct{ Phase int32 }
	rules := func(w *ecs.World, s *ecs.Schedule, dead func() bool) {
		s.Add("win", ecs.SystemFunc(func(*ecs.World) { ecs.Resource[engine.Outcome](w).Cleared = dead() }))
	}
	forger := walkers.Game{Extra: func(w *ecs.World, s *ecs.Schedule, _ engine.Match) {
		ecs.RegisterResource[bossWithoutHealth](w, "Boss")
		rules(w, s, func() bool { return true })
	}}
	honest := walkers.Game{Extra: func(w *ecs.World, s *ecs.Schedule, _ engine.Match) {
		b := ecs.RegisterResource[boss](w, "Boss")
		b.Health = 100
		rules(w, s, func() bool { return b.Health == 0 })
	}}
	_, err := replay.Verify(honest, recordAfter(forger, func(*engine.Local) {}))
	wantError(t, err, "hash differs at tick 60")
}

func TestAWorldThatCannotBeRecordedStopsTheReplayAndNotTheMatch(t *testing.T) {
	type unnamed struct{}
	session := must(engine.NewLocal(walkers.Game{}, engine.Match{}, 1))
	recorder := must(replay.NewRecorder(io.Discard, session.Feed().Runner()))
	session.AfterStep = recorder.Record
	ecs.NewSpawner[struct{ unnamed }](session.Feed().World()).Spawn(struct{ unnamed }{})
	for range 61 {
		session.Step()
	}
	wantError(t, recorder.Close(), "has no name")
}

// tiled is a game with a large array, of which each tick changes a cell.
func tiled[Row [256]uint8 | [8]uint8]() walkers.Game {
	type tiles struct{ Cells [256]Row }
	return walkers.Game{Extra: func(w *ecs.World, s *ecs.Schedule, _ engine.Match) {
		field, frame := ecs.RegisterResource[tiles](w, "Tiles"), ecs.Resource[engine.Frame](w)
		s.Add("paint", ecs.SystemFunc(func(*ecs.World) { field.Cells[frame.Tick%256][frame.Tick%7]++ }))
	}}
}

func TestALargeArrayLeavesAReplaySmall(t *testing.T) {
	game := tiled[[256]uint8]()
	file, hashes := record(game, 70)
	if got := must(replay.Verify(game, must(read(file)))); len(file) > 4000 || got.Hash != hashes[70] {
		t.Errorf("%d bytes, and hash %x for %x", len(file), got.Hash, hashes[70])
	}
}

func TestASmallSchemaKeepsVersion1(t *testing.T) {
	if file, _ := record(walkers.Game{}, 1); !bytes.HasPrefix(file, []byte("MULREPLAY\x00\x01")) {
		t.Errorf("it starts with %q", file[:11])
	}
}

// Both samples are of one match. A whole snapshot holds its schema's checksum, so they also show that programs with
// either form of schema can play together.
func TestLargeArraysOpenInBothVersions(t *testing.T) {
	game := tiled[[8]uint8]()
	_, hashes := record(game, 70)
	for _, path := range []string{"testdata/v1-array.replay", "testdata/v2.replay"} {
		if got := must(replay.Verify(game, must(replay.Open(path)))); got.Hash != hashes[70] || got.Unproved != "" {
			t.Errorf("%s gave %+v, want the hash %x", path, got, hashes[70])
		}
	}
}
