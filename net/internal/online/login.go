package online

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

const tokensVersion = 1

// tokens is logins.json: for each server, the token of "Remember me". It is apart from the settings, which players share.
type tokens map[string]string

type loginScreen struct {
	*menus.Page
	o              *online
	form           *form
	tokens         *settings.File[tokens]
	name, password *ui.TextInput
}

func (o *online) pushLogin(welcome lobby.Welcome) {
	c := o.c
	s := &loginScreen{o: o, tokens: store(c, "logins", tokensVersion, func() tokens { return tokens{} })}
	o.login = s

	// The pages share their fields, so nothing typed is lost by changing tabs.
	name := &ui.TextInput{Text: cmp.Or(c.config.Name, c.shell.Recent().Name)}
	email := &ui.TextInput{Placeholder: "Optional"}
	s.name, s.password = name, &ui.TextInput{Masked: true}
	remember := &ui.Toggle{Label: "Remember me"}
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
			s.submit(o.Guest(o.ctx, cmp.Or(strings.TrimSpace(name.Text), spareName)), false)
		case logIn:
			s.submit(o.Login(o.ctx, credentials), remember.On)
		case register:
			s.submit(o.Register(o.ctx, credentials), remember.On)
		}
	}
	s.password.OnSubmit = func(string) { act.OnClick() }
	tabs.OnChange = func(tab int) {
		act.Text = [...]string{"Play as a guest", "Log in", "Register"}[tab]
		name.Placeholder = [...]string{spareName, "Or your email", "3 to 20 characters"}[tab]
		s.password.Placeholder = [...]string{"", "", "8 characters or more"}[tab]
		emailRow.Hidden, passwordRow.Hidden, remember.Hidden, note.Hidden = tab != register, tab == guest, tab == guest, tab != guest
		name.OnSubmit = nil
		if tab == guest {
			name.OnSubmit = s.password.OnSubmit
		}
		s.form.fail(nil)
	}
	s.form = newForm(tabs, nameRow, emailRow, passwordRow, remember, note, act)
	if welcome.Passwords && c.config.Name == "" && c.shell.Recent().AccountAt == s.tokenKey() {
		tabs.Selected = logIn
	}
	tabs.OnChange(tabs.Selected)

	s.Page = o.pushPage("Who is playing?", ui.Pad(400, 30, ui.Column(ui.Panel(s.form.Group))))
	s.Hints.Gamepad = []menus.Hint{{Press: "LB RB", Does: "Page"}}
	s.Focus(name)
	if tabs.Selected == logIn {
		s.Focus(s.password)
	}
	s.OnLeave = o.close

	if c.config.Name != "" {
		c.config.Name = ""
		act.OnClick()
	} else if token := s.tokens.Value[s.tokenKey()]; token != "" {
		s.resume(token)
	}
}

// tokenKey is the server's address, or a word for the player's own, whose port may differ from run to run.
func (s *loginScreen) tokenKey() string {
	if s.o.hosted != nil {
		return "(hosted)"
	}
	return strings.ToLower(s.o.address)
}

func (s *loginScreen) remembered() bool { return s.tokens.Value[s.tokenKey()] != "" }

// remember stores a token, or with "" forgets the one stored.
func (s *loginScreen) remember(token string) {
	if s.tokens.Value[s.tokenKey()] == token {
		return
	}
	s.tokens.Value[s.tokenKey()] = token
	if token == "" {
		delete(s.tokens.Value, s.tokenKey())
	}
	s.o.c.ToastError(s.tokens.Save())
}

func (s *loginScreen) submit(request *client.Pending[lobby.Login], remember bool) {
	submit(s.o, s.form, "Logging in…", request, func(login lobby.Login) {
		if remember {
			s.remember(login.Token)
		}
		s.loggedIn(login)
	})
}

func (s *loginScreen) resume(token string) {
	s.form.wait("Logging in…")
	await(s.o, s.o.Resume(s.o.ctx, token), func(login lobby.Login, err error) {
		s.form.fail(err)
		if err == nil {
			s.loggedIn(login)
		} else if lobby.CodeOf(err) == lobby.Expired {
			s.remember("")
		}
	})
}

func (s *loginScreen) loggedIn(login lobby.Login) {
	o := s.o
	if o.Status() == client.Offline { // already out again
		return
	}
	prefs := o.c.shell.Recent()
	s.password.Text, prefs.Name, prefs.AccountAt = "", login.Player.Name, s.tokenKey()
	if login.Player.Guest {
		// A name that was only on offer is not kept, so that a second window gets another.
		prefs.Name, prefs.AccountAt = strings.TrimSpace(s.name.Text), ""
	}
	o.c.shell.SetRecent(prefs)
	o.contacts, o.invitations = nil, nil
	if !login.Player.Guest {
		o.fetchContacts()
	}
	o.showMenu()
	if code := cmp.Or(o.code, login.Room); code != "" {
		o.code = ""
		o.enter(o.Join(o.ctx, code))
	} else if o.hosted != nil {
		o.enter(o.CreateRoom(o.ctx, lobby.RoomSettings{Name: o.defaultRoomName()}))
	}
}
