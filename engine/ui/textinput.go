package ui

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

const (
	defaultMaxLength = 1024
	blinkPeriod      = 1100 * time.Millisecond
	maskChar         = "•"
)

// TextInput edits one line. It has a selection (Shift, the mouse, Ctrl+A) and the clipboard (Ctrl+C, X, V;
// Shift+Insert). A gamepad's A opens a keyboard on the screen.
type TextInput struct {
	Element
	Text, Placeholder string
	// Masked shows dots, and keeps the text off the clipboard.
	Masked bool
	// MaxLength is in characters; 1,024 if zero.
	MaxLength int
	OnChange  func(text string)
	// OnSubmit is called for Enter. Without it, Enter moves to the next control.
	OnSubmit func(text string)

	// The selection lies between cursor and anchor, which count characters.
	cursor, anchor int
	// known is the text that they refer to.
	known    string
	scroll   float32
	editedAt time.Duration
}

func (*TextInput) measure(*UI, float32) float32 { return controlHeight }

// chars returns the text, having put the cursor at its end if the program replaced it.
func (t *TextInput) chars() []rune {
	chars := []rune(t.Text)
	if t.known != t.Text {
		t.known, t.cursor, t.anchor = t.Text, len(chars), len(chars)
	}
	t.cursor, t.anchor = min(t.cursor, len(chars)), min(t.anchor, len(chars))
	return chars
}

func (t *TextInput) selection() (from, to int) {
	return min(t.cursor, t.anchor), max(t.cursor, t.anchor)
}

// insert replaces the selection with as much of text as fits, less its control characters.
func (t *TextInput) insert(text string) {
	chars := t.chars()
	from, to := t.selection()
	room := cmp.Or(t.MaxLength, defaultMaxLength) - len(chars) + to - from
	var added []rune
	for _, char := range text {
		if len(added) >= room {
			break
		}
		if char == '\n' || char == '\t' {
			char = ' '
		}
		if !unicode.IsControl(char) && char != utf8.RuneError && char != '\ufeff' {
			added = append(added, char)
		}
	}
	before := t.Text
	t.Text = string(slices.Replace(chars, from, to, added...))
	t.known, t.cursor, t.anchor = t.Text, from+len(added), from+len(added)
	if t.Text != before {
		tell(t.OnChange, t.Text)
	}
}

// erase removes the selection or, if there is none, what lies between the cursor and to.
func (t *TextInput) erase(to int) {
	if t.cursor == t.anchor {
		t.anchor = to
	}
	t.insert("")
}

// beside returns the place one character, or one word, from the cursor.
func (t *TextInput) beside(step int, word bool) int {
	chars := t.chars()
	at, inWord := t.cursor, false
	for at+step >= 0 && at+step <= len(chars) {
		space := unicode.IsSpace(chars[min(at, at+step)]) && !t.Masked
		if inWord && space {
			break
		}
		at, inWord = at+step, !space
		if !word {
			break
		}
	}
	return at
}

// edit reports whether the input used the event.
func (t *TextInput) edit(s *Screen, e input.Event) bool {
	switch e := e.(type) {
	case input.TextEvent:
		t.insert(string(e.Rune))
	case input.KeyEvent:
		if !e.Down || !t.press(s.ui, e) {
			return false
		}
	case input.PadEvent:
		if commandOf(e) != accept {
			return false
		}
		s.accepted(t)
		s.ui.app.Scenes.Push(newKeyboard(s, t))
	default:
		return false
	}
	t.editedAt = s.ui.clock
	return true
}

func (t *TextInput) press(u *UI, e input.KeyEvent) bool {
	length := len(t.chars())
	from, to := t.selection()
	collapse := from != to && !e.Shift
	switch e.Key {
	case input.KeySpace: // comes as text
		return true
	case input.KeyBackspace:
		t.erase(t.beside(-1, e.Control))
	case input.KeyDelete:
		t.erase(t.beside(1, e.Control))
	case input.KeyInsert:
		return e.Shift && t.shortcut(u, 'v')
	case input.KeyHome:
		t.cursor = 0
	case input.KeyEnd:
		t.cursor = length
	case input.KeyArrowLeft:
		if to == 0 && !e.Repeat {
			return false // on to the control beside this one
		}
		t.cursor = t.beside(-1, e.Control)
		if collapse {
			t.cursor = from
		}
	case input.KeyArrowRight:
		if from == length && !e.Repeat {
			return false
		}
		t.cursor = t.beside(1, e.Control)
		if collapse {
			t.cursor = to
		}
	default:
		if !e.Control {
			return false
		}
		label, _ := utf8.DecodeRuneInString(u.app.Window.KeyLabel(e.Key))
		return t.shortcut(u, shortcutLetter(e.Key, label))
	}
	if !e.Shift {
		t.anchor = t.cursor
	}
	return true
}

func (t *TextInput) shortcut(u *UI, letter rune) bool {
	chars := t.chars()
	from, to := t.selection()
	switch letter {
	case 'a':
		t.anchor, t.cursor = 0, len(chars)
	case 'c', 'x':
		if from == to || t.Masked {
			break
		}
		copied := u.Copy(string(chars[from:to]))
		if copied && letter == 'x' {
			t.insert("")
		}
	case 'v':
		if text := strings.TrimRight(u.app.Window.Clipboard(), "\r\n"); text != "" {
			t.insert(text)
		}
	default:
		return false
	}
	return true
}

func (t *TextInput) obey(s *Screen, cmd command) bool {
	switch {
	case cmd != accept:
		return false
	case t.OnSubmit == nil:
		s.moveInOrder(true)
	default:
		s.cue(CueAccept)
		t.OnSubmit(t.Text)
	}
	return true
}

// shown returns what is drawn for the first count characters.
func (t *TextInput) shown(count int) string {
	if t.Masked {
		return strings.Repeat(maskChar, count)
	}
	return string([]rune(t.Text)[:count])
}

func (t *TextInput) point(s *Screen, e input.MouseEvent) {
	text, style := t.shown(len(t.chars())), s.ui.controlStyle(t.state)
	reach := e.X - t.bounds.X - textPadding + t.scroll + style.Size/4
	t.cursor, t.editedAt = utf8.RuneCountInString(text[:s.ui.app.Canvas.TextFit(text, reach, style)]), s.ui.clock
	if e.Down {
		t.anchor = t.cursor
	}
}

func (t *TextInput) draw(u *UI) {
	c, area, style := u.app.Canvas, t.bounds.Inset(textPadding, 0), u.controlStyle(t.state)
	u.box(PartField, t.bounds, t.state)
	text := t.shown(len(t.chars()))
	cursor, anchor := c.TextWidth(t.shown(t.cursor), style), c.TextWidth(t.shown(t.anchor), style)
	t.scroll = max(min(max(t.scroll, cursor-area.W), cursor, c.TextWidth(text, style)-area.W), 0)
	if text == "" {
		u.line(t.Placeholder, area, u.style(textSize, u.Theme.Muted.Fade(0.7)), gfx.Left)
	}
	x, y := area.X-t.scroll, area.Y+area.H/2
	c.Save()
	c.Clip(area.Inset(-3, 0))
	if t.state.Focused {
		mark := gfx.Rect{X: x + min(cursor, anchor), Y: y - 19, W: max(cursor-anchor, anchor-cursor), H: 38}
		c.Rect(mark, u.Theme.Accent.Fade(0.35))
		if (u.clock-t.editedAt)%blinkPeriod < blinkPeriod*6/10 {
			c.Rect(gfx.Rect{X: x + cursor - 1, Y: mark.Y, W: 3, H: mark.H}, u.Theme.Accent)
		}
	}
	c.Text(text, x, y, style)
	c.Restore()
}
