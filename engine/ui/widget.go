package ui

import (
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

// Widget is a pointer to one of this package's widgets. For a look of your own, use [Custom].
type Widget interface {
	element() *Element
	// measure returns the height that the widget wants at a width.
	measure(u *UI, width float32) float32
	draw(u *UI)
}

// Element is what every widget has.
type Element struct {
	// Hidden takes the widget and those inside it out of the layout. Disabled greys them and keeps focus away.
	Hidden, Disabled bool
	// Width fixes the width in a [Row], whose other children share the rest.
	// Height replaces the height that the widget would choose.
	Width, Height float32
	// Grow gives the widget a share of a [Column]'s spare height.
	Grow bool

	bounds  gfx.Rect
	visible gfx.Rect // the part that scroll lets through
	scroll  *Scroll
	state   State
	share   float32 // of its size that its text keeps
}

func (e *Element) element() *Element { return e }

// Bounds returns where the widget was last laid out.
func (e *Element) Bounds() gfx.Rect { return e.bounds }

// Width sets a widget's Width and returns it.
func Width[W Widget](width float32, w W) W {
	w.element().Width = width
	return w
}

// Height sets a widget's Height and returns it.
func Height[W Widget](height float32, w W) W {
	w.element().Height = height
	return w
}

// Grow sets a widget's Grow and returns it.
func Grow[W Widget](w W) W {
	w.element().Grow = true
	return w
}

func heightOf(u *UI, w Widget, width float32) float32 {
	if height := w.element().Height; height > 0 {
		return height
	}
	return w.measure(u, width)
}

// container is a widget that places others.
type container interface {
	arrange(p placer)
}

// control is a widget that takes focus.
type control interface {
	Widget
	// obey reports whether the control had a use for the command.
	obey(s *Screen, cmd command) bool
	// point gets a press on the control, and every move and the release that follow it.
	point(s *Screen, e input.MouseEvent)
}

// scroller is a widget that the wheel moves.
type scroller interface {
	Widget
	scrollBy(distance float32)
}

// command is a key or gamepad button, reduced to what it means in a menu.
type command uint8

const (
	noCommand command = iota
	up
	down
	left
	right
	accept
	back
	next
	previous
	pageUp
	pageDown
	first
	last
	nextTab
	previousTab
)

// step returns -1 for left, 1 for right, and 0 for any other command.
func (c command) step() int {
	switch c {
	case left:
		return -1
	case right:
		return 1
	default:
		return 0
	}
}

var keyCommands = [input.KeyCount]command{
	input.KeyArrowUp: up, input.KeyArrowDown: down, input.KeyArrowLeft: left, input.KeyArrowRight: right,
	input.KeyEnter: accept, input.KeyNumpadEnter: accept, input.KeySpace: accept, input.KeyEscape: back,
	input.KeyTab: next, input.KeyPageUp: pageUp, input.KeyPageDown: pageDown, input.KeyHome: first, input.KeyEnd: last,
}

var padCommands = [input.PadButtonCount]command{
	input.PadUp: up, input.PadDown: down, input.PadLeft: left, input.PadRight: right,
	input.PadStickUp: up, input.PadStickDown: down, input.PadStickLeft: left, input.PadStickRight: right,
	input.PadSouth: accept, input.PadEast: back, input.PadLeftShoulder: previousTab, input.PadRightShoulder: nextTab,
	input.PadLeftTrigger: pageUp, input.PadRightTrigger: pageDown,
}

func commandOf(e input.Event) command {
	var cmd command
	var repeat bool
	switch e := e.(type) {
	case input.KeyEvent:
		if e.Down {
			cmd, repeat = keyCommands[e.Key], e.Repeat
		}
		if cmd == next && e.Control {
			cmd = nextTab
		}
		if (cmd == next || cmd == nextTab) && e.Shift {
			cmd++
		}
	case input.PadEvent:
		if e.Down {
			cmd, repeat = padCommands[e.Button], e.Repeat
		}
	}
	// A held Enter must not click its way through screen after screen.
	if repeat && (cmd == accept || cmd == back) {
		return noCommand
	}
	return cmd
}

// clicked reports whether e releases the button over area.
func clicked(e input.MouseEvent, area gfx.Rect) bool {
	return e.Button == input.MouseLeft && !e.Down && area.Contains(e.X, e.Y)
}

func call(f func()) {
	if f != nil {
		f()
	}
}

func tell[T any](f func(T), value T) {
	if f != nil {
		f(value)
	}
}
