// Package input names keys, mouse buttons and gamepad buttons, carries their events and touches, and maps them through
// rebindable actions to the [engine.Input] of each local player.
package input

// Event is something that the player or the window system did. It is one of [KeyEvent], [TextEvent],
// [CompositionEvent], [EditEvent], [MouseEvent], [WheelEvent], [TouchEvent], [PadEvent], [PlugEvent], [FocusEvent]
// and [FullscreenEvent].
type Event interface{ event() }

// KeyEvent says that a key went down or up. A back end sets Key and Down; [State] adds the rest.
type KeyEvent struct {
	Key  Key
	Down bool
	// Repeat marks the presses that a held key repeats.
	Repeat bool
	// Shift and Control say which modifiers are held. The Command key counts as Control. With Alt held neither
	// counts, since that is how Windows spells AltGr.
	Shift, Control bool
}

// TextEvent is a character as the player's layout and dead keys composed it. It follows the press of the key that
// typed it, if one did. A shortcut such as Ctrl+V types nothing.
type TextEvent struct{ Rune rune }

// MouseEvent says that the pointer moved or, if Button is not [NoKey], that a button went down or up.
// A back end gives X and Y in window pixels; scenes get them in canvas units.
type MouseEvent struct {
	X, Y   float32
	Button Key
	Down   bool
}

// WheelEvent is a turn of the mouse wheel, in notches. Positive is away from the player. A trackpad gives fractions.
type WheelEvent struct{ Notches float32 }

// PadEvent says that a gamepad's button, or a direction of a stick, went down or up.
type PadEvent struct {
	Pad          int
	Button       PadButton
	Down, Repeat bool
}

// PlugEvent says that a gamepad came or went.
type PlugEvent struct {
	Pad       int
	Connected bool
}

// FocusEvent says that the window gained or lost the keyboard.
type FocusEvent struct{ Focused bool }

// FullscreenEvent says that the window is not as the game last set it: the player entered or left full screen
// through the desktop or the browser, or the game's request was refused.
type FullscreenEvent struct{ Fullscreen bool }

func (KeyEvent) event()        {}
func (TextEvent) event()       {}
func (MouseEvent) event()      {}
func (WheelEvent) event()      {}
func (PadEvent) event()        {}
func (PlugEvent) event()       {}
func (FocusEvent) event()      {}
func (FullscreenEvent) event() {}
