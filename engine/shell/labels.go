package shell

import (
	"cmp"
	"strings"

	"github.com/mullion/mullion/engine/input"
)

// Label returns what to press for the named action, on the device that the player last used: "Space", or "A".
// When two players share the keyboard it names the key of each. It allocates, so a view asks only when a hint changes.
func (c *Client) Label(action string) string { return strings.Join(c.Labels(action), " or ") }

// Labels is like [Client.Label], but keeps the keys of two players who share the keyboard apart: the first
// player's, then the second's. It is empty if nothing is bound to the action on that device.
func (c *Client) Labels(action string) (labels []string) {
	binding := c.Controls.Find(action)
	if c.UI.UsingPad() {
		if button := cmp.Or(binding.Pad[0], binding.Pad[1]); button != input.NoPadButton {
			labels = append(labels, button.String())
		}
		return labels
	}
	shared := c.play != nil && len(c.play.Feed().Seats())-c.App.Input.PadCount() > 1
	for _, key := range binding.Keys {
		if key != input.NoKey && (shared || labels == nil) {
			labels = append(labels, c.KeyLabel(key))
		}
	}
	return labels
}

// KeyLabel returns a key's name for the player to read, as their own layout prints it.
func (c *Client) KeyLabel(k input.Key) string { return c.kit().KeyLabel(k) }
