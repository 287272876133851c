package language

import (
	"cmp"
	"maps"

	"golang.org/x/text/feature/plural"
	bcp47 "golang.org/x/text/language"

	"github.com/mullion/mullion/internal/languagefile"
)

// file is one language's translations.
type file struct {
	Language
	tag          bcp47.Tag
	signs        signs
	translations map[key]*translation
	// patterns are the messages that have verbs.
	patterns []*pattern
}

type key struct{ context, english string }

// ordinalKey has a context that no file can name.
func ordinalKey() key { return key{"\x00", "%d"} }

// forms has a text for each plural form that a language has.
type forms [plural.Many + 1]string

type translation struct {
	english string
	verbs   []verb
	tag     bcp47.Tag
	forms   forms
	// counts says that the file gave plural forms.
	counts bool
}

func (t *translation) form(rules *plural.Rules, n int) string {
	if !t.counts {
		return t.forms[plural.Other]
	}
	return cmp.Or(t.forms[languagefile.FormOf(rules, t.tag, n)], t.forms[plural.Other])
}

func englishFile() *file {
	ordinal := &translation{english: "%d", verbs: verbsOf("%d"), tag: bcp47.English, counts: true}
	ordinal.forms = forms{plural.One: "{1}st", plural.Two: "{1}nd", plural.Few: "{1}rd", plural.Other: "{1}th"}
	return &file{
		Language: Language{"en", "English"}, tag: bcp47.English, signs: signs{",", "."},
		translations: map[key]*translation{ordinalKey(): ordinal},
	}
}

// override takes whatever a game's file for the same language says.
func (f *file) override(game *file) {
	f.Name, f.signs = cmp.Or(game.Name, f.Name), game.signs.or(f.signs)
	maps.Copy(f.translations, game.translations)
	f.patterns = append(f.patterns, game.patterns...)
}
