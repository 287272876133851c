//go:build !js

package ebiten

import (
	"image"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/internal/textentry"
	"github.com/mullion/mullion/engine/input"
)

// composer is a desktop's input method. Ebitengine runs it in sessions, each of which has one place for the candidates
// and ends at a commit. While one is open, all text comes through it.
type composer struct {
	library textinput.Composer
	// told says that the game names its fields. field is the one that needs a session, or nil.
	told  bool
	field *gfx.Field
	// area and caret are in pixels, and length is that of the field's text.
	area, caret gfx.Rect
	length      int
	// stale says that the open session, if there is one, is for another field or place.
	stale bool
	open  bool

	shown input.CompositionEvent
	// last is the last commit, which macOS replaces when an accent is chosen for a held key.
	last string
	// found and plain are this frame's: plain is text that no composition led to.
	found []input.Event
	plain string
}

// SetFields implements [gfx.TextEntry].
func (c *composer) SetFields(_ []*gfx.Field, focus *gfx.Field, toPixels func(gfx.Rect) gfx.Rect) {
	// Only Windows turns the input method off with the session. Elsewhere a password field must see it, to refuse it.
	if runtime.GOOS == "windows" && !textentry.WantsInputMethod(focus) {
		focus = nil
	}
	c.stale = c.stale || focus != c.field
	c.told, c.field = true, focus
	if focus == nil {
		return
	}
	area := toPixels(focus.Area)
	if !focus.Composing && (c.shown.Text != "" || area != c.area || len(focus.Text) < c.length) {
		c.stale = true
	}
	c.area, c.caret, c.length = area, toPixels(focus.Caret), len(focus.Text)
}

// read reports compositions and commits, and leaves in the frame the keys and text that are no part of them.
func (c *composer) read(frame *keyboardFrame, q *queue) {
	if c.library.OnNewSession == nil {
		c.library = textinput.Composer{OnNewSession: c.options, OnComposition: c.compose, OnCommit: c.commit}
	}
	c.found, c.plain = c.found[:0], ""
	wasOpen, wasComposing := c.open, c.shown.Text != ""
	// What was typed since the last frame is in the session that was open then.
	if wasOpen && (!c.stale || !wasComposing) {
		c.update()
	}
	switch {
	case c.stale && (wasComposing || c.shown.Text == "" || c.field == nil):
		c.restart()
	case c.told && !wasOpen && frame.lostALetter():
		c.restart() // X keeps the input method on, and it must not gather a player's moves
	}
	c.stale = false
	if wasOpen {
		frame.text = c.plain
	}
	// Only macOS also reports the keys that the input method took.
	if runtime.GOOS == "darwin" && (wasComposing || len(c.found) > 0) {
		frame.dropPresses(q)
	}
	q.events = append(q.events, c.found...)
}

// update leaves the keys' own text to serve if the input method fails.
func (c *composer) update() {
	if _, err := c.library.Update(); err != nil {
		c.open = false
	}
}

// restart drops any composition, and leaves a session open if a field wants one. X drops it only as a session starts
// after one that was cancelled. What these sessions bring is text that the frame has already.
func (c *composer) restart() {
	events, plain := c.found, c.plain
	if c.shown.Text != "" {
		events = append(events, input.CompositionEvent{})
	}
	c.found = nil
	if !c.open {
		c.update()
	}
	c.library.Cancel()
	c.last, c.open = "", c.field != nil
	c.update()
	if !c.open {
		c.library.Cancel()
		returnKeyboard()
	}
	c.found, c.plain, c.shown = events, plain, input.CompositionEvent{}
}

func (c *composer) options() *textinput.SessionOptions {
	r := c.caret
	return &textinput.SessionOptions{CaretBounds: image.Rect(int(r.X), int(r.Y), int(r.X)+1, int(r.Y+r.H)), TextBeforeCaret: c.last}
}

func (c *composer) compose(composition *textinput.Composition) {
	e := input.CompositionEvent{Text: composition.Text()}
	e.Start, e.End = composition.SelectionRangeInBytes()
	if !textentry.Shows(c.field, e.Text) {
		e = input.CompositionEvent{}
	}
	if e != c.shown {
		c.found, c.plain = append(textentry.Commit(c.found, c.plain), e), ""
		c.shown = e
	}
}

func (c *composer) commit(commit *textinput.Commit) {
	kept, _ := commit.SurroundingText()
	replaced := utf8.RuneCountInString(c.last) - utf8.RuneCountInString(kept)
	c.last = strings.ToValidUTF8(strings.TrimFunc(commit.Text(), unicode.IsControl), "")
	c.compose(&textinput.Composition{})
	switch {
	case replaced > 0:
		c.found, c.plain = append(textentry.Commit(c.found, c.plain), input.EditEvent{Text: c.last, From: -replaced}), ""
	case len(c.found) > 0:
		c.found = textentry.Commit(c.found, c.last)
	default:
		c.plain += c.last
	}
}

// lostALetter reports whether X gave no text for a letter's key, as when an input method keeps it.
func (f *keyboardFrame) lostALetter() bool {
	for k := input.KeyA; k <= input.KeyZ && runtime.GOOS == "linux" && f.text == ""; k++ {
		if f.pressed[k] {
			return textentry.IsInputMethod(f.label(k))
		}
	}
	return false
}

// dropPresses keeps the keys that went down from the game, but for modifiers.
func (f *keyboardFrame) dropPresses(q *queue) {
	for k := input.KeyA; k < input.MouseLeft; k++ {
		if f.pressed[k] && !k.IsModifier() {
			q.set(k, false)
			// The queue takes it as down already, so that holding it reports nothing later.
			f.pressed[k], q.down[k] = false, true
		}
	}
}
