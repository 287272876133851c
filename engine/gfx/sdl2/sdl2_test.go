//go:build linux

package sdl2

import (
	"runtime"
	"strings"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/internal/testenv"
)

func TestAMissingOrWrongLibraryIsNamed(t *testing.T) {
	for file, want := range map[string]string{"libSDL2-absent.so": "install SDL2", "libm.so.6": "2.0.18 or later"} {
		t.Setenv("MULLION_SDL2", file)
		err := Backend().Run(gfx.WindowConfig{}, nil)
		if err == nil || !strings.Contains(err.Error(), file) || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: %v", file, err)
		}
	}
}

// virtualPads is SDL's own simulated hardware.
type virtualPads struct {
	attach    func(kind, axes, buttons, hats int32) (device int32)
	detach    func(device int32) int32
	open      func(device int32) uintptr
	setButton func(joystick uintptr, button int32, down uint8) int32
	setAxis   func(joystick uintptr, axis int32, value int16) int32
}

func startWithVirtualPads(t *testing.T) (*window, *virtualPads) {
	sdl, err := load()
	testenv.Need(t, err)
	runtime.LockOSThread()
	sdl.SetHint("SDL_NO_SIGNAL_HANDLERS", "1")
	sdl.SetHint("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000") // the developer's own
	if sdl.Init(initGameController) != 0 {
		t.Fatal(sdl.failed("start"))
	}
	t.Cleanup(sdl.Quit)

	file, _ := systemLibrary()
	handle, err := openLibrary(file)
	if err != nil {
		t.Fatal(err)
	}
	var v virtualPads
	purego.RegisterLibFunc(&v.attach, handle, "SDL_JoystickAttachVirtual")
	purego.RegisterLibFunc(&v.detach, handle, "SDL_JoystickDetachVirtual")
	purego.RegisterLibFunc(&v.open, handle, "SDL_JoystickOpen")
	purego.RegisterLibFunc(&v.setButton, handle, "SDL_JoystickSetVirtualButton")
	purego.RegisterLibFunc(&v.setAxis, handle, "SDL_JoystickSetVirtualAxis")
	return &window{sdl: sdl}, &v
}

func TestGamepadsComeReportEveryControlAndGo(t *testing.T) {
	w, virtual := startWithVirtualPads(t)
	const gameController, axes, buttons = 1, 6, 15
	device := virtual.attach(gameController, axes, buttons, 0)
	joystick := virtual.open(device)
	const released = -32768
	rest := [axes]int16{axisLeftTrigger: released, axisRightTrigger: released}
	for axis, value := range rest {
		virtual.setAxis(joystick, int32(axis), value)
	}
	pressed := func() string {
		w.poll()
		var names []string
		for _, pad := range w.Pads(nil) {
			for button, value := range pad.Values {
				if value > 0.9 {
					names = append(names, input.PadButton(button).String())
				}
			}
		}
		return strings.Join(names, "+")
	}
	if got := pressed(); got != "" || len(w.Pads(nil)) != 1 {
		t.Fatalf("%d gamepads, with %q pressed", len(w.Pads(nil)), got)
	}

	for button, want := range strings.Split("A,B,X,Y,Back,,Start,L3,R3,LB,RB,D-pad up,D-pad down,D-pad left,D-pad right", ",") {
		virtual.setButton(joystick, int32(button), 1)
		if got := pressed(); got != want {
			t.Errorf("button %d is %q, want %q", button, got, want)
		}
		virtual.setButton(joystick, int32(button), 0)
	}
	for axis, ends := range [axes][2]string{
		{"Stick left", "Stick right"}, {"Stick up", "Stick down"}, {"Aim left", "Aim right"}, {"Aim up", "Aim down"}, {"", "LT"}, {"", "RT"},
	} {
		for end, value := range [2]int16{-32768, 32767} {
			virtual.setAxis(joystick, int32(axis), value)
			if got := pressed(); got != ends[end] {
				t.Errorf("axis %d at %d is %q, want %q", axis, value, got, ends[end])
			}
		}
		virtual.setAxis(joystick, int32(axis), rest[axis])
	}

	virtual.detach(device)
	w.poll()
	if len(w.Pads(nil)) != 0 {
		t.Error("the gamepad is still there after it was unplugged")
	}
}
