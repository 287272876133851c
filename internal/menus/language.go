package menus

// Text translates a built-in string, or a name that the game declares.
func (kit Kit) Text(english string) string { return kit.UI.Language.Text(english) }

// Format translates a format, and fills it with strings and numbers as they are.
func (kit Kit) Format(english string, args ...any) string {
	return kit.UI.Language.Format(english, args...)
}

// Plural is [Kit.Format] with the form that suits n.
func (kit Kit) Plural(n int, one, other string, args ...any) string {
	return kit.UI.Language.Plural(n, one, other, args...)
}
