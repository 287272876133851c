package ebiten

import (
	"fmt"
	"strings"
	"syscall/js"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/internal/textentry"
	"github.com/mullion/mullion/engine/input"
)

const unseenStyle = "position: fixed; width: 1px; padding: 0; border: 0; opacity: 0; pointer-events: none; font-size: 16px; "

// fields is how a page serves the game's text fields. An unseen element at the caret has the focus, so that the browser
// composes and pastes into it, and is emptied as text comes. A phone's keyboard needs more: see [phone].
type fields struct {
	// field is the element that has the focus: the area, the line that a phone shows, or the one for secrets. That is
	// apart, since a browser treats an element as a password's ever after.
	field, area, line, secret js.Value
	phone                     phone

	// named says that the game names its fields. editing is the one that has the focus, or nil.
	named   bool
	editing *gfx.Field
	caret   gfx.Rect

	// composition is the one under way. discarding says that the game has ended it, so its text is not wanted.
	composition string
	discarding  bool
	// A locked area has no input method, and no dead keys either. So outside a match it is locked only once an input
	// method has shown itself.
	locked, hasInputMethod bool
}

func (f *fields) elements() []js.Value { return []js.Value{f.area, f.line, f.secret} }

// keyboardName is what a screen reader says, in the player's language unless the page is the game's own.
func keyboardName() string {
	if loader := js.Global().Get("mullionWords"); loader.Truthy() {
		return loader.Call("keyboardName").String()
	}
	return "The game's keyboard"
}

func (h *host) addElements() {
	create := func(tag string) js.Value { return h.document.Call("createElement", tag) }
	h.area, h.line, h.secret = create("textarea"), create("input"), create("input")
	for _, element := range h.elements() {
		setAttributes(element, map[string]string{
			"style": unseenStyle + "left: 50%; top: 50%; height: 1px", "aria-label": keyboardName(),
			"autocomplete": "off", "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false",
		})
		h.document.Get("body").Call("append", element)
	}
	h.setTouching(h.MadeForTouch())
	h.use(h.area)
}

func setAttributes(element js.Value, attributes map[string]string) {
	for name, value := range attributes {
		element.Call("setAttribute", name, value)
	}
}

func (h *host) listenToText(element js.Value) {
	h.listen(element, "beforeinput", func(e js.Value) {
		if strings.HasPrefix(e.Get("inputType").String(), "history") {
			e.Call("preventDefault") // an undo would type old text again
		}
	})
	h.listen(element, "compositionupdate", func(e js.Value) { h.composition = e.Get("data").String() })
	h.listen(element, "compositionend", func(js.Value) {
		h.composition = ""
		h.readText(element)
	})
	h.listen(element, "input", func(js.Value) { h.readText(element) })
}

// readText reports what has been typed into an element.
func (h *host) readText(element js.Value) {
	text := element.Get("value").String()
	switch {
	case h.discarding:
	case h.phone.open:
		h.readPhone()
	case h.composition == "" && h.editing != nil:
		h.add(input.CompositionEvent{})
		h.events = textentry.Commit(h.events, text)
		element.Set("value", "")
	case h.composition == "":
		for _, char := range text {
			if !unicode.IsControl(char) {
				h.add(input.TextEvent{Rune: char})
			}
		}
		element.Set("value", "")
	default:
		h.hasInputMethod = h.hasInputMethod || textentry.IsInputMethod(text)
		if textentry.WantsInputMethod(h.editing) {
			start, end := selectionOf(element, text)
			h.add(input.CompositionEvent{Text: text, Start: start, End: end})
		}
	}
}

func selectionOf(element js.Value, text string) (start, end int) {
	return textentry.BytesOfUnits(text, element.Get("selectionStart").Int()), textentry.BytesOfUnits(text, element.Get("selectionEnd").Int())
}

// SetFields implements [gfx.TextEntry].
func (h *host) SetFields(all []*gfx.Field, focus *gfx.Field, toPixels func(gfx.Rect) gfx.Rect) {
	changed := focus != h.editing
	h.phone.note(all, toPixels)
	h.named, h.editing = true, focus
	if h.phone.open {
		h.followFocus()
	}
	if h.phone.open {
		return
	}
	unwanted := !textentry.WantsInputMethod(focus) && textentry.IsInputMethod(h.composition)
	abandoned := textentry.WantsInputMethod(focus) && !focus.Composing && len(h.events) == 0
	if h.composition != "" && (changed || unwanted || abandoned) {
		h.discardComposition()
	}
	h.lockArea()
	if focus == nil {
		h.use(h.area)
		return
	}
	element := h.area
	if focus.Kind == gfx.PasswordField {
		element = h.secret
	}
	if caret := toPage(toPixels(focus.Caret)); changed || caret != h.caret || !element.Equal(h.field) {
		h.caret = caret
		if focus.Kind == gfx.PasswordField {
			element.Set("type", "password")
		}
		element.Call("setAttribute", "style", unseenStyle+fmt.Sprintf("left: %.0fpx; top: %.0fpx; height: %.0fpx", caret.X, caret.Y, caret.H))
		h.use(element)
	}
}

// toPage turns pixels into the page's units.
func toPage(r gfx.Rect) gfx.Rect {
	density := float32(ebiten.Monitor().DeviceScaleFactor())
	return gfx.Rect{X: r.X / density, Y: r.Y / density, W: r.W / density, H: r.H / density}
}

// use gives an element the focus.
func (h *host) use(element js.Value) {
	if !element.Equal(h.field) {
		h.field = element
		element.Set("hidden", false)
		element.Call("focus")
		for _, other := range h.elements()[1:] {
			other.Set("hidden", !other.Equal(element))
		}
	}
}

func (h *host) lockArea() {
	if locked := h.editing == nil && (h.captured || h.named && h.hasInputMethod); locked != h.locked {
		h.locked = locked
		h.area.Set("readOnly", locked)
	}
}

// endComposition has the input method commit, which losing the focus does in every browser.
func (h *host) endComposition() {
	if h.composition != "" {
		h.field.Call("blur")
		h.field.Call("focus")
		h.composition = ""
	}
}

func (h *host) discardComposition() {
	h.discarding = true
	h.endComposition()
	h.field.Set("value", "")
	h.discarding = false
}

// focusForClick takes the keyboard back for a click of the mouse, which must come after the text that it ends.
func (h *host) focusForClick() {
	h.endComposition()
	h.closePhone()
	h.setTouching(false)
	h.field.Call("focus")
}

func (h *host) removeElements() {
	for _, element := range h.elements() {
		element.Call("remove")
	}
}
