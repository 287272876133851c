package languagefile

import (
	"slices"
	"strings"

	"golang.org/x/text/feature/plural"
	bcp47 "golang.org/x/text/language"
)

// FormNames are CLDR's, in the order of [plural.Form].
var FormNames = [plural.Many + 1]string{"other", "zero", "one", "two", "few", "many"}

// FormOf returns the plural form that a number takes.
func FormOf(rules *plural.Rules, tag bcp47.Tag, n int) plural.Form {
	const modulus = 10_000_000 // The rules take a greater number by its last digits.
	last := max(n%modulus, -(n % modulus))
	if n/modulus != 0 {
		last += modulus
	}
	return rules.MatchPlural(tag, last, 0, 0, 0, 0)
}

// FormsOf returns the forms that a language's whole numbers take, and "other", which is last.
func FormsOf(rules *plural.Rules, tag bcp47.Tag) (needed []plural.Form) {
	for n := range 200 {
		if form := FormOf(rules, tag, n); form != plural.Other && !slices.Contains(needed, form) {
			needed = append(needed, form)
		}
	}
	slices.Sort(needed)
	return append(needed, plural.Other)
}

// EmptyForms writes the table that a plural needs.
func EmptyForms(needed []plural.Form) string {
	var fields []string
	for _, form := range needed {
		fields = append(fields, FormNames[form]+` = ""`)
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}
