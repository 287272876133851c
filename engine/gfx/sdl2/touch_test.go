//go:build linux

package sdl2

import (
	"slices"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/mullion/mullion/engine/input"
)

// fingerEvent is SDL_TouchFingerEvent as SDL_events.h declares it, padded to the size of SDL_Event.
type fingerEvent struct {
	kind, _        uint32
	device, finger int64
	x, y           float32
	_              [32]byte
}

func TestFingersComeThroughSDLsQueue(t *testing.T) {
	w, _ := startWithVirtualPads(t)
	w.width, w.height = 800, 400
	file, _ := systemLibrary()
	handle, err := openLibrary(file)
	if err != nil {
		t.Fatal(err)
	}
	var push func(*fingerEvent) int32
	purego.RegisterLibFunc(&push, handle, "SDL_PushEvent")
	const trackpad = 2
	w.sdl.GetTouchDeviceType = func(device int64) int32 { return int32(device) - 1 } // SDL cannot simulate the devices.
	for _, e := range []fingerEvent{
		{kind: 0x700, device: 1, finger: 5, x: 0.25, y: 0.5}, {kind: 0x700, device: 1, finger: 6, x: 1, y: 1},
		{kind: 0x700, device: trackpad, finger: 7},
		{kind: 0x702, device: 1, finger: 5, x: 0.5, y: 0.5}, {kind: 0x701, device: 1, finger: 6, x: 1, y: 1},
	} {
		if push(&e) != 1 {
			t.Fatal(w.sdl.failed("queue an event"))
		}
	}
	w.poll()
	want := []input.Event{
		input.TouchEvent{Finger: 5, X: 200, Y: 200}, input.TouchEvent{Finger: 6, X: 800, Y: 400},
		input.TouchEvent{Finger: 5, Phase: input.TouchMoved, X: 400, Y: 200}, input.TouchEvent{Finger: 6, Phase: input.TouchEnded, X: 800, Y: 400},
	}
	if !slices.Equal(w.events, want) {
		t.Errorf("got %+v, want %+v", w.events, want)
	}
}
