package headless

import "github.com/mullion/mullion/engine/input"

// Touch queues a finger's tap on a pixel. For a drag, or several fingers, give [input.TouchEvent] to [Window.Send].
func (w *Window) Touch(x, y float32) {
	w.Send(input.TouchEvent{Phase: input.TouchBegan, X: x, Y: y}, input.TouchEvent{Phase: input.TouchEnded, X: x, Y: y})
}

// MadeForTouch implements [gfx.TouchScreen].
func (w *Window) MadeForTouch() bool { return w.Phone }
