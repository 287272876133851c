package input

import "fmt"

// PadButton is a button of a standard gamepad, named by its place, or one direction of a stick.
type PadButton uint8

// The gamepad's controls. Files hold their names, never their numbers.
const (
	NoPadButton PadButton = iota
	PadSouth
	PadEast
	PadWest
	PadNorth
	PadLeftShoulder
	PadRightShoulder
	PadLeftTrigger
	PadRightTrigger
	PadBack
	PadStart
	PadLeftStick
	PadRightStick
	PadUp
	PadDown
	PadLeft
	PadRight
	PadStickUp
	PadStickDown
	PadStickLeft
	PadStickRight
	PadAimUp
	PadAimDown
	PadAimLeft
	PadAimRight

	// PadButtonCount is one more than the highest PadButton, to size tables.
	PadButtonCount
)

var padButtonNames = [PadButtonCount]string{
	"", "A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "L3", "R3",
	"D-pad up", "D-pad down", "D-pad left", "D-pad right", "Stick up", "Stick down", "Stick left", "Stick right",
	"Aim up", "Aim down", "Aim left", "Aim right",
}

// String returns the button's stable name, as most gamepads print it. It is empty for [NoPadButton].
func (b PadButton) String() string {
	if b >= PadButtonCount {
		return ""
	}
	return padButtonNames[b]
}

// MarshalText returns the button's name.
func (b PadButton) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a button's name in any letter case.
func (b *PadButton) UnmarshalText(text []byte) error {
	i := indexFold(padButtonNames[:], text)
	if i < 0 {
		return fmt.Errorf("unknown gamepad button %q", text)
	}
	*b = PadButton(i)
	return nil
}

// Pad is the state of one connected gamepad.
type Pad struct {
	// ID stays the same while the gamepad is plugged in.
	ID int
	// Values says how far each control is pressed, from 0 to 1.
	Values [PadButtonCount]float32
}

// SetSticks fills the eight stick directions from axes that run from -1 (left, up) to 1.
func (p *Pad) SetSticks(leftX, leftY, rightX, rightY float32) {
	for i, axis := range [...]float32{leftY, leftX, rightY, rightX} {
		negative := PadStickUp + PadButton(2*i)
		p.Values[negative], p.Values[negative+1] = max(-axis, 0), max(axis, 0)
	}
}
