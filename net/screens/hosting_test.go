package screens_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/scene"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/screens"
)

// runHost runs a client that hosts, on a back end that calls done after each frame and stops when that says so.
func runHost(t *testing.T, done func(*screens.Client) bool) {
	t.Helper()
	var running *screens.Client
	config := testConfig()
	config.Title = func(c *screens.Client) scene.Scene {
		running = c
		return c.UI.Screen(&ui.Label{})
	}
	config.Backends = []gfx.Backend{{Name: "test", Run: func(_ gfx.WindowConfig, frame func(gfx.Window) bool) error {
		for window := headless.New(1, 1); frame(window) && !done(running); {
			time.Sleep(time.Millisecond)
		}
		return nil
	}}}
	if err := screens.Run(config, screens.Flags{Host: true, Listen: "127.0.0.1:0", Name: "Ada"}); err != nil {
		t.Fatal(err)
	}
}

func TestRunReturnsOnlyWhenTheHostedServerHasStopped(t *testing.T) {
	for name, done := range map[string]func(*screens.Client) bool{
		"while it starts": func(*screens.Client) bool { return true },
		"from a room":     func(c *screens.Client) bool { return strings.Contains(read(c), "Ada (you)") },
	} {
		t.Run(name, func(t *testing.T) {
			newParty(t)
			runHost(t, done)
			// SQLite removes its log when the last connection closes.
			dir, err := settings.UserDir("mullion")
			files, _ := filepath.Glob(dir.Locate("hosted/mullion.db*"))
			if err != nil || len(files) == 0 || slices.Contains(files, dir.Locate("hosted/mullion.db-wal")) {
				t.Errorf("the server has not started and stopped: it left %v, %v", files, err)
			}
		})
	}
}

func TestTwoWindowsOnOneComputerCanBothHost(t *testing.T) {
	p := newParty(t)
	for _, name := range []string{"Ada", "Ben"} {
		p.open(testConfig(), screens.Flags{Host: true, Listen: "127.0.0.1:0", Name: name}).see(name + " (you)")
	}
}
