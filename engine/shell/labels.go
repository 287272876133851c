package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mullion/mullion/engine/input"
)

// Label returns what to press for the named action, on the device that the player last used: "Space", or "A".
// For the name given to [input.Aim] or [input.Axis] it is such as "Mouse", "I/J/K/L" or "Right stick".
// On a touch screen it is the name on the button or the stick.
// When two players share the keyboard it names the key of each. It allocates, so a view asks only when a hint changes.
func (c *Client) Label(action string) string {
	labels := c.Labels(action)
	if len(labels) == keyboardPlayers {
		return c.Language.Format("%s or %s", labels[0], labels[1])
	}
	return strings.Join(labels, "")
}

// Labels is like [Client.Label], but keeps the keys of two players who share the keyboard apart: the first
// player's, then the second's. It is empty if nothing is bound to the action on that device.
func (c *Client) Labels(action string) (labels []string) {
	i := slices.IndexFunc(c.Controls, func(a input.Action) bool { return a.Name == action })
	if i < 0 {
		return nil
	}
	if c.UI.UsingTouch() {
		if label := c.touchLabel(c.Controls[i]); label != "" {
			labels = append(labels, label)
		}
		return labels
	}
	parts := c.Controls[i : i+1]
	if headsChannels(parts[0]) {
		parts = directionsOf(c.Controls, i)
	}
	if c.UI.UsingPad() {
		label := joinLabels(parts, func(a input.Action) string { return c.kit().PadLabel(cmp.Or(a.Pad[0], a.Pad[1])) })
		if headsChannels(c.Controls[i]) {
			label = cmp.Or(c.stickName(parts), label)
		}
		if label != "" {
			labels = append(labels, label)
		}
		return labels
	}
	shared := c.play != nil && len(c.play.Feed().Seats())-c.App.Input.PadCount() > 1
	for slot := range keyboardPlayers {
		label := joinLabels(parts, func(a input.Action) string { return c.KeyLabel(a.Keys[slot]) })
		if slot == 0 && c.Controls[i].Mouse {
			label = c.Language.Text("Mouse")
		}
		if label != "" && (shared || labels == nil) {
			labels = append(labels, label)
		}
	}
	return labels
}

// joinLabels names what each action has. Four directions go up, left, down and right, as in W/A/S/D.
func joinLabels(actions input.Controls, label func(input.Action) string) string {
	var labels []string
	for _, action := range actions {
		labels = append(labels, label(action))
	}
	if len(labels) == 4 {
		labels[1], labels[2] = labels[2], labels[1]
	}
	return strings.Join(slices.DeleteFunc(labels, func(label string) bool { return label == "" }), "/")
}

// KeyLabel returns a key's name for the player to read, as their own layout prints it.
func (c *Client) KeyLabel(k input.Key) string { return c.kit().KeyLabel(k) }
