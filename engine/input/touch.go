package input

import "slices"

// TouchPhase is what a finger did.
type TouchPhase uint8

// A touch begins, moves any number of times, and then ends or is canceled.
const (
	TouchBegan TouchPhase = iota
	TouchMoved
	TouchEnded
	// TouchCanceled says that the system took the touch, or that the window lost the focus. It must press nothing.
	TouchCanceled
)

// TouchEvent is what one finger did on the screen. No [MouseEvent] comes with it.
// A back end gives X and Y in window pixels; scenes get them in canvas units, which run on into the black bars.
type TouchEvent struct {
	// Finger tells apart the touches that are down at once. A later touch may have the same number.
	Finger int
	Phase  TouchPhase
	X, Y   float32
}

func (TouchEvent) event() {}

// Down reports whether the finger is still on the screen.
func (e TouchEvent) Down() bool { return e.Phase == TouchBegan || e.Phase == TouchMoved }

// Touch returns the latest event of a finger, if it is on the screen.
func (s *State) Touch(finger int) (latest TouchEvent, down bool) {
	if i := s.fingerIndex(finger); i >= 0 {
		return s.touches[i], true
	}
	return TouchEvent{}, false
}

func (s *State) fingerIndex(finger int) int {
	return slices.IndexFunc(s.touches, func(t TouchEvent) bool { return t.Finger == finger })
}

// setTouch passes on only whole touches: each begins once, and ends or is canceled once.
func (s *State) setTouch(e TouchEvent) {
	i := s.fingerIndex(e.Finger)
	switch {
	case e.Phase == TouchBegan:
		if i >= 0 {
			s.cancelTouch(i)
		}
		s.touches = append(s.touches, e)
	case i < 0:
		return
	case e.Down():
		s.touches[i] = e
	default:
		s.touches = slices.Delete(s.touches, i, i+1)
	}
	s.events = append(s.events, e)
}

func (s *State) cancelTouch(i int) {
	e := s.touches[i]
	e.Phase = TouchCanceled
	s.setTouch(e)
}

func (s *State) cancelTouches() {
	for len(s.touches) > 0 {
		s.cancelTouch(0)
	}
}
