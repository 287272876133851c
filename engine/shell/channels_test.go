package shell_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/shell"
	"github.com/mullion/mullion/engine/ui"
)

func TestControlsThatDoNotFitTheChannelsAreRefused(t *testing.T) {
	for _, c := range []struct {
		game     engine.Game
		controls input.Controls
		want     string
	}{
		{idle{}, input.Aim("Aim", 0), `"Aim" names channel 0, which idle does not declare: add it to Info.Channels`},
		{gunnery{}, input.Aim("Aim", facing, throttle), `channel "throttle" is an axis: bind it with input.Axis`},
		{gunnery{}, input.Axis("Turn", facing), `channel "facing" is not: bind it with input.Aim`},
	} {
		config, _ := gunneryConfig()
		config.Game, config.Controls, config.Storage = c.game, c.controls, settings.Memory{}
		_, err := shell.Start(app.New(headless.New(640, 360)), config, shell.Flags{})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
	for _, channels := range [][]int{nil, {-1}, {engine.MaxChannels}} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, "an index into Info.Channels") {
					t.Errorf("the channels %v gave %s", channels, got)
				}
			}()
			input.Aim("Aim", channels...)
		}()
	}
}

func (d *desk) openControls() {
	d.t.Helper()
	d.OpenSettings()
	d.frames(1)
	for _, w := range d.screen().Widgets() {
		if tabs, ok := w.(*ui.Tabs); ok {
			tabs.Selected = slices.Index(tabs.Titles, "Controls")
		}
	}
}

func TestChannelsAreReboundSavedAndReloaded(t *testing.T) {
	config, _ := gunneryConfig()
	config.Storage = settings.Memory{}
	d := openDesk(t, config)
	d.openControls()
	d.press("Mouse")
	d.press("Right stick")
	d.press("I")
	d.keys(input.KeyT)
	if text := d.text(); !strings.Contains(text, "Aim changed places with Up, Down, Left, Right.") || !strings.Contains(text, "Up | W | ↑ | Right stick ↑") {
		t.Errorf("the page says: %s", text)
	}
	d.keys(input.KeyEscape)

	d = openDesk(t, config)
	d.play(1)
	d.do(mouseAt(100, 540))
	d.expectAngle("with the mouse off", 0)
	d.keys(input.KeyT)
	d.expectAngle("after the new key", -90)
	if got := d.Label("Aim"); got != "T/J/K/L" {
		t.Errorf("the label is %q", got)
	}
	d.Gamepads = []input.Pad{{}}
	d.Gamepads[0].SetSticks(0, 1, 1, 0)
	d.frames(10)
	d.expectAngle("with the left stick", 90)
	if got := d.Label("Aim") + ", " + d.Label("Throttle"); got != "Left stick, LT/RT" || d.seen(0).X != 127 {
		t.Errorf("the labels are %q, and the right stick moves by %d", got, d.seen(0).X)
	}

	d.openControls()
	d.press("Restore the defaults")
	d.keys(input.KeyEscape)
	if got := openDesk(t, config).Controls; !slices.Equal(got, config.Controls) {
		t.Errorf("after the defaults were restored: %+v", got)
	}
}

func TestStoredSettingsOpenWholeAndStayAsTheyAre(t *testing.T) {
	for path, want := range map[string]string{
		"testdata/settings-v1-channels.json":          "T/J/K/L, Mouse Left",
		"../../net/screens/testdata/settings-v1.json": "Mouse, J",
	} {
		stored, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		config, _ := gunneryConfig()
		config.Storage = settings.Memory{"settings.json": stored}
		d := openDesk(t, config)
		if got := d.Label("Aim") + ", " + d.Label("Fire"); got != want {
			t.Errorf("%s gives %q, want %q", path, got, want)
		}
		d.openControls()
		d.keys(input.KeyEscape)
		if saved, _ := config.Storage.Read("settings.json"); string(saved) != string(stored) {
			t.Errorf("%s became %s", path, saved)
		}
	}
}

func TestWarningsCoverChannels(t *testing.T) {
	const aim, aimUp = 4, 5
	clearKeys := func(actions input.Controls) {
		for i := range actions {
			actions[i].Keys = [2]input.Key{}
		}
	}
	for _, c := range []struct {
		name  string
		bound func(input.Controls)
		want  string
	}{
		{name: "the mouse alone", bound: func(c input.Controls) { clearKeys(c[aimUp : aimUp+4]) }},
		{name: "keys alone", bound: func(c input.Controls) { c[aim].Mouse = false }},
		{name: "three keys", want: "No key for Aim up.", bound: func(c input.Controls) {
			c[aim].Mouse = false
			clearKeys(c[aimUp : aimUp+1])
		}},
		{name: "nothing", want: "No key for Aim.", bound: func(c input.Controls) {
			c[aim].Mouse = false
			clearKeys(c[aimUp : aimUp+4])
		}},
	} {
		config, _ := gunneryConfig()
		d := openDesk(t, config)
		c.bound(d.Controls)
		d.play(1)
		if got := d.text(); !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("with %s: %q, want %q", c.name, got, c.want)
		}
	}

	config, _ := gunneryConfig()
	config.Controls = input.Aim("Aim", target)
	config.Controls[1].Keys[0], config.Controls[2].Keys[0], config.Controls[3].Keys[0], config.Controls[4].Keys[0] = 0, 0, 0, 0
	d := openDesk(t, config)
	d.play(2)
	if d.drawsAnything() {
		t.Error("a player with only the mouse is said to have no controls")
	}
	d.Controls[0].Mouse = false
	if !d.drawsAnything() {
		t.Error("without it, nothing is said")
	}
}
