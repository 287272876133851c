package shell

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/input"
)

// checkChannels refuses controls that do not fit the channels that the game declares.
func checkChannels(controls input.Controls, info engine.Info) error {
	for _, action := range controls {
		if last := bits.Len8(action.Channels) - 1; last >= len(info.Channels) {
			return fmt.Errorf("the control %q names channel %d, which %s does not declare: add it to Info.Channels, which has %d",
				action.Name, last, info.Name, len(info.Channels))
		}
	}
	for i, action := range controls {
		directions := directionsOf(controls, i)
		aims := pushesUpOrDown(directions)
		for n, channel := range info.Channels {
			switch isAxis := channel.Kind == engine.AxisChannel; {
			case action.Channels>>n&1 == 0 || len(directions) == 0:
			case isAxis && aims:
				return fmt.Errorf("the control %q aims, but its channel %q is an axis: bind it with input.Axis", action.Name, channel.Name)
			case !isAxis && !aims:
				return fmt.Errorf("the control %q is an axis, but its channel %q is not: bind it with input.Aim", action.Name, channel.Name)
			}
		}
	}
	return nil
}

// headsChannels reports whether an action is the first of those from [input.Aim] or [input.Axis]. It has the mouse,
// and no binding.
func headsChannels(a input.Action) bool { return a.Channels != 0 && a.X == 0 && a.Y == 0 }

// directionsOf returns the part of controls that pushes the channels of a head. Any other action has none.
func directionsOf(controls input.Controls, head int) input.Controls {
	end := head + 1
	for headsChannels(controls[head]) && end < len(controls) && controls[end].Channels == controls[head].Channels && !headsChannels(controls[end]) {
		end++
	}
	return controls[head+1 : end]
}

// pushesUpOrDown tells the directions of an aim from those of an axis.
func pushesUpOrDown(directions input.Controls) bool {
	return slices.ContainsFunc(directions, func(a input.Action) bool { return a.Y != 0 })
}

// mouseDrives reports whether the mouse is bound to any of the channels.
func mouseDrives(controls input.Controls, channels uint8) bool {
	return slices.ContainsFunc(controls, func(a input.Action) bool { return a.Mouse && a.Channels&channels != 0 })
}

// A stick is named by the first of its directions, which run up, down, left and right.
const leftStick, rightStick = input.PadStickUp, input.PadAimUp

// stickDirection returns the direction of a stick that goes the way an action pushes.
func stickDirection(stick input.PadButton, a input.Action) input.PadButton {
	switch {
	case a.Y < 0:
		return stick
	case a.Y > 0:
		return stick + 1
	case a.X < 0:
		return stick + 2
	}
	return stick + 3
}

// onStick reports whether every direction has that of the stick as its first gamepad button.
func onStick(directions input.Controls, stick input.PadButton) bool {
	return len(directions) > 0 && !slices.ContainsFunc(directions, func(a input.Action) bool { return a.Pad[0] != stickDirection(stick, a) })
}

// stickName returns "" for directions that are not on one stick.
func (c *Client) stickName(directions input.Controls) string {
	switch {
	case onStick(directions, leftStick):
		return c.Language.In("key", "Left stick")
	case onStick(directions, rightStick):
		return c.Language.In("key", "Right stick")
	}
	return ""
}
