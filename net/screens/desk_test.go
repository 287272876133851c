package screens_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/screens"
)

const (
	frameTime = time.Second / 60
	patience  = time.Minute
)

func testConfig() screens.Config {
	return screens.Config{
		Game: testgame.Game{},
		Controls: input.Movement(
			input.Button("Fire", testgame.Fire, input.KeySpace, input.KeyShiftRight, input.PadSouth),
			input.Button("Finish", testgame.Finish, input.KeyF, input.NoKey, input.PadNorth),
		),
		Storage: settings.Memory{},
		NewView: func(c *screens.Client, feed *engine.Feed) screens.View {
			ships := ecs.NewQuery2[testgame.Ship, testgame.Position](feed.World())
			return screens.ViewFunc(func(canvas *gfx.Canvas) {
				canvas.Rect(gfx.Screen(), gfx.RGB(0x14323c))
				for _, ship := range ships.All() {
					canvas.Circle(float32(ship.B.X), float32(ship.B.Y), 30, c.UI.Theme.Seat(int(ship.A.Seat)))
				}
			})
		},
	}
}

// textOf returns the words on a widget.
func textOf(w ui.Widget) []string {
	switch w := w.(type) {
	case *ui.Heading:
		return []string{w.Text}
	case *ui.Label:
		return []string{w.Text}
	case *ui.Button:
		return []string{w.Text, w.Detail}
	case *ui.Toggle:
		return []string{w.Label}
	case *ui.Slider:
		return []string{w.Label}
	case *ui.Choice:
		return []string{w.Label, w.Options[w.Selected]}
	case *ui.Tabs:
		return []string{"Tab", w.Titles[w.Selected]}
	case *ui.TextInput:
		return []string{w.Placeholder, w.Text}
	case *ui.Log:
		words := []string{w.Empty}
		for _, line := range w.Lines {
			words = append(words, line.Speaker+": "+line.Text)
		}
		return words
	case *ui.List:
		if len(w.Rows) == 0 {
			return []string{w.Empty}
		}
		words := []string{"List"}
		for _, cell := range slices.Concat(w.Rows...) {
			words = append(words, cell.Text)
		}
		return words
	}
	return nil
}

// read returns what a player reads on the top scene, with the focused control in brackets.
func read(c *screens.Client) string {
	words := c.UI.Toasts()
	if screen, ok := c.App.Scenes.Top().(*ui.Screen); ok {
		for _, w := range screen.Widgets() {
			if text := strings.TrimSpace(strings.Join(textOf(w), " ")); w == screen.Focused() {
				words = append(words, "["+text+"]")
			} else if text != "" {
				words = append(words, text)
			}
		}
	} else if c.Playing() != nil {
		words = append(words, fmt.Sprint("Match with score ", c.Playing().Feed().Runner().Outcome().Score))
	}
	return inEnglish(c, strings.Join(words, " | "))
}

// party is players whose programs run in step.
type party struct {
	t     *testing.T
	desks []*desk
	last  time.Time
	// live makes frames follow the clock, as a server needs. Otherwise each is a tick long.
	live bool
	// typed is all that the players have written.
	typed string
}

// desk is one player's program, in a window without a display.
type desk struct {
	*headless.Window
	*screens.Client
	party *party
	t     *testing.T
	proof proof
}

func (p *party) open(config screens.Config, flags screens.Flags) *desk {
	p.t.Helper()
	d := &desk{Window: headless.New(1280, 720), party: p, t: p.t}
	var err error
	d.Client, err = screens.Start(app.New(proofWindow{d.Window, &d.proof}), p.addPseudo(config), flags)
	if err != nil {
		p.t.Fatal(err)
	}
	watchForLatin(d, flags)
	p.desks = append(p.desks, d)
	p.t.Cleanup(d.quit)
	p.frame()
	return d
}

func alone(t *testing.T, config screens.Config, flags screens.Flags) *desk {
	t.Helper()
	return (&party{t: t}).open(config, flags)
}

func (d *desk) quit() {
	d.App.Quit()
	d.App.Scenes.Apply()
}

func (p *party) frame() {
	elapsed := frameTime
	if p.live {
		time.Sleep(4 * time.Millisecond)
		elapsed, p.last = min(time.Since(p.last), time.Second), time.Now()
	}
	for _, d := range p.desks {
		d.App.Frame(elapsed)
	}
}

func (d *desk) frames(count int) {
	for range count {
		d.party.frame()
	}
}

func (d *desk) keys(keys ...input.Key) {
	for _, k := range keys {
		d.Tap(k)
		d.frames(1)
	}
}

func (d *desk) write(text string) {
	d.party.typed += " " + text
	d.Type(text)
	d.frames(1)
}

// replace types over what the focused field holds, and presses Enter.
func (d *desk) replace(text string) {
	d.Send(input.KeyEvent{Key: input.KeyControlLeft, Down: true})
	d.Tap(input.KeyA)
	d.Send(input.KeyEvent{Key: input.KeyControlLeft})
	d.write(text)
	d.keys(input.KeyEnter)
}

func (d *desk) until(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !done(); d.frames(1) {
		if time.Now().After(deadline) {
			d.t.Fatalf("never saw %q. The screen says: %s", what, read(d.Client))
		}
	}
}

func (d *desk) see(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		d.until(text, func() bool { return strings.Contains(read(d.Client), text) })
	}
}

// focus presses Tab until the control that begins with text, or is all of "text]", has the focus.
func (d *desk) focus(text string) {
	d.t.Helper()
	d.see(strings.TrimSuffix(text, "]"))
	d.until("["+text, func() bool {
		if strings.Contains(read(d.Client), "["+text) {
			return true
		}
		d.Tap(input.KeyTab)
		return false
	})
}

func (d *desk) press(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		d.focus(text)
		d.keys(input.KeyEnter)
	}
}

func (d *desk) ship(seat int) testgame.Position {
	at, _ := testgame.ShipAt(d.Playing().Feed().World(), seat)
	return at
}

// photograph checks that the screen's text fits in every look. It saves the screen at both common sizes, and
// in French in each look, if MULLION_SCREENSHOTS names a folder.
func (d *desk) photograph(name string) {
	d.t.Helper()
	if d.party.speaksPseudo() {
		d.frames(1)
		return
	}
	if os.Getenv("MULLION_SCREENSHOTS") == "" {
		checkLooks(d, name)
		return
	}
	d.frames(50)
	checkLooks(d, name)
	for _, d.Height = range []int{1080, 720} {
		d.Width = d.Height * 16 / 9
		savePicture(d.t, name, d.Capture(func() { d.App.Frame(0) }))
	}
}

func savePicture(t *testing.T, name string, picture image.Image) {
	t.Helper()
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(os.Getenv("MULLION_SCREENSHOTS"), fmt.Sprintf("%s-%d.png", name, picture.Bounds().Dy()))
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}
