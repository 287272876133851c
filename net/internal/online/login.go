package online

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// loginScreen asks who is playing. It stays under the other screens, and comes back when the login ends.
type loginScreen struct {
	*page
	conn           *connection
	form           *form
	name, password *ui.TextInput
	// reset takes from the form what the next person must not inherit.
	reset func()
	// guestName, if set, is the guest to log in as without asking.
	guestName string
	done      func(lobby.Login)
}

// pushLogin pushes a screen that calls done after each login.
func pushLogin(c *connection, welcome lobby.Welcome, guestName string, done func(lobby.Login)) *loginScreen {
	s := &loginScreen{conn: c, guestName: guestName, done: done}

	// The pages share their fields, so nothing typed is lost by changing tabs.
	name := &ui.TextInput{Text: cmp.Or(guestName, c.shell.Recent().Name)}
	email := &ui.TextInput{Placeholder: "Optional"}
	s.name, s.password = name, &ui.TextInput{Masked: true}
	remember := &ui.Toggle{Label: "Remember me"}
	reveal := revealToggle(s.password)
	toggles := ui.Column(ui.Height(54, remember), ui.Height(54, reveal))
	toggles.Gap = 8
	nameRow, emailRow, passwordRow := menus.Labelled("Name", name), menus.Labelled("Email", email), menus.Labelled("Password", s.password)
	note, act := ui.Note("Friends, messages and statistics need an account."), menus.Primary("", nil)
	tabs := &ui.Tabs{Titles: []string{"Guest", "Log in", "Register"}}
	tabs.Hidden = !welcome.Passwords
	if tabs.Hidden {
		note.Text = "This connection is not private, so only guests can play."
	}
	const guest, logIn, register = 0, 1, 2
	spareName := fmt.Sprintf("Player %d", 100+rand.IntN(900))
	act.OnClick = func() {
		credentials := lobby.Credentials{Name: name.Text, Email: email.Text, Password: s.password.Text, Remember: remember.On}
		switch tabs.Selected {
		case guest:
			s.submit(c.Guest(c.ctx, cmp.Or(strings.TrimSpace(name.Text), spareName)), false)
		case logIn:
			s.submit(c.Login(c.ctx, credentials), remember.On)
		case register:
			s.submit(c.Register(c.ctx, credentials), remember.On)
		}
	}
	s.password.OnSubmit = func(string) { act.OnClick() }
	tabs.OnChange = func(tab int) {
		act.Text = [...]string{"Play as a guest", "Log in", "Register"}[tab]
		name.Placeholder = [...]string{spareName, "Or your email", "3 to 20 characters"}[tab]
		s.password.Placeholder = [...]string{"", "", "8 characters or more"}[tab]
		emailRow.Hidden, passwordRow.Hidden, toggles.Hidden, note.Hidden = tab != register, tab == guest, tab == guest, tab != guest
		name.OnSubmit = nil
		if tab == guest {
			name.OnSubmit = s.password.OnSubmit
		}
		s.form.fail(nil)
	}
	s.reset = func() {
		email.Text, s.password.Text, s.password.Masked, reveal.On, remember.On = "", "", true, false, false
		tabs.Selected = min(tabs.Selected, logIn)
		tabs.OnChange(tabs.Selected)
	}
	s.form = newForm(tabs, nameRow, emailRow, passwordRow, toggles, note, act)
	if welcome.Passwords && guestName == "" && c.shell.Recent().AccountAt == c.logins.key {
		tabs.Selected = logIn
	}
	tabs.OnChange(tabs.Selected)

	s.page = c.pushPage("Who is playing?", ui.Pad(400, 30, ui.Column(ui.Panel(s.form.Group))))
	s.Hints.Gamepad = []menus.Hint{{Press: "LB RB", Does: "Page"}}
	s.Focus(name)
	if tabs.Selected == logIn {
		s.Focus(s.password)
	}
	return s
}

// logInUnasked logs in as the guest of the command line, or else with the remembered token, if there is either.
func (s *loginScreen) logInUnasked() {
	c := s.conn
	if s.guestName != "" {
		s.submit(c.Guest(c.ctx, strings.TrimSpace(s.guestName)), false)
	} else if token := c.logins.remembered(); token != "" {
		s.resume(token, s.loggedIn, func() {})
	}
}

// returnTo logs in as the player who had a place before a reload or a crash. The token of an account that is not
// remembered opens nothing but that place: if the server has given it up, the password is asked for.
func (s *loginScreen) returnTo(former place) {
	c := s.conn
	s.resume(former.Token, func(login lobby.Login) {
		if login.Room == former.Room || login.Player.Guest || former.Token == c.logins.remembered() {
			s.loggedIn(login)
			return
		}
		c.places.forget()
		c.logins.token, c.muted = "", nil
		s.form.wait("Logging in…")
		await(c, c.Logout(c.ctx), func(struct{}, error) {
			s.form.fail(errors.New("your place in the room was not held this long. Log in again"))
		})
	}, func() {
		c.places.forget()
		c.muted = nil
		s.logInUnasked()
	})
}

func (s *loginScreen) submit(request *client.Pending[lobby.Login], remember bool) {
	c := s.conn
	submit(c, s.form, "Logging in…", request, func(login lobby.Login) {
		c.ToastError(c.logins.begin(login.Token, remember))
		c.muted = nil
		s.loggedIn(login)
	})
}

// resume logs in with a token, and calls done. If the token has stopped working, it forgets it and calls expired.
func (s *loginScreen) resume(token string, done func(lobby.Login), expired func()) {
	c := s.conn
	s.form.wait("Logging in…")
	await(c, c.Resume(c.ctx, token), func(login lobby.Login, err error) {
		s.form.fail(err)
		if err == nil {
			c.logins.token = login.Token
			done(login)
		} else if lobby.CodeOf(err) == lobby.Expired {
			c.ToastError(c.logins.replace(token, ""))
			expired()
		}
	})
}

func (s *loginScreen) loggedIn(login lobby.Login) {
	c := s.conn
	s.reset()
	if c.Status() == client.Offline { // already out again
		return
	}
	recent := c.shell.Recent()
	recent.Name, recent.AccountAt = login.Player.Name, c.logins.key
	if login.Player.Guest {
		// A name that was only on offer is not kept, so that a second window gets another.
		recent.Name, recent.AccountAt = strings.TrimSpace(s.name.Text), ""
	}
	c.shell.SetRecent(recent)
	s.done(login)
}
