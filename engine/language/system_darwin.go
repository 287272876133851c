package language

import (
	"os/exec"
	"strings"
)

// platformLanguages reads a list such as ("fr-CA", en). A program started from the Finder has no LANG.
func platformLanguages() []string {
	list, _ := exec.Command("/usr/bin/defaults", "read", "-g", "AppleLanguages").Output() // without an answer, English is spoken
	return strings.FieldsFunc(string(list), func(r rune) bool { return strings.ContainsRune("(\",) \t\n", r) })
}
