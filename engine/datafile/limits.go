package datafile

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// The TOML parser recurses for each bracket and copies the whole key for each
// value, so these are checked before it runs.
const (
	maxNesting    = 6
	maxValues     = 50_000
	maxKeyBytes   = 64
	maxValueBytes = 512
)

func checkLimits(content []byte) *Error {
	fault := func(at int, format string, args ...any) *Error {
		return &Error{Line: 1 + bytes.Count(content[:at], []byte("\n")), Problem: fmt.Sprintf(format, args...)}
	}
	// run is the size of the key or value being read, and dots the number in it.
	var depth, values, run, dots int
	for i := 0; i < len(content); {
		c, size := utf8.DecodeRune(content[i:])
		switch c {
		case utf8.RuneError:
			if size == 1 {
				return fault(i, "this is not UTF-8 text: save the file as UTF-8")
			}
		case ' ', '\t', '\r':
		case '#':
			comment, _, _ := bytes.Cut(content[i:], []byte("\n"))
			size = len(comment)
		case '"', '\'':
			size = quotedLength(content[i:])
			run += size
		case '[', '{':
			depth, values, run, dots = depth+1, values+1, 0, 0
		case ']', '}':
			depth, run, dots = max(depth-1, 0), 0, 0
		case '=', ',':
			if c == '=' && run > maxKeyBytes {
				return fault(i, "a key is over the limit of %d bytes: shorten it", maxKeyBytes)
			}
			values, run, dots = values+1, 0, 0
		case '\n':
			run, dots = 0, 0
		case '.':
			dots++
		default:
			run += size
		}
		switch {
		case depth+dots > maxNesting:
			return fault(i, "brackets and dots nest past the limit of %d: look for a missing ] or }", maxNesting)
		case values > maxValues:
			return fault(i, "the file is over the limit of %d values: shorten it", maxValues)
		case run > maxValueBytes:
			return fault(i, "a value is over the limit of %d bytes: shorten it, or look for a missing quote", maxValueBytes)
		}
		i += size
	}
	return nil
}

// quotedLength returns the length of the TOML string with which text begins.
func quotedLength(text []byte) int {
	quote := text[:1]
	if len(text) >= 3 && text[1] == text[0] && text[2] == text[0] {
		quote = text[:3]
	}
	for i := len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\' && quote[0] == '"':
			i++
		case text[i] == '\n' && len(quote) == 1:
			return i
		case bytes.HasPrefix(text[i:], quote):
			i += len(quote)
			// A multi-line string may end in quotes of its own.
			for len(quote) == 3 && i < len(text) && text[i] == quote[0] {
				i++
			}
			return i
		}
	}
	return len(text)
}
