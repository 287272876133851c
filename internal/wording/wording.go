// Package wording writes errors, numbers and names as the client's screens show them.
package wording

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/mullion/mullion/engine"
)

// Sentence returns an error's text with a capital and a full stop. A path or an address at its start keeps its case.
func Sentence(text string) string {
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, `./\:`) {
		text = Capitalize(text)
	}
	if last, _ := utf8.DecodeLastRuneInString(text); !unicode.Is(unicode.Sentence_Terminal, last) {
		text += "."
	}
	return text
}

// Capitalize returns text with its first letter in upper case.
func Capitalize(text string) string {
	if first, size := utf8.DecodeRuneInString(text); size > 0 {
		return string(unicode.ToUpper(first)) + text[size:]
	}
	return ""
}

// ClockTime writes a length of time as m:ss, or h:mm:ss.
func ClockTime(d time.Duration) string {
	seconds := int64(d.Round(time.Millisecond).Seconds())
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Counting returns the numbers from one to another, as a menu offers them.
func Counting(from, to int) (numbers []string) {
	for n := from; n <= to; n++ {
		numbers = append(numbers, strconv.Itoa(n))
	}
	return numbers
}

// GameTitle returns what players call a game.
func GameTitle(info engine.Info) string { return cmp.Or(info.Title, info.Name) }
