package screens_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/screens"
)

// lingering is decided at tick 30, and over at its Ticks.
type lingering struct{ testgame.Game }

func (lingering) Decided(w *ecs.World) bool { return ecs.Resource[engine.Frame](w).Tick >= 30 }

type crowded struct{ testgame.Game }

func (crowded) Info() engine.Info { return engine.Info{MaxPlayers: engine.MaxPlayers + 1} }

func TestADecidedMatchCountsHoweverItIsLeft(t *testing.T) {
	game := lingering{testgame.Game{Ticks: 200}}
	for way, leave := range map[string]func(*desk){
		"quit":   func(d *desk) { d.keys(input.KeyEscape); d.press("Quit to the menu") },
		"retry":  func(d *desk) { d.keys(input.KeyEscape); d.press("Retry") },
		"window": (*desk).quit,
	} {
		for leftAt, want := range map[uint32]int{10: 0, 40: 1, 200: 1, 201: 1} {
			config, path := testConfig(), filepath.Join(t.TempDir(), "match.replay")
			config.Game = game
			d := alone(t, config, screens.Flags{Stage: "1", Record: path})
			finished := 0
			app.Subscribe(d.App, func(e screens.Finished) {
				finished++
				recorded, err := replay.Open(path)
				if err != nil {
					t.Fatal(err)
				}
				if end, err := replay.Verify(game, recorded); err != nil || recorded.Cut || !e.Outcome.Over || end.Outcome != e.Outcome {
					t.Errorf("%s at %d: published %+v; the replay ends in %+v, %v", way, leftAt, e.Outcome, end.Outcome, err)
				}
			})
			d.keys(input.KeySpace)
			d.frames(int(leftAt - d.Playing().Feed().Tick()))
			leave(d)
			d.quit()
			if finished != want {
				t.Errorf("%s at tick %d: the result was published %d times", way, leftAt, finished)
			}
		}
	}
}

type unnamed struct{}

func TestARecordingThatFailsIsReportedAndSparesTheOneBefore(t *testing.T) {
	spawn := func(w *ecs.World) { ecs.NewAccessor[unnamed](w).Add(w.Spawn(), unnamed{}) }
	for cause, extend := range map[string]func(*ecs.World, *ecs.Schedule){
		"record the match": func(w *ecs.World, _ *ecs.Schedule) { spawn(w) },
		"is not whole":     func(_ *ecs.World, s *ecs.Schedule) { s.Add("spawn", ecs.SystemFunc(spawn)) },
	} {
		config, path := testConfig(), writeFile(t, filepath.Join(t.TempDir(), "best.replay"), "earlier")
		config.Game = testgame.Game{Extend: extend}
		config.Backends = []gfx.Backend{{Run: func(_ gfx.WindowConfig, frame func(gfx.Window) bool) error {
			for window, frames := headless.New(1, 1), 0; frames < 5 && frame(window); frames++ {
				time.Sleep(frameTime)
			}
			return nil
		}}}
		err := screens.Run(config, screens.Flags{Stage: "1", Record: path})
		kept, _ := os.ReadFile(path)
		if err == nil || !strings.Contains(err.Error(), cause) || (string(kept) == "earlier") != (cause == "record the match") {
			t.Errorf("got %v, want %s; the file starts with %.10q", err, cause, kept)
		}
	}
}
