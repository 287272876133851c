package clientbench

import (
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/games/vitrail/view"
	"github.com/mullion/mullion/net/screens"
)

// open runs the frames of a new window, up to the first that has the menu. That one starts the client, as in a real
// window. It asks for the usual size and gets a larger one, as on a full screen.
func open(window *headless.Window, pace *pacing) (client *screens.Client, err error) {
	config := view.Config(gfx.Backend{Run: func(_ gfx.WindowConfig, frame func(gfx.Window) bool) error {
		for running := true; running; {
			pace.frame(func() { running = frame(window) })
		}
		return err
	}})
	config.Storage = settings.Memory{}
	// What Start does before this, a real client does before it has a window.
	config.OnStart = func(*screens.Client) error {
		pace.began = time.Now()
		return nil
	}
	err = config.Backends[0].Run(gfx.WindowConfig{Width: 1280, Height: 720}, func(gfx.Window) bool {
		client, err = screens.Start(app.New(window), config, screens.Flags{})
		if err == nil {
			client.App.Frame(frameTime)
		}
		return false
	})
	return client, err
}

// tour does all that calls for new art: it starts each stage, goes back to the title, opens the settings,
// changes the colours, and resizes the window.
func tour(client *screens.Client, window *headless.Window, pace *pacing) error {
	for _, stage := range []string{"1", "2", "3", "4", "5"} {
		err := client.PlayLocal(engine.Match{Seed: 1, Options: map[string]string{engine.OptionStage: stage}}, 1)
		if err != nil {
			return err
		}
		pace.settle(client.App)
	}
	changeColours := func() {
		for _, w := range client.App.Scenes.Top().(*ui.Screen).Widgets() {
			if choice, ok := w.(*ui.Choice); ok && choice.Label == "Colours" {
				choice.OnChange(1)
			}
		}
	}
	resize := func() { window.Width, window.Height = 1280, 720 }
	for _, step := range []func(){client.Playing().Quit, client.OpenSettings, changeColours, resize} {
		step()
		pace.settle(client.App)
	}
	return nil
}
