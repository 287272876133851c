package language

import (
	"fmt"
	"strings"
)

type writer struct{}

func (writer) format(english string, args []any) string {
	text, _, _ := strings.Cut(fmt.Sprintf(english, args...), "%!(EXTRA")
	return text
}
