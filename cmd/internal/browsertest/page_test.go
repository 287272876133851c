//go:build linux

package browsertest

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestAPageThatCannotStartSaysWhatToDo(t *testing.T) {
	s := serve(t, probeClient)
	client := must(os.ReadFile(filepath.Join(s.files, "client.wasm.gz")))
	b := openChromium(t)
	for _, c := range []struct {
		name, script, file string
		// answer, if set, stands in for the server when the file is asked for.
		answer http.HandlerFunc
		want   string
	}{
		{name: "no-webgl", script: `HTMLCanvasElement.prototype.getContext = () => null`, want: "Turn on graphics acceleration"},
		{name: "old", script: `delete window.WebAssembly`, want: "too old"},
		{name: "cut", file: "client.wasm.gz", want: "Check your connection", answer: func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(len(client)))
			_, _ = w.Write(client[:len(client)/2])
		}},
		{name: "no-support", file: "wasm_exec.js", want: "Check your connection", answer: http.NotFound},
		{name: "gone", file: "client.wasm.gz", want: "Try again in a moment", answer: http.NotFound},
		{name: "damaged", file: "client.wasm.gz", want: "files are damaged", answer: func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write(client[:1000])
		}},
	} {
		routes := http.NewServeMux()
		routes.Handle("/", httputil.NewSingleHostReverseProxy(must(url.Parse(s.page))))
		if c.answer != nil {
			routes.Handle("/"+c.file, c.answer)
		}
		front := httptest.NewServer(routes)
		p := b.visit(front.URL, c.script)
		p.until(c.want, func() bool { return strings.Contains(p.text("document.body.innerText"), c.want) })
		p.expect(`document.title == document.querySelector("h1").innerText && document.querySelector("button").checkVisibility()`, "true")
		p.frames(20) // until it is painted
		p.photograph(c.name)
		p.close()
		front.Close()
	}
}

func TestAPageThatLacksThingsSaysSoAndPlays(t *testing.T) {
	s := serve(t, probeClient)
	p := openChromium(t).visit(s.lanPage,
		`for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError") } })`,
		`delete Navigator.prototype.getGamepads`,
		`document.execCommand = () => false`)
	p.takeKeyboard()
	p.see("allow cookies and site data")
	p.expect(`document.body.innerText.includes("no gamepads to a page without HTTPS")`, "true")
	p.photograph("blocked")
	p.key("Return")
	p.press("Play online")
	p.see("only guests can play")

	// Dictation and on-screen keyboards send text with no key.
	p.command("Input.insertText", object{"text": "Ada"})
	p.command("Input.imeSetComposition", object{"text": "に", "selectionStart": 1, "selectionEnd": 1})
	p.command("Input.insertText", object{"text": "二"})
	p.field("Ada二")
	p.Tap("ctrl+a", "ctrl+x")
	p.see("Nothing was copied")
	p.field("Ada二")

	// A trackpad sends many small steps.
	for range 10 {
		p.command("Input.dispatchMouseEvent", object{"type": "mouseWheel", "x": 50, "y": 50, "deltaX": 0, "deltaY": -5})
	}
	p.until("half a notch", func() bool { return p.read().Notches > 0.49 && p.read().Notches < 0.51 })
	p.checkConsole()
}

func TestALocalMatchAndTheBrowserAroundIt(t *testing.T) {
	b := openChromium(t)
	p := b.visit(serve(t, probeClient).lanPage)
	p.takeKeyboard()
	p.press("Play")
	p.until("the match", func() bool { return p.read().Tick > 10 })

	p.Hold("q")
	p.until("Ebitengine to see the key", func() bool { return p.read().LibraryHoldsQ })
	p.Release("q")
	p.until("Ebitengine to see it go up", func() bool { return !p.read().LibraryHoldsQ })

	other := b.openTab()
	p.expect("document.hidden", "true")
	tick := p.read().Tick
	other.close()
	p.show()
	p.see("Paused")
	if got := p.read().Tick; got != tick {
		t.Errorf("the match ran from tick %d to %d on its way to the pause", tick, got)
	}
	p.takeKeyboard()
	p.photograph("paused")

	p.SetLayout("ru")
	p.key("27") // in the place of R, which retries
	p.until("a new match", func() bool { return p.read().InMatch })
	p.SetLayout("us")
	p.key("Escape")

	p.press("Settings")
	p.key("F11")
	p.see("Full screen (F11) is on")
	p.expect("!!document.fullscreenElement", "true")
	p.text("document.exitFullscreen()")
	p.see("Full screen (F11) is off")

	p.reload("ctrl+r")
	p.Tap("ctrl+equal")
	p.expect("devicePixelRatio > 1", "true")
	p.Tap("ctrl+0")
	p.expect("devicePixelRatio", "1")
	p.Tap("ctrl+l")
	p.expect("document.hasFocus()", "false")
	// F12 is only offered to the page, since the tools that it opens are slow to come.
	p.expect(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { code: "F12", key: "F12", cancelable: true }))`, "true")
	p.checkConsole()
}
