package screens

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/net/internal/play/transport"
)

// Main reads [Flags] from the command line and calls [Run]. On a failure it prints one line and exits non-zero.
func Main(config Config) {
	info := config.Game.Info()
	var line struct {
		Flags
		Version kong.VersionFlag `help:"Print the version."`
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		config.Version = cmp.Or(config.Version, build.Main.Version)
	}
	kong.Parse(&line, kong.Name(info.Name), kong.Vars{"version": info.Name + " " + config.Version},
		kong.Description(fmt.Sprintf("Play %s. With no flags, the menu opens.\n\nExample: %s --join 192.168.1.20:4242", titleOf(info), info.Name)))
	if err := Run(config, line.Flags); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", info.Name, err)
		os.Exit(1)
	}
}

// Run opens the window and the speakers, and returns when the player quits. Call it on the main goroutine.
// A flag that cannot be obeyed is an error before the window opens.
func Run(config Config, flags Flags) error {
	if len(config.Backends) == 0 {
		return errors.New("there is nothing to draw with: put ebiten.Backend() in screens.Config.Backends")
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
		c.speakers = audio.Open(c.Mixer, titleOf(c.info))
		return c.start(a)
	}
	defer func() {
		if c.speakers != nil {
			c.speakers.Close()
		}
		c.closing.Wait()
	}()
	window := gfx.WindowConfig{Title: titleOf(c.info), Fullscreen: c.prefs.Value.Fullscreen}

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
	if c.flags.Link != "" {
		if _, err := transport.ParseLink(c.flags.Link); err != nil {
			return nil, err
		}
	}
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
	case c.flags.Join != "" || c.flags.Host:
		return c.launchOnline()
	}
	return func() error { return nil }, nil
}

func titleOf(info engine.Info) string { return cmp.Or(info.Title, info.Name) }
