package input

import (
	"fmt"
	"slices"
	"strings"
)

// Key is a place on the keyboard, named after what a US layout prints there, or a mouse button.
// [KeyW] is the key above [KeyS] on every layout, so bindings work on AZERTY as they are.
type Key uint8

// The keys and mouse buttons. Files hold their names, never their numbers.
const (
	NoKey Key = iota
	KeyA
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	KeyDigit0
	KeyDigit1
	KeyDigit2
	KeyDigit3
	KeyDigit4
	KeyDigit5
	KeyDigit6
	KeyDigit7
	KeyDigit8
	KeyDigit9
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyNumpad0
	KeyNumpad1
	KeyNumpad2
	KeyNumpad3
	KeyNumpad4
	KeyNumpad5
	KeyNumpad6
	KeyNumpad7
	KeyNumpad8
	KeyNumpad9
	KeyArrowUp
	KeyArrowDown
	KeyArrowLeft
	KeyArrowRight
	KeySpace
	KeyEnter
	KeyEscape
	KeyTab
	KeyBackspace
	KeyDelete
	KeyInsert
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyCapsLock
	KeyPause
	KeyMinus
	KeyEqual
	KeyBracketLeft
	KeyBracketRight
	KeyBackslash
	KeyIntlBackslash
	KeySemicolon
	KeyQuote
	KeyBackquote
	KeyComma
	KeyPeriod
	KeySlash
	KeyNumpadAdd
	KeyNumpadSubtract
	KeyNumpadMultiply
	KeyNumpadDivide
	KeyNumpadDecimal
	KeyNumpadEnter
	KeyShiftLeft
	KeyShiftRight
	KeyControlLeft
	KeyControlRight
	KeyAltLeft
	KeyAltRight
	KeyMetaLeft
	KeyMetaRight
	MouseLeft
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward

	// KeyCount is one more than the highest Key, to size tables.
	KeyCount
)

var keyNames = [KeyCount]string{
	"", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S", "T", "U",
	"V", "W", "X", "Y", "Z", "Digit0", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7",
	"Digit8", "Digit9", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "Numpad0",
	"Numpad1", "Numpad2", "Numpad3", "Numpad4", "Numpad5", "Numpad6", "Numpad7", "Numpad8", "Numpad9", "ArrowUp",
	"ArrowDown", "ArrowLeft", "ArrowRight", "Space", "Enter", "Escape", "Tab", "Backspace", "Delete", "Insert",
	"Home", "End", "PageUp", "PageDown", "CapsLock", "Pause", "Minus", "Equal", "BracketLeft", "BracketRight",
	"Backslash", "IntlBackslash", "Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "NumpadAdd",
	"NumpadSubtract", "NumpadMultiply", "NumpadDivide", "NumpadDecimal", "NumpadEnter", "ShiftLeft",
	"ShiftRight", "ControlLeft", "ControlRight", "AltLeft", "AltRight", "MetaLeft", "MetaRight", "MouseLeft",
	"MouseRight", "MouseMiddle", "MouseBack", "MouseForward",
}

// String returns the key's stable name, such as "W", "Digit1" or "ArrowUp". It is empty for [NoKey].
func (k Key) String() string {
	if k >= KeyCount {
		return ""
	}
	return keyNames[k]
}

// MarshalText returns the key's name.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a key's name in any letter case.
func (k *Key) UnmarshalText(text []byte) error {
	i := indexFold(keyNames[:], text)
	if i < 0 {
		return fmt.Errorf("unknown key %q", text)
	}
	*k = Key(i)
	return nil
}

func indexFold(names []string, text []byte) int {
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, string(text)) })
}

// IsModifier reports whether k is a Shift, Control, Alt or Meta key.
func (k Key) IsModifier() bool { return k >= KeyShiftLeft && k <= KeyMetaRight }
