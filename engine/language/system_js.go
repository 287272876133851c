package language

import (
	"strings"
	"syscall/js"
)

func platformLanguages() []string {
	return strings.Split(js.Global().Call("String", js.Global().Get("navigator").Get("languages")).String(), ",")
}
