package language

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"weak"

	"github.com/mullion/mullion/internal/private/hook"
	"golang.org/x/text/feature/plural"
)

// maxRecent bounds the results that are kept for the next frame. When it is reached, all are forgotten.
const maxRecent = 1024

// results remembers the strings that a catalogue has handed out, so that the same one costs nothing again, and can
// be made anew in another language. It knows a string by its place in memory, not by its letters: a player may be
// called "Back".
type results struct {
	scratch []byte
	recent  map[string]string
	// english has the catalogue's own copy of each key that any language translates.
	english map[key]string
	keys    map[place]key
	recipes map[place]recipe
}

// place is where a string's bytes are.
type place struct {
	address uintptr
	length  int
}

func placeOf(text string) place { return place{reflect.ValueOf(text).Pointer(), len(text)} }

func firstByte(text string) *byte { return (*byte)(reflect.ValueOf(text).UnsafePointer()) }

// recipe is how a string was made. Once the string is gone, another may take its place.
type recipe struct {
	phrase
	args []argument
	made weak.Pointer[byte]
}

// know notes the strings that [Catalog.In] can return.
func (r *results) know(files []*file) {
	r.english, r.keys = map[key]string{}, map[place]key{}
	for _, f := range files {
		for k, t := range f.translations {
			if _, known := r.english[k]; !known {
				r.english[k] = strings.Clone(k.english)
				r.keys[placeOf(r.english[k])] = k
			}
			r.keys[placeOf(t.forms[plural.Other])] = k
		}
	}
}

// keep returns text, which was written into the scratch space, as a string.
func (r *results) keep(text []byte, p phrase, args []argument) string {
	r.scratch = text
	if made, found := r.recent[string(text)]; found || len(text) == 0 {
		return made
	}
	if r.recent == nil {
		r.recent, r.recipes = map[string]string{}, map[place]recipe{}
	}
	if len(r.recent) >= maxRecent {
		r.forgetRecent()
	}
	made := strings.Clone(string(text)) // The runtime shares its strings of one byte.
	r.recent[made], r.recipes[placeOf(made)] = made, recipe{p, append([]argument(nil), args...), weak.Make(firstByte(made))}
	return made
}

func (r *results) forgetRecent() {
	clear(r.recent)
	maps.DeleteFunc(r.recipes, func(_ place, made recipe) bool { return made.made.Value() == nil })
}

func init() { hook.TranslateAgain = (*Catalog).again }

// again returns in the present language a string that Text, In, Format, Plural, Number or Ordinal once returned. Any other
// string comes back as it is, even one with the same letters. Package ui does this to its widgets.
func (c *Catalog) again(text string) string {
	if k, found := c.results.keys[placeOf(text)]; found {
		return c.In(k.context, k.english)
	}
	r, found := c.results.recipes[placeOf(text)]
	switch {
	case !found || r.made.Value() != firstByte(text):
		return text
	case r.kind == ordinalPhrase:
		return c.Ordinal(int(r.args[0].whole))
	case r.kind == numberPhrase:
		return c.Number(r.args[0].whole)
	}
	args := slices.Clone(r.args)
	for i := range args {
		args[i].text = c.again(args[i].text)
	}
	return c.make(r.phrase, args)
}
