package typeset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall/js"

	"github.com/go-text/typesetting/language"
)

// firstWord is above any glyph of a font file.
const firstWord, maxPageWords = 1 << 16, 1 << 14

// systemFonts is the browser's 2D canvas. It draws with the machine's fonts, whose files a page may not read.
type systemFonts struct {
	context js.Value
	faces   map[bool]*Face
	// loading has the given fonts that the browser is still reading.
	loading []js.Value

	// words[i] has the id firstWord+forgotten+i, so that none is used twice.
	words     []pageWord
	ids       map[pageWord]uint32
	forgotten uint32
}

// open reports whether there is a page, which there is not under Node.
func (f *systemFonts) open() bool {
	if f.ids == nil {
		f.ids, f.faces = map[pageWord]uint32{}, map[bool]*Face{}
		if document := js.Global().Get("document"); document.Truthy() {
			f.context = document.Call("createElement", "canvas").Call("getContext", "2d", map[string]any{"willReadFrequently": true})
		}
	}
	return f.context.Truthy()
}

func (f *systemFonts) find(s *Setter, _ []rune, _ language.Script, bold bool) *Face {
	if f.open() && f.faces[bold] == nil {
		f.faces[bold] = s.newFace(&pageFont{page: f, weight: weightOf(bold)})
	}
	return f.faces[bold]
}

// addFont hands a file to the browser, and returns its family followed by a comma.
func (f *systemFonts) addFont(file js.Value) string {
	if !f.open() {
		return ""
	}
	family := fmt.Sprint("mullion", rand.Uint64())
	face := js.Global().Get("FontFace").New(family, file)
	js.Global().Get("document").Get("fonts").Call("add", face)
	if !isSettled(face) {
		f.loading = append(f.loading, face)
	}
	return family + ","
}

func isSettled(face js.Value) bool {
	status := face.Get("status").String()
	return status == "loaded" || status == "error"
}

// poll forgets every word when there are too many, or a font has arrived, and reports whether it did.
func (f *systemFonts) poll(*Setter) bool {
	waited := len(f.loading)
	f.loading = slices.DeleteFunc(f.loading, isSettled)
	if len(f.loading) == waited && len(f.words) < maxPageWords {
		return false
	}
	f.forgotten += uint32(len(f.words))
	f.words = nil
	clear(f.ids)
	clear(f.faces)
	return true
}
