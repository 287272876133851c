// Package online holds the client's online scenes, from connecting to the leaderboard, and voice chat. It knows the
// offline client only as an [addon.Shell].
package online

import (
	"errors"
	"sync"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/voice"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/play/transport"
)

// Config says which game to play, and how to reach servers.
type Config struct {
	Game engine.Game
	// Network, if set, replaces TLS and UDP.
	Network client.Network
	// Link is a simulated link, as in [client.Config].
	Link string
	// Host starts a server inside the program, off the loop's goroutine. It is nil in a program that cannot.
	Host func() (Server, error)

	// HostAtOnce, or else Join, says where to go at launch. With Name, the player goes as that guest.
	HostAtOnce bool
	Join, Name string
}

// Screens is the [addon.Addon] of online play.
type Screens struct {
	menus.Kit
	shell  addon.Shell
	config Config
	info   engine.Info
	online *online
	voice  *voiceChat
	// background counts hosted servers, and whatever is shutting down behind the loop.
	background sync.WaitGroup
	// hostLock is held while a hosted server runs, so that the next one waits for its port and its database.
	hostLock sync.Mutex
}

// New checks what the command line asked for, so that a mistake is an error before the window opens.
func New(config Config) (*Screens, error) {
	if config.Link != "" {
		if _, err := transport.ParseLink(config.Link); err != nil {
			return nil, err
		}
	}
	switch {
	case config.HostAtOnce && config.Host == nil:
		return nil, errors.New("this program cannot host a game: join a server instead")
	case !config.HostAtOnce && config.Join != "":
		address, _ := splitInvitation(config.Join)
		// A client that is never asked anything only checks the address.
		probe, err := client.New(client.Config{Game: config.Game, Address: address, Network: config.Network, Pins: ownPins{}})
		if err != nil {
			return nil, err
		}
		probe.Close()
	}
	return &Screens{config: config}, nil
}

// Start implements [addon.Addon].
func (c *Screens) Start(shell addon.Shell) {
	c.Kit, c.shell, c.info = shell.Kit(), shell, c.config.Game.Info()
	c.App.OnPoll(func(elapsed time.Duration) {
		// News waits a frame for a change of scenes, which may end the connection.
		if c.online != nil && !c.App.Scenes.Changing() {
			c.online.poll(elapsed)
		}
	})
	c.startVoice()
}

// Launch implements [addon.Addon].
func (c *Screens) Launch() {
	switch {
	case c.config.HostAtOnce:
		c.pushConnect().host()
	case c.config.Join != "":
		s := c.pushConnect()
		s.address.Text = c.config.Join
		s.join()
	}
}

// Open implements [addon.Addon].
func (c *Screens) Open() {
	s := c.pushConnect()
	if pageServer() != "" {
		s.join()
	}
}

// Settings implements [addon.Addon].
func (c *Screens) Settings() []addon.SettingsPage { return []addon.SettingsPage{c.voice.openPage()} }

// HasVoice implements [addon.Addon].
func (*Screens) HasVoice() bool { return voice.Available() == nil }

// Wait implements [addon.Addon].
func (c *Screens) Wait() { c.background.Wait() }

// Connection returns the connection to the server, or nil if there is none.
func (c *Screens) Connection() *client.Client {
	if c.online == nil {
		return nil
	}
	return c.online.Client
}

// store opens a file beside the settings, and tells the player if it is damaged.
func store[T any](c *Screens, name string, version int, defaults func() T) *settings.File[T] {
	file, err := settings.Open(c.shell.Storage(), name, version, defaults)
	c.shell.Report(err)
	return file
}
