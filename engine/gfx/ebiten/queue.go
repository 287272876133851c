package ebiten

import "github.com/mullion/mullion/engine/input"

// queue holds the events since the last frame.
type queue struct {
	events  []input.Event
	down    [input.KeyCount]bool
	x, y    float32
	focused bool
}

func (q *queue) Events(events []input.Event) []input.Event {
	events = append(events, q.events...)
	q.events = q.events[:0]
	return events
}

func (q *queue) add(e input.Event) { q.events = append(q.events, e) }

// set reports a key or a mouse button, if this is a change.
func (q *queue) set(k input.Key, down bool) {
	if k == input.NoKey || q.down[k] == down {
		return
	}
	q.down[k] = down
	if k >= input.MouseLeft {
		q.add(input.MouseEvent{X: q.x, Y: q.y, Button: k, Down: down})
	} else {
		q.add(input.KeyEvent{Key: k, Down: down})
	}
}

// press reports a press, after the release that must have come before it.
func (q *queue) press(k input.Key) {
	q.set(k, false)
	q.set(k, true)
}

func (q *queue) point(x, y float32) {
	if x != q.x || y != q.y {
		q.x, q.y = x, y
		q.add(input.MouseEvent{X: x, Y: y})
	}
}

// focus reports a change. A window that never had the focus does not report losing it.
func (q *queue) focus(focused bool) {
	if focused != q.focused {
		q.focused = focused
		q.add(input.FocusEvent{Focused: focused})
	}
}
