package languagefile

import (
	"fmt"
	"strings"

	"golang.org/x/text/feature/plural"
)

// Template returns the file that a translator starts from: every built-in string with an empty translation, and
// with the plural forms that the language of the tag has.
func Template(tag string) (string, error) {
	parsed, err := ParseTag(tag)
	if err != nil {
		return "", err
	}
	var file strings.Builder
	fmt.Fprintf(&file, `# Save this as %s.toml, in UTF-8. What is left empty is shown in English.
# Write {1} for the first value of the English (%%s, %%d, %%v, %%q...), {2} for the second, and so on, in any order.
version = %d
name = "" # what its speakers call the language
thousands = "" # as the comma in 12,345
decimal = "" # as the point in 1.5
ordinal = %s # as "{1}st"
`, parsed, Version, EmptyForms(FormsOf(plural.Ordinal, parsed)))
	counted := EmptyForms(FormsOf(plural.Cardinal, parsed))
	// The French has every string, one to a line, with the notes for translators.
	for line := range strings.Lines(French[strings.Index(French, "\n[text]"):]) {
		switch english, translated, found := strings.Cut(line, `" = `); {
		case !found:
			file.WriteString(line)
		case strings.HasPrefix(translated, "{"):
			file.WriteString(english + `" = ` + counted + "\n")
		default:
			file.WriteString(english + `" = ""` + "\n")
		}
	}
	return file.String(), nil
}
