// Package onscreen makes sticks and buttons for fingers from a game's actions.
package onscreen

import (
	"math"
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/internal/devices"
	"github.com/mullion/mullion/internal/touchlayer"
)

const (
	// travel is how far a knob goes for a full push, as a share of its stick's radius.
	travel = 0.62
	// firingPush is how far a stick that stands in for the mouse goes before it also holds the left button.
	firingPush = 0.7
)

// control is a stick or a button.
type control struct {
	// Disc is where it rests.
	touchlayer.Disc
	name string
	// actions are indexes: a button's one, or a stick's directions.
	actions []int
	button  bool
	// A stick aims if it drives channels. It may move across, upright or both.
	aims, withMouse, across, upright bool

	held   bool
	finger int
	// center is where a held stick has gone to meet its finger, and push is at most 1 long.
	center, push gfx.Point
	// lit eases to 1 while it is held.
	lit float32
}

// Controls are the sticks and buttons of one match.
type Controls struct {
	// Spread lets a finger take a stick anywhere in its half of the window. It suits a view that wants no touches.
	Spread bool

	actions  input.Controls
	player   devices.Reader
	controls []*control
	width    float32
	height   float32
}

// New returns controls for the actions, which they press for the first player of a reader.
func New(actions input.Controls, player devices.Reader) *Controls {
	return &Controls{actions: actions, player: player, controls: controlsFor(actions)}
}

// Holds reports whether a finger is on the named button.
func (cs *Controls) Holds(name string) bool {
	return slices.ContainsFunc(cs.controls, func(c *control) bool { return c.button && c.held && c.name == name })
}

// Handle reports whether the touch, which is in canvas units, belongs to a control.
func (cs *Controls) Handle(layer touchlayer.Layer, e input.TouchEvent) bool {
	cs.fit(layer)
	at := layer.FromCanvas(e.X, e.Y)
	i := slices.IndexFunc(cs.controls, func(c *control) bool { return c.held && c.finger == e.Finger })
	switch {
	case e.Phase == input.TouchBegan:
		c := cs.near(at)
		if c == nil {
			return false
		}
		cs.take(c, e.Finger, at)
	case i < 0:
		return false
	case e.Down():
		cs.move(cs.controls[i], at)
	default:
		cs.controls[i].held = false
	}
	cs.press()
	return true
}

// Release lets go of everything. A finger that is still down counts again once it has lifted.
func (cs *Controls) Release() {
	for _, c := range cs.controls {
		c.held = false
	}
	cs.press()
}

// fit lays the controls out anew when the window changes, as when a phone is turned.
func (cs *Controls) fit(layer touchlayer.Layer) {
	if layer.W != cs.width || layer.H != cs.height {
		cs.width, cs.height = layer.W, layer.H
		layOut(cs.controls, cs.width, cs.height)
		cs.Release()
	}
}

// near returns the control that a finger means, or nil.
func (cs *Controls) near(at gfx.Point) (nearest *control) {
	for _, c := range cs.controls {
		if c.Reaches(at) && (nearest == nil || c.Beyond(at) < nearest.Beyond(at)) {
			nearest = c
		}
	}
	if nearest != nil || !cs.Spread {
		return nearest
	}
	for _, c := range cs.controls {
		if c.rank() <= 1 && !c.held && (c.rank() == 0) == (at.X < cs.width/2) {
			return c
		}
	}
	return nil
}

// take gives a control to a finger, even from another: two thumbs can drum on one button.
func (cs *Controls) take(c *control, finger int, at gfx.Point) {
	c.held, c.finger, c.center = true, finger, c.Point
	if c.button {
		cs.player.Tap(c.actions[0])
		return
	}
	if c.Beyond(at) > 0 {
		c.center = at
	}
	c.lean(at)
}

// move lets a thumb roll from one button to the next. One that slips off keeps its button.
func (cs *Controls) move(c *control, at gfx.Point) {
	if !c.button {
		c.lean(at)
	} else if next := cs.near(at); next != nil && next.button && !next.held && next.Beyond(at) < 0 {
		c.held = false
		cs.take(next, c.finger, at)
	}
}

// lean pushes a stick towards a finger. The stick follows one that passes its rim, so that turning back is quick.
func (c *control) lean(at gfx.Point) {
	var x, y float32
	if c.across {
		x = at.X - c.center.X
	}
	if c.upright {
		y = at.Y - c.center.Y
	}
	distance := length(x, y)
	if past := distance - c.Radius; past > 0 {
		c.center.X, c.center.Y = c.center.X+x*past/distance, c.center.Y+y*past/distance
	}
	full := max(distance, travel*c.Radius)
	c.push = gfx.Point{X: x / full, Y: y / full}
}

// press tells the player how far each action is held.
func (cs *Controls) press() {
	var firing bool
	for _, c := range cs.controls {
		if !c.held {
			c.push = gfx.Point{}
		}
		firing = firing || c.withMouse && c.upright && length(c.push.X, c.push.Y) > firingPush
		for _, i := range c.actions { // The sticks come first.
			action := &cs.actions[i]
			depth := max(c.push.X*float32(action.X)+c.push.Y*float32(action.Y), 0)
			if c.button && (c.held || firing && slices.Contains(action.Keys[:], input.MouseLeft)) {
				depth = 1
			}
			cs.player.Hold(i, depth)
		}
	}
}

func length(x, y float32) float32 { return float32(math.Hypot(float64(x), float64(y))) }
