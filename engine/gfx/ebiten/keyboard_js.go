package ebiten

import (
	"strings"
	"syscall/js"
	"unicode"
	"unicode/utf8"

	"github.com/mullion/mullion/engine/gfx/internal/textentry"
	"github.com/mullion/mullion/engine/input"
)

// inputMethodKeyCode stands for any key that an input method or a phone's keyboard has taken.
const inputMethodKeyCode = 229

// keyboard is a page's keys, text and clipboard.
type keyboard struct {
	fields
	captured bool
	// labels are learnt from presses, since few browsers tell a page the layout.
	labels [input.MouseLeft]string
	// clipboard is the text that was last pasted or copied. A page may read no more.
	clipboard string
	// pasteKey is the key of a paste whose text is yet to come.
	pasteKey input.Key
}

func (h *host) listenToKeyboard() {
	// Ebitengine's canvas gets no keys once it cannot take the focus.
	canvas := h.document.Call("querySelector", "body > canvas:last-of-type")
	canvas.Call("removeAttribute", "tabindex")
	h.addElements()
	for _, element := range h.elements() {
		h.listen(element, "keydown", h.keyDown)
		h.listen(element, "keyup", h.keyUp)
		for _, kind := range []string{"keydown", "keyup"} {
			// It gets a copy, which the browser does not act on, for a game that asks Ebitengine for keys.
			h.listen(element, kind, func(e js.Value) { canvas.Call("dispatchEvent", js.Global().Get("KeyboardEvent").New(kind, e)) })
		}
		h.listen(element, "paste", h.paste)
		h.listenToText(element)
	}
	h.listenToPhone()
}

// CaptureKeys implements [gfx.KeyCapturer].
func (h *host) CaptureKeys(on bool) {
	h.captured = on
	h.lockArea()
}

func (h *host) KeyLabel(k input.Key) string {
	if k >= input.MouseLeft {
		return ""
	}
	if h.labels[k] != "" {
		return h.labels[k]
	}
	return layoutLabel(k)
}

// keyPress is what a keyboard event says.
type keyPress struct {
	key input.Key
	// char is what the key prints, or 0.
	char                      rune
	shift, control, alt, meta bool
}

func readKeyPress(e js.Value) keyPress {
	p := keyPress{
		shift: e.Get("shiftKey").Truthy(), control: e.Get("ctrlKey").Truthy(), meta: e.Get("metaKey").Truthy(),
		alt: e.Get("altKey").Truthy() || e.Call("getModifierState", "AltGraph").Truthy(),
	}
	_ = p.key.UnmarshalText([]byte(strings.TrimPrefix(e.Get("code").String(), "Key"))) // one that games lack stays NoKey
	switch name := e.Get("key").String(); {
	case utf8.RuneCountInString(name) == 1:
		p.char, _ = utf8.DecodeRuneInString(name)
	case name == "Enter" && p.key == input.NoKey: // Android's has no code
		p.key = input.KeyEnter
	}
	return p
}

func (p keyPress) isShortcut() bool { return (p.control || p.meta) && !p.alt }

// pastes reports whether the browser answers this press with a paste event.
func (p keyPress) pastes() bool {
	isV := unicode.ToLower(p.char) == 'v' || p.key == input.KeyV && (p.char == 0 || p.char >= utf8.RuneSelf)
	return p.isShortcut() && isV || p.shift && p.key == input.KeyInsert
}

func (h *host) keyDown(e js.Value) {
	p := readKeyPress(e)
	// Tab would take the focus away, and the game has its own full screen.
	if h.captured && h.editing == nil || p.key == input.KeyTab && !p.isShortcut() || p.key == input.KeyF11 {
		e.Call("preventDefault")
	}
	// Safari ends a composition before the press that ended it, which then has only this code to show for it.
	taken := e.Get("keyCode").Int() == inputMethodKeyCode
	if h.phone.open {
		h.phoneKeyDown(e, p, taken)
		return
	}
	if (taken || e.Get("isComposing").Truthy()) && textentry.WantsInputMethod(h.editing) {
		return
	}
	h.matchModifiers(p)
	if p.char > ' ' && !p.alt && (!p.shift || unicode.IsLetter(p.char)) {
		h.labels[p.key] = string(unicode.ToLower(p.char))
	}
	h.pasteKey = input.NoKey
	if p.pastes() && !h.locked {
		h.pasteKey = p.key
		return
	}
	if !e.Get("repeat").Truthy() {
		h.press(p.key)
	}
	if p.meta && !p.key.IsModifier() {
		h.set(p.key, false) // macOS sends no release while Command is held
	}
	if h.locked && p.char != 0 && !p.isShortcut() {
		h.add(input.TextEvent{Rune: p.char}) // the area gets none
	}
}

func (h *host) keyUp(e js.Value) {
	if h.captured {
		e.Call("preventDefault") // Alt would open the browser's menu
	}
	h.set(readKeyPress(e).key, false)
}

// matchModifiers reports the modifiers that changed unseen, as when Control was down before the tab came forward.
func (h *host) matchModifiers(p keyPress) {
	if p.key.IsModifier() {
		return
	}
	for _, m := range [...]struct {
		held        bool
		left, right input.Key
	}{
		{p.shift, input.KeyShiftLeft, input.KeyShiftRight}, {p.control, input.KeyControlLeft, input.KeyControlRight},
		{p.alt, input.KeyAltLeft, input.KeyAltRight}, {p.meta, input.KeyMetaLeft, input.KeyMetaRight},
	} {
		if m.held != (h.down[m.left] || h.down[m.right]) {
			h.set(m.left, m.held)
			h.set(m.right, false)
		}
	}
}

// paste reports the key that pasted, now that its text is known. A paste from a menu is reported as Shift+Insert.
func (h *host) paste(e js.Value) {
	if h.phone.open {
		return // it comes as an edit
	}
	e.Call("preventDefault")
	h.clipboard = e.Get("clipboardData").Call("getData", "text/plain").String()
	key, shift := h.pasteKey, h.down[input.KeyShiftLeft]
	h.pasteKey = input.NoKey
	if key == input.NoKey {
		key = input.KeyInsert
		h.set(input.KeyShiftLeft, true)
	}
	h.press(key)
	h.set(key, false)
	h.set(input.KeyShiftLeft, shift)
}

func (h *host) Clipboard() string { return h.clipboard }

// SetClipboard copies from the area, which a plain-HTTP page may do too, for a few seconds after a key or a click.
func (h *host) SetClipboard(text string) {
	h.area.Set("value", text)
	h.area.Call("select")
	h.area.Call("focus")
	if h.document.Call("execCommand", "copy").Truthy() {
		h.clipboard = text
	}
	h.area.Set("value", "")
	h.field.Call("focus")
}
