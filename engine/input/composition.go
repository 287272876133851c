package input

// CompositionEvent is the text that an input method is composing, to be shown at the caret. It replaces the last one,
// and an empty Text ends the composition. What the player settles on follows as a [TextEvent] or an [EditEvent].
type CompositionEvent struct {
	Text string
	// Start and End are the clause that is being converted, in bytes. They are equal at a caret.
	Start, End int
}

// EditEvent puts several characters into the focused field at once, or changes some that are there, as an input
// method or a phone's autocorrection does. Text replaces the selection, and the caret comes after it.
type EditEvent struct {
	Text string
	// From and To first move the start and the end of the selection, by characters. A From of -1 with no Text erases
	// one character, and a From and a To of 2 move the caret forward by two.
	From, To int
}

func (CompositionEvent) event() {}
func (EditEvent) event()        {}
