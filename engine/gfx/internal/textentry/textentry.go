// Package textentry is what the back ends share in serving text fields.
package textentry

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

// WantsInputMethod reports whether the focus, which may be nil, is on a field that takes compositions.
func WantsInputMethod(focus *gfx.Field) bool { return focus != nil && focus.Kind != gfx.PasswordField }

// IsInputMethod tells an input method's composition from a dead key's, which is only an accent.
func IsInputMethod(composition string) bool {
	return strings.ContainsFunc(composition, func(r rune) bool { return unicode.In(r, unicode.Ll, unicode.Lu, unicode.Lo) })
}

// Shows reports whether the focus, which may be nil, is told of a composition. A password field is told of an input
// method's, which it refuses, and not of a dead key's, which is left to finish.
func Shows(focus *gfx.Field, composition string) bool {
	return WantsInputMethod(focus) || focus != nil && IsInputMethod(composition)
}

// Commit appends the event for text that was entered at the caret, less its control characters.
func Commit(events []input.Event, text string) []input.Event {
	switch chars := slices.DeleteFunc([]rune(text), unicode.IsControl); len(chars) {
	case 0:
		return events
	case 1:
		return append(events, input.TextEvent{Rune: chars[0]})
	default:
		return append(events, input.EditEvent{Text: string(chars)})
	}
}

// Line is a text with its selection, in bytes.
type Line struct {
	Text       string
	Start, End int
}

// Edits appends the events that turn a field holding from into one that holds text, with its caret at a byte. They
// touch only what differs, so that they stay right if an earlier event, such as Enter, has changed the field.
func Edits(events []input.Event, from Line, text string, caret int) []input.Event {
	old, now := []rune(from.Text), []rune(text)
	start, end := utf8.RuneCountInString(from.Text[:from.Start]), utf8.RuneCountInString(from.Text[:from.End])
	at := utf8.RuneCountInString(text[:caret])
	if text != from.Text {
		// An edit most likely ends at the caret, which settles where a doubled letter went.
		tail := 0
		for tail < min(len(old), len(now)-at) && old[len(old)-1-tail] == now[len(now)-1-tail] {
			tail++
		}
		head := 0
		for head < min(len(old), len(now))-tail && old[head] == now[head] {
			head++
		}
		events = append(events, input.EditEvent{Text: string(now[head : len(now)-tail]), From: head - start, To: len(old) - tail - end})
		start, end = len(now)-tail, len(now)-tail
	}
	if start != at || end != at {
		events = append(events, input.EditEvent{From: at - start, To: at - end})
	}
	return events
}

// BytesOfChars returns the length of the first count characters of text, or of all that it has.
func BytesOfChars(text string, count int) int {
	return bytesOf(text, count, func(rune) int { return 1 })
}

// BytesOfUnits is [BytesOfChars] for the UTF-16 units that a browser counts.
func BytesOfUnits(text string, count int) int { return bytesOf(text, count, utf16.RuneLen) }

// Units returns the length of text in UTF-16 units.
func Units(text string) int { return len(utf16.Encode([]rune(text))) }

func bytesOf(text string, count int, size func(rune) int) int {
	for i, char := range text {
		if count <= 0 {
			return i
		}
		count -= size(char)
	}
	return len(text)
}
