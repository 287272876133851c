//go:build !js

package sdl2

import (
	"bytes"
	"encoding/binary"
	"runtime"
	"unicode"
	"unsafe"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/internal/textentry"
	"github.com/mullion/mullion/engine/input"
)

const (
	eventComposition     = 0x302
	eventLongComposition = 0x305 // from SDL 2.0.22, for more than 31 bytes

	atClause     = 36 // its start and its length, in characters
	atLongText   = 8
	atLongClause = 16
	atModifiers  = 16

	modifierShift    = 0x0003
	modifierCommands = 0x0fc0 // Control, Alt and Meta
	modifierCapsLock = 0x2000
)

// textEntry is the state of SDL's text input, which is one switch for the input method and for all other text. So it
// stays on outside a field until an input method has shown itself, and from then on the keys' labels stand in for text.
type textEntry struct {
	// told says that the game names its fields.
	told  bool
	focus *gfx.Field
	caret rect

	composing, hasInputMethod, stopped bool
}

// SetFields implements [gfx.TextEntry].
func (w *window) SetFields(_ []*gfx.Field, focus *gfx.Field, toPixels func(gfx.Rect) gfx.Rect) {
	t := &w.text
	changed := focus != t.focus || !t.told
	t.told, t.focus = true, focus
	stop := focus == nil && t.hasInputMethod
	if runtime.GOOS == "windows" {
		stop = !textentry.WantsInputMethod(focus)
	}
	abandoned := t.composing && (changed || focus == nil || !focus.Composing)
	if abandoned || stop != t.stopped {
		w.restartText(stop)
	}
	if focus == nil {
		return
	}
	r := toPixels(focus.Caret)
	if caret := (rect{int32(r.X / w.density), int32(r.Y / w.density), 1, int32(r.H / w.density)}); changed || caret != t.caret {
		t.caret = caret
		w.sdl.SetTextInputRect(&t.caret)
	}
}

// restartText drops any composition.
func (w *window) restartText(stop bool) {
	if stop || w.text.composing {
		w.sdl.StopTextInput()
	}
	switch {
	case !stop:
		w.sdl.StartTextInput()
	case runtime.GOOS == "windows":
		w.sdl.EventState(eventText, 1) // there, text comes without the input method
	}
	w.text.stopped = stop
	w.compose("", 0, 0)
}

// compose reports a composition, whose clause is counted in characters.
func (w *window) compose(text string, start, length int32) {
	t := &w.text
	t.hasInputMethod = t.hasInputMethod || textentry.IsInputMethod(text)
	if text == "" && !t.composing {
		return
	}
	if !textentry.Shows(t.focus, text) {
		t.composing = textentry.IsInputMethod(text)
		return
	}
	t.composing = text != ""
	w.events = append(w.events, input.CompositionEvent{
		Text: text, Start: textentry.BytesOfChars(text, int(start)), End: textentry.BytesOfChars(text, int(start+max(length, 0))),
	})
}

func (w *window) textEvent(e *event) {
	short, _, _ := bytes.Cut(e.body[atText:atClause], []byte{0})
	switch e.kind {
	case eventComposition:
		w.compose(string(short), e.int(atClause), e.int(atClause+4))
	case eventLongComposition:
		w.compose(w.takeString(*(**byte)(unsafe.Pointer(&e.body[atLongText]))), e.int(atLongClause), e.int(atLongClause+4))
	default:
		w.compose("", 0, 0)
		if w.text.focus != nil {
			w.events = textentry.Commit(w.events, string(short))
			return
		}
		for _, char := range string(short) {
			w.events = append(w.events, input.TextEvent{Rune: char})
		}
	}
}

// typeLabel reports what is printed on a pressed key, while SDL gives no text.
func (w *window) typeLabel(e *event) {
	char, held := w.sdl.GetKeyFromScancode(e.int(atScancode)), binary.NativeEndian.Uint16(e.body[atModifiers:])
	if !w.text.stopped || runtime.GOOS == "windows" || !unicode.IsPrint(char) || held&modifierCommands != 0 {
		return
	}
	if (held&modifierShift != 0) != (held&modifierCapsLock != 0) {
		char = unicode.ToUpper(char)
	}
	w.events = append(w.events, input.TextEvent{Rune: char})
}
