// Package language translates what players read. The English text is the key, so code stays readable, and whatever
// has no translation is shown in English.
package language

// Catalog holds the languages that a program can speak, and speaks one of them. It belongs to one goroutine.
type Catalog struct {
	written writer
}

// English returns a catalogue with no other language.
func English() *Catalog { return &Catalog{} }

// Text translates a string of the program's own. Never give it what a player wrote.
func (c *Catalog) Text(english string) string { return english }

// Format translates a format of [fmt.Sprintf], and fills it with strings and numbers, which are never translated.
// The verbs are %s, %v, %q, %d and %f, with a precision. It allocates only for a result that it has not made lately.
func (c *Catalog) Format(english string, args ...any) string { return c.written.format(english, args) }

// Plural is like [Catalog.Format], with the form that suits n. English uses one for 1, and other is the key.
// Both forms get all the arguments, and one may leave the last of them out.
func (c *Catalog) Plural(n int, one, other string, args ...any) string {
	if n == 1 {
		return c.written.format(one, args)
	}
	return c.written.format(other, args)
}
