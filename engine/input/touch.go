package input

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
