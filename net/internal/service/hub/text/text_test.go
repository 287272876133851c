package text_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/mullion/mullion/net/internal/service/hub/text"
)

func TestLine(t *testing.T) {
	for typed, want := range map[string]string{
		"\uFEFF  hi\r\n":              "hi",
		"a\tb\u2028c":                 "a b c",
		`"it's" <b>`:                  `"it's" <b>`,
		"\x1b[2J\u009b\x00":           "�[2J��",
		"ab\u202Ecd":                  "abcd",
		"a\xffb":                      "a�b",
		"👩‍🚀!":                        "👩‍🚀!",
		strings.Repeat("e\u0301", 10): strings.Repeat("é", 10),
		strings.Repeat("名", 11):       "A line can have at most 10 characters.",
		strings.Repeat("a", 1<<20):    "A line can have at most 10 characters.",
		"a":                           "A line needs at least 2 characters.",
		" \u202E\n":                   "A line cannot be empty.",
	} {
		got, err := text.Line("A line", typed, 2, 10)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%.40q gives %q, want %q", typed, got, want)
		}
	}
}

func FuzzLine(f *testing.F) {
	f.Add("e\u0301 \x1b]0;x\a\u2066")
	f.Fuzz(func(t *testing.T, typed string) {
		line, err := text.Line("A line", typed, 1, 40)
		if err != nil {
			return
		}
		if !utf8.ValidString(line) || utf8.RuneCountInString(line) > 40 ||
			strings.ContainsFunc(line, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }) {
			t.Fatalf("%q became %q", typed, line)
		}
	})
}
