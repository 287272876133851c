//go:build linux

package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/net/lobby"
)

const maxDownloadBytes = 8_000_000

// quietStage lasts until its one wave has passed, which comes after so many seconds.
func quietStage(seconds int) []byte {
	return fmt.Appendf(nil, "version = 1\ntitle = \"Quiet\"\ntheme = \"orchard\"\nwave = [{ at = %d, enemy = \"moth\", count = 3, every = 8, y = 150 }]\n", seconds)
}

// host returns a desktop player in a room of their own, and its code.
func (s *server) host(stage []byte) (*desktop, string) {
	ctx, d := s.t.Context(), s.connect()
	must(d.Guest(ctx, "Desktop").Wait())
	room := must(d.CreateRoom(ctx, lobby.RoomSettings{Name: "Shared", Private: true}).Wait())
	must(d.SetFile(ctx, engine.OptionStage, "quiet.toml", stage).Wait())
	return d, room.Code
}

func (d *desktop) members() []lobby.Member {
	room, _ := d.Room()
	return room.Members
}

// input returns what the server last confirmed of a seat.
func (d *desktop) input(seat int) engine.Input {
	if d.Session() == nil {
		return engine.Input{}
	}
	return ecs.Resource[engine.Frame](d.Session().Feed().Confirmed()).Inputs[seat]
}

// steer holds a key until the desktop player sees its effect on a seat.
func (p *tab) steer(d *desktop, seat int, key string, seen func(engine.Input) bool) {
	p.t.Helper()
	p.Hold(key)
	p.until(key+" to reach the other player", func() bool { return seen(d.input(seat)) })
	p.Release(key)
}

func movesDown(in engine.Input) bool { return in.Y > 0 }
func movesUp(in engine.Input) bool   { return in.Y < 0 }

func TestTheRealClientEndsAMatchOnTheServersHash(t *testing.T) {
	s := serve(t, realClient)
	if size := must(os.Stat(filepath.Join(s.files, "client.wasm.gz"))).Size(); size >= maxDownloadBytes {
		t.Errorf("the client is %d bytes compressed", size)
	}
	d, code := s.host(quietStage(1))
	p := openChromium(t).visit(s.page + "?room=" + code + "&name=Browser")
	p.meanwhile = d.update
	p.until("the browser to join", func() bool { return len(d.members()) == 2 })
	p.expect(`sockets.filter(s => s.url.endsWith("/play") && s.readyState == s.OPEN).length`, "1")
	p.takeKeyboard()
	p.frames(10)
	p.key("Return")
	p.until("it to be ready", func() bool { return d.members()[1].Ready })
	must(d.Start(t.Context()).Wait())
	p.until("the end", func() bool { return d.Session() != nil && d.Session().Over() && p.text("finalHash") != "" })
	desktopHash := fmt.Sprintf("%016x", must(snapshot.NewCodec(d.Session().Feed().Confirmed())).Hash())
	if want, got := <-s.hash, p.text("finalHash"); got != want || desktopHash != want {
		t.Errorf("the server ended on %s, the browser on %s, and the desktop on %s", want, got, desktopHash)
	}
	p.checkConsole()
}

func TestAnEveningOnALAN(t *testing.T) {
	for name, open := range map[string]func(*testing.T) *browser{
		"Chromium": func(t *testing.T) *browser { return openChromium(t) }, "Firefox": openFirefox,
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, probeClient)
			p := open(t).visit(s.lanPage)
			p.takeKeyboard()
			p.expect("[isSecureContext, document.title]", "false,Vitrail")
			p.photograph("title")
			p.checkWheel()

			p.focus("Play online")
			p.clickAt(p.read().X, p.read().Y)
			p.see("only guests can play")
			p.checkTyping()
			p.photograph("login")
			p.key("Return")

			d, code := s.host(quietStage(900))
			p.meanwhile = d.update
			p.press("Enter a code")
			p.copy(code)
			p.key("ctrl+v")
			p.field(code)
			p.press("Join", "Copy")
			p.see("Copied")
			p.until("the room's link on the clipboard", func() bool { return strings.HasSuffix(p.clipboard(), "/?room="+code) })
			p.photograph("room")
			p.press("Ready")
			p.until("it to be ready", func() bool { return d.members()[1].Ready })
			if got := d.members()[1].Name; got != "Zoé" {
				t.Errorf("the guest is called %q", got)
			}

			must(d.Start(t.Context()).Wait())
			p.until("the match", func() bool { return p.read().InMatch })
			p.frames(2)
			p.steer(d, 1, "Down", movesDown)
			p.key("F5")
			p.expect("presses.F5.defaultPrevented", "true")
			p.photograph("match")
			p.key("Return")
			p.Type("gg")
			p.field("gg")
			p.key("Escape")

			p.key("Escape")
			p.press("Leave the room")
			p.see("You give up your seat")
			p.press("Leave")
			p.see("Quick play")
			p.expect(`sockets.filter(s => s.readyState != s.CLOSED).map(s => new URL(s.url).pathname)`, "/lobby")
			if name == "Chromium" { // Firefox plays nothing on a machine with no sound device
				p.until("sound", func() bool { return p.read().Mixed > 2*time.Second })
			}
			p.checkConsole()
		})
	}
}

func (p *tab) checkWheel() {
	p.t.Helper()
	p.sh.Run("xdotool", "click", "--repeat", "3", "5")
	p.until("three notches", func() bool { return p.read().Notches <= -2.5 })
	p.frames(5)
	if notches := p.read().Notches; notches < -4.5 {
		p.t.Errorf("three notches of the wheel counted as %g", notches)
	}
}

// checkTyping edits the focused field, and leaves "Zoé" in it.
func (p *tab) checkTyping() {
	p.t.Helper()
	// X's codes, since xdotool would change the layout to reach a name.
	const a, e, q, r, v, x, equal, altGr = "38", "26", "24", "27", "55", "53", "21", "108"
	p.Type("Zoo")
	p.Tap("BackSpace", "ctrl+a", "ctrl+c", "End", "ctrl+v")
	p.field("ZoZo")
	p.until("the copy to leave the page", func() bool { return p.clipboard() == "Zo" })
	p.copy("Ωж\n")
	p.Tap("shift+Insert")
	p.field("ZoZoΩж")

	p.SetLayout("ru,us") // Firefox finds its own shortcuts through a second, Latin layout
	p.Tap("ctrl+"+a, r)
	p.field("к")
	p.Tap("ctrl+"+a, "ctrl+"+x)
	p.field("")
	p.until("the cut to leave the page", func() bool { return p.clipboard() == "к" })
	p.Tap("ctrl+" + v)
	p.field("к")

	p.SetLayout("fr") // where Ctrl+A is in the place of Q
	p.Tap("ctrl+"+q, e)
	p.field("e")

	p.SetLayout("de")
	p.Tap(altGr + "+" + q)
	p.field("e@")
	p.copy("Zo")
	p.Tap("ctrl+"+a, "ctrl+"+v, equal, e) // the dead acute accent
	p.field("Zoé")
	p.SetLayout("us")
}

func TestAPastedPasswordLogsIn(t *testing.T) {
	const password = "correct horse, pasted"
	s := serve(t, probeClient)
	must(s.connect().Register(t.Context(), lobby.Credentials{Name: "Ada", Password: password}).Wait())
	p := openFirefox(t).visit(s.page)
	p.takeKeyboard()
	p.press("Play online")
	p.see("Tab Guest")
	p.Type("Ada")
	p.field("Ada")
	p.focus("Tab Guest")
	p.key("Right")
	p.see("Tab Log in")
	p.copy(password)
	p.Tap("Down", "Down", "ctrl+v")
	p.field(password)
	p.key("Return")
	p.see("Account")
	p.checkConsole()
}
