//go:build !js

package sdl2

import (
	"math"
	"slices"

	"github.com/mullion/mullion/engine/input"
)

// padButtons is indexed by SDL_GameControllerButton. The gap is the system's own button.
var padButtons = [...]input.PadButton{
	input.PadSouth, input.PadEast, input.PadWest, input.PadNorth, input.PadBack, input.NoPadButton, input.PadStart,
	input.PadLeftStick, input.PadRightStick, input.PadLeftShoulder, input.PadRightShoulder,
	input.PadUp, input.PadDown, input.PadLeft, input.PadRight,
}

// SDL_GameControllerAxis.
const (
	axisLeftX = iota
	axisLeftY
	axisRightX
	axisRightY
	axisLeftTrigger
	axisRightTrigger
)

type pad struct {
	id     int32
	handle padHandle
}

func (w *window) padIndex(id int32) int {
	return slices.IndexFunc(w.pads, func(p pad) bool { return p.id == id })
}

// plug is also called for the gamepads that are there at the start.
func (w *window) plug(device int32) {
	id := w.sdl.JoystickGetDeviceInstanceID(device)
	if w.padIndex(id) >= 0 {
		return
	}
	if handle := w.sdl.GameControllerOpen(device); handle != 0 {
		w.pads = append(w.pads, pad{id, handle})
	}
}

func (w *window) unplug(id int32) {
	if i := w.padIndex(id); i >= 0 {
		w.sdl.GameControllerClose(w.pads[i].handle)
		w.pads = slices.Delete(w.pads, i, i+1)
	}
}

func (w *window) Pads(pads []input.Pad) []input.Pad {
	for _, p := range w.pads {
		state := input.Pad{ID: int(p.id)}
		for i, button := range padButtons {
			if button != input.NoPadButton {
				state.Values[button] = float32(w.sdl.GameControllerGetButton(p.handle, int32(i)))
			}
		}
		axis := func(a int32) float32 { return max(float32(w.sdl.GameControllerGetAxis(p.handle, a))/math.MaxInt16, -1) }
		state.Values[input.PadLeftTrigger], state.Values[input.PadRightTrigger] = axis(axisLeftTrigger), axis(axisRightTrigger)
		state.SetSticks(axis(axisLeftX), axis(axisLeftY), axis(axisRightX), axis(axisRightY))
		pads = append(pads, state)
	}
	return pads
}
