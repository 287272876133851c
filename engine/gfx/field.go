package gfx

// FieldKind says what a text field is for, which chooses a phone's keyboard.
type FieldKind uint8

// The kinds.
const (
	// PlainField is for names and the like, which a phone must not correct.
	PlainField FieldKind = iota
	// ChatField has capitals, suggestions and corrections, and its Enter reads "Send".
	ChatField
	// AddressField is for a server's address, a link or a path.
	AddressField
	EmailField
	// CodeField starts in capitals.
	CodeField
	// PasswordField has no input method, and a phone does not learn its text.
	PasswordField
)

// Field describes a text field to a window, which knows it from frame to frame by its address.
type Field struct {
	Kind FieldKind
	// Area is the part of the field that can be seen, and Caret is where text appears, which an input method's
	// candidates keep clear of. A tap in Area or in Reach opens a phone's keyboard. All are in canvas units.
	Area, Caret, Reach Rect
	// Text leaves out what is being composed. Start and End are its selection, in bytes; they are equal at a caret.
	Text, Placeholder string
	Start, End        int
	// Masked hides the text. Submits says that Enter acts on it, and does not merely move on.
	Masked, Submits bool
	// Composing says that the field shows a composition. Turning it off ends the input method's too.
	Composing bool
}

// TextEntry is a [Window] that has input methods, or a phone's keyboard. Once it has been told of fields, input methods
// are on only while one has the focus. Games tell it through [app.App.SetFields].
type TextEntry interface {
	// SetFields is called at the end of each frame with the fields that a tap can reach, and the one that has the
	// focus, or nil. toPixels turns their rectangles into the window's.
	SetFields(fields []*Field, focus *Field, toPixels func(Rect) Rect)
}
