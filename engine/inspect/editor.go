package inspect

import (
	"unicode/utf8"

	"github.com/mullion/mullion/engine/input"
)

const maxTypedBytes = 64

// editor is the value being typed.
type editor struct {
	active bool
	// page is set if an index is being typed, which changes only what is on show.
	page *page
	text string
	// untouched makes the first character replace the old value.
	untouched bool
	refusal   error
}

// handle reports whether the text was submitted.
func (ed *editor) handle(e input.Event) bool {
	switch e := e.(type) {
	case input.TextEvent:
		if ed.untouched {
			ed.text, ed.untouched = "", false
		}
		if len(ed.text) < maxTypedBytes {
			ed.text += string(e.Rune)
		}
	case input.KeyEvent:
		switch {
		case !e.Down:
		case e.Key == input.KeyBackspace:
			_, size := utf8.DecodeLastRuneInString(ed.text)
			ed.text, ed.untouched = ed.text[:len(ed.text)-size], false
		case e.Key == input.KeyEscape:
			*ed = editor{}
		case e.Key == input.KeyEnter || e.Key == input.KeyNumpadEnter:
			return true
		}
	}
	return false
}
