// Package typeset turns text into placed glyphs: it picks a font for each character, shapes, orders and caches.
package typeset

import (
	"fmt"
	"math"
	"unicode/utf8"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gosmallcaps"
)

const (
	regular, bold, builtIn = 0, 1, 4
	// capitalMiddle is that of the built-in fonts, in ems. It serves for all but pixel fonts, whose capitals vary widely.
	capitalMiddle = 0.36

	// MaxLineBytes bounds what is set of a line that is not plain.
	MaxLineBytes = 8 << 10
	// generationBytes is the text that each half of the cache holds, with lineOverhead added for each line.
	generationBytes, lineOverhead = 96 << 10, 16
	// A line's key is its font's number, one of these, and its text, in which anyDigits has zeros for digits.
	anyDigits, theseDigits, keyHead = 0, 1, 2
)

// Setter has the fonts of one canvas, and remembers the lines that it has set. Its zero value has the built-in fonts.
type Setter struct {
	// System says whether the machine's fonts stand in for what the given ones lack.
	System SystemUse

	faces   []*Face
	serial  uint16
	system  systemFonts
	builder builder

	// A line that is not asked for while recent fills up is forgotten.
	recent, older map[string]*Line
	recentBytes   int
	key           []byte
}

// SystemUse is a way to use the machine's fonts.
type SystemUse uint8

// The ways.
const (
	Never SystemUse = iota
	// InBackground leaves a character blank until [Setter.Poll] has its font.
	InBackground
	Waiting
)

// Options say how a font file is read.
type Options struct{ Index, Grid int }

// Face returns the face of a font's number.
func (s *Setter) Face(number uint8) *Face {
	if int(number) < len(s.faces) && s.faces[number] != nil {
		return s.faces[number]
	}
	return s.loadBuiltIn(number)
}

func (s *Setter) loadBuiltIn(number uint8) *Face {
	if number >= builtIn {
		panic(fmt.Sprintf("gfx: this Canvas has no Font %d; use one that its AddFont returned", number))
	}
	if err := s.Replace(number, [builtIn][]byte{gomedium.TTF, gobold.TTF, gosmallcaps.TTF, gomono.TTF}[number], Options{}); err != nil {
		panic("gfx: a built-in font is damaged: " + err.Error())
	}
	return s.faces[number]
}

// Add reads a font and returns its number.
func (s *Setter) Add(data []byte, options Options) (uint8, error) {
	number := max(len(s.faces), builtIn)
	if number > math.MaxUint8 {
		return 0, fmt.Errorf("a canvas holds at most %d fonts", math.MaxUint8+1)
	}
	if err := s.Replace(uint8(number), data, options); err != nil {
		return 0, err
	}
	return uint8(number), nil
}

// Replace gives a number another font. If that fails, nothing changes.
func (s *Setter) Replace(number uint8, data []byte, options Options) error {
	o, err := s.parse(data, options.Index)
	if err != nil {
		return err
	}
	face := s.newFace(o)
	face.Grid, face.bold = options.Grid, o.isBold()
	if height := o.capitalHeight(); face.Grid > 0 && height > 0 {
		face.Middle = height / 2
	}
	for len(s.faces) < max(int(number)+1, builtIn) {
		s.faces = append(s.faces, nil)
	}
	s.faces[number] = face
	s.forget()
	return nil
}

func (s *Setter) newFace(from source) *Face {
	s.serial++
	return &Face{source: from, Serial: s.serial, Middle: capitalMiddle}
}

// Poll takes in the fonts that have been found in the background. It is called between frames.
func (s *Setter) Poll() {
	if s.system.poll(s) {
		s.forget()
	}
}

func (s *Setter) forget() { s.recent, s.older, s.recentBytes = nil, nil, 0 }

// Set returns text, followed by tail, as a line that is good until the next call. Neither string is kept. Lines that
// differ only in their digits share their place in the cache, so that a changing score costs nothing.
func (s *Setter) Set(text, tail string, number uint8) *Line {
	if len(text) > MaxLineBytes {
		end := MaxLineBytes
		for end > MaxLineBytes-utf8.UTFMax && !utf8.RuneStart(text[end]) {
			end--
		}
		text = text[:end]
	}
	s.key = append(append(append(s.key[:0], number, anyDigits), text...), tail...)
	for i, char := range text {
		if zero := zeroOf(char); zero != 0 {
			utf8.EncodeRune(s.key[keyHead+i:], zero)
		}
	}
	line := s.lookUp()
	if line.ownDigits {
		s.key[1] = theseDigits
		copy(s.key[keyHead:], text)
		line = s.lookUp()
	}
	for i := range line.Clusters {
		if c := &line.Clusters[i]; c.digit {
			for _, char := range text[c.Start:min(int(c.End), len(text))] {
				if zeroOf(char) != 0 {
					letter := c.Face.Letter(char)
					c.Glyphs[0].ID, c.Width = letter.ID, letter.Advance
				}
			}
		}
	}
	return line
}

// lookUp returns the line of the key.
func (s *Setter) lookUp() *Line {
	if line := s.recent[string(s.key)]; line != nil {
		return line
	}
	key := string(s.key)
	line := s.older[key]
	if line == nil {
		line = s.build(key[keyHead:], s.Face(key[0]))
	}
	if s.recent == nil || s.recentBytes > generationBytes {
		s.recent, s.older, s.recentBytes = map[string]*Line{}, s.recent, 0
	}
	s.recent[key] = line
	s.recentBytes += len(key) + lineOverhead
	return line
}
