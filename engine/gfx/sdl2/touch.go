//go:build !js

package sdl2

import (
	"encoding/binary"
	"math"

	"github.com/mullion/mullion/engine/input"
)

// SDL_TouchFingerEvent, whose place is a share of the window.
const (
	eventFingerDown = 0x700
	eventFingerUp   = 0x701
	eventFingerMove = 0x702

	atTouchDevice = 0
	atFinger      = 8
	atFingerX     = 16
	atFingerY     = 20

	// touchScreen is a kind of device. Those above it are trackpads, whose fingers move the mouse.
	touchScreen = 0
)

// touch reports a finger. SDL2 has no event for a canceled one: it lifts it.
func (w *window) touch(e *event) {
	if w.sdl.GetTouchDeviceType(int64(binary.NativeEndian.Uint64(e.body[atTouchDevice:]))) > touchScreen {
		return
	}
	share := func(at int) float32 { return math.Float32frombits(uint32(e.int(at))) }
	w.events = append(w.events, input.TouchEvent{
		Finger: int(binary.NativeEndian.Uint64(e.body[atFinger:])),
		Phase:  [...]input.TouchPhase{input.TouchBegan, input.TouchEnded, input.TouchMoved}[e.kind-eventFingerDown],
		X:      share(atFingerX) * float32(w.width), Y: share(atFingerY) * float32(w.height),
	})
}
