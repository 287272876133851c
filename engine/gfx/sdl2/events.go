//go:build !js

package sdl2

import (
	"encoding/binary"
	"math"

	"github.com/mullion/mullion/engine/input"
)

// event is SDL_Event, a union. The offsets count from the end of its kind and timestamp.
type event struct {
	kind, _ uint32
	body    [48]byte
	_       uint64 // for alignment
}

const (
	eventQuit       = 0x100
	eventWindow     = 0x200
	eventKeyDown    = 0x300
	eventKeyUp      = 0x301
	eventText       = 0x303
	eventMouseMove  = 0x400
	eventMouseDown  = 0x401
	eventMouseUp    = 0x402
	eventWheel      = 0x403
	eventPadAdded   = 0x653
	eventPadRemoved = 0x654

	atPad          = 0
	atWindowChange = 4
	atText         = 4
	atKeyRepeat    = 5
	atScancode     = 8
	atMouseButton  = 8
	atMouseX       = 12
	atMouseY       = 16
	atWheelY       = 24

	windowFocusGained = 12
	windowFocusLost   = 13
)

// mouseButtons is indexed by SDL's button numbers.
var mouseButtons = [...]input.Key{1: input.MouseLeft, input.MouseMiddle, input.MouseRight, input.MouseBack, input.MouseForward}

func (e *event) int(at int) int32 { return int32(binary.NativeEndian.Uint32(e.body[at:])) }

func (w *window) poll() {
	for e := &w.event; w.sdl.PollEvent(e) != 0; {
		switch e.kind {
		case eventQuit:
			w.closed = true
		case eventWindow:
			w.windowChanged(e.body[atWindowChange])
		case eventKeyDown, eventKeyUp:
			if key := keyAt(e.int(atScancode)); key != input.NoKey && e.body[atKeyRepeat] == 0 {
				w.events = append(w.events, input.KeyEvent{Key: key, Down: e.kind == eventKeyDown})
			}
			if e.kind == eventKeyDown {
				w.typeLabel(e)
			}
		case eventText, eventComposition, eventLongComposition:
			w.textEvent(e)
		case eventMouseMove:
			w.mouse(e, input.NoKey)
		case eventMouseDown, eventMouseUp:
			if button := int(e.body[atMouseButton]); button < len(mouseButtons) {
				w.mouse(e, mouseButtons[button])
			}
		case eventFingerDown, eventFingerUp, eventFingerMove:
			w.touch(e)
		case eventWheel:
			if notches := math.Float32frombits(uint32(e.int(atWheelY))); notches != 0 {
				w.events = append(w.events, input.WheelEvent{Notches: notches})
			}
		case eventPadAdded:
			w.plug(e.int(atPad))
		case eventPadRemoved:
			w.unplug(e.int(atPad))
		}
	}
}

func (w *window) windowChanged(change byte) {
	if change == windowFocusGained || change == windowFocusLost {
		w.events = append(w.events, input.FocusEvent{Focused: change == windowFocusGained})
	}
	w.measure()
}

func (w *window) mouse(e *event, button input.Key) {
	w.events = append(w.events, input.MouseEvent{
		X: float32(e.int(atMouseX)) * w.density, Y: float32(e.int(atMouseY)) * w.density,
		Button: button, Down: e.kind == eventMouseDown,
	})
}

func (w *window) Events(events []input.Event) []input.Event {
	events = append(events, w.events...)
	w.events = w.events[:0]
	return w.fullscreen.Poll(events)
}
