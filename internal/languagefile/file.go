// Package languagefile has what the reader of language files, engine/language, shares with the translator's template.
package languagefile

import (
	_ "embed"
	"fmt"

	bcp47 "golang.org/x/text/language"
)

// Version is the newest format.
const Version = 1

// French is the built-in file. It has every built-in string.
//
//go:embed fr.toml
var French string

// ParseTag reads the tag that names a file.
func ParseTag(text string) (bcp47.Tag, error) {
	tag, err := bcp47.Parse(text)
	if err != nil || tag.IsRoot() {
		return tag, fmt.Errorf("%.40q is not a language's tag, such as de or pt-BR", text)
	}
	return tag, nil
}
