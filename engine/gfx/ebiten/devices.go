package ebiten

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/mullion/mullion/engine/input"
)

var mouseButtons = [...]ebiten.MouseButton{
	ebiten.MouseButtonLeft, ebiten.MouseButtonRight, ebiten.MouseButtonMiddle, ebiten.MouseButton3, ebiten.MouseButton4,
}

// padButtons is in the order of input.PadButton, from PadSouth.
var padButtons = [...]ebiten.StandardGamepadButton{
	ebiten.StandardGamepadButtonRightBottom, ebiten.StandardGamepadButtonRightRight,
	ebiten.StandardGamepadButtonRightLeft, ebiten.StandardGamepadButtonRightTop,
	ebiten.StandardGamepadButtonFrontTopLeft, ebiten.StandardGamepadButtonFrontTopRight,
	ebiten.StandardGamepadButtonFrontBottomLeft, ebiten.StandardGamepadButtonFrontBottomRight,
	ebiten.StandardGamepadButtonCenterLeft, ebiten.StandardGamepadButtonCenterRight,
	ebiten.StandardGamepadButtonLeftStick, ebiten.StandardGamepadButtonRightStick,
	ebiten.StandardGamepadButtonLeftTop, ebiten.StandardGamepadButtonLeftBottom,
	ebiten.StandardGamepadButtonLeftLeft, ebiten.StandardGamepadButtonLeftRight,
}

// devices turns the state that Ebitengine reports each frame into events.
type devices struct {
	keys [input.MouseLeft]ebiten.Key
	down [input.KeyCount]bool
	x, y float32
	// focused starts false, so that a window which never had the focus does not report losing it.
	focused bool

	events []input.Event
	chars  []rune
	padIDs []ebiten.GamepadID
}

func newDevices() devices {
	var d devices
	for k := input.KeyA; k < input.MouseLeft; k++ {
		if err := d.keys[k].UnmarshalText([]byte(k.String())); err != nil {
			panic("ebiten: no such key in Ebitengine: " + k.String())
		}
	}
	return d
}

// poll cannot know the order of one frame's events, so it takes the likeliest: point, click, type, confirm.
func (d *devices) poll() {
	if focused := ebiten.IsFocused(); focused != d.focused {
		d.focused = focused
		d.events = append(d.events, input.FocusEvent{Focused: focused})
	}
	if x, y := ebiten.CursorPositionF(); float32(x) != d.x || float32(y) != d.y {
		d.x, d.y = float32(x), float32(y)
		d.events = append(d.events, input.MouseEvent{X: d.x, Y: d.y})
	}
	for i, button := range mouseButtons {
		d.change(input.MouseLeft+input.Key(i), ebiten.IsMouseButtonPressed(button), inpututil.IsMouseButtonJustPressed(button))
	}
	if _, notches := ebiten.Wheel(); notches != 0 {
		d.events = append(d.events, input.WheelEvent{Notches: float32(notches)})
	}
	d.chars = ebiten.AppendInputChars(d.chars[:0])
	for _, char := range d.chars {
		d.events = append(d.events, input.TextEvent{Rune: char})
	}
	for k := input.KeyMetaRight; k >= input.KeyA; k-- { // modifiers first
		d.change(k, ebiten.IsKeyPressed(d.keys[k]), inpututil.IsKeyJustPressed(d.keys[k]))
	}
}

// change relies on Ebitengine holding a key that was tapped within a frame until the next.
func (d *devices) change(k input.Key, held, pressed bool) {
	if d.down[k] && (pressed || !held) {
		d.emit(k, false)
	}
	if held && !d.down[k] {
		d.emit(k, true)
	}
}

func (d *devices) emit(k input.Key, down bool) {
	d.down[k] = down
	if k >= input.MouseLeft {
		d.events = append(d.events, input.MouseEvent{X: d.x, Y: d.y, Button: k, Down: down})
		return
	}
	d.events = append(d.events, input.KeyEvent{Key: k, Down: down})
}

func (d *devices) Events(events []input.Event) []input.Event {
	events = append(events, d.events...)
	d.events = d.events[:0]
	return events
}

func (d *devices) KeyLabel(k input.Key) string {
	if k == input.NoKey || k >= input.MouseLeft {
		return ""
	}
	return ebiten.KeyName(d.keys[k])
}

func (d *devices) Pads(pads []input.Pad) []input.Pad {
	d.padIDs = ebiten.AppendGamepadIDs(d.padIDs[:0])
	for _, id := range d.padIDs {
		if !ebiten.IsStandardGamepadLayoutAvailable(id) {
			continue
		}
		pad := input.Pad{ID: int(id)}
		for i, button := range padButtons {
			pad.Values[int(input.PadSouth)+i] = float32(ebiten.StandardGamepadButtonValue(id, button))
		}
		axis := func(a ebiten.StandardGamepadAxis) float32 { return float32(ebiten.StandardGamepadAxisValue(id, a)) }
		pad.SetSticks(
			axis(ebiten.StandardGamepadAxisLeftStickHorizontal), axis(ebiten.StandardGamepadAxisLeftStickVertical),
			axis(ebiten.StandardGamepadAxisRightStickHorizontal), axis(ebiten.StandardGamepadAxisRightStickVertical))
		pads = append(pads, pad)
	}
	return pads
}
