package typeset

import (
	"unicode"

	"github.com/go-text/typesetting/language"
)

const (
	firstIsolate, popIsolate = '\u2066', '\u2069'
	rightToLeftIsolate       = '\u2067'
	firstStrongIsolate       = '\u2068'
)

// standsAlone reports whether a character looks the same whatever is beside it, in a line that runs left to right.
func standsAlone(char rune) bool {
	return char < 0x300 || 0x370 <= char && char < 0x483 || 0x48a <= char && char < 0x530 || // Latin, Greek, Cyrillic
		0x1e00 <= char && char < 0x2000 || 0x2010 <= char && char < 0x2028 || 0x2030 <= char && char < 0x205f ||
		0x2070 <= char && char < 0x20d0 || 0x2100 <= char && char < 0x2c00 || // signs and arrows
		0xe000 <= char && char < 0xf900 || char == unicode.ReplacementChar // a game's own icons
}

// zeroOf returns the zero of a decimal digit's set, or 0 for any other character.
func zeroOf(char rune) rune {
	if char > '9' && char < 0x660 {
		return 0
	}
	for _, zero := range [...]rune{'0', '٠', '۰', '०', '০', '๐', '０'} {
		if zero <= char && char <= zero+9 {
			return zero
		}
	}
	return 0
}

// overridesDirection reports whether a character would turn, or end, the text that follows it.
func overridesDirection(char rune) bool {
	return '\u2028' <= char && char <= '\u202e' || '\u206a' <= char && char <= '\u206f' ||
		char == '\u200e' || char == '\u200f' || char == '\u061c'
}

func isIsolate(char rune) bool { return firstIsolate <= char && char <= popIsolate }

// isInvisible reports whether a character only steers how others are drawn, so that no font needs to have it.
func isInvisible(char rune) bool {
	return unicode.In(char, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, char)
}

// markLimit returns how many marks may be piled on a letter when this one is among them.
func markLimit(mark rune) int {
	switch language.LookupScript(mark) {
	case language.Tibetan, language.Myanmar, language.Hebrew, language.Khmer:
		return 4
	case language.Inherited, language.Thai, language.Lao, language.Cyrillic, language.Arabic:
		return 2
	default:
		return 3
	}
}

// isJoined reports whether a script's letters touch, so that spacing would tear its words.
func isJoined(script language.Script) bool {
	switch script {
	case language.Arabic, language.Syriac, language.Nko, language.Mongolian, language.Adlam,
		language.Devanagari, language.Bengali, language.Gurmukhi:
		return true
	default:
		return false
	}
}
