package shell

import (
	"errors"
	"fmt"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/commandline"
	"github.com/mullion/mullion/internal/wording"
)

// Main reads [Flags] from the command line and calls [Run]. On a failure it prints one line and exits non-zero.
func Main(config Config) {
	commandline.Main(config.Game.Info(), config.Version, "--record best.replay", func(flags Flags) error { return Run(config, flags) })
}

// Run opens the window and the speakers, and returns when the player quits. Call it on the main goroutine.
// A flag that cannot be obeyed is an error before the window opens.
func Run(config Config, flags Flags) error {
	if len(config.Backends) == 0 {
		return errors.New("there is nothing to draw with: put ebiten.Backend() in Config.Backends")
	}
	c, err := prepare(config, flags)
	if err != nil {
		return err
	}
	backend, err := gfx.Choose(config.Backends, flags.Backend)
	if err != nil {
		return err
	}
	start := func(a *app.App) error {
		c.speakers = audio.Open(c.Mixer, wording.GameTitle(c.info))
		return c.start(a)
	}
	defer func() {
		if c.speakers != nil {
			c.speakers.Close()
		}
		if online := addon.Of(c); online != nil {
			online.Wait()
		}
	}()
	window := gfx.WindowConfig{Title: wording.GameTitle(c.info), Fullscreen: c.prefs.Value.Fullscreen}

	// A back end chosen in the settings may have gone since, and the settings must stay within reach.
	saved, err := gfx.Choose(config.Backends, c.prefs.Value.Backend)
	if err == nil && flags.Backend == "" && saved.Name != backend.Name {
		err = app.Run(saved, window, start)
		if err == nil || c.App != nil || errors.Is(err, gfx.ErrNoDisplay) {
			return err
		}
		c.Report(fmt.Errorf("%w. Drawing with %s instead", err, backend.Name))
	}
	return app.Run(backend, window, start)
}

// Start is like [Run] on an app that the caller drives, and without sound: for tests, and for a loop of your own.
func Start(a *app.App, config Config, flags Flags) (*Client, error) {
	c, err := prepare(config, flags)
	if err != nil {
		return nil, err
	}
	return c, c.start(a)
}

// readFlags checks the flags, and returns what to do once the title is up.
func (c *Client) readFlags() (launch func() error, err error) {
	switch {
	case c.flags.Stage != "":
		match := engine.Match{Players: max(c.info.MinPlayers, 1)}
		if err := c.info.Choose(&match, engine.OptionStage, c.flags.Stage); err != nil {
			return nil, err
		}
		_, err := engine.NewLocal(c.config.Game, match, 1)
		local := &localMatch{match: match, humans: 1}
		if _, own := match.Files[engine.OptionStage]; own {
			local.watch = newFileWatch(c.flags.Stage)
		}
		return func() error { return c.startLocal(local) }, err
	case c.flags.Replay != "":
		recording, err := replay.Open(c.flags.Replay)
		if err != nil {
			return nil, err
		}
		player, err := replay.NewPlayer(c.config.Game, recording)
		return func() error { c.watch(player); return nil }, err
	case addon.Of(c) != nil:
		return func() error { addon.Of(c).Launch(); return nil }, nil
	}
	return func() error { return nil }, nil
}
