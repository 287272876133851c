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

// Sentence returns an error with a capital and a full stop. A path or an address at its start keeps its case.
func Sentence(err error) string {
	text := err.Error()
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, `./\:`) {
		text = Capitalize(text)
	}
	if !strings.HasSuffix(text, ".") {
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

// Figure writes a number with commas between its thousands.
func Figure(n int64) string {
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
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

// Ordinal writes a place as 1st, 2nd, 11th or 23rd.
func Ordinal(place int) string {
	ending := "th"
	if last := place % 10; last >= 1 && last <= 3 && place%100/10 != 1 {
		ending = [...]string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(place) + ending
}

// Change writes a difference with its sign.
func Change(n int64) string {
	if n < 0 {
		return "−" + Figure(-n)
	}
	return "+" + Figure(n)
}
