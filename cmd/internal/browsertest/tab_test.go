//go:build linux

package browsertest

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/mullion/mullion/engine/gfx"
)

// tab is a page in a browser.
type tab struct {
	*browser
	// command sends one of the browser's own.
	command func(method string, params object)
	// preload adds a script that runs before those of each page.
	preload     func(script string)
	navigate    func(url string)
	show, close func()
	evaluate    func(expression string) (evaluation, error)
	// capture returns the page as a PNG. Only Chromium has it.
	capture func() []byte
	// meanwhile, if set, runs during every wait.
	meanwhile func()
}

// evaluation is the result of a script that gives a string.
type evaluation struct{ Result struct{ Value string } }

// watchPage notes what the page does that the tests cannot ask about later.
const watchPage = `
	window.sockets = [];
	window.WebSocket = new Proxy(WebSocket, { construct(target, args) { const s = new target(...args); sockets.push(s); return s; } });
	window.presses = {};
	addEventListener("keydown", e => e.isTrusted && (presses[e.code] = e), true);
	addEventListener("mullion:finished", e => window.finalHash = e.detail.state_hash);`

// visit opens a page in a new tab, after some scripts of the test's own.
func (b *browser) visit(url string, scripts ...string) *tab {
	p := b.openTab()
	p.preload(watchPage + fmt.Sprintf("window.wantsPictures = %t;", *pictures != "") + strings.Join(scripts, ";"))
	p.navigate(url)
	return p
}

// text returns an expression's value. It is empty if that throws, or if the page is being replaced.
func (p *tab) text(expression string) string {
	p.t.Helper()
	got, _ := p.evaluate(`(() => { try { return String(` + expression + `) } catch { return "" } })()`)
	return got.Result.Value
}

func (p *tab) read() (r Reading) {
	p.t.Helper()
	_ = json.Unmarshal([]byte(p.text("probe.read()")), &r) // it is zero until the game runs
	return r
}

func (p *tab) until(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(30 * time.Millisecond) {
		if p.meanwhile != nil {
			p.meanwhile()
		}
		if time.Now().After(deadline) {
			p.photograph("failure")
			p.checkConsole()
			p.t.Fatalf("gave up waiting for %s. The page has %q, and the game %+v", what, p.text("document.body.innerText"), p.read())
		}
	}
}

// expect waits until an expression has a value.
func (p *tab) expect(expression, want string) {
	p.t.Helper()
	p.until(expression+" to be "+want, func() bool { return p.text(expression) == want })
}

func (p *tab) see(text string) {
	p.t.Helper()
	p.until(text, func() bool { return strings.Contains(p.read().Screen, text) })
}

// frames waits until the page has drawn some more.
func (p *tab) frames(count int) {
	p.t.Helper()
	p.text(fmt.Sprintf(`(function next(left) { window.framesLeft = left; if (left) requestAnimationFrame(() => next(left - 1)) })(%d)`, count))
	p.expect("framesLeft", "0")
}

// takeKeyboard waits until the game runs, and makes sure that keys go to the page, not to the address bar.
func (p *tab) takeKeyboard() {
	p.t.Helper()
	p.expect(`document.activeElement.tagName`, "TEXTAREA")
	p.frames(2)
	p.clickAt(gfx.Width/2, 4)
	p.expect("document.hasFocus()", "true")
}

// clickAt clicks a point of the game's canvas.
func (p *tab) clickAt(x, y float32) {
	p.t.Helper()
	var width, height, left, top float32
	place := p.text(`[innerWidth, innerHeight, (outerWidth - innerWidth) / 2, outerHeight - innerHeight - (outerWidth - innerWidth) / 2].join(" ")`)
	must(fmt.Sscan(place, &width, &height, &left, &top))
	scale := min(width/gfx.Width, height/gfx.Height)
	p.Click(int(left+width/2+(x-gfx.Width/2)*scale), int(top+height/2+(y-gfx.Height/2)*scale)+1)
}

func (p *tab) focus(control string) {
	p.t.Helper()
	p.expect(fmt.Sprintf("probe.focus(%q)", control), "true")
}

// key presses a key, and waits until the game has had a frame to act on it.
func (p *tab) key(name string) {
	p.t.Helper()
	p.text(`(window.released = false, addEventListener("keyup", () => released = true, { once: true, capture: true }))`)
	p.Tap(name)
	p.expect("released", "true")
	p.frames(2)
}

func (p *tab) press(controls ...string) {
	p.t.Helper()
	for _, control := range controls {
		p.focus(control)
		p.key("Return")
	}
}

// field waits until the focused field holds exactly this.
func (p *tab) field(want string) {
	p.t.Helper()
	p.until("the field to hold "+want, func() bool { return p.read().Field == want })
}

// reload presses a key that should reload the page, and waits until the game is back.
func (p *tab) reload(key string) {
	p.t.Helper()
	p.text("window.stale = true")
	p.Tap(key)
	p.expect("window.stale", "undefined")
	p.takeKeyboard()
}
