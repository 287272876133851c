package browsertest

import "time"

// Reading is what the program in ./probe tells of itself.
type Reading struct {
	// Screen is the words of the toasts and of the top screen. Field is the text of the field that has the focus.
	Screen, Field string
	// X and Y are the middle of the control that has the focus, in canvas units.
	X, Y float32
	// InMatch says that a match is on the screen, with no menu over it.
	InMatch bool
	Tick    int
	Seats   []int
	// LibraryHoldsQ is Ebitengine's own word on that key.
	LibraryHoldsQ bool
	// Pad names what is pressed on any gamepad, and how far.
	Pad string

	// The rest are sums since the start.
	Frames  int
	Notches float32
	Mixed   time.Duration
}
