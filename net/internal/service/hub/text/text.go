// Package text makes what a player typed safe to show on a screen or a terminal.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/mullion/mullion/net/internal/service/hub/refusal"
)

// maxBytesPerCharacter allows for decomposed input: a Hangul syllable typed as
// three jamo takes nine bytes.
const maxBytesPerCharacter = 12

// Line returns typed as one trimmed line in composed form. Tabs and line breaks
// become spaces, direction overrides are dropped, and other control characters
// and broken UTF-8 become U+FFFD. It refuses a line of fewer than shortest or
// more than longest characters; what starts that sentence, as in "A message".
func Line(what, typed string, shortest, longest int) (string, error) {
	if len(typed) <= longest*maxBytesPerCharacter {
		line := strings.TrimSpace(norm.NFC.String(strings.Map(harmless, typed)))
		switch length := utf8.RuneCountInString(line); {
		case length == 0 && shortest > 0:
			return "", refusal.New(refusal.Invalid, "%v cannot be empty.", what)
		case length < shortest:
			return "", refusal.New(refusal.Invalid, "%v needs at least %d characters.", what, shortest)
		case length <= longest:
			return line, nil
		}
	}
	return "", refusal.New(refusal.Invalid, "%v can have at most %d characters.", what, longest)
}

func harmless(r rune) rune {
	const byteOrderMark = '\uFEFF'
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r):
		return utf8.RuneError
	case unicode.Is(unicode.Bidi_Control, r), r == byteOrderMark:
		return -1
	}
	return r
}
