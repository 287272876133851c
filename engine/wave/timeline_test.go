package wave_test

import (
	"fmt"
	"log"
	"math"
	"testing"

	"github.com/mullion/mullion/engine/datafile"
	"github.com/mullion/mullion/engine/wave"
)

func TestTooManyMembersAreRefused(t *testing.T) {
	if _, err := wave.NewTimeline([]wave.Wave{{Count: wave.MaxSpawns}}); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	for _, extra := range []int{1, math.MaxInt} {
		if _, err := wave.NewTimeline([]wave.Wave{{Count: wave.MaxSpawns}, {Count: extra}}); err == nil {
			t.Errorf("%d past the limit: no error", extra)
		}
	}
}

func Example() {
	const text = `
version = 1
wave = [
  { at = 1, enemy = "crab" },
  { at = 0.5, enemy = "gull", count = 3, every = 0.5 },
]`
	var level struct {
		Wave []struct {
			wave.Wave
			Enemy string
		}
	}
	if err := datafile.Decode("beach.toml", []byte(text), 1, &level); err != nil {
		log.Fatal(err)
	}
	var times []wave.Wave
	for _, w := range level.Wave {
		times = append(times, w.Wave)
	}
	timeline, err := wave.NewTimeline(times)
	if err != nil {
		log.Fatal(err)
	}
	for tick := range timeline.End() + 1 {
		for _, spawn := range timeline.Due(tick) {
			fmt.Println("tick", tick, level.Wave[spawn.Wave].Enemy, spawn.Member)
		}
	}
	// Output:
	// tick 30 gull 0
	// tick 60 crab 0
	// tick 60 gull 1
	// tick 90 gull 2
}
