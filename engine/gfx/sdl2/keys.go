//go:build !js

package sdl2

import (
	"slices"
	"unicode"

	"github.com/mullion/mullion/engine/input"
)

// keys is indexed by SDL's scancodes, which are the USB keyboard's usage numbers.
var keys = [...]input.Key{
	4: input.KeyA, input.KeyB, input.KeyC, input.KeyD, input.KeyE, input.KeyF, input.KeyG, input.KeyH, input.KeyI,
	input.KeyJ, input.KeyK, input.KeyL, input.KeyM, input.KeyN, input.KeyO, input.KeyP, input.KeyQ, input.KeyR,
	input.KeyS, input.KeyT, input.KeyU, input.KeyV, input.KeyW, input.KeyX, input.KeyY, input.KeyZ,

	30: input.KeyDigit1, input.KeyDigit2, input.KeyDigit3, input.KeyDigit4, input.KeyDigit5,
	input.KeyDigit6, input.KeyDigit7, input.KeyDigit8, input.KeyDigit9, input.KeyDigit0,

	40: input.KeyEnter, input.KeyEscape, input.KeyBackspace, input.KeyTab, input.KeySpace,
	input.KeyMinus, input.KeyEqual, input.KeyBracketLeft, input.KeyBracketRight,
	input.KeyBackslash, input.KeyBackslash, // the same place on US and on ISO keyboards
	input.KeySemicolon, input.KeyQuote, input.KeyBackquote, input.KeyComma, input.KeyPeriod, input.KeySlash,

	57: input.KeyCapsLock, input.KeyF1, input.KeyF2, input.KeyF3, input.KeyF4, input.KeyF5, input.KeyF6,
	input.KeyF7, input.KeyF8, input.KeyF9, input.KeyF10, input.KeyF11, input.KeyF12,

	72: input.KeyPause, input.KeyInsert, input.KeyHome, input.KeyPageUp, input.KeyDelete, input.KeyEnd,
	input.KeyPageDown, input.KeyArrowRight, input.KeyArrowLeft, input.KeyArrowDown, input.KeyArrowUp,

	84: input.KeyNumpadDivide, input.KeyNumpadMultiply, input.KeyNumpadSubtract, input.KeyNumpadAdd,
	input.KeyNumpadEnter, input.KeyNumpad1, input.KeyNumpad2, input.KeyNumpad3, input.KeyNumpad4, input.KeyNumpad5,
	input.KeyNumpad6, input.KeyNumpad7, input.KeyNumpad8, input.KeyNumpad9, input.KeyNumpad0,
	input.KeyNumpadDecimal, input.KeyIntlBackslash,

	224: input.KeyControlLeft, input.KeyShiftLeft, input.KeyAltLeft, input.KeyMetaLeft,
	input.KeyControlRight, input.KeyShiftRight, input.KeyAltRight, input.KeyMetaRight,
}

func keyAt(scancode int32) input.Key {
	if scancode < 0 || int(scancode) >= len(keys) {
		return input.NoKey
	}
	return keys[scancode]
}

func (w *window) KeyLabel(key input.Key) string {
	scancode := slices.Index(keys[:], key)
	if scancode <= 0 {
		return ""
	}
	// The key code of a key that prints is its character.
	if char := w.sdl.GetKeyFromScancode(int32(scancode)); char > ' ' && unicode.IsPrint(char) {
		return string(char)
	}
	return ""
}
