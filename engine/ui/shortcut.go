package ui

import (
	"unicode"
	"unicode/utf8"

	"github.com/mullion/mullion/engine/input"
)

// shortcutLetter returns the lower-case character by which shortcuts know a key that prints char: char itself on a
// Latin layout, and otherwise the letter that a US layout has there. A char of [utf8.RuneError] is not known.
func shortcutLetter(key input.Key, char rune) rune {
	latin := char < utf8.RuneSelf || unicode.Is(unicode.Latin, char)
	if !latin && key >= input.KeyA && key <= input.KeyZ {
		return 'a' + rune(key-input.KeyA)
	}
	return unicode.ToLower(char)
}
