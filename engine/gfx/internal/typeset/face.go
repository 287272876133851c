package typeset

import (
	"image"
	"unicode"

	"github.com/go-text/typesetting/language"
)

const maxCachedLetters = 1 << 12

// Face is one font, as read from a file or as a browser offers it.
type Face struct {
	source
	// Serial tells the faces of a [Setter] apart.
	Serial uint16
	// Grid is how many of a pixel font's own pixels make an em, and 0 for any other font.
	Grid int
	// Middle is how far above the baseline the middle of a capital lies, in ems.
	Middle float32

	bold    bool
	ascii   [128]Letter
	letters map[rune]Letter
}

// source is what knows a face's glyphs. Lengths are in ems.
type source interface {
	has(char rune) bool
	letter(char rune) (id uint32, advance float32)
	// shape appends the glyphs of a run from left to right.
	shape(to []shaped, r run) []shaped
	// Paint returns a glyph's picture at so many pixels to an em. Crisp leaves no pixel half covered.
	Paint(id uint32, pixels int, crisp bool) Picture
}

// run is a stretch of text of one face, script and direction. The text around it decides how its ends join.
type run struct {
	text        []rune
	from, to    int
	script      language.Script
	rightToLeft bool
}

type shaped struct {
	id            uint32
	char          int // the first of the characters that it shows
	x, y, advance float32
}

// Picture is a glyph in white, with a clear pixel around it. Image is nil if it has no ink.
type Picture struct {
	// Image's origin is the pen.
	Image *image.RGBA
	// Stretch is above 1 for a picture that had to be painted smaller than was asked.
	Stretch float32
}

// MaxPicturePixels bounds the sides of a [Picture].
const MaxPicturePixels = 1020

// Letter is a character on its own.
type Letter struct {
	ID      uint32
	Advance float32
	// Blank marks a control character, which takes no room.
	Blank bool

	plain, known bool
}

// Letter returns a character's glyph, without shaping.
func (f *Face) Letter(char rune) Letter {
	if uint32(char) < uint32(len(f.ascii)) && f.ascii[char].known {
		return f.ascii[char]
	}
	return f.lookUp(char)
}

func (f *Face) lookUp(char rune) Letter {
	l, ok := f.letters[char]
	if ok {
		return l
	}
	l = Letter{Blank: true, plain: true, known: true}
	if !unicode.IsControl(char) {
		l = Letter{plain: standsAlone(char) && f.has(char), known: true}
		l.ID, l.Advance = f.letter(char)
	}
	if int(char) < len(f.ascii) {
		f.ascii[char] = l
		return l
	}
	if f.letters == nil || len(f.letters) >= maxCachedLetters {
		f.letters = map[rune]Letter{}
	}
	f.letters[char] = l
	return l
}

// Measure returns the width of text in ems and its count of letters, if it is plain: if the face has each character,
// and none changes its neighbours. Plain text is drawn letter by letter, with no [Line].
func (f *Face) Measure(text string) (ems float32, letters int, plain bool) {
	for _, char := range text {
		l := f.Letter(char)
		if !l.plain {
			return 0, 0, false
		}
		if !l.Blank {
			ems, letters = ems+l.Advance, letters+1
		}
	}
	return ems, letters, true
}

func covers(has func(rune) bool, chars []rune) bool {
	for _, char := range chars {
		if !has(char) {
			return false
		}
	}
	return true
}
