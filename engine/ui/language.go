package ui

import (
	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/internal/private/hook"
)

var inPresentLanguage = hook.TranslateAgain.(func(*language.Catalog, string) string)

// followLanguage translates the screen's widgets again if the language has changed since they were last laid out.
func (s *Screen) followLanguage() {
	if tag := s.ui.Language.Current().Tag; tag != s.language {
		s.language = tag
		s.ui.translateAgain(s.Root)
	}
}

// translateAgain reaches hidden widgets too. Only what came from the catalogue changes.
func (u *UI) translateAgain(widgets ...Widget) {
	again := func(texts ...*string) {
		for _, text := range texts {
			*text = inPresentLanguage(u.Language, *text)
		}
	}
	for _, w := range widgets {
		switch w := w.(type) {
		case *Group:
			u.translateAgain(w.Children...)
		case *Frame:
			u.translateAgain(w.Child)
		case *Scroll:
			u.translateAgain(w.Child)
		case *Tabs:
			u.translateAgain(w.Pages...)
			for i := range w.Titles {
				again(&w.Titles[i])
			}
		case *Choice:
			again(&w.Label)
			for i := range w.Options {
				again(&w.Options[i])
			}
		case *List:
			again(&w.Empty)
			for i := range w.Columns {
				again(&w.Columns[i].Title)
			}
			for _, row := range w.Rows {
				for i := range row {
					again(&row[i].Text)
				}
			}
		case *Log:
			again(&w.Empty)
			for i := range w.Lines {
				again(&w.Lines[i].Text)
			}
		case *Heading:
			again(&w.Text)
		case *Label:
			again(&w.Text)
		case *Button:
			again(&w.Text, &w.Detail)
		case *Toggle:
			again(&w.Label)
		case *Slider:
			again(&w.Label)
		case *TextInput:
			again(&w.Placeholder)
		}
	}
}
