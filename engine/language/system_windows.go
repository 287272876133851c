package language

import "golang.org/x/sys/windows"

func platformLanguages() []string {
	tags, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // without an answer, English is spoken
	return tags
}
