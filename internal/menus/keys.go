package menus

import (
	"strings"
	"unicode/utf8"

	"github.com/mullion/mullion/engine/input"
)

// PressOf returns the key, mouse button or gamepad button that e presses afresh, if any.
func PressOf(e input.Event) (key input.Key, pad input.PadButton) {
	switch e := e.(type) {
	case input.KeyEvent:
		if e.Down && !e.Repeat {
			key = e.Key
		}
	case input.MouseEvent:
		if e.Down {
			key = e.Button
		}
	case input.PadEvent:
		if e.Down && !e.Repeat {
			pad = e.Button
		}
	}
	return key, pad
}

// OpensMenu reports whether e is Escape or Start.
func OpensMenu(e input.Event) bool {
	key, pad := PressOf(e)
	return key == input.KeyEscape || pad == input.PadStart
}

// KeyLabel returns a key's name for the player to read, as their own layout prints it.
func (kit Kit) KeyLabel(k input.Key) string {
	label := kit.App.Window.KeyLabel(k)
	// Digits keep their names: on AZERTY the unshifted signs would be no help.
	if utf8.RuneCountInString(strings.TrimSpace(label)) == 1 && (k <= input.KeyZ || k >= input.KeyMinus && k <= input.KeySlash) {
		return strings.ToUpper(label)
	}
	return kit.In("key", englishLabel(k))
}

func englishLabel(k input.Key) string {
	name := k.String()
	for _, side := range []string{"Left", "Right"} {
		if key, ok := strings.CutSuffix(name, side); ok && k.IsModifier() {
			return side + " " + strings.Replace(key, "Control", "Ctrl", 1)
		}
	}
	return strings.NewReplacer(
		"ArrowUp", "↑", "ArrowDown", "↓", "ArrowLeft", "←", "ArrowRight", "→",
		"Digit", "", "Numpad", "Num ", "Mouse", "Mouse ", "Page", "Page ", "Bracket", "Bracket ",
	).Replace(name)
}

// PadLabel returns a gamepad button's name for the player to read.
func (kit Kit) PadLabel(b input.PadButton) string { return kit.In("key", b.String()) }
