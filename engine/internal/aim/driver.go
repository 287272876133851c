package aim

import (
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/internal/devices"
)

const (
	// mouseSlack is how far the mouse may be jogged without taking a channel over, in canvas units.
	mouseSlack = 8
	// pushSlack is the same for a stick, as a share of its travel.
	pushSlack = 0.15
)

// driver gives a channel to whichever was used last: the mouse, or the stick and keys.
type driver struct {
	mouse bool
	// pointer and push are where the one that lacks the channel was left.
	pointer, push gfx.Point
}

// choose reports whether the mouse has the channel.
func (d *driver) choose(push, pointer gfx.Point, mouseBound bool) bool {
	switch {
	case !mouseBound:
		d.mouse, d.pointer = false, pointer
	case !d.mouse:
		d.mouse, d.push = length(minus(pointer, d.pointer)) > mouseSlack, push
	case length(push) <= devices.DeadZone || length(push) < length(d.push)-pushSlack/2: // Letting go is not a use.
		d.push = push
	case length(minus(push, d.push)) > pushSlack:
		d.mouse, d.pointer = false, pointer
	}
	return d.mouse
}
