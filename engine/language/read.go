package language

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/feature/plural"
	bcp47 "golang.org/x/text/language"

	"github.com/mullion/mullion/internal/languagefile"
)

// reader reads one language's file, and gathers its faults.
type reader struct {
	path string
	meta toml.MetaData
	file *file
	// builtIn tells which of the engine's strings have plurals. It is nil while that file itself is read.
	builtIn            *file
	cardinals, ordinal []plural.Form
	faults             []fault
}

type fault struct {
	line  int
	cause error
}

func readFile(path string, content []byte, tag bcp47.Tag, builtIn *file) (*file, error) {
	r := &reader{path: path, builtIn: builtIn, cardinals: languagefile.FormsOf(plural.Cardinal, tag), ordinal: languagefile.FormsOf(plural.Ordinal, tag)}
	r.file = &file{Language: Language{Tag: tag.String()}, tag: tag, translations: map[key]*translation{}}
	var top map[string]toml.Primitive
	var err error
	r.meta, err = toml.Decode(string(content), &top)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", path, syntax.Position.Line, syntax.Message)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	version := 0
	for name, value := range top {
		if strings.EqualFold(name, "version") {
			r.note(value, r.meta.PrimitiveDecode(value, &version))
		} else {
			r.note(value, r.readTop(name, value))
		}
	}
	switch {
	case version < 1:
		return nil, fmt.Errorf("%s:1: start the file with this line, without quotes: version = %d", path, languagefile.Version)
	case version > languagefile.Version:
		return nil, fmt.Errorf("%s:1: this program reads up to version %d, not %d: update it", path, languagefile.Version, version)
	}
	return r.file, r.err()
}

func (r *reader) readTop(name string, value toml.Primitive) error {
	switch strings.ToLower(name) {
	case "name":
		return r.readString(name, value, &r.file.Name)
	case "thousands":
		return r.readString(name, value, &r.file.signs.thousands)
	case "decimal":
		return r.readString(name, value, &r.file.signs.decimal)
	case "ordinal":
		return r.readTranslation(ordinalKey(), value, r.ordinal)
	case "text":
		return r.eachIn(name, value, func(english string, value toml.Primitive) error {
			return r.readTranslation(key{english: english}, value, r.cardinals)
		})
	case "messages":
		return r.eachIn(name, value, r.readMessage)
	case "context":
		return r.eachIn(name, value, func(context string, table toml.Primitive) error {
			return r.eachIn("context."+context, table, func(english string, value toml.Primitive) error {
				return r.readTranslation(key{context, english}, value, r.cardinals)
			})
		})
	}
	return fmt.Errorf("%q is not known here: translations go under [text], [messages] or [context.NAME]", name)
}

func (r *reader) readString(name string, value toml.Primitive, into *string) error {
	if r.meta.PrimitiveDecode(value, into) != nil {
		return fmt.Errorf("write %s between quotes", name)
	}
	return nil
}

func (r *reader) eachIn(name string, value toml.Primitive, read func(string, toml.Primitive) error) error {
	var table map[string]toml.Primitive
	if r.meta.PrimitiveDecode(value, &table) != nil || table == nil {
		return fmt.Errorf("write [%s] on a line of its own, above its translations", name)
	}
	for name, value := range table {
		r.note(value, read(name, value))
	}
	return nil
}

func (r *reader) readMessage(english string, value toml.Primitive) error {
	err := r.readTranslation(key{english: english}, value, r.cardinals)
	if t := r.file.translations[key{english: english}]; err != nil || t == nil || len(t.verbs) == 0 {
		return err
	}
	p := newPattern(english)
	if p.fixed == 0 {
		return fmt.Errorf("%q would be taken for any message: give it some words of its own", english)
	}
	r.file.patterns = append(r.file.patterns, p)
	return nil
}

// readTranslation leaves out one that is empty, as in a template.
func (r *reader) readTranslation(k key, value toml.Primitive, needed []plural.Form) error {
	t := &translation{english: k.english, verbs: verbsOf(k.english), tag: r.file.tag}
	var byName map[string]string
	if r.meta.PrimitiveDecode(value, &t.forms[plural.Other]) != nil {
		if r.meta.PrimitiveDecode(value, &byName) != nil || byName == nil {
			return fmt.Errorf("%q needs a translation between quotes, or %s", k.english, languagefile.EmptyForms(needed))
		}
		t.counts = true
	}
	for name, text := range byName {
		form := slices.Index(languagefile.FormNames[:], strings.ToLower(name))
		if form < 0 {
			return fmt.Errorf("%q has no plural form %q: write %s", k.english, name, languagefile.EmptyForms(needed))
		}
		t.forms[form] = text
	}
	if t.forms == (forms{}) {
		return nil
	}
	if r.file.translations[k] != nil {
		return fmt.Errorf("%q is under both [text] and [messages]: keep the second", k.english)
	}
	if err := t.check(needed, r.builtIn != nil && r.builtIn.translations[k] != nil && r.builtIn.translations[k].counts && k != ordinalKey()); err != nil {
		return fmt.Errorf("%q %w", k.english, err)
	}
	t.forms[plural.Other] = strings.Clone(t.forms[plural.Other]) // so that no other string shares its place
	r.file.translations[k] = t
	return nil
}

// misspelt finds what was meant as a placeholder.
var misspelt = regexp.MustCompile(`\{ *\w* *\}|%\[\d\]|%\d\$`)

func (t *translation) check(needed []plural.Form, mustCount bool) error {
	for _, form := range needed {
		if t.forms[form] == "" && (t.counts || mustCount) {
			return fmt.Errorf("lacks the plural form %q: write %s", languagefile.FormNames[form], languagefile.EmptyForms(needed))
		}
	}
	for form, text := range t.forms {
		used := make([]bool, len(t.verbs))
		for rest := text; rest != ""; {
			before, index, after := cutPlaceholder(rest)
			switch {
			case index >= len(used):
				return fmt.Errorf("has no value for {%d}: it has %d", index+1, len(used))
			case len(used) > 0 && (len(verbsOf(before)) > 0 || misspelt.MatchString(before)):
				return errors.New("has a wrong placeholder: write {1} for its first value, {2} for its second, and so on")
			case index >= 0:
				used[index] = true
			}
			rest = after
		}
		for i, v := range t.verbs {
			// A form such as "one" may spell its number out.
			if text != "" && !used[i] && (form == int(plural.Other) || v.letter != 'd' && i < len(used)-1) {
				return fmt.Errorf("has a value that its translation leaves out: add {%d}", i+1)
			}
		}
	}
	return nil
}

// refuser fails to decode, which is the only way to ask the library for a value's line.
type refuser struct{}

func (*refuser) UnmarshalTOML(any) error { return errors.ErrUnsupported }

// note keeps a fault, and ignores nil.
func (r *reader) note(at toml.Primitive, cause error) {
	if cause != nil && len(r.faults) < maxFaults {
		located, _ := errors.AsType[toml.ParseError](r.meta.PrimitiveDecode(at, &refuser{}))
		r.faults = append(r.faults, fault{max(located.Position.Line, 1), cause})
	}
}

func (r *reader) err() (all error) {
	slices.SortFunc(r.faults, func(a, b fault) int { return a.line - b.line })
	for _, f := range r.faults {
		all = errors.Join(all, fmt.Errorf("%s:%d: %w", r.path, f.line, f.cause))
	}
	return all
}
