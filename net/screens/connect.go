package screens

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// connectScreen offers to join a server, or to be one.
type connectScreen struct {
	*page
	c       *Client
	address *ui.TextInput
	form    *form
	// starting delivers a hosted server once it is up.
	starting chan hostResult
}

// hostedServer is a server inside the player's program.
type hostedServer interface {
	// addresses returns how this machine reaches it, and how others do.
	addresses() (own, shared string)
	stop()
}

type hostResult struct {
	server hostedServer
	err    error
}

// OpenOnline pushes the first of the online screens.
func (c *Client) OpenOnline() {
	if s := c.pushConnect(); pageServer() != "" {
		s.join()
	}
}

func (c *Client) launchOnline() (launch func() error, err error) {
	if c.flags.Host {
		return func() error { c.pushConnect().host(); return nil }, nil
	}
	address, _ := splitInvitation(c.flags.Join)
	// A client that is never asked anything only checks the address.
	probe, err := client.New(client.Config{Game: c.config.Game, Address: address, Network: c.config.Network, Pins: ownPins{}})
	if err != nil {
		return nil, err
	}
	probe.Close()
	return func() error {
		s := c.pushConnect()
		s.address.Text = c.flags.Join
		s.join()
		return nil
	}, nil
}

// splitInvitation reads "HOST:PORT" or "HOST:PORT/CODE".
func splitInvitation(text string) (address, code string) {
	address, code, _ = strings.Cut(text, "/")
	return strings.TrimSpace(address), strings.TrimSpace(code)
}

func (c *Client) pushConnect() *connectScreen {
	s := &connectScreen{c: c}
	s.address = &ui.TextInput{Text: cmp.Or(pageServer(), c.prefs.Value.Server), Placeholder: "Such as 192.168.1.20:4242", OnSubmit: func(string) { s.join() }}
	join := ui.Panel(
		subheading("Join a game"),
		&ui.Label{Text: "Enter the address that your friend or server gave you.", Tone: ui.Muted, Size: 28},
		ui.Spacer(), s.address, primary("Connect", s.join),
	)
	host := ui.Panel(
		subheading("Host a game"),
		&ui.Label{Text: "This computer runs the game, and shows an address for your friends to enter. No account is needed.", Tone: ui.Muted, Size: 28},
		ui.Spacer(), primary("Host a game", s.host),
	)
	host.Hidden = !canHost
	choices := ui.Height(410, ui.Row(join, host))
	choices.Gap = panelGap
	s.form = newForm(choices)
	s.form.status.Height, s.form.status.Size = 150, 28
	s.page = c.pushPage("Play online", ui.Center(1440, ui.Height(500, s.form.Group)))
	s.Focus(s.address)
	s.refresh = s.pollHost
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
	starting := make(chan hostResult, 1)
	s.starting = starting
	go func() {
		s.c.closing.Wait() // the last one may still hold the port
		server, err := startHosting(s.c.config.Game, s.c.flags.Listen)
		starting <- hostResult{server, err}
	}()
}

func (s *connectScreen) pollHost() {
	select {
	case result := <-s.starting:
		s.starting = nil
		if result.err != nil {
			s.form.fail(result.err)
			return
		}
		o := &online{hosted: result.server}
		o.address, o.shared = result.server.addresses()
		s.connect(o)
	default:
	}
}

// abandon stops whatever is under way when the screen goes.
func (s *connectScreen) abandon() {
	if s.c.online != nil {
		s.c.online.close()
	}
	if starting := s.starting; starting != nil {
		go func() {
			if result := <-starting; result.err == nil {
				result.server.stop()
			}
		}()
	}
}

func (s *connectScreen) connect(o *online) {
	c := s.c
	config := client.Config{Game: c.config.Game, Address: o.address, Link: c.flags.Link, Network: c.config.Network}
	if o.hosted != nil {
		config.Network, config.Pins = nil, ownPins{}
	}
	var err error
	o.Client, err = client.New(config)
	if err != nil {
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
			c.prefs.Value.Server = o.address
		}
		o.web = welcome.Web
		o.pushLogin(welcome)
	})
}

// ownPins trusts any certificate and keeps none, for the server that this very process runs.
type ownPins struct{}

func (ownPins) Pin(string) (string, error)  { return "", nil }
func (ownPins) SetPin(string, string) error { return nil }
