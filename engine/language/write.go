package language

import (
	"reflect"
	"strconv"
	"strings"
	"unicode"
)

// phrase is what a catalogue was asked to write, without the arguments.
type phrase struct {
	kind       phraseKind
	n          int
	one, other string
}

type phraseKind uint8

const (
	formatPhrase phraseKind = iota
	numberPhrase
	ordinalPhrase
)

// argument is a string or a number. Unlike an interface that reaches package fmt, it stays on the stack.
type argument struct {
	kind     argumentKind
	text     string
	whole    int64
	fraction float64
}

type argumentKind uint8

const (
	words argumentKind = iota
	whole
	fraction
)

func argumentOf(arg any) argument {
	switch v := reflect.ValueOf(arg); {
	case v.Kind() == reflect.String:
		return argument{text: v.String()}
	case v.CanInt():
		return argument{kind: whole, whole: v.Int()}
	case v.CanUint():
		return argument{kind: whole, whole: int64(v.Uint())}
	case v.CanFloat():
		return argument{kind: fraction, fraction: v.Float()}
	default:
		panic("language: an argument is of kind " + v.Kind().String() + ": pass a string or a number")
	}
}

// verb is a placeholder of an English format.
type verb struct {
	letter byte
	// precision is -1 if there is none.
	precision int
}

// cutVerb splits a format at its first verb. The letter is 0 if there is none, and '%' for "%%".
func cutVerb(format string) (before string, v verb, after string) {
	for at := range len(format) {
		if format[at] != '%' {
			continue
		}
		rest, precision := format[at+1:], -1
		if digits, found := strings.CutPrefix(rest, "."); found {
			rest = strings.TrimLeft(digits, "0123456789")
			precision, _ = strconv.Atoi("0" + digits[:len(digits)-len(rest)]) // too many digits give the greatest
		}
		if rest != "" && strings.IndexByte("%svwqdgf", rest[0]) >= 0 {
			return format[:at], verb{rest[0], precision}, rest[1:]
		}
	}
	return format, verb{}, ""
}

// verbsOf returns the verbs that take an argument.
func verbsOf(format string) (verbs []verb) {
	for format != "" {
		var v verb
		_, v, format = cutVerb(format)
		if v.letter != 0 && v.letter != '%' {
			verbs = append(verbs, v)
		}
	}
	return verbs
}

// cutPlaceholder splits a translation at its first {1} to {9}. The index counts from 0, and is -1 if there is none.
func cutPlaceholder(text string) (before string, index int, after string) {
	for at := range len(text) - 2 {
		if text[at] == '{' && text[at+2] == '}' && text[at+1] >= '1' && text[at+1] <= '9' {
			return text[:at], int(text[at+1] - '1'), text[at+3:]
		}
	}
	return text, -1, ""
}

func writeEnglish(to []byte, format string, args []argument) []byte {
	for rest := format; rest != ""; {
		before, v, after := cutVerb(rest)
		to, rest = append(to, before...), after
		switch {
		case v.letter == 0:
		case v.letter == '%':
			to = append(to, '%')
		case len(args) == 0:
			panic(lacksArgument(format))
		case v.letter == 'q':
			to, args = append(args[0].write(append(to, '"'), v, "."), '"'), args[1:]
		default:
			to, args = args[0].write(to, v, "."), args[1:]
		}
	}
	return to
}

func lacksArgument(format string) string {
	return "language: " + strconv.Quote(format) + " has more verbs than arguments: pass one for each"
}

// write fills one of the translation's forms.
func (t *translation) write(to []byte, form string, args []argument, decimal string) []byte {
	if len(args) < len(t.verbs) {
		panic(lacksArgument(t.english))
	}
	for form != "" {
		before, index, after := cutPlaceholder(form)
		to, form = append(to, before...), after
		if index >= 0 {
			to = args[index].write(to, t.verbs[index], decimal)
		}
	}
	return to
}

func (a argument) write(to []byte, v verb, decimal string) []byte {
	switch {
	case a.kind == whole:
		return strconv.AppendInt(to, a.whole, 10)
	case a.kind == fraction:
		var buffer [32]byte
		for _, digit := range strconv.AppendFloat(buffer[:0], a.fraction, 'f', v.precision, 64) {
			if digit == '.' {
				to = append(to, decimal...)
			} else {
				to = append(to, digit)
			}
		}
		return to
	case strings.ContainsFunc(a.text, readsRightToLeft): // Isolated, a name cannot reorder the sentence around it.
		return append(append(append(to, "\u2068"...), a.text...), "\u2069"...)
	}
	return append(to, a.text...)
}

func readsRightToLeft(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko)
}
