//go:build !js

package typeset

import (
	"github.com/go-text/typesetting/language"
)

const maxAnswers, maxQuestions = 1 << 12, 256

// systemFonts asks the machine's fonts for the characters that no given font has. One search runs at a time, on a
// goroutine that has the catalog to itself and ends with its answers.
type systemFonts struct {
	catalog *catalog
	// answers has nil for characters that no font has.
	answers   map[question]*Face
	questions []question
	searching chan []answer
	faces     map[*outlines]*Face
	// usual is the first face that was found for a script. It is tried before any search.
	usual   map[style]*Face
	pending *Face
}

type style struct {
	script language.Script
	bold   bool
}

type question struct {
	chars string
	style
}

type answer struct {
	question
	found *outlines
}

// find returns a face with the characters, a blank one while that is being looked for, or nil.
func (f *systemFonts) find(s *Setter, chars []rune, script language.Script, bold bool) *Face {
	if f.answers == nil {
		f.answers, f.faces, f.usual = map[question]*Face{}, map[*outlines]*Face{}, map[style]*Face{}
		f.pending = s.newFace(blank{})
	}
	if f.catalog == nil {
		f.catalog = &catalog{folders: systemFolders}
	}
	q := question{string(chars), style{script, bold}}
	if face := f.usual[q.style]; face != nil && covers(face.has, chars) {
		return face
	}
	if face, known := f.answers[q]; known {
		return face
	}
	if s.System == Waiting {
		f.take(s, answer{q, f.catalog.find(q)})
		return f.answers[q]
	}
	if len(f.questions) < maxQuestions { // The rest are asked again when these have been answered.
		f.questions = append(f.questions, q)
	}
	return f.pending
}

// poll reports whether there are new answers.
func (f *systemFonts) poll(s *Setter) bool {
	select {
	case answers := <-f.searching:
		for _, a := range answers {
			f.take(s, a)
		}
		f.searching, f.questions = nil, nil
		return true
	default:
	}
	if f.searching == nil && len(f.questions) > 0 {
		f.searching = make(chan []answer, 1)
		go f.catalog.findAll(f.questions, f.searching)
		f.questions = nil
	}
	return false
}

func (f *systemFonts) take(s *Setter, a answer) {
	if a.found != nil && f.faces[a.found] == nil {
		f.faces[a.found] = s.newFace(a.found)
	}
	if len(f.answers) >= maxAnswers {
		clear(f.answers)
	}
	f.answers[a.question] = f.faces[a.found]
	if f.usual[a.style] == nil && a.script.Strong() {
		f.usual[a.style] = f.faces[a.found]
	}
}

// blank holds the place of characters whose font is being looked for.
type blank struct{}

const blankEms = 0.5

func (blank) has(rune) bool                            { return false }
func (blank) letter(rune) (id uint32, advance float32) { return 0, blankEms }
func (blank) Paint(uint32, int, bool) Picture          { return Picture{} }

func (blank) shape(to []shaped, r run) []shaped {
	return append(to, shaped{char: r.from, advance: blankEms * float32(r.to-r.from)})
}
