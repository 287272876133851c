// Package online holds the client's online scenes, from connecting to the leaderboard, and voice chat. It knows the
// offline client only as an [addon.Shell].
package online

import (
	"errors"
	"sync"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/invitation"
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
	program
	hoster hoster
	// guestName is Config.Name until the first connection has used it.
	guestName string
	// navigator serves the latest connection, which may have been closed.
	navigator *navigator
}

// program is what the online screens share for as long as the program runs.
type program struct {
	menus.Kit
	shell  addon.Shell
	config Config
	info   engine.Info
	voice  *voiceChat
	places *placeKeeper
	// background counts hosted servers, and whatever is shutting down behind the loop.
	background sync.WaitGroup
}

// frameBegan is published each frame, after the server's news and before the scenes are updated.
type frameBegan struct{}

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
		link, err := invitation.Parse(config.Join)
		if err != nil {
			return nil, err
		}
		// A client that is never asked anything only checks the address.
		probe, err := client.New(client.Config{Game: config.Game, Address: link.Address, Network: config.Network, Pins: ownPins{}})
		if err != nil {
			return nil, err
		}
		probe.Close()
	}
	return &Screens{program: program{config: config}, guestName: config.Name}, nil
}

// Start implements [addon.Addon].
func (s *Screens) Start(shell addon.Shell) {
	s.Kit, s.shell, s.info = shell.Kit(), shell, s.config.Game.Info()
	s.places = &placeKeeper{lockers: platformLockers(shell.Storage(), s.info.Name)}
	s.voice = newVoiceChat(shell, &s.background)
	s.App.OnPoll(s.poll)
	if s.HasVoice() {
		s.App.OnDraw(func(canvas *gfx.Canvas) {
			// The room's own list says who speaks.
			if s.navigator != nil && !s.navigator.showsRoom() {
				s.voice.drawSpeakers(canvas, s.colorOf)
			}
		})
	}
}

func (s *Screens) poll(time.Duration) {
	// News waits a frame for a change of scenes, which may end the connection.
	if s.Connection() != nil && !s.App.Scenes.Changing() {
		s.navigator.poll()
	}
	if s.HasVoice() {
		s.voice.poll(s.Connection())
	}
	s.App.Publish(frameBegan{})
}

// Launch implements [addon.Addon]. A place that this window had before a reload or a crash is taken up again,
// unless the command line names another server or another player.
func (s *Screens) Launch() {
	if s.config.HostAtOnce {
		s.pushConnect().host()
		return
	}
	link, _ := invitation.Parse(s.config.Join) // New has checked it
	former := s.places.takeUp(func(p place) bool { return p.suits(link, s.config.Name) })
	if former == nil && s.config.Join == "" {
		return
	}
	screen := s.pushConnect()
	screen.address.Text, screen.former = s.config.Join, former
	if s.config.Join == "" {
		screen.address.Text = former.Server
	}
	screen.join()
}

// Open implements [addon.Addon].
func (s *Screens) Open() {
	screen := s.pushConnect()
	if invitation.PageServer() != "" {
		screen.join()
	}
}

// Settings implements [addon.Addon]. A browser can never have voice, so it has no page to say why not.
func (s *Screens) Settings() []addon.SettingsPage {
	if invitation.PageServer() != "" {
		return nil
	}
	return []addon.SettingsPage{s.voice.openPage()}
}

// HasVoice implements [addon.Addon].
func (*Screens) HasVoice() bool { return hasVoice() }

// Wait implements [addon.Addon].
func (s *Screens) Wait() { s.background.Wait() }

// Connection returns the connection to the server, or nil if there is none.
func (s *Screens) Connection() *client.Client {
	if s.navigator == nil || s.navigator.conn.closed {
		return nil
	}
	return s.navigator.conn.Client
}

// store opens a file beside the settings, and tells the player if it is damaged.
func store[T any](shell addon.Shell, name string, version int, defaults func() T) *settings.File[T] {
	file, err := settings.Open(shell.Storage(), name, version, defaults)
	shell.Report(err)
	return file
}
