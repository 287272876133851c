package language

import (
	"cmp"
	"os"
	"strings"
)

// System returns the tags of the languages that the player has chosen in their system or browser, best first.
// The variables LANGUAGE, LC_ALL, LC_MESSAGES and LANG count on every desktop.
func System() (tags []string) {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if name, _, _ := strings.Cut(locale, "."); name == "C" || name == "POSIX" { // These ask for no translation, whatever LANGUAGE says.
		return nil
	}
	for name := range strings.SplitSeq(os.Getenv("LANGUAGE")+":"+locale, ":") {
		name, _, _ = strings.Cut(name, ".") // as in fr_FR.UTF-8@euro
		name, _, _ = strings.Cut(name, "@")
		if name != "" {
			tags = append(tags, strings.ReplaceAll(name, "_", "-"))
		}
	}
	if tags == nil {
		return platformLanguages()
	}
	return tags
}
