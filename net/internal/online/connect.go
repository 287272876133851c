package online

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// connectScreen offers to join a server, or to be one.
type connectScreen struct {
	*menus.Page
	c       *Screens
	address *ui.TextInput
	form    *form
	// starting is a hosted server that is not up yet.
	starting *hosting
}

// splitInvitation reads "HOST:PORT" or "HOST:PORT/CODE".
func splitInvitation(text string) (address, code string) {
	address, code, _ = strings.Cut(text, "/")
	return strings.TrimSpace(address), strings.TrimSpace(code)
}

func (c *Screens) pushConnect() *connectScreen {
	s := &connectScreen{c: c}
	s.address = &ui.TextInput{Text: cmp.Or(pageServer(), c.shell.Recent().Server), Placeholder: "Such as 192.168.1.20:4242", OnSubmit: func(string) { s.join() }}
	join := ui.Panel(
		menus.Subheading("Join a game"),
		&ui.Label{Text: "Enter the address that your friend or server gave you.", Tone: ui.Muted, Size: 28},
		ui.Spacer(), s.address, menus.Primary("Connect", s.join),
	)
	host := ui.Panel(
		menus.Subheading("Host a game"),
		&ui.Label{Text: "This computer runs the game, and shows an address for your friends to enter. No account is needed.", Tone: ui.Muted, Size: 28},
		ui.Spacer(), menus.Primary("Host a game", s.host),
	)
	host.Hidden = c.config.Host == nil
	choices := ui.Height(410, ui.Row(join, host))
	choices.Gap = menus.PanelGap
	s.form = newForm(choices)
	s.form.status.Height, s.form.status.Size = 150, 28
	s.Page = c.PushPage("Play online", ui.Center(1440, ui.Height(500, s.form.Group)))
	s.Focus(s.address)
	s.Refresh = s.pollHost
	s.OnBack = func() {
		if c.online == nil {
			s.Close()
			return
		}
		c.online.close()
		s.form.fail(nil)
	}
	s.OnLeave = s.abandon
	return s
}

func (s *connectScreen) join() {
	address, code := splitInvitation(s.address.Text)
	if address == "" {
		s.form.fail(errors.New("enter an address first"))
		return
	}
	s.connect(&online{address: address, shared: address, code: code})
}

func (s *connectScreen) host() {
	s.form.wait("Starting the server…")
	s.starting = s.c.startHosting()
}

func (s *connectScreen) pollHost() {
	if s.starting == nil {
		return
	}
	select {
	case result := <-s.starting.started:
		hosted := s.starting
		s.starting = nil
		if result.err != nil {
			s.form.fail(result.err)
			return
		}
		s.connect(&online{hosted: hosted, address: result.address, shared: result.shared})
	default:
	}
}

// abandon stops whatever is under way when the screen goes.
func (s *connectScreen) abandon() {
	if s.c.online != nil {
		s.c.online.close()
	}
	if s.starting != nil {
		s.starting.stop()
	}
}

func (s *connectScreen) connect(o *online) {
	c := s.c
	config := client.Config{Game: c.config.Game, Address: o.address, Link: c.config.Link, Network: c.config.Network}
	if o.hosted != nil {
		config.Network, config.Pins = nil, ownPins{}
	}
	var err error
	o.Client, err = client.New(config)
	if err != nil {
		if o.hosted != nil {
			o.hosted.stop()
		}
		s.form.fail(err)
		return
	}
	o.c, c.online = c, o
	o.ctx, o.end = context.WithCancel(context.Background())
	s.form.wait("Connecting to " + cmp.Or(o.shared, o.address) + "…")
	await(o, o.Connect(o.ctx), func(welcome lobby.Welcome, err error) {
		s.form.fail(err)
		if err != nil {
			o.close()
			return
		}
		if o.hosted == nil {
			recent := c.shell.Recent()
			recent.Server = o.address
			c.shell.SetRecent(recent)
		}
		o.web = welcome.Web
		o.pushLogin(welcome)
	})
}

// ownPins trusts any certificate and keeps none, for the server that this very process runs.
type ownPins struct{}

func (ownPins) Pin(string) (string, error)  { return "", nil }
func (ownPins) SetPin(string, string) error { return nil }
