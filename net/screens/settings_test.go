package screens_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/screens"
)

// countingDisk counts its writes, and can be full.
type countingDisk struct {
	settings.Memory
	writes int
	full   bool
}

func (c *countingDisk) Write(name string, data []byte) error {
	if c.full {
		return errors.New("no space left")
	}
	c.writes++
	return c.Memory.Write(name, data)
}

func (d *desk) wantStored(storage settings.Memory, file, text string) {
	d.t.Helper()
	if got := strings.Join(strings.Fields(string(storage[file])), ""); !strings.Contains(got, text) {
		d.t.Errorf("%s lacks %s: %s", file, text, got)
	}
}

func (d *desk) openTab(title string) {
	d.t.Helper()
	d.focus("Tab")
	for !strings.Contains(read(d.Client), "[Tab "+title+"]") {
		d.keys(input.KeyArrowRight)
	}
}

func TestSettingsAreKeptWhileTheScreenIsOpen(t *testing.T) {
	config, storage := testConfig(), settings.Memory{}
	config.Storage = storage
	config.Settings = func(c *screens.Client) []screens.SettingsPage {
		file := screens.Store(c, "own", 1, func() (own struct{ Gore bool }) { return own })
		toggle := &ui.Toggle{Label: "Gore", OnChange: func(on bool) { file.Value.Gore = on }}
		return []screens.SettingsPage{{Title: "Display", Rows: []ui.Widget{toggle}, Save: file.Save}}
	}
	d := alone(t, config, screens.Flags{})
	d.press("Settings", "Gore")
	d.wantStored(storage, "own.json", `"Gore":true`)
	d.openTab("Sound")
	d.keys(input.KeyArrowDown, input.KeyArrowLeft)
	d.wantStored(storage, "settings.json", `"master":0.95`)
	d.openTab("Controls")
	d.press("Space")
	d.keys(input.KeyJ)
	d.wantStored(storage, "settings.json", `"Fire":{"keys":["J"`)
}

func TestDraggingASliderWritesSeldomAndKeepsItsEnd(t *testing.T) {
	config, disk := testConfig(), &countingDisk{Memory: settings.Memory{}}
	config.Storage = disk
	d := alone(t, config, screens.Flags{})
	d.press("Settings")
	d.openTab("Sound")
	const trackY = 215
	before := disk.writes
	d.Send(input.MouseEvent{X: 900, Y: trackY, Button: input.MouseLeft, Down: true})
	for frame := range 120 {
		d.Send(input.MouseEvent{X: float32(650 + frame%7*40), Y: trackY})
		d.frames(1)
	}
	d.Send(input.MouseEvent{X: 0, Y: trackY}, input.MouseEvent{X: 0, Y: trackY, Button: input.MouseLeft})
	d.frames(1)
	d.wantStored(disk.Memory, "settings.json", `"master":0,`)
	if writes := disk.writes - before; writes < 2 || writes > 6 {
		t.Errorf("two seconds of dragging wrote %d times", writes)
	}
	before = disk.writes
	d.keys(input.KeyArrowDown, input.KeyArrowUp)
	if disk.writes != before {
		t.Error("moving the focus wrote a file")
	}
}

func TestASettingThatCouldNotBeSavedIsReportedAndSavedLater(t *testing.T) {
	config, disk := testConfig(), &countingDisk{Memory: settings.Memory{}}
	config.Storage = disk
	d := alone(t, config, screens.Flags{})
	d.press("Settings")
	d.openTab("Sound")
	disk.full = true
	d.keys(input.KeyArrowDown, input.KeyArrowLeft)
	d.see("no space left")
	disk.full = false
	d.keys(input.KeyEscape)
	d.wantStored(disk.Memory, "settings.json", `"master":0.95`)
}

func TestTwoWindowsKeepEachOthersSettings(t *testing.T) {
	config, storage, both := testConfig(), settings.Memory{}, &party{t: t}
	config.Storage = storage
	first, second := both.open(config, screens.Flags{}), both.open(config, screens.Flags{})
	first.keys(input.KeyF11)
	second.press("Settings")
	second.openTab("Sound")
	second.keys(input.KeyArrowDown, input.KeyArrowLeft, input.KeyEscape)
	first.wantStored(storage, "settings.json", `"fullscreen":true`)
	first.wantStored(storage, "settings.json", `"master":0.95`)
}

func TestABackEndThatThePlatformLacksIsNeitherOfferedNorTried(t *testing.T) {
	config := testConfig()
	config.Storage = settings.Memory{"settings.json": []byte(`{"version":1,"data":{"backend":"lacking"}}`)}
	config.Backends = []gfx.Backend{
		{Name: "lacking", Unsupported: true, Run: func(gfx.WindowConfig, func(gfx.Window) bool) error { return errors.New("it was tried") }},
		{Name: "working", Run: func(gfx.WindowConfig, func(gfx.Window) bool) error { return nil }},
	}
	if err := screens.Run(config, screens.Flags{}); err != nil {
		t.Error(err)
	}
	d := alone(t, config, screens.Flags{})
	d.press("Settings")
	d.see("Full screen")
	if said := read(d.Client); strings.Contains(said, "Back end") {
		t.Errorf("the screen says: %s", said)
	}
}

func TestRebindingSaysWhatElseItChanged(t *testing.T) {
	d := alone(t, testConfig(), screens.Flags{})
	d.press("Settings")
	d.openTab("Controls")
	rebind := func(slot string, key input.Key, want string) {
		t.Helper()
		d.press(slot + "]")
		d.keys(key)
		if !slices.Contains(d.UI.Toasts(), want) {
			t.Errorf("want %q among %q", want, d.UI.Toasts())
		}
	}
	rebind("Space", input.KeyW, "W was taken from Up, which has Space in its place.")
	d.press("W]")
	d.keys(input.KeyDelete)
	rebind(d.Client.KeyLabel(input.KeyShiftRight), input.KeyDelete, "Fire has no key left.")
	d.see("Fire: no key")
	rebind("–", input.KeyF, "F was taken from Finish, which has no key left.")
	d.photograph("unbound")
	d.keys(input.KeyEscape)
	d.press("Play]", "Start")
	d.see("No key for Finish.")
}

func TestPlayersWithoutControlsAreNamed(t *testing.T) {
	d := alone(t, testConfig(), screens.Flags{})
	d.press("Play]", "Players", "Players", "Players")
	d.see("Players 3 and 4 have no controls: plug in 2 gamepads.")
	d.press("Start")
	// The banner is painted, so look for its panel over the field's plain colour.
	bannerShown := func() bool {
		d.frames(2)
		picture := d.Capture(func() { d.App.Frame(0) })
		return picture.At(640, 97) != picture.At(640, 20)
	}
	d.Gamepads = []input.Pad{{ID: 1}}
	if !bannerShown() {
		t.Error("nothing is said of the third player")
	}
	d.photograph("no-controls")
	d.Gamepads = []input.Pad{{ID: 1}, {ID: 2}}
	if bannerShown() {
		t.Error("the banner stays when all have controls")
	}
}

func TestAMistakeInInfoIsAnErrorBeforeAnyWindow(t *testing.T) {
	config := testConfig()
	config.Game = crowded{}
	if _, err := screens.Start(app.New(headless.New(1, 1)), config, screens.Flags{}); err == nil || !strings.Contains(err.Error(), "Info.MaxPlayers is 129") {
		t.Errorf("got %v", err)
	}
}
