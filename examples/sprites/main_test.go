package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/asset"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/shell"
)

func TestTheFoxFindsEveryPoseAndTheSceneIsOneDrawCall(t *testing.T) {
	a, err := loadArt(os.DirFS("art"))
	if err != nil {
		t.Fatal(err)
	}
	window, config := headless.New(1000, 700), a.config()
	config.Storage = settings.Memory{}
	c, err := shell.Start(app.New(window), config, shell.Flags{})
	if err == nil {
		err = c.PlayLocal(engine.Match{Players: 1}, 1)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range []input.Key{input.KeyX, input.KeyD, input.KeySpace} {
		window.Send(input.KeyEvent{Key: key, Down: true})
		for range 60 {
			c.App.Frame(time.Second / 60)
		}
	}
	if calls := c.App.Canvas.Stats().DrawCalls; calls != 2 || a.Err() != nil {
		t.Errorf("%d draw calls, want one for the pictures and one for the text; %v", calls, a.Err())
	}
}

// This is a game's program, where the tests of package asset import the decoder. On a desktop the shaper of text links it.
func TestJPEGIsNotLinkedUnasked(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	packages, err := list.Output()
	if linked := strings.Fields(string(packages)); err != nil || !slices.Contains(linked, "image/png") || slices.Contains(linked, "image/jpeg") {
		t.Errorf("a browser's build should link PNG and not JPEG: %v, %v", linked, err)
	}
	_, err = asset.Decode(fstest.MapFS{"a.gif": {Data: []byte("GIF89a")}}, "a.gif")
	if err == nil || !strings.Contains(err.Error(), `import _ "image/gif"`) {
		t.Errorf("got %v", err)
	}
}
