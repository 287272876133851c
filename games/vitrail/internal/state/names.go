package state

import (
	"fmt"
	"slices"
	"strings"
)

// Name returns word number value of a list of names.
func Name[T ~uint8](names string, value T) string {
	for word := range strings.FieldsSeq(names) {
		if value == 0 {
			return word
		}
		value--
	}
	return "unknown"
}

// Parse sets value to the number of a typed word in a list of names.
func Parse[T ~uint8](names, what string, text []byte, value *T) error {
	words := strings.Fields(names)
	i := slices.Index(words, strings.ToLower(strings.TrimSpace(string(text))))
	if i < 0 {
		return fmt.Errorf("unknown %s %.40q: choose from %s", what, text, strings.Join(words, ", "))
	}
	*value = T(i)
	return nil
}
