package shell

import (
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/internal/projection"
)

// inputHandler is a [View] that takes events.
type inputHandler interface{ HandleInput(e input.Event) }

// viewInput passes events to a view, as [View] promises. Without a view it does nothing.
type viewInput struct {
	view    inputHandler
	toucher touchHandler
	camera  *projection.Projection
	// pointer is where the view last heard that the pointer is.
	pointer gfx.Point
	// away says that the view has been told that it lost the focus.
	away bool
	// The presses that the view has heard, and whose releases it has not.
	keys    [input.KeyCount]bool
	pads    []input.PadEvent
	touches []input.TouchEvent
}

// handle takes an event that nothing else has used.
func (v *viewInput) handle(e input.Event) {
	if v.view == nil || v.away || !v.camera.Known() {
		return
	}
	switch e := e.(type) {
	case input.FocusEvent: // setAway tells of it
		return
	case input.MouseEvent:
		v.point(e.X, e.Y)
		if e.Button != input.NoKey && v.trackKey(e.Button, e.Down, false) {
			e.X, e.Y = v.pointer.X, v.pointer.Y
			v.view.HandleInput(e)
		}
		return
	case input.KeyEvent:
		if !v.trackKey(e.Key, e.Down, e.Repeat) {
			return
		}
	case input.PadEvent:
		if !v.trackPad(e) {
			return
		}
	}
	v.view.HandleInput(e)
}

// trackKey reports whether the view is to hear of a key: a repeat or a release goes only where its press went.
func (v *viewInput) trackKey(k input.Key, down, repeat bool) bool {
	if k >= input.KeyCount {
		return false
	}
	heard := v.keys[k] || down && !repeat
	v.keys[k] = heard && down
	return heard
}

// trackPad is trackKey for a gamepad's button.
func (v *viewInput) trackPad(e input.PadEvent) bool {
	press := input.PadEvent{Pad: e.Pad, Button: e.Button, Down: true}
	heard := e == press || slices.Contains(v.pads, press)
	v.pads = slices.DeleteFunc(v.pads, func(held input.PadEvent) bool { return held == press })
	if heard && e.Down {
		v.pads = append(v.pads, press)
	}
	return heard
}

// point tells the view what lies under a place on the canvas, if that has changed.
func (v *viewInput) point(x, y float32) {
	if v.view == nil || v.away || !v.camera.Known() {
		return
	}
	if at := v.camera.ToView(gfx.Point{X: x, Y: y}); at != v.pointer {
		v.pointer = at
		v.view.HandleInput(input.MouseEvent{X: at.X, Y: at.Y})
	}
}

// setAway tells the view when the player's hands go elsewhere, and when they are back.
func (v *viewInput) setAway(away bool) {
	if away {
		v.cancelTouches()
	}
	if v.view == nil || away == v.away {
		return
	}
	v.away, v.pads = away, v.pads[:0]
	clear(v.keys[:])
	v.view.HandleInput(input.FocusEvent{Focused: !away})
}
