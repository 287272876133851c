package screens_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/screens"
)

func TestTwoPlayersAndABotFromTitleToResults(t *testing.T) {
	d := alone(t, testConfig(), screens.Flags{})
	var finished []screens.Finished
	app.Subscribe(d.App, func(e screens.Finished) { finished = append(finished, e) })
	d.photograph("title")
	d.press("Play", "Difficulty", "Players", "Bots")
	d.see("share the keyboard")
	d.photograph("local")
	d.press("Start")
	d.frames(2)
	first, second := d.ship(0), d.ship(1)
	d.keys(input.KeyD, input.KeyArrowDown, input.KeyF)
	if d.ship(0).X != first.X+testgame.ShipSpeed || d.ship(1).Y != second.Y+testgame.ShipSpeed {
		t.Errorf("one tap moved the ships from %v and %v to %v and %v", first, second, d.ship(0), d.ship(1))
	}
	d.see("Cleared", "hard", "Player 2", "Bot 3")
	d.photograph("results")
	if len(finished) != 1 || len(finished[0].Seats) != 2 || !finished[0].Outcome.Cleared {
		t.Errorf("published %+v", finished)
	}
	d.write("r")
	d.see("Match with score 0")
	d.keys(input.KeyEscape)
	d.press("Quit to the menu")
	d.see("Play")
	if d.Playing() != nil {
		t.Error("the match is still there")
	}
}

func TestSoloPlayPauses(t *testing.T) {
	for name, interrupt := range map[string]func(*desk){
		"Escape":    func(d *desk) { d.Tap(input.KeyEscape) },
		"Start":     func(d *desk) { d.Gamepads[0].Values[input.PadStart] = 1 },
		"focus":     func(d *desk) { d.Send(input.FocusEvent{}) },
		"unplugged": func(d *desk) { d.Gamepads = nil },
	} {
		d := alone(t, testConfig(), screens.Flags{Stage: "2"})
		d.Gamepads = []input.Pad{{}}
		d.frames(2)
		interrupt(d)
		d.see("Paused")
		tick := d.Playing().Feed().Tick()
		d.frames(10)
		if d.Playing().Feed().Tick() != tick {
			t.Errorf("%s: the match ran on", name)
		}
		d.keys(input.KeySpace)
		d.frames(10)
		if d.Playing().Feed().Tick() == tick || read(d.Client) == "Match with score 1" {
			t.Errorf("%s: resuming gave tick %d and %s", name, d.Playing().Feed().Tick(), read(d.Client))
		}
	}
}

func TestSteadyMatchFrameAllocatesNothing(t *testing.T) {
	d := alone(t, testConfig(), screens.Flags{Stage: "1"})
	d.keys(input.KeyF3)
	d.Send(input.KeyEvent{Key: input.KeyD, Down: true})
	d.frames(60)
	if allocs := testing.AllocsPerRun(20, func() { d.frames(60) }); allocs != 0 {
		t.Errorf("%v allocations in a second", allocs)
	}
}

func TestRecordedMatchCanBePausedSpedUpAndSought(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.replay")
	d := alone(t, testConfig(), screens.Flags{Stage: "1", Record: path})
	d.keys(input.KeyEscape)
	d.photograph("pause")
	d.write("r") // the second match replaces the first in the file
	d.frames(600)
	d.keys(input.KeySpace)
	d.frames(300)
	d.quit()
	recording, err := replay.Open(path)
	if err != nil || recording.Cut {
		t.Fatalf("the recording is %+v, %v", recording, err)
	}

	d = alone(t, testConfig(), screens.Flags{Replay: path})
	moved := func(act func()) int {
		before := int(d.Playing().Feed().Tick())
		act()
		return int(d.Playing().Feed().Tick()) - before
	}
	d.keys(input.KeyArrowUp, input.KeyArrowUp)
	if ticks := moved(func() { d.frames(10) }); ticks < 39 || ticks > 41 {
		t.Errorf("ten frames at four times the speed ran %d ticks", ticks)
	}
	d.keys(input.KeySpace)
	if ticks := moved(func() { d.frames(10); d.keys(input.KeyArrowRight, input.KeyArrowRight, input.KeyArrowLeft) }); ticks != 300 {
		t.Errorf("paused, two seeks on and one back moved %d ticks", ticks)
	}
	d.photograph("replay")
	d.see("score 0")
	d.Click(860, 630) // near the end of the bar
	d.see("score 1")
	d.keys(input.KeyEscape)
	d.see("[Play]")
}

// picky refuses a stage file that says "bad".
type picky struct{ testgame.Game }

func (p picky) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	if string(m.Files[engine.OptionStage]) == "bad" {
		return errors.New("line 1 is bad")
	}
	return p.Game.Setup(w, s, m)
}

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestStageFileReloadsWhenSavedAndABadSaveKeepsTheMatch(t *testing.T) {
	config, path := testConfig(), writeFile(t, filepath.Join(t.TempDir(), "mine.toml"), "first")
	config.Game = picky{}
	d := alone(t, config, screens.Flags{Stage: path})
	before := d.Playing()
	writeFile(t, path, "bad")
	d.see("Line 1 is bad")
	if d.Playing() != before {
		t.Error("a bad save ended the match")
	}
	d.photograph("bad-stage")
	writeFile(t, path, "second")
	d.see("Reloaded mine.toml")
	if got := string(d.Playing().Feed().Match().Files[engine.OptionStage]); got != "second" {
		t.Errorf("playing %q", got)
	}
}

func TestBadFlagIsAnErrorBeforeAnyWindow(t *testing.T) {
	config, bad := testConfig(), writeFile(t, filepath.Join(t.TempDir(), "file"), "bad")
	config.Game = picky{}
	config.Backends = []gfx.Backend{{Name: "only", Run: func(gfx.WindowConfig, func(gfx.Window) bool) error {
		return errors.New("a window opened")
	}}}
	for cause, flags := range map[string]screens.Flags{
		"unknown stage":          {Stage: "9"},
		"line 1 is bad":          {Stage: bad},
		"replay":                 {Replay: bad},
		"not a server's address": {Join: "127.0.0.1:many"},
		"slow":                   {Link: "slow"},
		"this program has only":  {Backend: "other"},
	} {
		if err := screens.Run(config, flags); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v gave %v, want %q", flags, err, cause)
		}
	}
}

func TestMissingSavedBackEndFallsBackAndSaysSoOnce(t *testing.T) {
	config, said := testConfig(), ""
	config.Storage = settings.Memory{"settings.json": []byte(`{"version":1,"data":{"backend":"gone"}}`)}
	config.NewView = func(c *screens.Client, _ *engine.Feed) screens.View {
		return screens.ViewFunc(func(*gfx.Canvas) { said = read(c) })
	}
	config.Backends = []gfx.Backend{
		{Name: "first", Run: func(_ gfx.WindowConfig, frame func(gfx.Window) bool) error {
			window := headless.New(1, 1)
			frame(window)
			frame(window)
			return nil
		}},
		{Name: "gone", Run: func(gfx.WindowConfig, func(gfx.Window) bool) error { return errors.New("libgone.so is missing") }},
	}
	if err := screens.Run(config, screens.Flags{Stage: "1"}); err != nil || !strings.Contains(said, "libgone.so is missing. Drawing with first") {
		t.Errorf("got %v, and the screen said %q", err, said)
	}
	if err := screens.Run(config, screens.Flags{Stage: "1"}); err != nil || said != "Match with score 0" {
		t.Errorf("the next start gave %v, and the screen said %q", err, said)
	}
}

func TestSettingsAndBindingsLastUntilTheNextRun(t *testing.T) {
	config := testConfig()
	config.Storage = settings.Memory{"settings.json": []byte(`{"version":1,"data":{"volume":{"master":0.8,"music":0.8}}}`)}
	d := alone(t, config, screens.Flags{})
	d.press("Settings", "Full screen")
	d.photograph("settings-display")
	d.focus("Tab")
	d.keys(input.KeyArrowRight, input.KeyArrowDown, input.KeyArrowLeft)
	d.photograph("settings-sound")
	d.keys(input.KeyArrowUp, input.KeyArrowRight, input.KeyArrowRight) // past Voice
	d.press("Space")
	d.keys(input.KeyF3)
	d.see("F3 has a job already")
	d.photograph("rebind")
	d.keys(input.KeyJ)
	d.see("[J]")
	d.photograph("settings-controls")
	d.quit() // with the settings still open

	want, err := os.ReadFile("testdata/settings-v1.json")
	if got, _ := config.Storage.Read("settings.json"); err != nil || !d.Fullscreen || string(got) != string(want) {
		t.Errorf("full screen %t, %v; saved %s", d.Fullscreen, err, got)
	}
	config.Storage = settings.Memory{"settings.json": want}
	d = alone(t, config, screens.Flags{Stage: "1"})
	d.keys(input.KeySpace, input.KeyW, input.KeyJ, input.KeyW)
	if got := read(d.Client); got != "Match with score 1" {
		t.Errorf("after the old key and the new: %s", got)
	}
}

func TestDamagedSettingsAreReported(t *testing.T) {
	config := testConfig()
	config.Storage = settings.Memory{"settings.json": []byte(`{"version":1,"data":{"bindings":{"Fire":{"keys":["Spcae"]}}}}`)}
	d := alone(t, config, screens.Flags{})
	d.see(`unknown key "Spcae"`, "settings.damaged-1.json")
	d.photograph("alert")
}

// violent gives the first seat a kill.
type violent struct{ testgame.Game }

func (g violent) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	ecs.Resource[engine.Outcome](w).Seats[0].Kills = 1
	return g.Game.Setup(w, s, m)
}

func TestResultsHaveKillsAndHitsOnlyIfThereWereAny(t *testing.T) {
	for want, game := range map[string]engine.Game{"Player 1 0 |": testgame.Game{}, "Player 1 1 0 0 |": violent{}} {
		config := testConfig()
		config.Game = game
		d := alone(t, config, screens.Flags{Stage: "1"})
		d.keys(input.KeyF)
		d.see("Cleared")
		if !strings.Contains(read(d.Client), want) {
			t.Errorf("want %q in: %s", want, read(d.Client))
		}
	}
}
