package ebiten

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mullion/mullion/engine/input"
)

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

func (w *window) Pads(pads []input.Pad) []input.Pad {
	w.padIDs = ebiten.AppendGamepadIDs(w.padIDs[:0])
	for _, id := range w.padIDs {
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
