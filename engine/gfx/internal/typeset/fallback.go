package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"
)

// choose returns the face for one cluster: the text's own, another that was given, a built-in one, or the system's.
// If none has its marks, its letter decides. If none has that, the text's own face draws a box.
func (s *Setter) choose(chars []rune, primary *Face, previous *Cluster) *Face {
	if len(chars) == 1 && (primary.Letter(chars[0]).plain || unicode.Is(unicode.Zs, chars[0])) {
		return primary // The shaper makes any space from the common one.
	}
	needed := slices.DeleteFunc(slices.Clone(chars), isInvisible)
	composed := []rune(norm.NFC.String(string(needed)))
	fits := func(f *Face) bool { return covers(f.has, composed) || covers(f.has, needed) }
	if fits(primary) {
		return primary
	}
	if face := s.chooseGiven(fits, primary.bold); face != nil {
		return face
	}
	if s.System != Never {
		script := language.LookupScript(composed[0])
		// Punctuation matches the word that it follows.
		if !script.Strong() && previous != nil && fits(previous.Face) {
			return previous.Face
		}
		if face := s.system.find(s, composed, script, primary.bold); face != nil {
			return face
		}
	}
	if len(needed) > 1 {
		return s.choose(needed[:1], primary, previous)
	}
	return primary
}

func (s *Setter) chooseGiven(fits func(*Face) bool, wantBold bool) *Face {
	for _, weight := range [...]bool{wantBold, !wantBold} {
		for _, face := range s.faces[builtIn:] {
			if face.bold == weight && fits(face) {
				return face
			}
		}
	}
	last := s.Face(regular)
	if wantBold {
		last = s.Face(bold)
	}
	if fits(last) {
		return last
	}
	return nil
}
