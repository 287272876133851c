package screens_test

import (
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/screens"
)

func TestFullScreenSetFromOutsideIsShownAndSaved(t *testing.T) {
	config := testConfig()
	storage := settings.Memory{}
	config.Storage = storage
	d := alone(t, config, screens.Flags{})
	d.press("Settings")
	d.focus("Full screen")
	toggle := d.App.Scenes.Top().(*ui.Screen).Focused().(*ui.Toggle)

	d.Fullscreen = true
	d.Send(input.FullscreenEvent{Fullscreen: true})
	d.frames(1)
	if saved := string(storage["settings.json"]); !toggle.On || !strings.Contains(saved, `"fullscreen": true`) {
		t.Errorf("the setting shows %t, and the file has %s", toggle.On, saved)
	}
	d.keys(input.KeyF11)
	if toggle.On || d.Fullscreen {
		t.Errorf("after F11 the setting shows %t, and the window is %t", toggle.On, d.Fullscreen)
	}
}

func TestTheTimeOfAHiddenTabIsNotPlayed(t *testing.T) {
	d := alone(t, testConfig(), screens.Flags{Stage: "2"})
	d.frames(2)
	tick := d.Playing().Feed().Tick()
	d.Send(input.FocusEvent{}, input.FocusEvent{Focused: true})
	d.App.Frame(time.Minute)
	d.see("Paused")
	if got := d.Playing().Feed().Tick(); got != tick {
		t.Errorf("the match ran from tick %d to %d", tick, got)
	}
}

// tab is a window in a browser.
type tab struct {
	gfx.Window
	captured bool
}

func (t *tab) CaptureKeys(on bool) { t.captured = on }

func TestKeysAreCapturedOnlyInAMatchWithNoMenu(t *testing.T) {
	d := alone(t, testConfig(), screens.Flags{Stage: "2"})
	window := &tab{Window: d.Window}
	d.App.Window = window
	for i, step := range []struct {
		do   func()
		want bool
	}{
		{func() {}, true},
		{func() { d.keys(input.KeyEscape) }, false},
		{func() { d.keys(input.KeyEscape) }, true},
		{func() { d.Playing().Retry() }, true},
		{func() { d.Playing().Quit() }, false},
	} {
		step.do()
		d.frames(2)
		if window.captured != step.want {
			t.Errorf("step %d: captured is %t", i, window.captured)
		}
	}
}
