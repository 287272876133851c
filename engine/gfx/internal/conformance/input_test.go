package conformance

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

// keyboard lists the keys by X's key code, from 9 up. A dot is a code with no key of ours.
const keyboard = `Escape Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal Backspace
	Tab Q W E R T Y U I O P BracketLeft BracketRight Enter ControlLeft A S D F G H J K L Semicolon Quote Backquote
	ShiftLeft Backslash Z X C V B N M Comma Period Slash ShiftRight NumpadMultiply AltLeft Space CapsLock
	F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 . . Numpad7 Numpad8 Numpad9 NumpadSubtract Numpad4 Numpad5 Numpad6 NumpadAdd
	Numpad1 Numpad2 Numpad3 Numpad0 NumpadDecimal . . IntlBackslash F11 F12 . . . . . . . NumpadEnter ControlRight
	NumpadDivide . AltRight . Home ArrowUp PageUp ArrowLeft ArrowRight End ArrowDown PageDown Insert Delete
	. . . . . . . Pause . . . . . MetaLeft MetaRight`

func printed(e input.Event) string { return fmt.Sprintf("%T%v", e, e) }

func TestBackendsReportTheSameInput(t *testing.T) {
	for _, backend := range backends() {
		t.Run(backend.Name, func(t *testing.T) {
			s := open(t, backend)
			s.checkText()
			s.checkHeldKey()
			s.checkEveryKey()
			s.checkMouse()
			s.checkWheel()
			s.checkFocus()

			s.order("labels")
			s.expect(`labels ["w" "/" ""]`)
			s.order("copy room Ωж-7")
			s.expect("pasted room Ωж-7")
			s.order("quit")
			s.expect("returned")
		})
	}
}

func (s *subject) checkText() {
	s.Type("aZ?")
	s.expect(printed(input.TextEvent{Rune: 'a'}), printed(input.TextEvent{Rune: 'Z'}), printed(input.TextEvent{Rune: '?'}))
}

func (s *subject) checkHeldKey() {
	down := printed(input.KeyEvent{Key: input.KeyK, Down: true})
	s.Hold("k")
	s.Wait("X to repeat the key", func() bool { return strings.Count(s.Output(), printed(input.TextEvent{Rune: 'k'})) > 2 })
	s.Release("k")
	s.expect(printed(input.KeyEvent{Key: input.KeyK}))
	if n := strings.Count(s.Output(), down); n != 1 {
		s.t.Errorf("a held key went down %d times", n)
	}
}

// checkEveryKey waits for each key before the next, so that two swapped keys cannot pass.
func (s *subject) checkEveryKey() {
	pressed := 0
	for i, name := range strings.Fields(keyboard) {
		var key input.Key
		if key.UnmarshalText([]byte(name)) != nil {
			continue
		}
		pressed++
		before := len(s.Output())
		s.xdotool("key", "--delay", "0", fmt.Sprintf("%02d", 9+i))
		time.Sleep(25 * time.Millisecond) // usually saves a poll
		s.Wait(name+" down, then up", func() bool {
			_, after, _ := strings.Cut(s.Output()[before:], printed(input.KeyEvent{Key: key, Down: true}))
			return strings.Contains(after, printed(input.KeyEvent{Key: key}))
		})
	}
	if want := int(input.MouseLeft - input.KeyA); pressed != want {
		s.t.Errorf("the suite presses %d of the %d keys", pressed, want)
	}
}

func (s *subject) checkMouse() {
	s.xdotool("mousemove", "123", "45")
	s.expect(printed(input.MouseEvent{X: 123, Y: 45}))
	for number, button := range map[string]input.Key{
		"1": input.MouseLeft, "2": input.MouseMiddle, "3": input.MouseRight, "8": input.MouseBack, "9": input.MouseForward,
	} {
		s.xdotool("click", number)
		s.expect(printed(input.MouseEvent{X: 123, Y: 45, Button: button, Down: true}), printed(input.MouseEvent{X: 123, Y: 45, Button: button}))
	}
}

// wheelDebounce is how long after a notch Ebitengine takes one in the other direction for the bounce of a worn wheel,
// and drops it. It counts from when it read the first, which on a busy machine is long after the wheel turned.
const wheelDebounce = 100 * time.Millisecond

// checkWheel turns the wheel faster than frames come. Every notch must count.
func (s *subject) checkWheel() {
	for button, direction := range map[string]float32{"4": 1, "5": -1} {
		before := len(s.Output())
		s.xdotool("click", "--repeat", "5", "--delay", "0", button)
		s.Wait("five notches of button "+button, func() bool {
			var sum float32
			for line := range strings.Lines(s.Output()[before:]) {
				var notches float32
				_, _ = fmt.Sscanf(line, "input.WheelEvent{%g}", &notches) // another line leaves 0
				sum += notches
			}
			return sum == 5*direction
		})
		time.Sleep(wheelDebounce)
	}
}

func (s *subject) checkFocus() {
	before := len(s.Output())
	s.xdotool("windowfocus", "0")
	s.Wait("the focus to go", func() bool { return strings.Contains(s.Output()[before:], printed(input.FocusEvent{})) })
}

func TestBackendsSayWhenThereIsNoDisplay(t *testing.T) {
	for _, backend := range backends() {
		output, err := commandFor(backend).CombinedOutput()
		if err == nil || !strings.Contains(string(output), "error: "+gfx.ErrNoDisplay.Error()) {
			t.Errorf("%s ended with %v, and wrote: %s", backend.Name, err, output)
		}
	}
}
