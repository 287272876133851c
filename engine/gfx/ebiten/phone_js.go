package ebiten

import (
	"fmt"
	"math"
	"slices"
	"syscall/js"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/internal/textentry"
	"github.com/mullion/mullion/engine/input"
)

// Sizes in the page's units.
const (
	// tapReach is how far a finger may slide and still tap.
	tapReach = 12
	// The line's text is 16 high, since iOS zooms the page to read any smaller.
	lineHeight, lineLeastWidth, lineMargin = 30, 240, 6
	lineStyle                              = "position: fixed; z-index: 1; box-sizing: border-box; margin: 0; padding: 0 10px; font: 16px system-ui, sans-serif; " +
		"color-scheme: dark; color: #fff; background: #16182a; border: 2px solid #d8dbea; border-radius: 8px; outline: none; " +
		"box-shadow: 0 2px 12px #000a; user-select: text; -webkit-user-select: text; "
)

// phone is a phone's keyboard. While it is open the page's line is on show over the game's field, and holds its text.
// Such a keyboard presses no keys: it reads and rewrites that text, so the game is told how the text has changed.
type phone struct {
	open bool
	// field is the one that the line stands for, and known is what the game will hold once it has had every event.
	field *gfx.Field
	known textentry.Line
	// awaited counts the frames that the game still has to give that field the focus.
	awaited int
	// place is the line's, and kind is the one that it was last made for.
	place  gfx.Rect
	kind   gfx.FieldKind
	masked bool

	all      []*gfx.Field
	toPixels func(gfx.Rect) gfx.Rect
	// touching says that a finger, and not a mouse, last pointed. It came down at start.
	touching bool
	start    gfx.Point
}

func (p *phone) note(all []*gfx.Field, toPixels func(gfx.Rect) gfx.Rect) {
	p.all, p.toPixels = append(p.all[:0], all...), toPixels
}

func (h *host) listenToPhone() {
	page := js.Global()
	// What is done to the line is the browser's business: its caret, its selection and its menu with Paste.
	for _, kind := range []string{"touchstart", "touchend", "mousedown", "mousemove", "mouseup"} {
		h.listen(page, kind, func(e js.Value) {
			if h.phone.open && e.Get("target").Equal(h.field) {
				e.Call("stopImmediatePropagation")
			}
		})
	}
	finger := func(e js.Value) gfx.Point {
		touch := e.Get("changedTouches").Index(0)
		return gfx.Point{X: float32(touch.Get("clientX").Float()), Y: float32(touch.Get("clientY").Float())}
	}
	h.listen(page, "touchstart", func(e js.Value) {
		h.phone.start = finger(e)
		h.setTouching(true)
	})
	h.listen(page, "touchend", func(e js.Value) {
		if at := finger(e); math.Hypot(float64(at.X-h.phone.start.X), float64(at.Y-h.phone.start.Y)) <= tapReach {
			h.tap(at)
		}
	})
	h.listen(h.document, "selectionchange", func(js.Value) {
		if h.phone.open && h.composition == "" {
			h.readPhone()
		}
	})
	for _, element := range h.elements() {
		h.listen(element, "blur", func(js.Value) {
			if !h.discarding {
				h.closePhone() // as by Done on iOS
			}
		})
	}
}

// setTouching keeps the unseen elements from raising a phone's keyboard, which only a tap on a field should.
func (h *host) setTouching(on bool) {
	h.phone.touching = on
	mode := map[bool]string{false: "text", true: "none"}[on]
	for _, element := range h.elements() {
		if !h.phone.open || !element.Equal(h.field) {
			element.Set("inputMode", mode)
		}
	}
}

// tap opens the keyboard on a field, and closes it anywhere else. iOS opens it only for a focus that is given within
// the touch's own handler, so this cannot wait for the game to see the tap.
func (h *host) tap(at gfx.Point) {
	p := &h.phone
	i := slices.IndexFunc(p.all, func(f *gfx.Field) bool {
		return toPage(p.toPixels(f.Area)).Contains(at.X, at.Y) || toPage(p.toPixels(f.Reach)).Contains(at.X, at.Y)
	})
	if i < 0 {
		h.closePhone()
		return
	}
	const framesForATap = 3
	if !p.open {
		h.endComposition()
	}
	p.open, p.awaited = true, framesForATap
	h.showLine(p.all[i])
}

// showLine makes the line stand for a field, and gives it the focus anew, which has the keyboard read its kind.
func (h *host) showLine(f *gfx.Field) {
	p := &h.phone
	p.field, p.kind, p.masked, p.place = f, f.Kind, f.Masked, gfx.Rect{}
	h.discarding = true
	h.emptyLine()
	element := h.line
	if f.Kind == gfx.PasswordField {
		element = h.secret
	}
	setAttributes(element, attributesFor(f))
	h.placeLine(element)
	h.use(element)
	h.fillLine()
	h.discarding = false
}

func attributesFor(f *gfx.Field) map[string]string {
	a := map[string]string{
		"type": "text", "inputmode": "text", "enterkeyhint": "next", "placeholder": f.Placeholder,
		"autocapitalize": "off", "autocorrect": "off", "spellcheck": "false",
	}
	if f.Submits {
		a["enterkeyhint"] = "go"
	}
	if f.Masked {
		a["type"] = "password"
	}
	switch f.Kind {
	case gfx.ChatField:
		a["enterkeyhint"], a["autocapitalize"], a["autocorrect"], a["spellcheck"] = "send", "sentences", "on", "true"
	case gfx.AddressField:
		a["inputmode"] = "url"
	case gfx.EmailField:
		a["inputmode"] = "email"
	case gfx.CodeField:
		a["autocapitalize"] = "characters"
	default:
	}
	return a
}

// placeLine lays the line over its field. The browser should then scroll it clear of the keyboard; where it does not,
// the line moves into what is left of the page.
func (h *host) placeLine(element js.Value) {
	view := js.Global().Get("visualViewport")
	size := func(name string) float32 { return float32(view.Get(name).Float()) }
	seen := gfx.Rect{X: size("offsetLeft"), Y: size("offsetTop"), W: size("width"), H: size("height")}.Inset(lineMargin, lineMargin)
	field := toPage(h.phone.toPixels(h.phone.field.Area))
	r := gfx.Rect{W: min(max(field.W, lineLeastWidth), seen.W), H: max(field.H, lineHeight)}
	r.X = max(min(field.X, seen.X+seen.W-r.W), seen.X)
	r.Y = max(min(field.Y, seen.Y+seen.H-r.H), seen.Y)
	if r != h.phone.place {
		h.phone.place = r
		element.Call("setAttribute", "style", lineStyle+fmt.Sprintf("left: %.1fpx; top: %.1fpx; width: %.1fpx; height: %.1fpx", r.X, r.Y, r.W, r.H))
	}
}

func (h *host) fillLine() {
	f := h.phone.field
	h.phone.known = textentry.Line{Text: f.Text, Start: f.Start, End: f.End}
	h.field.Set("value", f.Text)
	h.field.Call("setSelectionRange", textentry.Units(f.Text[:f.Start]), textentry.Units(f.Text[:f.End]))
}

// followFocus keeps the line as the game has the field. The keyboard stays for the next field of a form, but does not
// follow to another screen.
func (h *host) followFocus() {
	p, f := &h.phone, h.editing
	p.awaited = max(p.awaited-1, 0)
	switch {
	case f != p.field && p.awaited > 0:
	case f == nil || !slices.Contains(p.all, p.field):
		h.closePhone()
	case f != p.field || f.Kind != p.kind || f.Masked != p.masked:
		h.showLine(f)
	default:
		h.placeLine(h.field)
		held := textentry.Line{Text: f.Text, Start: f.Start, End: f.End}
		switch {
		case len(h.events) > 0:
		case h.composition != "" && f.Text != "":
			p.known = held // a word may run past the limit until it is finished
		case held != p.known:
			h.composition = ""
			h.fillLine()
		}
	}
}

// readPhone reports how the line has changed. A selection stays the browser's own, until something is done to it.
func (h *host) readPhone() {
	p, text := &h.phone, h.field.Get("value").String()
	start, end := selectionOf(h.field, text)
	if text != p.known.Text || start == end {
		h.events = textentry.Edits(h.events, p.known, text, end)
		p.known = textentry.Line{Text: text, Start: end, End: end}
	}
}

// phoneKeyDown reports the keys that leave a field. The browser does the editing.
func (h *host) phoneKeyDown(e js.Value, p keyPress, taken bool) {
	leaves := p.key == input.KeyEnter || p.key == input.KeyNumpadEnter || p.key == input.KeyTab || p.key == input.KeyEscape
	if leaves && !taken && !e.Get("repeat").Truthy() {
		e.Call("preventDefault")
		h.matchModifiers(p)
		h.press(p.key)
		h.set(p.key, false)
	}
}

func (h *host) closePhone() {
	if !h.phone.open {
		return
	}
	h.readPhone()
	h.phone.open, h.phone.field, h.discarding = false, nil, true
	h.emptyLine()
	h.setTouching(h.phone.touching)
	h.use(h.area)
	h.discarding = false
}

// emptyLine takes the focus and the text from the element that has them.
func (h *host) emptyLine() {
	h.field.Call("blur")
	h.field.Set("value", "")
	h.field, h.composition = js.Null(), ""
}
