//go:build linux

package browsertest

import (
	"fmt"
	"testing"

	"github.com/mullion/mullion/engine/gfx"
)

const phoneWidth, phoneHeight = 844, 390

func (p *tab) compose(text string, more object) {
	p.t.Helper()
	more["text"], more["selectionStart"], more["selectionEnd"] = text, len([]rune(text)), len([]rune(text))
	p.command("Input.imeSetComposition", more)
}

// softKey presses a key that has no place on a keyboard, as an input method's and a phone's do.
func (p *tab) softKey(key, code string, keyCode int) {
	p.t.Helper()
	for _, kind := range []string{"rawKeyDown", "keyUp"} {
		p.command("Input.dispatchKeyEvent", object{"type": kind, "key": key, "code": code, "windowsVirtualKeyCode": keyCode})
	}
}

// tapControl taps a control on the phone.
func (p *tab) tapControl(control string) {
	p.t.Helper()
	p.focus(control)
	p.tapAt(p.read())
}

// tapAt taps the control that had the focus at a reading.
func (p *tab) tapAt(r Reading) {
	p.t.Helper()
	p.frames(2)
	const scale = float32(phoneHeight) / gfx.Height
	finger := object{"x": phoneWidth/2 + (r.X-gfx.Width/2)*scale, "y": r.Y * scale}
	p.command("Input.dispatchTouchEvent", object{"type": "touchStart", "touchPoints": []object{finger}})
	p.command("Input.dispatchTouchEvent", object{"type": "touchEnd", "touchPoints": []object{}})
	p.frames(3)
}

func TestAnInputMethodAndAPhonesKeyboard(t *testing.T) {
	const keyboard = `(e => e.inputMode == "none" ? "closed" : [e.type, e.inputMode, e.enterKeyHint].join(" "))(document.activeElement)`
	p := openChromium(t).visit(serve(t, probeClient).page,
		// It looks once the page's own handlers have run, but before the touch's event is over.
		`addEventListener("touchend", () => window.keyboardInTouch = `+keyboard+`)`)
	p.takeKeyboard()
	p.press("Play online")
	p.see("Tab Guest")

	p.focus("Field")
	p.frames(2)
	p.compose("たろう", object{})
	p.softKey("Process", "Escape", 229)
	p.softKey("Process", "Enter", 229)
	p.frames(2)
	p.photograph("composing")
	p.command("Input.insertText", object{"text": "太郎"})
	p.field("太郎")
	p.compose("さん", object{})
	p.frames(2)
	p.focus("Tab Guest")
	p.expect("document.activeElement.value + document.activeElement.readOnly", "true")
	p.key("Right")
	p.focus("Field Or your email")
	p.field("太郎さん")

	p.command("Emulation.setDeviceMetricsOverride", object{"width": phoneWidth, "height": phoneHeight, "deviceScaleFactor": 1, "mobile": true})
	p.command("Emulation.setTouchEmulationEnabled", object{"enabled": true})
	p.expect("innerWidth", fmt.Sprint(phoneWidth))
	name := p.read()
	p.tapControl("Remember me")
	p.see("Remember me is on")
	p.tapAt(name)
	p.expect("keyboardInTouch", "text text next")
	p.photograph("phone")
	// Android takes up a word that is there, corrects it, and erases, all with no key.
	p.compose("teh", object{"replacementStart": 0, "replacementEnd": 4})
	p.field("teh")
	p.command("Input.insertText", object{"text": "the 😀"})
	p.field("the 😀")
	p.softKey("Unidentified", "", 229)
	p.text(`document.execCommand("delete")`)
	p.field("the ")

	p.softKey("Enter", "", 13)
	p.expect(keyboard, "password text go")
	p.copy("a secret")
	p.Tap("ctrl+v")
	p.field("a secret")
	// Emulation draws no keyboard, so the page is only told that one has left it this much.
	p.text(`Object.defineProperty(visualViewport, "height", { value: 120, configurable: true })`)
	p.expect(`(r => r.top >= 0 && r.bottom <= 120)(document.activeElement.getBoundingClientRect())`, "true")
	p.photograph("covered")
	p.text(`delete visualViewport.height`)
	p.tapControl("Remember me")
	p.expect(keyboard, "closed")
	p.expect(`[...document.querySelectorAll("input")].some(e => e.value || e.checkVisibility())`, "false")
	p.checkConsole()
}
