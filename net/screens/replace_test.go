package screens_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/lobby"
	"github.com/mullion/mullion/net/screens"
)

func button(text string, onClick func()) *ui.Button {
	b := &ui.Button{Text: text, OnClick: onClick}
	b.Hidden = onClick == nil
	return b
}

// telling returns a screen with a line that is kept up to date.
func telling(c *screens.Client, line func() string, controls ...ui.Widget) *ui.Screen {
	label := &ui.Label{}
	s := c.UI.Screen(ui.Column(label, ui.Column(controls...)))
	s.OnUpdate = func(time.Duration) { label.Text = line() }
	return s
}

func ownResults(c *screens.Client, r *screens.Results) *ui.Screen {
	return telling(c, func() string {
		change := r.Ratings[r.Own]
		return fmt.Sprintf("Own results: %s has %d of %d lines, online %v, rose %v. %s",
			r.Standings[r.Own].Name, r.Standings[r.Own].Score, len(r.Standings), r.Online, change.After > change.Before, r.Status)
	}, button("Once more", r.Again), button("Enough", r.Leave))
}

func ownRoom(c *screens.Client, r *screens.Room) *ui.Screen {
	return telling(c, func() string {
		text := fmt.Sprintf("Own room of %d at %s. %s", len(r.State().Members), r.Invitation(), r.Status())
		for _, line := range r.Chat() {
			text += " " + line.Speaker + " said " + line.Text
		}
		return text
	}, button("Go", r.Start), button("Set", func() { r.SetReady(true) }), button("Greet", func() { r.Say("hello") }), button("Who", r.ShowPlayers))
}

func ownLogin(c *screens.Client, l *screens.Login) *ui.Screen {
	secret := &ui.TextInput{Placeholder: "Secret"}
	credentials := func() lobby.Credentials { return lobby.Credentials{Name: "Ada", Password: secret.Text} }
	return telling(c, func() string { return fmt.Sprintf("Own login of %q. %s", l.Name(), l.Problem()) }, secret,
		button("Enter", func() { l.LogIn(credentials()) }), button("Visit", func() { l.Guest("Ben") }),
		button("Sign up twice", func() {
			l.Register(credentials())
			l.Register(credentials())
		}))
}

func TestOwnResultsAndPauseInALocalMatch(t *testing.T) {
	config := testConfig()
	config.Results = ownResults
	config.Pause = func(c *screens.Client, p *screens.Pause) *ui.Screen {
		return telling(c, func() string { return fmt.Sprint("Own pause, online ", p.Online) }, button("Anew", p.Retry), button("Talk", p.Chat))
	}
	d := alone(t, config, screens.Flags{Stage: "1"})
	d.keys(input.KeySpace, input.KeyEscape)
	d.see("Own pause, online false | [Anew]")
	d.seeNo("Talk")
	d.keys(input.KeyEscape)
	d.see("Match with score 1")
	d.keys(input.KeyF)
	d.see("Own results: Player 1 has 1 of 1 lines, online false")
	d.press("Once more")
	d.see("Match with score 0")
	d.keys(input.KeyF)
	d.see("Own results: Player 1 has 0")
	d.keys(input.KeyEscape)
	d.see("Play online")
}

func TestAnOwnScreenMayBeAPageOrLeftToTheClient(t *testing.T) {
	config := testConfig()
	config.Pause = func(*screens.Client, *screens.Pause) *ui.Screen { return nil }
	left := 0
	config.Results = func(c *screens.Client, _ *screens.Results) *ui.Screen {
		s := c.Page("Own page", &ui.Label{})
		s.OnLeave = func() { left++ }
		return s
	}
	d := alone(t, config, screens.Flags{Stage: "1"})
	d.keys(input.KeyEscape)
	d.press("Resume")
	d.keys(input.KeyF)
	d.see("Own page")
	d.press("Back")
	if d.Playing() != nil || left != 1 {
		t.Errorf("after closing the results, the match is %v and the page has left %d times", d.Playing(), left)
	}
}

func TestOwnSettingsScreenHasWorkingRowsThatAreSaved(t *testing.T) {
	config, storage := testConfig(), settings.Memory{}
	config.Storage = storage
	config.SettingsScreen = func(c *screens.Client, pages []screens.SettingsPage) *ui.Screen {
		return telling(c, func() string { return "Only " + pages[1].Title }, pages[1].Rows...)
	}
	d := alone(t, config, screens.Flags{})
	d.press("Settings")
	d.see("Only Sound")
	d.focus("Music")
	d.keys(input.KeyHome, input.KeyEscape)
	d.see("Play online")
	d.wantStored(storage, "settings.json", `"music":0,`)
}

func TestOwnLoginShowsRefusalsAndIsNewForTheNextPerson(t *testing.T) {
	config := testConfig()
	config.Login = ownLogin
	d := newService(t).connect(config)
	d.see(`Own login of "".`)
	d.write(password)
	d.press("Enter")
	d.see("password")
	d.press("Sign up twice")
	d.press("I have kept it")
	d.see("Quick play")
	succeed(t, d.Connection().Logout(t.Context()))
	d.see(`Own login of "Ada". | [Secret]`)
	d.press("Visit")
	d.see("Quick play", "Ben")
	d.press("Log in or register")
	d.see(`Own login of "Ben".`)
	d.keys(input.KeyEscape)
	d.see("Join a game")
	if d.Connection() != nil {
		t.Error("leaving the login kept the connection")
	}
}

func TestOwnRoomStartsAMatchThroughACutAndACrash(t *testing.T) {
	s := newService(t)
	c, w := s.newComputer(), newWire(t, s.server.LocalAddress())
	config := testConfig()
	config.Storage, config.Room, config.Results, config.Login = c.dir, ownRoom, ownResults, ownLogin
	ada := s.open(config, screens.Flags{Join: w.Addr().String(), Name: "Ada"})
	ada.press("Quick play")
	ada.see("Own room of 1")
	room, _ := ada.Connection().Room()
	ada.see(" at " + w.Addr().String() + "/" + room.Code)
	ben := s.guest("Ben", room.Code)
	ada.see("Own room of 2", "Waiting for Ben")
	ada.press("Go", "Greet")
	ada.until("the refusal", func() bool { return strings.Contains(strings.Join(ada.UI.Toasts(), ""), "ready") })
	ada.see("Ada said hello")
	w.during(ada, func() { ada.see("Reconnecting") })
	ada.see("You were cut off")
	ada.press("Who")
	ada.see("Players", "Ben")

	c.crash(ada)
	config.Storage = c.dir
	ada = s.open(config, screens.Flags{})
	ben.press("Ready")
	ada.see("Everyone is ready")
	ada.press("Go")
	ada.until("the match", func() bool { return ada.Playing() != nil })
	ada.Connection().Leave(t.Context())
	ada.see("Quick play")
}

func TestAViewThatCannotBeMadeIsReportedAndItsMatchLeft(t *testing.T) {
	config := testConfig()
	config.NewView = func(c *screens.Client, _ *engine.Feed) screens.View {
		c.Report(errors.New("hero.png is cut short"))
		return nil
	}
	d := alone(t, config, screens.Flags{Stage: "1"})
	d.see("png is cut short")
	d.press("OK")
	d.see("Play online")

	s := newService(t)
	d = s.open(config, screens.Flags{Join: s.server.LocalAddress(), Name: "Ada"})
	d.press("Quick play", "Start")
	d.see("png is cut short")
	d.until("the room to be left", func() bool {
		_, inside := d.Connection().Room()
		return !inside
	})
	d.frames(10)
	d.see("png is cut short")
	d.press("OK")
	d.see("Quick play")
}

func TestClosingAnOwnRoomLeavesIt(t *testing.T) {
	config := testConfig()
	config.Room = func(c *screens.Client, _ *screens.Room) *ui.Screen { return c.Page("Own page", &ui.Label{}) }
	s := newService(t)
	d := s.open(config, screens.Flags{Join: s.server.LocalAddress(), Name: "Ada"})
	for range 2 {
		d.press("Quick play")
		d.see("Own page")
		d.press("Back")
		d.until("the room to be left", func() bool {
			_, inside := d.Connection().Room()
			return !inside
		})
	}
}

func TestFireDoesNotPressAnOwnRoomsButtonsInTheCountdown(t *testing.T) {
	config := testConfig()
	config.Room = ownRoom
	d := newParty(t).open(config, screens.Flags{Host: true, Listen: "127.0.0.1:0", Name: "Ada"})
	d.press("Go")
	d.see("Starting in")
	d.focus("Who")
	d.keys(input.KeySpace)
	d.seeNo("Players")
	d.keys(input.KeyEscape)
	d.see("start alone")
}

func TestOwnResultsGetRatingsAndQueueAgain(t *testing.T) {
	l := newLeague(t, rated)
	config := l.game.config()
	config.Results, config.Room, config.Login = ownResults, ownRoom, ownLogin
	config.Pause = func(c *screens.Client, p *screens.Pause) *ui.Screen {
		return telling(c, func() string { return fmt.Sprint("Own pause, online ", p.Online) }, button("Anew", p.Retry), button("Give up", p.Leave))
	}
	ada, ben := l.connect(config), l.member("Ben")
	ada.see("Own login")
	ada.write(password)
	ada.press("Sign up twice", "I have kept it", "Quick play")
	ben.press("Quick play", "Ready")
	ada.press("Set")
	ada.goals(1)
	ada.keys(input.KeyEscape)
	ada.see("Own pause, online true | [Give up]")
	ada.keys(input.KeyEnter)
	ada.see("counts as a loss")
	ada.keys(input.KeyEscape, input.KeyEscape)
	ada.keepPressing("Own results", input.KeyF)
	ada.see("Ada has 10 of 2 lines, online true, rose true. The result is on the leaderboard.")
	ada.press("Once more")
	ada.see("Finding a match")
}

func TestPlayOnlineGoesToTheDefaultServerAndAnotherCanBeChosen(t *testing.T) {
	s, other := newService(t), startServer(t)
	config := testConfig()
	config.Server = s.server.LocalAddress()
	d := s.open(config, screens.Flags{})
	d.press("Play online")
	d.see("Who is playing?", config.Server)
	d.press("Other server")
	d.replace(other.LocalAddress())
	d.see("Who is playing?", other.LocalAddress())
	d.seeNo("Other server")

	d.keys(input.KeyEscape, input.KeyEscape)
	d.press("Play online")
	d.see("Who is playing?", config.Server)
	d.press("Other server")
	d.see("Host a game", other.LocalAddress())

	config.Server = "not an address"
	if _, err := screens.Start(app.New(headless.New(1, 1)), config, screens.Flags{}); !strings.Contains(fmt.Sprint(err), "Config.Server") {
		t.Errorf("a bad default gives %v", err)
	}
}

func TestTheInspectorOpensOnlineOnlyIfTheGameAsks(t *testing.T) {
	s := newService(t)
	opens := func(d *desk) bool {
		d.until("the match", func() bool { return d.Playing() != nil })
		d.keys(input.KeyF1)
		return d.pixel(30, 540).G < 0x28 || d.pixel(1890, 540).G < 0x28 // its panels darken the view
	}
	join := func(name string, asks bool) *desk {
		config := testConfig()
		config.Inspector = asks
		d := s.open(config, screens.Flags{Join: s.server.LocalAddress(), Name: name})
		d.see("Quick play")
		return d
	}
	player := join("Ada", false)
	player.press("Quick play")
	code := player.code()
	player.press("Start")
	spectator, developer := join("Ben", false), join("Cyd", true)
	for _, d := range []*desk{spectator, developer} {
		succeed(t, d.Connection().Spectate(t.Context(), code))
	}
	if got := [...]bool{opens(player), opens(spectator), opens(developer)}; got != [...]bool{false, false, true} {
		t.Errorf("F1 opens it for a player, a spectator and a game that asks: %v", got)
	}
}
